"""A request waits for the database once, for three seconds at most, however many are queued in front of it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

PATIENCE = 2.75  # seconds, which leaves time to tell the learner within three


class _Request(threading.local):
    arrived: float | None = None  # a command, such as a migration, is not a request


_request = _Request()
_last_stall = float("-inf")


@contextmanager
def serving(arrived: float) -> Iterator[None]:
    """Marks this thread as answering a request that reached the server at that moment."""
    _request.arrived = arrived
    try:
        yield
    finally:
        _request.arrived = None


def in_request() -> bool:
    return _request.arrived is not None


def note_stall() -> None:
    global _last_stall
    _last_stall = monotonic()


@contextmanager
def _waiting() -> Iterator[None]:
    """When one wait runs out, every request that had arrived by then has had its wait too."""
    if _request.arrived is not None and _request.arrived < _last_stall:
        raise OperationalError("the database has stopped answering")
    started = monotonic()
    try:
        yield
    except Exception:
        if monotonic() - started > PATIENCE * 0.9:
            note_stall()
        raise


def _execute(execute: Callable[..., Any], *query: Any) -> Any:
    with _waiting():
        return execute(*query)


class Impatient(BaseDatabaseWrapper):
    """Each backend limits a single wait. This stops those waits from adding up."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(_execute)

    def connect(self) -> None:
        with _waiting():
            super().connect()
