"""What the home page tells a learner who has come back."""

from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest, QueryDict

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.library.database_busy_or_down import if_reachable
from trainer.progress.review_queue import ReviewQueue

from .current_learner import Visit
from .daily_hand import DailyMode
from .mode_from_link import named_mode
from .question_and_verdict_screen import Resumption

WEEK = 7


class Welcome(NamedTuple):
    today: date
    place: Resumption | None
    queue: ReviewQueue
    days_running: int
    practised_today: bool
    week: list[tuple[date, bool]]  # up to today, each day with whether they practised
    daily_done: bool


def welcome(request: HttpRequest) -> Welcome | None:
    """The home page is a rules page, so it never waits long for the database, and does without."""
    if not visitors.cookie_of(request):
        return None
    with if_reachable():
        return _welcome(Visit(request))
    return None


def _welcome(visit: Visit) -> Welcome | None:
    tally, today = visit.tally, visit.today
    if not tally.answers:
        return None
    days = [today - timedelta(days=ago) for ago in reversed(range(WEEK))]
    return Welcome(
        today,
        _resumption(visit),
        visit.queue,
        tally.run_of_days(today),
        tally.last_day >= today.toordinal(),
        [(day, tally.has_practised(day)) for day in days],
        DailyMode(day=today).attempt(visit) is not None,
    )


def _resumption(visit: Visit) -> Resumption | None:
    """None where there is nothing to go back to, as when its game has been deleted."""
    bookmark = visit.learner.bookmark if visit.learner else None
    try:
        mode = named_mode(QueryDict(bookmark["query"])) if bookmark else None
    except InputError:
        return None
    return mode.resumed(visit, bookmark["rules"]) if bookmark and mode else None
