"""The page that ends a set, a review or a sprint."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.words import number
from rulebook.web.responses import page
from trainer.models.attempts import Attempt
from trainer.progress import skill_states
from trainer.progress.score_and_gains_of_a_set import Summary, summary_of
from trainer.progress.stored_miss import on_show

from ..chosen_options import Scope, read_scope
from ..current_learner import Visit
from ..next_miss_to_review import MissesMode, ReviewMode
from ..question_and_verdict_screen import Onward
from ..set_of_ten import SetMode, run_of
from .go_to_next_question import whole_page


def next_step(visit: Visit, summary: Summary, misses: MissesMode | None, otherwise: Onward) -> Onward:
    """Mend what was just missed, then what is waiting, and then the weakest skill."""
    if misses and (waiting := summary.waiting):
        label = "Go through your miss" if waiting == 1 else f"Go through your {number(waiting)} misses"
        return Onward(misses.next_url({}), label, why="Try the same cards again, and put them right.")
    if visit.queue:
        return Onward(SetMode().next_url(visit.rules.query), "Practise what is due", why=f"You have {visit.queue}.")
    weakest = skill_states.weakest(visit.tally, visit.today)
    if weakest and weakest.state is skill_states.State.LEARNING and weakest.can_be_drilled:
        url = SetMode(Scope(skill=weakest.skill)).next_url(visit.rules.query)
        return Onward(url, "Practise your weakest skill", why=f"That is “{weakest.title}”.")
    return otherwise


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
    scope, visit, run = read_scope(request.GET), Visit(request), run_of(set_id)
    summary = summary_of(visit.learner, run, visit.tally, level_follows=not scope.level)
    again = Onward(SetMode(scope).next_url(visit.rules.query), "Practise again" if summary.rows else "Practise")
    step = next_step(visit, summary, MissesMode(scope, of_run=run), again) if summary.rows else again
    if 0 < (left := scope.length - len(summary.rows)) < scope.length:
        again = Onward(SetMode(scope, set_id).next_url(visit.rules.query), f"Carry on: {left} to go")
        step = step if summary.waiting else again
    return summarised(visit, summary, step, again, {"kind": "Practise", "scope": scope.described})


@require_safe
@whole_page
def of_review(request: HttpRequest, set_id: str) -> HttpResponse:
    visit = Visit(request)
    summary = summary_of(visit.learner, run_of(set_id), visit.tally, level_follows=False)
    again = Onward(SetMode().next_url(visit.rules.query), "Practise")
    step = (
        Onward(ReviewMode().next_url({}), "Practise what is due", why=f"You still have {visit.queue}.")
        if visit.queue
        else again
    )
    put_right = Attempt.objects.filter(learner=visit.learner, put_right_on=visit.today).count()
    context = {"kind": "Practise", "review": True, "queue": visit.queue, "put_right": put_right}
    return summarised(visit, summary, step, again, context)
