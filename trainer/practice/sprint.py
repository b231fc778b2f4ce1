"""As many questions as can be answered in three minutes. The server keeps the time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rulebook.library import visitors
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.toolkit.question_builder import LEVELS
from trainer.models.attempts import Attempt, Sprint
from trainer.progress.current_learner import Visit, locked_learner
from trainer.progress.running_totals import Tally

from .choose_next_question import choose
from .chosen_options import FOLLOWS, single_questions
from .drills_and_games_by_rung import first_games
from .mode_base_class import NUMBER, Mode, NewQuestion
from .question_and_verdict_screen import Onward, Resumption, Screen, SpeedMode
from .summary_and_gains import mending, summarised, summary_of
from .view_decorators import deals, whole_page

LENGTH = timedelta(minutes=3)
COST_OF_A_MISS = timedelta(seconds=5)  # or tapping at random would outscore reading the cards
QUICK_DRILLS = ("winners", "first")  # each takes one tap, or two for a split pot


def _seconds_left(sprint: Sprint, visit: Visit) -> float:
    end = sprint.started_at + LENGTH - (sprint.answered - sprint.score) * COST_OF_A_MISS
    return 0 if sprint.stopped else max((end - visit.now).total_seconds(), 0)


def _stop(sprint: Sprint, visit: Visit) -> None:
    if _seconds_left(sprint, visit):
        sprint.stopped = True
        sprint.save(update_fields=["stopped"])


@dataclass(frozen=True)
class SprintMode(Mode):
    name = "sprint"
    scope_in = single_questions
    position = (("n", "sprint_id", NUMBER),)

    sprint_id: int = 0

    def level(self, visit: Visit) -> int:
        """That of a sprint which starts now. It then stays, so that scores can be compared."""
        return self.scope.level or visit.tally.level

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
        with locked_learner(visitors.ensure_cookie(visit.request)) as learner:
            learner.sprints.filter(answered=0).delete()
            for running in learner.sprints.filter(started_at__gt=visit.now - LENGTH):
                _stop(running, visit)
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
        if not record or not _seconds_left(record, visit):
            return self.result_url(visit.rules.query)
        return NewQuestion(self, self.ref(record.level, visit))

    def run(self, ref: QuestionRef | None) -> str:
        return f"sprint:{self.sprint_id}"

    def enter(self, attempt: Attempt, ref: QuestionRef, visit: Visit) -> None:
        """An answer that comes after the end is stored all the same, as one by itself."""
        record = self.record(visit)
        if record and (record.level, record.kind) == (ref.level, self.kind) and _seconds_left(record, visit):
            super().enter(attempt, ref, visit)
            record.answered, record.score = record.answered + 1, record.score + attempt.right
            record.save(update_fields=["answered", "score"])

    def screen(self, ref: QuestionRef, visit: Visit) -> Screen:
        speed = SpeedMode(None, self.start_url(visit.rules.query))
        if record := self.record(visit):
            last = visit.attempts.filter(run=self.run(ref)).last()
            speed = SpeedMode(last, self.result_url(visit.rules.query), record, _seconds_left(record, visit))
        return replace(super().screen(ref, visit), speed_mode=speed)

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Resumption | None:
        if not (record := self.record(visit)):
            return None
        if _seconds_left(record, visit):
            return Resumption("The sprint", "Its clock is still running.", self.next_url(rules_query))
        again = self.at_level(record.level).start_url(rules_query)
        return Resumption("The sprint", f"You scored {record.score} at level {record.level}.", again, "Sprint again")


def _best(visit: Visit, level: int, kind: str, before: int | None = None) -> int:
    """Of those that are over. Only one can be running."""
    sprints = Sprint.objects.filter(learner=visit.learner, level=level, kind=kind).order_by("-score")
    leading = (sprints.filter(pk__lt=before) if before else sprints)[:2]
    return next((sprint.score for sprint in leading if not _seconds_left(sprint, visit)), 0)


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def start(request: HttpRequest) -> HttpResponse:
    sprint, visit = SprintMode(single_questions(request.GET)), Visit(request)
    level = sprint.level(visit)
    sprint.ref(level, visit)  # a sprint that could deal nothing is neither offered nor started
    if request.method == "POST":
        return visitors.remember(request, HttpResponseRedirect(sprint.started(visit).next_url(visit.rules.query)))
    latest = Sprint.objects.filter(learner=visit.learner, kind=sprint.kind).order_by("pk").last()
    running = ""
    if latest and _seconds_left(latest, visit):  # as after Back
        running = replace(sprint, sprint_id=latest.pk).next_url(visit.rules.query)
    context = {
        "action": sprint.start_url(visit.rules.query),
        "level": level,
        "levels": [(each, sprint.at_level(each).start_url(visit.rules.query)) for each in LEVELS],
        "scope": replace(sprint.scope, level=FOLLOWS).described,
        "best": _best(visit, level, sprint.kind),
        "running": running,
        "kind": sprint.kind,
        "cost": COST_OF_A_MISS.seconds,
    }
    return visitors.remember(request, page(request, "practice/sprint.html", context))


@require_http_methods(["GET", "HEAD", "POST"])
@whole_page
def result(request: HttpRequest, number: int) -> HttpResponse:
    sprint, visit = SprintMode(single_questions(request.GET), number), Visit(request)
    if not (record := sprint.record(visit)):
        raise Http404("There is no such sprint of yours.")
    if request.method == "POST":
        _stop(record, visit)
        return HttpResponseRedirect(request.get_full_path())
    if _seconds_left(record, visit) > 1:
        return HttpResponseRedirect(sprint.next_url(visit.rules.query))
    sprint = sprint.at_level(record.level)
    summary = summary_of(sprint.run(None), visit)
    again = Onward(sprint.start_url(visit.rules.query), "Sprint again")
    step = mending(summary, sprint.scope) or again
    context = {
        "kind": "Sprint",
        "scope": sprint.scope.described,
        "sprint": record,
        "best": _best(visit, record.level, record.kind),
        "record": record.score > _best(visit, record.level, record.kind, before=record.pk),
    }
    return summarised(visit, summary, step, again, context)
