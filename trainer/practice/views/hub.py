"""The trainer's front page: choose what to practise, and how."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.library.registry import catalogue
from rulebook.library.saved_games import with_yours
from rulebook.web.responses import page
from trainer.drills.registry import DRILLS
from trainer.drills.skill import LEVELS
from trainer.progress import adaptive_level, standing, titles

from ..choosing import reach_of
from ..daily import Daily
from ..practice_set import SWITCHES
from ..scope import SET_LENGTH, first_games
from ..visit import Visit


@require_safe
@never_cache
def hub(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    queue, daily = visit.without_database(lambda: (visit.queue, Daily(day=visit.today).attempt(visit)))
    context = {
        "levels": LEVELS,
        "level": adaptive_level.level_of(reach_of(visit.tally)),
        "lengths": (SET_LENGTH, 2 * SET_LENGTH, 4 * SET_LENGTH),
        "switches": SWITCHES,
        "drills": {
            "Calling the game": [drill for drill in DRILLS.values() if not drill.playing],
            "Playing well": [drill for drill in DRILLS.values() if drill.playing],
        },
        "families": with_yours(catalogue().families, request),
        "first_games": titles.of_games(first_games()),
        "total": visit.tally.total,
        "queue": queue,
        "daily_done": daily is not None,
        "today": visit.today,
        "map": standing.skill_map(visit.tally, visit.today),
    }
    return page(request, "practice/train.html", context)
