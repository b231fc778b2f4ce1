"""The pages before and after a sprint."""

from dataclasses import replace

from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rulebook.web.preferences import link
from rulebook.web.responses import page
from trainer import models
from trainer.progress import learners, titles

from ..forms import read_scope
from ..scope import Scope
from ..sprint import Sprint
from ..visit import Visit
from .dealing import deals


def _best(visit: Visit, level: int, before: int | None = None) -> int:
    sprints = models.Sprint.objects.filter(learner=visit.learner, level=level)
    return (sprints.filter(pk__lt=before) if before else sprints).aggregate(best=Max("score"))["best"] or 0


def _context(scope: Scope, visit: Visit) -> dict[str, object]:
    return {
        "action": link(reverse("sprint"), scope.fields, visit.rules.carried),
        "level": scope.level,
        "scope": titles.of_scope(scope.games, scope.drills, scope.level),
        "best": _best(visit, scope.level),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def start(request: HttpRequest) -> HttpResponse:
    scope, visit = read_scope(request.GET).in_single_questions, Visit(request)
    scope.deal(visit.rules.house, visit.rng)  # a sprint that could deal nothing is neither offered nor started
    if request.method != "POST":
        return learners.remember(request, page(request, "modes/sprint.html", _context(scope, visit)))
    return learners.remember(request, HttpResponseRedirect(Sprint.start(scope, visit).next_url(visit.rules.carried)))


@require_safe
@never_cache
def result(request: HttpRequest, number: int) -> HttpResponse:
    sprint, visit = Sprint(read_scope(request.GET).in_single_questions, number), Visit(request)
    record = sprint.record(visit)
    if record is None:
        raise Http404("There is no such sprint of yours.")
    if record.seconds_left(visit.now) > 1:
        return HttpResponseRedirect(sprint.next_url(visit.rules.carried))
    context = _context(replace(sprint.scope, level=record.level), visit)
    context |= {"sprint": record, "record": record.score > _best(visit, record.level, before=record.pk)}
    return page(request, "modes/sprint.html", context, "drill")
