"""The progress page, and the record of one miss."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.catalogue.registry import variants
from rulebook.engine import words
from rulebook.web.preferences import link
from rulebook.web.responses import page
from rulebook.web.tables import drawn
from trainer.drills.registry import SKILLS
from trainer.models import Attempt
from trainer.modes.misses import Misses
from trainer.modes.scope import REVIEWABLE
from trainer.play.record import record_of

from .. import learners, review, stored, titles
from ..tally import ENOUGH_ANSWERS, Score, Tally, scores
from ..transfers import Outcome
from . import devices

MISSES_SHOWN = 5
DAYS_CHARTED = 14

_DONE: dict[str, str] = {
    "misses": "There are no more misses to replay.",
    "deleted": "Everything has been deleted.",
    Outcome.JOINED: "The two devices now share their progress.",
    Outcome.JOINED_ALREADY: "This device already shares that progress. There is nothing more to do.",
}


class _Line(NamedTuple):
    title: str
    url: str  # to practise it, if it still exists
    score: Score


def _lines(tally: Tally) -> dict[str, list[_Line]]:
    deal, book = reverse("next-question"), variants()
    return {
        "skills": [
            _Line(titles.of_skill(name), link(deal, {"skill": name}) if name in SKILLS else "", score)
            for name, score in scores(tally.skills).items()
        ],
        "games": [
            _Line(titles.of_game(slug), link(deal, {"game": slug}) if slug in book else "", score)
            for slug, score in scores(tally.variants).items()
        ],
    }


def _chart(tally: Tally) -> list[tuple[date, Score]]:
    return [
        (date.fromisoformat(day), Score(*tally.days[day])) for day in sorted(tally.days, reverse=True)[:DAYS_CHARTED]
    ]


def _shown(miss: Attempt) -> dict[str, Any]:
    record = stored.record_of(miss)
    table = drawn(record.view, money=record.money, key=str(miss.pk), rows_only=True)
    return {"game": record.game or titles.of_game(miss.variant), "record": record, "table": table, "attempt": miss}


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    learner = learners.find(request)
    tally = learners.tally_of(learner)
    weakest = tally.weakest(set(REVIEWABLE))
    context = {
        "tally": tally,
        "total": tally.total,
        "days": _chart(tally),
        "weakest": weakest and (SKILLS[weakest], Score(*tally.skills[weakest])),
        "enough": words.number(ENOUGH_ANSWERS),
        "due": len(review.due(tally.schedule, REVIEWABLE, timezone.now())),
        "done": _DONE.get(request.GET.get("done", "")),
    }
    if learner:
        misses = learner.attempts.filter(right=False).order_by("-id")[:MISSES_SHOWN]
        sprints = learner.sprints.filter(answered__gt=0).values("level").annotate(best=Max("score"))
        context |= {"misses": [_shown(miss) for miss in misses], "sprints": sprints.order_by("level")}
        context["played"] = record_of(learner)
    return page(request, "progress/progress.html", context | _lines(tally) | devices.context(request, learner))


@require_safe
@never_cache
def miss(request: HttpRequest, number: int) -> HttpResponse:
    """Stands in the replay of misses for one that kept too little to be asked again."""
    attempt = Attempt.objects.filter(pk=number, learner=learners.find(request), right=False).first()
    if attempt is None:
        raise Http404("There is no such miss of yours.")
    context = {"miss": _shown(attempt), "onward": Misses(attempt_id=number).to_the_next}
    return page(request, "progress/miss.html", context)
