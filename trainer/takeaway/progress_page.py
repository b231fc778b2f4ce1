"""The progress page."""

from datetime import date
from typing import NamedTuple

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine import words
from rulebook.library.game_by_slug import variants
from rulebook.web.responses import page
from trainer.play.mistakes_over_time import record_of
from trainer.practice.current_learner import Visit
from trainer.practice.views.lesson_pages import keep_place, last_opened
from trainer.progress import display_names, skill_states
from trainer.progress.running_totals import LATELY, Score, Tally
from trainer.progress.stored_miss import on_show

from . import transfer_views
from .transfer_codes import Outcome

MISSES_SHOWN = 4
DAYS_CHARTED = 14

_DONE: dict[str, str] = {
    "deleted": "Everything has been deleted.",
    Outcome.JOINED: "The two devices now share their progress.",
    Outcome.JOINED_ALREADY: "This device already shares that progress. There is nothing more to do.",
}


class _Game(NamedTuple):
    title: str
    slug: str  # to practise it, if it still exists
    score: Score


def _games(tally: Tally) -> list[_Game]:
    """From the least accurate up."""
    served = variants()
    games = (
        _Game(display_names.of_game(slug), slug if slug in served else "", tally.of_game(slug))
        for slug in tally.variants
    )
    return sorted(games, key=lambda game: (game.score.percent, -game.score.answers, game.title))


def _chart(tally: Tally) -> list[tuple[date, Score]]:
    return [
        (date.fromisoformat(day), Score(*tally.days[day])) for day in sorted(tally.days, reverse=True)[:DAYS_CHARTED]
    ]


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    learner, tally, today = visit.learner, visit.tally, visit.today
    ranking = skill_states.weakest_first(tally, today)
    context = {
        "tally": tally,
        "total": tally.total,
        "today": today,
        "days_running": tally.run_of_days(today),
        "map": skill_states.skill_map(tally, today),
        "queue": visit.queue,
        "ranking": ranking,
        "weakest": skill_states.weakest(ranking),
        "games": _games(tally),
        "days": _chart(tally),
        "enough": words.number(skill_states.ENOUGH_ANSWERS),
        "lately": words.number(LATELY),
        "done": _DONE.get(request.GET.get("done", "")),
    }
    if learner:
        misses = learner.attempts.waiting().order_by("-id")[:MISSES_SHOWN]
        sprints = learner.sprints.filter(answered__gt=0, kind="").values("level").annotate(best=Max("score"))
        context |= {"misses": [on_show(miss) for miss in misses], "sprints": sprints.order_by("level")}
        context["played"] = record_of(learner)
    response = page(request, "progress/progress.html", context | transfer_views.context(request, learner))
    if slug := last_opened(visit):  # every browser that joins another passes through here
        keep_place(response, slug, visit)
    return response
