"""A visitor is one or more browsers, each known by a cookie."""

import hashlib
import hmac
import re
import secrets

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from .cookies_and_clock import keep
from .database_busy_or_down import queued_write
from .models.visitor_and_saved_game import Device, Visitor

COOKIE = "learner"

erased = Signal()  # someone has deleted their data, so no trace of it should stay on the disk
expiring = Signal()  # it is time to delete whatever was held only for a while
_WELL_FORMED = re.compile(r"[0-9a-f]{32}")


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def keyed_hash(purpose: str, text: str) -> str:
    """One that only the holder of the secret key can work out. Stored hands depend on it, so it never changes."""
    key = hashlib.sha256(f"{purpose}{settings.SECRET_KEY}".encode()).digest()
    return hmac.digest(key, text.encode(), "sha256").hex()


def cookie_of(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(COOKIE, "")
    return cookie if _WELL_FORMED.fullmatch(cookie) else ""


def ensure_cookie(request: HttpRequest) -> str:
    """The visitor's cookie, or a new one that `remember` will send them."""
    request.COOKIES[COOKIE] = cookie = cookie_of(request) or secrets.token_hex(16)
    return cookie


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Sets the cookie afresh, so that it never lapses for someone who keeps coming back."""
    keep(response, COOKIE, ensure_cookie(request))
    return response


def device_key(request: HttpRequest) -> str:
    """Nothing, for a browser that has never been given a cookie."""
    cookie = cookie_of(request)
    return cookie and hashed(cookie)


def _locked(key: str) -> Visitor | None:
    return Visitor.objects.select_for_update(of=("self",)).filter(devices__key=key).first()


def lock(cookie: str) -> Visitor:
    """The visitor's row, made if need be, and locked until the transaction ends."""
    key = hashed(cookie)
    while not (visitor := _locked(key)):
        Device.objects.get_or_create(key=key, defaults={"visitor": Visitor.objects.create})  # type: ignore[misc]
    return visitor


def erase(request: HttpRequest) -> None:
    """Deletes all that the visitor has stored."""
    if not (key := device_key(request)):
        return
    with queued_write():
        if visitor := _locked(key):
            visitor.delete()
            erased.send(Visitor)
