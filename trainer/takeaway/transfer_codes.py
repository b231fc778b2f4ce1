"""Joins two devices' data with a single-use code."""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import F, Max, QuerySet

from rulebook.library import table_merging, visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.library.models import Device
from trainer.models.learners import Learner, Transfer
from trainer.progress import find_and_lock_learner

from . import skip_duplicates

LIFETIME = timedelta(minutes=10)

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, which leaves out letters that look like digits
_BATCH = 5_000
_LENGTH = 12  # 60 bits
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code(cookie: str, now: datetime) -> str:
    """Replaces any code that the learner already has."""
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    with queued_write():
        details = {"code": visitors.hashed(code), "expires_at": now + LIFETIME}
        Transfer.objects.update_or_create(learner=find_and_lock_learner.lock(cookie), defaults=details)
    return "-".join(re.findall("....", code))


class Outcome(StrEnum):
    """What came of entering a code."""

    JOINED = "joined"
    JOINED_ALREADY = "joined-already"
    OWN = "own-code"
    SPENT = "spent-code"
    UNKNOWN = "unknown-code"


def _transfers(typed: str) -> QuerySet[Transfer]:
    code = re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOK_ALIKES)
    return Transfer.objects.filter(code=visitors.hashed(code))


def expiry(code: str, learner: Learner | None) -> datetime | None:
    """When a learner's own code stops working, or stopped. None if a newer one has replaced it."""
    return _transfers(code).filter(learner=learner).values_list("expires_at", flat=True).first()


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
        with_visitor = Learner.objects.select_related("visitor").select_for_update()
        keeper, joiner = with_visitor.get(pk=transfer.learner_id), find_and_lock_learner.lock(cookie)
        transfer.expires_at = now
        transfer.save()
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
    table_merging.merge_visitors(visitor, into=into.visitor)
    visitor.delete()
    into.bookmark = into.bookmark or joiner.bookmark
    into.tally = None  # it is counted again when it is next wanted, with nothing locked
    into.save()
