"""What the home page tells a learner who has come back."""

from datetime import timedelta
from typing import Any

from django.http import QueryDict
from django.template import RequestContext

from rulebook.engine.errors import InputError
from rulebook.library.database_busy_or_down import if_reachable
from trainer.progress.current_learner import Visit

from .daily_hand import DailyMode
from .mode_from_link import named_mode
from .question_and_verdict_screen import Resumption

WEEK = 7


def welcome_back(context: RequestContext) -> dict[str, Any] | None:
    """The home page is a rules page, so it never waits long for the database, and does without."""
    visit = Visit(context.request)
    with if_reachable():
        tally, today = visit.tally, visit.today
        days = [today - timedelta(days=ago) for ago in reversed(range(WEEK))]
        if tally.answers:
            return {
                "today": today,
                "place": _resumption(visit),
                "queue": visit.queue,
                "days_running": tally.run_of_days(today),
                "practised_today": tally.last_day >= today.toordinal(),
                "week": [(day, tally.has_practised(day)) for day in days],
                "daily_done": DailyMode(day=today).attempt(visit) is not None,
            }
    return None


def _resumption(visit: Visit) -> Resumption | None:
    """None where there is nothing to go back to, as when its game has been deleted."""
    if not (visit.learner and (bookmark := visit.learner.bookmark)):
        return None
    try:
        mode = named_mode(QueryDict(bookmark["query"]))
    except InputError:
        return None
    return mode.resumed(visit, bookmark["rules"]) if mode else None
