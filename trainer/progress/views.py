"""A learner's own progress: seeing it, moving it, taking it away, and deleting it."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from rulebook.catalogue.registry import variants
from rulebook.engine import parse_cards
from rulebook.engine.errors import InputError
from rulebook.web.preferences import keep
from rulebook.web.responses import page
from trainer.drills.registry import DRILLS, SKILLS
from trainer.lessons.views import PLACE_COOKIE
from trainer.models import Attempt
from trainer.modes.practice import REVIEWABLE

from . import learners, review, transfers
from .tally import ENOUGH_ANSWERS, Score, Tally, scores

MISSES_SHOWN = 5
DAYS_CHARTED = 14

_DONE = {
    "misses": "There are no more misses to replay.",
    "joined": "The two devices now share their progress.",
    "deleted": "Everything has been deleted.",
}
_EXPORTED = (
    "answered_at",
    "variant",
    "drill",
    "skill",
    "level",
    "rules",
    "question",
    "answer",
    "answer_text",
    "right",
    "milliseconds",
)


def _skill_title(name: str) -> str:
    return SKILLS[name].title if name in SKILLS else DRILLS[name].title if name in DRILLS else name


def _game_title(slug: str) -> str:
    return variants()[slug].name if slug in variants() else slug


def _chart(tally: Tally) -> list[tuple[date, Score]]:
    return [(date.fromisoformat(day), Score(*tally.days[day])) for day in sorted(tally.days)[-DAYS_CHARTED:]]


def _miss(attempt: Attempt) -> dict[str, Any]:
    def cards(codes: str) -> Any:
        return parse_cards(codes.replace("??", ""))

    seats = [
        (seat["seat"] + 1, seat.get("declared"), cards(seat["down"]), cards(seat["up"]))
        for seat in attempt.question.get("seats", ())
    ]
    centre = [(label, cards(code)) for label, code in attempt.question.get("centre", ()) if code != "??"]
    return {"attempt": attempt, "game": _game_title(attempt.variant), "seats": seats, "centre": centre}


def _page(request: HttpRequest, status: int = 200, **more: Any) -> HttpResponse:
    learner = learners.find(request)
    tally = learners.tally_of(learner)
    weakest = tally.weakest(set(REVIEWABLE))
    context = {
        "tally": tally,
        "total": tally.total,
        "skills": [
            (_skill_title(name), name in SKILLS and name, score) for name, score in scores(tally.skills).items()
        ],
        "games": [
            (_game_title(slug), slug in variants() and slug, score) for slug, score in scores(tally.variants).items()
        ],
        "days": _chart(tally),
        "weakest": weakest and (SKILLS[weakest], Score(*tally.skills[weakest])),
        "enough": ENOUGH_ANSWERS,
        "due": len(review.due(tally.schedule, REVIEWABLE, timezone.now())),
        "done": _DONE.get(request.GET.get("done", "")),
    }
    if learner:
        context["misses"] = [
            _miss(miss) for miss in learner.attempts.filter(right=False).order_by("-id")[:MISSES_SHOWN]
        ]
        context["sprints"] = learner.sprints.values("level").annotate(best=Max("score")).order_by("level")
    return page(request, "progress/progress.html", context | more, status=status)


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    learner = learners.find(request)
    data = {
        "format": 1,
        "attempts": list(learner.attempts.order_by("answered_at", "id").values(*_EXPORTED)) if learner else [],
        "sprints": list(learner.sprints.order_by("id").values("started_at", "level", "answered", "score"))
        if learner
        else [],
    }
    return JsonResponse(data, headers={"Content-Disposition": 'attachment; filename="studbook-progress.json"'})


@require_POST
@never_cache
def get_code(request: HttpRequest) -> HttpResponse:
    code = transfers.new_code(learners.ensure_cookie(request), timezone.now())
    return learners.remember(request, _page(request, code=code))


@require_POST
@never_cache
@sensitive_post_parameters()
def use_code(request: HttpRequest) -> HttpResponse:
    try:
        transfers.redeem(learners.ensure_cookie(request), request.POST.get("code", ""), timezone.now())
    except InputError as error:
        return _page(request, 400, code_error=str(error))
    return learners.remember(request, redirect("/progress/?done=joined"))


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    if cookie := learners.cookie_of(request):
        with transaction.atomic():
            learners.lock(cookie).delete()
    response = redirect("/progress/?done=deleted")
    for name in (learners.COOKIE, PLACE_COOKIE):
        keep(response, name, "")
    return response
