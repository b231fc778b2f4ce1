"""Who is asking, under which rules, and when."""

from collections.abc import Callable
from datetime import date
from random import Random
from typing import Self, TypeVar

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property

from rulebook.library import cookies
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.web.rules_from_link_or_table import Rules, rules_for
from trainer.models.attempts import day_of
from trainer.models.learners import Learner
from trainer.progress import find_and_lock_learner
from trainer.progress.review_queue import ReviewQueue, queue_of
from trainer.progress.running_totals import Tally

_T = TypeVar("_T")


class Visit:
    """Each part is read when a mode first wants it, so a mode that needs no learner works without the database."""

    def __init__(self, request: HttpRequest, rules_from_url: bool = False) -> None:
        self.request, self.rules_from_url, self.now = request, rules_from_url, timezone.now()

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.request, url_only=self.rules_from_url)

    @cached_property
    def learner(self) -> Learner | None:
        return find_and_lock_learner.find(self.request)

    @cached_property
    def tally(self) -> Tally:
        return find_and_lock_learner.tally_of(self.learner)

    @cached_property
    def queue(self) -> ReviewQueue:
        return queue_of(self.learner, self.tally, self.today)

    @property
    def utc_offset(self) -> int:
        return cookies.utc_offset(self.request)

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
