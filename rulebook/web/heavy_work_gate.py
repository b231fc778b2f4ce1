"""A gate for work that computes for long, so that a crowd of it never holds up the other pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

RUNNING = 2  # they share one interpreter, so more would finish no sooner
WAITING = 12
PATIENCE = 2  # seconds to wait for a turn

_places = BoundedSemaphore(RUNNING + WAITING)
_turns = BoundedSemaphore(RUNNING)


class Busy(Exception):
    """There was no room at the gate, so nothing was run. The visitor gets a 503."""


@contextmanager
def _holding(semaphore: BoundedSemaphore, patience: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=patience):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()


@contextmanager
def turn() -> Iterator[None]:
    """Waits for a turn at the worker's one gate. Raises Busy. Never take a turn inside another."""
    with _holding(_places, 0), _holding(_turns, PATIENCE):
        yield


heavy = turn()  # a decorator, which runs the whole of a view in one turn
