"""As many questions as can be answered in three minutes. The server keeps the time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from rulebook.library import visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.web.links_and_qr_codes import link
from trainer.drills.question_links import QuestionRef
from trainer.models.attempts import SPRINT_LENGTH, Attempt, Sprint
from trainer.progress import find_and_lock_learner, level_up_and_down
from trainer.progress.running_totals import Tally

from .choose_game_drill_and_skill import choose, level_steps
from .chosen_options import PositionForm, first_games
from .current_learner import Visit
from .mode_base_class import Mode, NewQuestion
from .question_and_verdict_screen import Onward, Resumption, SpeedMode, SprintClock

QUICK_DRILLS = ("winners", "first")  # each takes one tap, or two for a split pot


def run_of(sprint_id: int) -> str:
    return f"sprint:{sprint_id}"


def stop(sprints: Iterable[Sprint], visit: Visit) -> None:
    for sprint in sprints:
        if sprint.seconds_left(visit.now):
            sprint.stopped = True
            sprint.save(update_fields=["stopped"])


@dataclass(frozen=True)
class SprintMode(Mode):
    name = "sprint"
    form = PositionForm
    position = (("n", "sprint_id"),)

    sprint_id: int = 0

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        mode = super().read(query)
        return replace(mode, scope=mode.scope.in_single_questions)

    def level(self, visit: Visit) -> int:
        """That of a sprint which starts now. It then stays, so that scores can be compared."""
        return self.scope.level or level_up_and_down.level_of(level_steps(visit.tally))

    @property
    def kind(self) -> str:
        """What was chosen, apart from the level. Only sprints of one kind are compared."""
        scope = self.scope
        games = sorted(scope.games) if set(scope.games) != set(first_games()) else []
        drills = sorted(scope.drills) if set(scope.drills) != set(QUICK_DRILLS) else []
        return " ".join([*games, *drills, *(name for name in ("games", "flash") if name in scope.fields)])

    def at_level(self, level: int) -> Self:
        return replace(self, scope=replace(self.scope, level=level))

    def started(self, visit: Visit) -> Self:
        with queued_write():
            learner = find_and_lock_learner.lock(visitors.ensure_cookie(visit.request))
            learner.sprints.filter(answered=0).delete()
            stop(learner.sprints.filter(started_at__gt=visit.now - SPRINT_LENGTH), visit)
            sprint = learner.sprints.create(level=self.level(visit), kind=self.kind, started_at=visit.now)
        return replace(self, sprint_id=sprint.pk)

    def record(self, visit: Visit) -> Sprint | None:
        return visit.learner.sprints.filter(pk=self.sprint_id).first() if visit.learner else None

    def start_url(self, rules_query: Mapping[str, str]) -> str:
        return link(reverse("sprint"), self.scope.fields, rules_query)

    def result_url(self, rules_query: Mapping[str, str]) -> str:
        return link(reverse("sprint-result", args=[self.sprint_id]), self.scope.fields, rules_query)

    def ref(self, level: int, visit: Visit) -> QuestionRef:
        """It is dealt as for a stranger, so that every sprint at a level is as hard as the last."""
        scope = replace(self.scope, level=level, drills=self.scope.drills or QUICK_DRILLS)
        return choose(scope, Tally(), visit.rules.house, visit.rng)

    def deal(self, visit: Visit) -> NewQuestion | str:
        record = self.record(visit)
        if not record or not record.seconds_left(visit.now):
            return self.result_url(visit.rules.query)
        return NewQuestion(self, self.ref(record.level, visit))

    def run(self, ref: QuestionRef) -> str:
        return run_of(self.sprint_id)

    def enter(self, attempt: Attempt, ref: QuestionRef, visit: Visit) -> None:
        """An answer that comes after the end is stored all the same, as one by itself."""
        record = self.record(visit)
        if record and (record.level, record.kind) == (ref.level, self.kind) and record.seconds_left(visit.now):
            super().enter(attempt, ref, visit)
            record.answered, record.score = record.answered + 1, record.score + attempt.right
            record.save(update_fields=["answered", "score"])

    def is_in_speed_mode(self, ref: QuestionRef) -> bool:
        return True

    def speed_mode(self, ref: QuestionRef, visit: Visit) -> SpeedMode:
        if not (record := self.record(visit)):
            return SpeedMode(None, self.start_url(visit.rules.query))
        clock = SprintClock(record.seconds_left(visit.now), record.score)
        return SpeedMode(self.last_answer(ref, visit), self.result_url(visit.rules.query), clock)

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Resumption | None:
        if not (record := self.record(visit)):
            return None
        if record.seconds_left(visit.now):
            return Resumption(
                "The sprint", "Its clock is still running.", Onward(self.next_url(rules_query), "Carry on")
            )
        detail = f"You scored {record.score} at level {record.level}."
        return Resumption(
            "The sprint", detail, Onward(self.at_level(record.level).start_url(rules_query), "Sprint again")
        )
