"""The pages before and after a sprint."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from rulebook.library import visitors
from rulebook.web.responses import page
from trainer.drills.question_builder import LEVELS
from trainer.models import attempts
from trainer.progress.score_and_gains_of_a_set import summary_of

from ..chosen_options import FOLLOWS, read_scope
from ..current_learner import Visit
from ..next_miss_to_review import MissesMode
from ..question_and_verdict_screen import Onward
from ..sprint import SprintMode, run_of, stop
from .go_to_next_question import deals, whole_page
from .set_summary_page import next_step, summarised


def _best(visit: Visit, level: int, kind: str, before: int | None = None) -> int:
    """Of those that are over. Only one can be running."""
    sprints = attempts.Sprint.objects.filter(learner=visit.learner, level=level, kind=kind).order_by("-score")
    leading = (sprints.filter(pk__lt=before) if before else sprints)[:2]
    return next((sprint.score for sprint in leading if not sprint.seconds_left(visit.now)), 0)


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def start(request: HttpRequest) -> HttpResponse:
    sprint, visit = SprintMode(read_scope(request.GET).in_single_questions), Visit(request)
    level = sprint.level(visit)
    sprint.ref(level, visit)  # a sprint that could deal nothing is neither offered nor started
    if request.method == "POST":
        return visitors.remember(request, HttpResponseRedirect(sprint.started(visit).next_url(visit.rules.query)))
    context = {
        "action": sprint.start_url(visit.rules.query),
        "level": level,
        "levels": [(each, sprint.at_level(each).start_url(visit.rules.query)) for each in LEVELS],
        "scope": replace(sprint.scope, level=FOLLOWS).described,
        "best": _best(visit, level, sprint.kind),
        "kind": sprint.kind,
        "cost": attempts.COST_OF_A_MISS.seconds,
    }
    return visitors.remember(request, page(request, "practice/sprint.html", context))


@require_http_methods(["GET", "HEAD", "POST"])
@whole_page
def result(request: HttpRequest, number: int) -> HttpResponse:
    sprint, visit = SprintMode(read_scope(request.GET).in_single_questions, number), Visit(request)
    if not (record := sprint.record(visit)):
        raise Http404("There is no such sprint of yours.")
    if request.method == "POST":
        stop([record], visit)
        return HttpResponseRedirect(request.get_full_path())
    if record.seconds_left(visit.now) > 1:
        return HttpResponseRedirect(sprint.next_url(visit.rules.query))
    sprint = sprint.at_level(record.level)
    summary = summary_of(visit.learner, run_of(number), visit.tally, level_follows=False)
    again = Onward(sprint.start_url(visit.rules.query), "Sprint again")
    step = (
        next_step(visit, summary, MissesMode(sprint.scope, of_run=run_of(number)), again) if summary.waiting else again
    )
    context = {
        "kind": "Sprint",
        "scope": sprint.scope.described,
        "sprint": record,
        "best": _best(visit, record.level, record.kind),
        "record": record.score > _best(visit, record.level, record.kind, before=record.pk),
    }
    return summarised(visit, summary, step, again, context)
