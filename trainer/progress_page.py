"""The progress page, and the pages of scores and misses that it leads to. They draw on every package."""

from datetime import date

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine import words
from rulebook.library.game_by_slug import variants
from rulebook.web.responses import page
from trainer.play.mistakes_over_time import hands_played
from trainer.progress import display_names, skill_states
from trainer.progress.current_learner import Visit
from trainer.progress.running_totals import LATELY, Score
from trainer.progress.stored_miss import ShownMiss, on_show
from trainer.takeaway.transfer_codes import transfer_state

MISSES_SHOWN = 4
DAYS_CHARTED = 14


def _misses(visit: Visit, most: int) -> list[ShownMiss]:
    return [on_show(miss) for miss in visit.attempts.waiting().order_by("-id")[:most]]


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    learner, tally, today = visit.learner, visit.tally, visit.today
    context = {
        "tally": tally,
        "total": tally.total,
        "today": today,
        "days_running": tally.run_of_days(today),
        "map": skill_states.skill_map(tally, today),
        "queue": visit.queue,
        "weakest": skill_states.weakest(tally, today),
        "enough": words.number(skill_states.ENOUGH_ANSWERS),
        "played": hands_played(learner),
        "transfer": transfer_state(visit),
        "deleted": request.GET.get("done") == "deleted",
        "misses": _misses(visit, 1),
    }
    if learner:
        sprints = learner.sprints.filter(answered__gt=0, kind="").values("level").annotate(best=Max("score"))
        context["sprints"] = sprints.order_by("level")
    return page(request, "progress/progress.html", context)


@require_safe
@never_cache
def scores(request: HttpRequest) -> HttpResponse:
    """Skills and games run from the weakest up, and days from the latest back."""
    visit, served = Visit(request), variants()
    tally, days = visit.tally, sorted(visit.tally.days, reverse=True)[:DAYS_CHARTED]
    games = [
        (display_names.of_game(slug), slug if slug in served else "", tally.of_game(slug)) for slug in tally.variants
    ]
    context = {
        "ranking": skill_states.weakest_first(tally, visit.today),
        "games": sorted(games, key=lambda game: (game[2].percent, -game[2].answers, game[0])),
        "days": [(date.fromisoformat(day), Score(*tally.days[day])) for day in days],
        "lately": words.number(LATELY),
    }
    return page(request, "progress/scores.html", context)


@require_safe
@never_cache
def latest_misses(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    return page(request, "progress/latest_misses.html", {"misses": _misses(visit, MISSES_SHOWN), "queue": visit.queue})
