"""The trainer's front page: choose what to practise, and how."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.saved_games import with_yours
from rulebook.web.responses import page
from trainer.drills.drills_for_each_game import DRILLS
from trainer.drills.toolkit.question_builder import LEVELS
from trainer.progress import display_names
from trainer.progress.current_learner import Visit

from .chosen_options import SET_LENGTH
from .daily_hand import DailyMode
from .drills_and_games_by_rung import first_games
from .view_decorators import deals

SWITCHES = {
    "speed": "Each answer goes straight on to the next. You see the misses at the end.",
    "flash": "The cards turn over after a few seconds, and you answer from memory.",
}


@require_safe
@deals
def train(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    queue, daily = visit.without_database(lambda: (visit.queue, DailyMode(day=visit.today).attempt(visit)))
    context = {
        "levels": LEVELS,
        "level": visit.tally.level,
        "lengths": (SET_LENGTH, 2 * SET_LENGTH, 4 * SET_LENGTH),
        "switches": SWITCHES,
        "drills": {
            "Knowing the rules": [drill for drill in DRILLS.values() if not drill.playing],
            "Playing well": [drill for drill in DRILLS.values() if drill.playing],
        },
        "families": with_yours(catalogue().families, request),
        "first_games": display_names.of_games(first_games()),
        "total": visit.tally.total,
        "queue": queue,
        "daily_done": daily is not None,
        "today": visit.today,
    }
    return page(request, "practice/train.html", context)
