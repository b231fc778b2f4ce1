"""A learner is a cookie. Their row is made by their first answer."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from rulebook.web.errors import DATABASE_ERRORS, log
from rulebook.web.preferences import keep
from trainer.models import Device, Learner, day_of

from .tally import Answered, Tally

COOKIE = "learner"

_WELL_FORMED = re.compile(r"[0-9a-f]{32}")


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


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


@lru_cache(maxsize=64)
def _query(key: str, locking: bool) -> QuerySet[Learner]:
    """Only the query is kept. Building it costs as much as running it."""
    everyone = Learner.objects.select_for_update(of=("self",)) if locking else Learner.objects
    return everyone.filter(devices__key=key)


def _with_device(cookie: str, locking: bool = False) -> Learner | None:
    return next(iter(_query(hashed(cookie), locking).all()), None)


def find(request: HttpRequest) -> Learner | None:
    cookie = cookie_of(request)
    return _with_device(cookie) if cookie else None


def lock(cookie: str) -> Learner:
    """The learner's row, made if need be, and locked until the transaction ends."""
    while not (learner := _with_device(cookie, locking=True)):
        try:
            with transaction.atomic():
                learner = Learner.objects.create(tally=Tally().as_json())
                Device.objects.create(key=hashed(cookie), learner=learner)
                return learner
        except IntegrityError:  # another request made it first
            continue
    return learner


def tally_of(learner: Learner | None) -> Tally:
    """One that is missing, or that an earlier release kept, is counted again from the attempts and stored."""
    if learner is None:
        return Tally()
    if tally := Tally.from_json(learner.tally):
        return tally
    learner.tally = (tally := recount(learner)).as_json()
    with transaction.atomic():  # nothing is locked while a long history is counted
        row = Learner.objects.select_for_update().filter(pk=learner.pk)
        stored = row.values_list("tally", flat=True).first()
        if not Tally.from_json(stored):  # or an answer has since stored a later one
            row.update(tally=learner.tally)
    return tally


@contextmanager
def if_reachable() -> Iterator[None]:
    """Gives up on a block that needs the database, for a page that is worth showing without it."""
    try:
        yield
    except DATABASE_ERRORS as error:
        log.error("A page was shown without its learner, because the database failed: %s", error)


def recount(learner: Learner) -> Tally:
    tally, days = Tally(), set()
    fields = (
        "variant",
        "skill",
        "drill",
        "level",
        "right",
        "milliseconds",
        "answered_at",
        "utc_offset",
        "put_right_on",
    )
    for row in learner.attempts.order_by("answered_at", "id").values_list(*fields, named=True).iterator():
        day = day_of(row.answered_at, row.utc_offset)
        tally.add(Answered(row.variant, row.skill or row.drill, row.level, row.right, row.milliseconds, day))
        days |= {day, row.put_right_on or day}
    for day in sorted(days):
        tally.practised_on(day)
    return tally
