"""As many questions as can be answered in three minutes. The server keeps the time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django.db import transaction
from django.db.models import F
from django.http import QueryDict
from django.urls import reverse

from rulebook.web.forms import cleaned
from rulebook.web.preferences import link
from trainer import models
from trainer.drills.tokens import Ticket
from trainer.progress import learners

from .forms import PlaceForm, read_scope
from .frame import Clock
from .mode import Mode
from .scope import Scope
from .visit import Visit


@dataclass(frozen=True)
class Sprint(Mode):
    name = "sprint"

    sprint_id: int = 0

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        return cls(read_scope(query).in_single_questions, cleaned(PlaceForm(query))["n"])

    @classmethod
    def start(cls, scope: Scope, visit: Visit) -> Self:
        with transaction.atomic():
            learner = learners.lock(learners.ensure_cookie(visit.request))
            learner.sprints.filter(answered=0).delete()
            return cls(scope, learner.sprints.create(level=scope.level, started_at=visit.now).pk)

    @property
    def place(self) -> Mapping[str, object]:
        return {"n": self.sprint_id}

    def record(self, visit: Visit) -> models.Sprint | None:
        return visit.learner.sprints.filter(pk=self.sprint_id).first() if visit.learner else None

    def result_url(self, visit: Visit) -> str:
        return link(reverse("sprint-result", args=[self.sprint_id]), self.scope.fields, visit.rules.carried)

    def deal(self, visit: Visit) -> str:
        record = self.record(visit)
        if not record or not record.seconds_left(visit.now):
            return self.result_url(visit)
        return self.url_of(replace(self.scope, level=record.level).deal(visit.rules.house, visit.rng))

    def clock(self, visit: Visit) -> Clock | None:
        record = self.record(visit)
        return Clock(round(record.seconds_left(visit.now)), record.score, self.result_url(visit)) if record else None

    def count(self, ticket: Ticket, right: bool, visit: Visit) -> None:
        running = models.Sprint.objects.filter(
            pk=self.sprint_id,
            learner=visit.learner,
            level=ticket.level,
            started_at__gt=visit.now - models.SPRINT_LENGTH,
        )
        running.update(answered=F("answered") + 1, score=F("score") + int(right))
