"""The three-minute sprint. The server keeps the time."""

from django.db import transaction
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rulebook.web.preferences import link
from rulebook.web.responses import page
from trainer.models import Learner, Sprint
from trainer.progress import learners

from ..practice import Practice


def _best(learner: Learner | None, level: int, before: int | None = None) -> int | None:
    sprints = Sprint.objects.filter(learner=learner, level=level)
    best: int | None = (sprints.filter(pk__lt=before) if before else sprints).aggregate(best=Max("score"))["best"]
    return best


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    practice = Practice.read(request.GET).scope
    if request.method != "POST":
        context = {
            "action": link("/sprint/", practice.fields),
            "level": practice.level,
            "best": _best(learners.find(request), practice.level),
        }
        return learners.remember(request, page(request, "modes/sprint.html", context))
    with transaction.atomic():
        learner = learners.lock(learners.ensure_cookie(request))
        learner.sprints.filter(answered=0).delete()
        sprint = learner.sprints.create(level=practice.level, started_at=timezone.now())
    return learners.remember(request, redirect(link("/train/next/", practice.at(mode="sprint", n=sprint.pk).fields)))


@require_safe
@never_cache
def result(request: HttpRequest, number: int) -> HttpResponse:
    practice, learner = Practice.read(request.GET).scope, learners.find(request)
    sprint = Sprint.objects.filter(pk=number, learner=learner).first()
    if sprint is None:
        raise Http404("There is no such sprint of yours.")
    if sprint.seconds_left(timezone.now()) > 1:
        return redirect(link("/train/next/", practice.at(mode="sprint", n=sprint.pk).fields))
    context = {
        "action": link("/sprint/", practice.at(level=sprint.level).fields),
        "level": sprint.level,
        "sprint": sprint,
        "best": _best(learner, sprint.level),
        "record": sprint.score > (_best(learner, sprint.level, before=sprint.pk) or 0),
    }
    return page(request, "modes/sprint.html", context, "drill")
