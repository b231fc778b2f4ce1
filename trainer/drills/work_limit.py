"""Counts the work of dealing, since a game that someone has built can be far slower than any in the book.

The unit is one event of a played hand. Work is counted and not timed, so a busy machine deals the same questions.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from rulebook.engine.running.hand_record import PlayedHand

A_TRY = 20  # at a question, apart from any hand that it plays
A_DUEL = 3  # two hands, looked over
THE_ODDS = 200  # of a duel
A_CHOICE = 600  # after this much, the first question found will do
A_SKILL = 1_200  # after this much, a skill that nobody asked for gives way to the next
QUICK = 2_000
MOST = 15_000


class TooMuchWork(Exception):
    """One request has dealt as much as it may."""


@dataclass(slots=True)
class _Meter:
    when_slow: Callable[[], object]
    spent: int = 0


_meter: ContextVar[_Meter | None] = ContextVar("work of dealing", default=None)


@contextmanager
def limited(when_slow: Callable[[], object]) -> Iterator[None]:
    """Within the block, `when_slow` is called once the work passes QUICK, and TooMuchWork is raised past MOST."""
    outer = _meter.set(_Meter(when_slow))
    try:
        yield
    finally:
        _meter.reset(outer)


def spent() -> int:
    meter = _meter.get()
    return meter.spent if meter else 0


def counted(hand: PlayedHand) -> PlayedHand:
    spend(len(hand.events))
    return hand


def spend(work: int) -> None:
    if (meter := _meter.get()) is None:
        return
    before, meter.spent = meter.spent, meter.spent + work
    if meter.spent > MOST:
        raise TooMuchWork
    if before <= QUICK < meter.spent:
        meter.when_slow()
