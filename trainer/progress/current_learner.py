"""Finds the learner behind a request, with their rules and their date. Their row is made by their first answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from random import Random
from typing import Self, TypeVar

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property

from rulebook.library import cookies_and_clock, visitors
from rulebook.library.database_busy_or_down import if_reachable, queued_write
from rulebook.web.rules_from_link_or_table import Rules, rules_for
from trainer.models.attempts import Attempt, AttemptQuerySet, day_of
from trainer.models.learners import Learner

from . import skill_states
from .running_totals import Tally, tally_of
from .skill_states import ReviewQueue

_T = TypeVar("_T")


@contextmanager
def locked_learner(cookie: str) -> Iterator[Learner]:
    """A transaction in which to write, with the learner's row made if need be, and locked."""
    with queued_write():
        rows = Learner.objects.select_for_update()
        yield rows.get_or_create(visitor=visitors.lock(cookie), defaults={"tally": vars(Tally())})[0]


class Visit:
    """Each part is read when it is first wanted, so a page that needs no learner works without the database."""

    def __init__(self, request: HttpRequest, rules_from_url: bool = False) -> None:
        self.request, self.rules_from_url, self.now = request, rules_from_url, timezone.now()
        self.utc_offset = cookies_and_clock.utc_offset(request)

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.request, url_only=self.rules_from_url)

    @cached_property
    def learner(self) -> Learner | None:
        key = visitors.device_key(self.request)
        return Learner.objects.filter(visitor__devices__key=key).first() if key else None

    @cached_property
    def tally(self) -> Tally:
        return tally_of(self.learner) if self.learner else Tally()

    @cached_property
    def queue(self) -> ReviewQueue:
        if not self.learner:
            return ReviewQueue()
        return ReviewQueue(self.attempts.waiting().count(), len(skill_states.due(self.tally, self.today)))

    @property
    def attempts(self) -> AttemptQuerySet:
        return Attempt.objects.filter(learner=self.learner) if self.learner else Attempt.objects.none()

    @property
    def today(self) -> date:
        return day_of(self.now, self.utc_offset)

    @cached_property
    def rng(self) -> Random:
        return Random()

    def without_learner(self) -> Self:
        """For carrying on when the database has failed."""
        self.learner, self.tally, self.queue = None, Tally(), ReviewQueue()
        return self

    def without_database(self, work: Callable[[], _T]) -> _T:
        """Does the work, and does it again without the learner if the database fails."""
        with if_reachable():
            return work()
        self.without_learner()
        return work()
