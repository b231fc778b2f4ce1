"""The page that ends a set, a review or a sprint: the score, what was better than before, and what to do next."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.words import listed, number
from rulebook.web.responses import page
from trainer.models.attempts import Attempt
from trainer.progress import display_names, skill_states
from trainer.progress.current_learner import Visit
from trainer.progress.running_totals import LATELY, Tally
from trainer.progress.stored_miss import on_show

from .chosen_options import Scope, read_scope
from .question_and_verdict_screen import Onward
from .retry_misses import MissesMode, ReviewMode
from .set_of_ten import SetMode, run_of
from .view_decorators import whole_page

LOOKED_BACK = 200  # answers before the run
FEWEST_COMPARED = 5
FEWEST_TIMED = 3
MOST_NAMED = 2
QUICKER = 0.9  # of the earlier pace, or less
MOST_GAINS = 3


@dataclass(frozen=True, slots=True)
class Summary:
    rows: Sequence[Attempt] = ()
    gains: Sequence[str] = ()

    @property
    def misses(self) -> list[Attempt]:
        return [row for row in self.rows if not row.right]

    @property
    def score(self) -> int:
        return sum(row.right for row in self.rows)

    @property
    def pace(self) -> list[float]:
        """The median seconds of the timed answers, and of their targets."""
        timed = [(row.seconds, row.target) for row in self.rows if row.seconds is not None and row.target]
        return [median(each) for each in zip(*timed, strict=True)]

    @property
    def put_right(self) -> int:
        return len(self.misses) - self.waiting

    @property
    def waiting(self) -> int:
        return sum(miss.put_right_on is None for miss in self.misses)


def summary_of(run: str, visit: Visit, level_follows: bool = False) -> Summary:
    if not (rows := list(visit.attempts.filter(run=run).order_by("id"))):
        return Summary()
    earlier = visit.attempts.filter(id__lt=rows[0].pk).order_by("-id").defer("question")[:LOOKED_BACK]
    return Summary(rows, list(_gains(rows, list(earlier), visit.tally, level_follows))[:MOST_GAINS])


def _times_by_kind(rows: Sequence[Attempt]) -> dict[tuple[str, int], list[float]]:
    """Questions of one drill with one target are alike. Only right answers count, since a quick miss is no gain."""
    times = defaultdict(list)
    for row in rows:
        if row.right and row.seconds is not None and row.target:
            times[row.drill, row.target].append(row.seconds)
    return times


def _quicker(rows: Sequence[Attempt], earlier: Sequence[Attempt]) -> Iterator[str]:
    """On the kind of question that was asked most."""
    now, before = _times_by_kind(rows), _times_by_kind(earlier)
    comparable = [kind for kind in now if min(len(now[kind]), len(before.get(kind, ()))) >= FEWEST_TIMED]
    for kind in sorted(comparable, key=lambda kind: -len(now[kind]))[:1]:
        new, old = round(median(now[kind]), 1), round(median(before[kind][:LATELY]), 1)
        if new <= QUICKER * old and new < old:
            drill = display_names.of_drill(kind[0])
            yield f"“{drill}” took you {new} s, down from {old} s for the same kind of question."


def _named(skills: Sequence[str]) -> str:
    return listed(f"“{display_names.of_skill(skill)}”" for skill in skills)


def _gains(rows: Sequence[Attempt], earlier: Sequence[Attempt], tally: Tally, level_follows: bool) -> Iterator[str]:
    """The earlier answers come latest first."""
    if level_follows and (held := min(rows[-1].level, tally.level)) > rows[0].level:
        yield f"You climbed from level {rows[0].level} to level {held}."
    skills = {row.skill: [each.right for each in rows if each.skill == row.skill] for row in rows}
    last_time = {row.skill: row.right for row in reversed(earlier)}
    if mended := [skill for skill, marks in skills.items() if all(marks) and last_time.get(skill) is False]:
        yield f"You missed {_named(mended[:MOST_NAMED])} last time, and were right with new cards."
    before = earlier[: len(rows)]
    score, was = (sum(row.right for row in some) for some in (rows, before))
    if len(before) == len(rows) >= FEWEST_COMPARED and score > was:
        yield f"You got {score} right, up from {was} in your previous {len(before)} answers."
    yield from _quicker(rows, earlier)
    met = [skill for skill, marks in skills.items() if any(marks) and tally.of_skill(skill).answers == len(marks)]
    if met:
        what = _named(met) if len(met) <= MOST_NAMED else f"{_named(met[:1])} and {number(len(met) - 1)} other skills"
        yield f"You got {what} right for the first time."


def mending(summary: Summary, scope: Scope) -> Onward | None:
    """The first thing to do next, if any of these misses is waiting."""
    if not (waiting := summary.waiting):
        return None
    label = "Go through your miss" if waiting == 1 else f"Go through your {number(waiting)} misses"
    url = MissesMode(scope, of_run=summary.rows[0].run).next_url({})
    return Onward(url, label, why="Try the same cards again, and put them right.")


def _most_needed(visit: Visit) -> Onward | None:
    """What is waiting, and then the weakest skill."""
    if visit.queue:
        return Onward(SetMode().next_url(visit.rules.query), "Practise what is due", why=f"You have {visit.queue}.")
    weakest = skill_states.weakest(visit.tally, visit.today)
    if weakest and weakest.state is skill_states.State.LEARNING and weakest.can_be_drilled:
        url = SetMode(Scope(skill=weakest.skill)).next_url(visit.rules.query)
        return Onward(url, "Practise your weakest skill", why=f"That is “{weakest.title}”.")
    return None


def summarised(visit: Visit, summary: Summary, step: Onward, again: Onward, more: Mapping[str, Any]) -> HttpResponse:
    context = {
        "summary": summary,
        "misses": [on_show(miss) for miss in summary.misses],
        "step": step,
        "again": again if again.url != step.url else None,
        "days_running": visit.tally.run_of_days(visit.today),
    }
    return page(visit.request, "practice/summary.html", {**context, **more})


@require_safe
@whole_page
def of_set(request: HttpRequest, set_id: str) -> HttpResponse:
    scope, visit = read_scope(request.GET), Visit(request)
    summary = summary_of(run_of(set_id), visit, level_follows=not scope.level)
    again = Onward(SetMode(scope).next_url(visit.rules.query), "Practise again" if summary.rows else "Practise")
    if unfinished := 0 < (left := scope.length - len(summary.rows)) < scope.length:
        again = Onward(SetMode(scope, set_id).next_url(visit.rules.query), f"Carry on: {left} to go")
    step = mending(summary, scope) or (_most_needed(visit) if summary.rows and not unfinished else None) or again
    return summarised(visit, summary, step, again, {"kind": "Practise", "scope": scope.described})


@require_safe
@whole_page
def of_review(request: HttpRequest, set_id: str) -> HttpResponse:
    visit = Visit(request)
    summary = summary_of(run_of(set_id), visit)
    step = again = Onward(SetMode().next_url(visit.rules.query), "Practise")
    if visit.queue:
        step = Onward(ReviewMode().next_url({}), "Practise what is due", why=f"You still have {visit.queue}.")
    put_right = visit.attempts.filter(put_right_on=visit.today).count()
    context = {"kind": "Practise", "review": True, "queue": visit.queue, "put_right": put_right}
    return summarised(visit, summary, step, again, context)
