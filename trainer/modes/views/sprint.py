"""The pages before and after a sprint."""

from dataclasses import replace

from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rulebook.web.responses import page
from trainer import models
from trainer.progress import learners
from trainer.progress.summary import summary_of

from ..forms import read_scope
from ..misses import Misses
from ..sprint import Sprint, run_of
from ..visit import Visit
from .dealing import deals
from .showing import whole_page
from .summary import Step, next_step, summarised


def _best(visit: Visit, level: int, before: int | None = None) -> int:
    sprints = models.Sprint.objects.filter(learner=visit.learner, level=level)
    return (sprints.filter(pk__lt=before) if before else sprints).aggregate(best=Max("score"))["best"] or 0


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def start(request: HttpRequest) -> HttpResponse:
    sprint, visit = Sprint(read_scope(request.GET).in_single_questions), Visit(request)
    level = sprint.level(visit)
    sprint.ticket(level, visit)  # a sprint that could deal nothing is neither offered nor started
    if request.method == "POST":
        return learners.remember(request, HttpResponseRedirect(sprint.started(visit).next_url(visit.rules.carried)))
    context = {
        "action": sprint.start_url(visit.rules.carried),
        "level": level,
        "scope": replace(sprint.scope, level=level).described,
        "best": _best(visit, level),
        "cost": models.COST_OF_A_MISS.seconds,
    }
    return learners.remember(request, page(request, "modes/sprint.html", context))


@require_safe
@never_cache
@whole_page
def result(request: HttpRequest, number: int) -> HttpResponse:
    sprint, visit = Sprint(read_scope(request.GET).in_single_questions, number), Visit(request)
    if not (record := sprint.record(visit)):
        raise Http404("There is no such sprint of yours.")
    summary = summary_of(visit.learner, run_of(number), visit.tally, level_follows=False)
    again = Step(sprint.start_url(visit.rules.carried), "Sprint again")
    if running := record.seconds_left(visit.now) > 1:
        again = Step(sprint.next_url(visit.rules.carried), "Back to the sprint")
    step = next_step(visit, summary, Misses(sprint.scope, of_run=run_of(number)), again) if summary.waiting else again
    context = {
        "kind": "Sprint",
        "scope": replace(sprint.scope, level=record.level).described,
        "sprint": record,
        "running": running,
        "best": _best(visit, record.level),
        "record": record.score > _best(visit, record.level, before=record.pk),
    }
    return summarised(visit, summary, step, again, context)
