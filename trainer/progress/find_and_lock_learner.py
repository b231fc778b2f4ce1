"""Finds a visitor's progress. Its row is made by their first answer."""

from django.db import transaction
from django.http import HttpRequest

from rulebook.library import visitors
from trainer.models.attempts import AT_THE_TABLE, day_of
from trainer.models.learners import Learner

from .running_totals import Answered, Tally


def find(request: HttpRequest) -> Learner | None:
    key = visitors.device_key(request)
    return Learner.objects.filter(visitor__devices__key=key).first() if key else None


def lock(cookie: str) -> Learner:
    """The learner's row, made if need be, and locked until the transaction ends."""
    rows = Learner.objects.select_for_update()
    return rows.get_or_create(visitor=visitors.lock(cookie), defaults={"tally": Tally().as_json()})[0]


def tally_of(learner: Learner | None) -> Tally:
    """One that is missing is counted from the attempts and stored."""
    if learner is None:
        return Tally()
    if learner.tally:
        return Tally(**learner.tally)
    learner.tally = (tally := recount(learner)).as_json()
    with transaction.atomic():  # nothing is locked while a long history is counted
        row = Learner.objects.select_for_update().filter(pk=learner.pk)
        if not row.values_list("tally", flat=True).first():  # or an answer has since stored a later one
            row.update(tally=learner.tally)
    return tally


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
        if row.drill != AT_THE_TABLE:
            tally.add(Answered(row.variant, row.skill or row.drill, row.level, row.right, row.milliseconds, day))
            days.add(day)
        days |= {row.put_right_on} if row.put_right_on else set()
    for day in sorted(days):
        tally.practised_on(day)
    return tally
