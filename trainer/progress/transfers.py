"""Joins two devices' progress with a single-use code."""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max

from rulebook.engine.errors import InputError
from trainer.models import Learner, Transfer

from . import learners

LIFETIME = timedelta(minutes=10)

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, which leaves out letters that look like digits
_LENGTH = 12  # 60 bits
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code(cookie: str, now: datetime) -> str:
    """Replaces any code that the learner already has."""
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    with transaction.atomic():
        details = {"code": learners.hashed(code), "expires_at": now + LIFETIME}
        Transfer.objects.update_or_create(learner=learners.lock(cookie), defaults=details)
    return "-".join(re.findall("....", code))


def redeem(cookie: str, typed: str, now: datetime) -> None:
    """Afterwards both devices are one learner, with everything that either had done."""
    code = re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed[:100]).upper()).translate(_LOOK_ALIKES)
    with transaction.atomic():
        transfer = Transfer.objects.select_for_update().filter(code=learners.hashed(code), expires_at__gt=now).first()
        if transfer is None:
            raise InputError(
                "That code is wrong, already used, or more than ten minutes old. Get a new one on the other device."
            )
        keeper, joiner = Learner.objects.select_for_update().get(pk=transfer.learner_id), learners.lock(cookie)
        if keeper == joiner:
            raise InputError("This device already has that progress. Enter the code on the other one.")
        transfer.delete()
        _merge(joiner, into=keeper)


def _merge(joiner: Learner, into: Learner) -> None:
    past_every_copy = (into.attempts.aggregate(most=Max("copy"))["most"] or 0) + 1
    twins = joiner.attempts.filter(token__in=into.attempts.values("token"))
    twins.update(learner=into, copy=F("copy") + past_every_copy)
    for related in (joiner.attempts, joiner.sprints, joiner.devices):
        related.update(learner=into)
    joiner.delete()
    into.tally = learners.recount(into).as_json()
    into.save()
