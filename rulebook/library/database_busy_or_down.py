"""Waiting for the database, and what to do when it is not answering."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Semaphore
from time import monotonic
from typing import Any

from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from .error_log import log

DATABASE_WAIT = 2.75  # seconds, which leaves time to give the visitor a 503 within three
DATABASE_ERRORS = (DatabaseError, InterfaceError)

_writer = Semaphore()
_last_begun = float("-inf")


@contextmanager
def if_reachable() -> Iterator[None]:
    """Gives up on a block that needs the database, for a page that is worth showing without it."""
    try:
        yield
    except DATABASE_ERRORS as error:
        log.error("A page was shown without its visitor's data, because the database failed: %s", error)


@contextmanager
def queued_write() -> Iterator[None]:
    """The transaction in which a request writes. Inside another, it is a savepoint.

    SQLite gives its one write lock to whoever happens to ask next, so in a crowd someone could wait until they were
    refused. Here a worker's requests queue for it in order, and give up only if the queue stops moving.
    """
    if connection.vendor != "sqlite" or not transaction.get_autocommit():
        with transaction.atomic():
            yield
        return
    global _last_begun
    arrived = monotonic()
    with _writer, ExitStack() as held:
        _begin(held, deadline=max(arrived, _last_begun) + DATABASE_WAIT)
        _last_begun = monotonic()
        yield


def _begin(held: ExitStack, deadline: float) -> None:
    """Asks for the lock every millisecond. SQLite would ask ever less often, and lose it to a busier worker."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 1")
        try:
            while transaction.get_autocommit():
                try:
                    held.enter_context(transaction.atomic())
                except OperationalError:
                    if monotonic() > deadline:
                        raise
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {DATABASE_WAIT * 1000:.0f}")


def limit_statements(connection: BaseDatabaseWrapper, **details: Any) -> None:
    """For a serving process's connections to PostgreSQL, though it cannot free one whose server has frozen.

    Connection poolers refuse it as a start-up option, and a migration must have no limit.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"SET statement_timeout = {DATABASE_WAIT * 1000:.0f}")
