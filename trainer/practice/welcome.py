"""What the home page tells a learner who has come back."""

from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest

from rulebook.library import visitors
from rulebook.library.database import if_reachable
from trainer.progress.queue import Queue

from . import bookmarks
from .daily import Daily
from .frame import Place
from .visit import Visit

WEEK = 7


class Welcome(NamedTuple):
    today: date
    place: Place | None
    queue: Queue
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
        bookmarks.place(visit),
        visit.queue,
        tally.run_of_days(today),
        tally.last_day >= today.toordinal(),
        [(day, str(day) in tally.days or tally.in_run(day)) for day in days],
        Daily(day=today).attempt(visit) is not None,
    )
