"""Joins two devices' data with a single-use code. Both forms end in a redirect, so Back and reload repeat nothing.

A code must stay out of URLs, and so out of logs. It crosses the redirect in a cookie that lasts as long as it does.
"""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db.models import F, Max, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.library import merge_two_tables, table_and_cookie, visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.library.models import Device
from rulebook.web.links_and_qr_codes import link
from trainer.models.learners import Learner, Transfer
from trainer.practice.lesson_pages import keep_place, last_opened
from trainer.progress.current_learner import Visit, locked_learner

from . import skip_duplicates

LIFETIME = timedelta(minutes=10)
CODE_COOKIE = "transfer-code"
TYPED_COOKIE = "typed-code"
LONGEST_TYPED = 100  # characters

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, which leaves out letters that look like digits
_BATCH = 5_000
_LENGTH = 12  # 60 bits
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code(cookie: str, now: datetime) -> str:
    """Replaces any code that the learner already has."""
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    with locked_learner(cookie) as learner:
        details = {"code": visitors.hashed(code), "expires_at": now + LIFETIME}
        Transfer.objects.update_or_create(learner=learner, defaults=details)
    return "-".join(re.findall("....", code))


class Outcome(StrEnum):
    """What came of entering a code."""

    JOINED = "joined"
    JOINED_ALREADY = "joined-already"
    OWN = "own-code"
    SPENT = "spent-code"
    UNKNOWN = "unknown-code"


_REFUSALS: dict[str, str] = {
    Outcome.OWN: "This device already has that progress. Enter the code on the other one.",
    Outcome.SPENT: "That code has been used, or is more than ten minutes old. Get a new one on the other device.",
    Outcome.UNKNOWN: "There is no such code. Check it against the other device, or get a new one there.",
}
_JOINED: dict[str, str] = {
    Outcome.JOINED: "The two devices now share their progress.",
    Outcome.JOINED_ALREADY: "This device already shares that progress. There is nothing more to do.",
}


def _transfers(typed: str) -> QuerySet[Transfer]:
    code = re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOK_ALIKES)
    return Transfer.objects.filter(code=visitors.hashed(code))


def redeem(cookie: str, typed: str, now: datetime) -> Outcome:
    """Makes both devices one learner, with all that either had done. The code is kept, expired, to know it again."""
    with queued_write():
        transfer = _transfers(typed).select_for_update().first()
        if transfer is None:
            return Outcome.UNKNOWN
        live = transfer.expires_at > now
        devices = Device.objects.filter(visitor__learner=transfer.learner_id).values_list("key", flat=True)
        if visitors.hashed(cookie) in devices:
            if live:
                return Outcome.OWN
            return Outcome.JOINED_ALREADY if len(devices) > 1 else Outcome.SPENT
        if not live:
            return Outcome.SPENT
        keeper = Learner.objects.select_related("visitor").select_for_update().get(pk=transfer.learner_id)
        transfer.expires_at = now
        transfer.save()
        with locked_learner(cookie) as joiner:
            if joiner != keeper:
                _merge(joiner, into=keeper)
    return Outcome.JOINED


def _merge(joiner: Learner, into: Learner) -> None:
    for theirs, ours, fields in (
        (joiner.attempts, into.attempts, skip_duplicates.ATTEMPT),
        (joiner.sprints, into.sprints, skip_duplicates.SPRINT),
        (joiner.hands, into.hands, skip_duplicates.HAND),
    ):  # one device may have imported the other's export
        _, known = skip_duplicates.split(theirs.values_list("pk", *fields, named=True), ours.all(), fields)
        for start in range(0, len(known), _BATCH):
            theirs.filter(pk__in=[row.pk for row in known[start : start + _BATCH]]).delete()
    past_every_copy = (into.attempts.aggregate(most=Max("copy"))["most"] or 0) + 1
    twins = joiner.attempts.filter(token__in=into.attempts.values("token"))
    twins.update(learner=into, copy=F("copy") + past_every_copy)
    for related in (joiner.attempts, joiner.sprints, joiner.hands):
        related.update(learner=into)
    visitor = joiner.visitor
    for owned in (visitor.devices, visitor.saved_games, visitor.uploads, visitor.kept_hands):
        owned.update(visitor=into.visitor)
    merge_two_tables.merge_visitors(visitor, into=into.visitor)
    visitor.delete()
    into.bookmark = into.bookmark or joiner.bookmark
    into.tally = None  # it is counted again when it is next wanted, with nothing locked
    into.save()


def _back(**query: str) -> HttpResponse:
    return HttpResponseRedirect(link(reverse("progress"), query, anchor="devices"))


def _hand_over(response: HttpResponse, name: str, code: str) -> None:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_signed_cookie(
        name, code.encode().hex(), max_age=LIFETIME, secure=secure, httponly=True, samesite="Lax"
    )


def _handed_over(request: HttpRequest, name: str) -> str:
    return bytes.fromhex(request.get_signed_cookie(name, "", max_age=LIFETIME) or "").decode()


def transfer_state(visit: Visit) -> dict[str, Any]:
    """What the progress page says about codes. It says nothing of one that a newer one has replaced."""
    request = visit.request
    code, refusal = _handed_over(request, CODE_COOKIE), _REFUSALS.get(request.GET.get("refused", ""))
    own = _transfers(code).filter(learner=visit.learner).first() if code else None
    live = own and own.expires_at > visit.now
    return {
        "code": code if live else "",
        "used": own and not live and own.learner.visitor.devices.count() > 1,
        "joined": _JOINED.get(request.GET.get("done", "")),
        "refusal": refusal,
        "typed": _handed_over(request, TYPED_COOKIE) if refusal else "",
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def get_code(request: HttpRequest) -> HttpResponse:
    response = _back()
    if request.method == "POST":
        with table_and_cookie.changing(request):  # which takes in what only this browser's cookies hold
            code = new_code(visitors.ensure_cookie(request), timezone.now())
        _hand_over(response, CODE_COOKIE, code)
        _share_this_browser(request, response)
    return visitors.remember(request, response)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def use_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _back()
    typed = one_line(request.POST.get("code", ""))[:LONGEST_TYPED]
    table_and_cookie.table_of(request)  # which takes in what only this browser's cookies hold
    outcome = redeem(visitors.ensure_cookie(request), typed, timezone.now())
    if outcome in _REFUSALS:
        response = _back(refused=outcome)
        _hand_over(response, TYPED_COOKIE, typed)
    else:
        with table_and_cookie.changing(request) as table:
            asks = merge_two_tables.differences(table)
        joined = link(reverse("progress"), {"done": outcome})
        response = HttpResponseRedirect(link(reverse("table"), anchor="differences") if asks else joined)
        _share_this_browser(request, response)
    return visitors.remember(request, response)


def _share_this_browser(request: HttpRequest, response: HttpResponse) -> None:
    """From now on, another browser may change or delete what this one's cookies hold."""
    table_and_cookie.expect_other_browsers(request)
    if slug := last_opened(visit := Visit(request)):
        keep_place(response, slug, visit)
