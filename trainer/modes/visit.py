"""Who is asking, under which rules, and when."""

from functools import cached_property
from random import Random
from typing import Self

from django.http import HttpRequest
from django.utils import timezone

from rulebook.web.preferences import Rules, rules_for
from trainer.models import Learner
from trainer.progress import learners


class Visit:
    """Each part is read when a mode first wants it, so a mode that needs no learner works without the database."""

    def __init__(self, request: HttpRequest, rules_from_url: bool = False) -> None:
        self.request, self.rules_from_url, self.now = request, rules_from_url, timezone.now()

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.request, url_only=self.rules_from_url)

    @cached_property
    def learner(self) -> Learner | None:
        return learners.find(self.request)

    @cached_property
    def rng(self) -> Random:
        return Random()

    def without_learner(self) -> Self:
        """For carrying on when the database has failed."""
        self.learner = None
        return self
