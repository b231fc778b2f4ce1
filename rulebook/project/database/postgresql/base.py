"""PostgreSQL, with a limit on each wait that holds even when its server is too frozen to enforce one."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from types import SimpleNamespace
from typing import Any

from django.db.backends.postgresql import base

# isort: split
import psycopg  # after Django's backend, which explains a missing driver

from ..patience import PATIENCE, Impatient, in_request, note_stall

_STATEMENT_TIMEOUT = PATIENCE * 0.95  # a server that is awake gives up first, and so leaves no query behind

Exchange = Generator[Any, Any, Any]


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Any:
        """psycopg's own timeout starts afresh for each address of a host, and does not cover looking the host up."""
        helper = ThreadPoolExecutor(1)
        try:
            return helper.submit(super().connect, *args, **kwargs).result(PATIENCE if in_request() else None)
        except TimeoutError:
            raise psycopg.OperationalError("the server did not accept a connection in time") from None
        finally:
            helper.shutdown(wait=False)

    def wait(self, gen: Exchange, *args: Any, **kwargs: Any) -> Any:
        """Every exchange with the server passes through here: queries, commits and Django's health checks."""
        return super().wait(self._limited(gen) if in_request() else gen, *args, **kwargs)

    def _limited(self, exchange: Exchange) -> Exchange:
        """psycopg resumes an exchange ten times a second, even while the server is silent."""
        deadline, ready = monotonic() + PATIENCE, None
        while monotonic() < deadline:
            try:
                ready = yield exchange.send(ready)
            except StopIteration as finished:
                return finished.value
        note_stall()
        self.close()
        raise psycopg.OperationalError("the server did not answer in time")


class DatabaseWrapper(Impatient, base.DatabaseWrapper):
    Database = SimpleNamespace(**vars(psycopg) | {"connect": Connection.connect})  # type: ignore[assignment]

    def init_connection_state(self) -> None:
        super().init_connection_state()
        if in_request():  # set here, because connection poolers refuse it as a start-up option
            self.connection.execute(f"SET statement_timeout = {_STATEMENT_TIMEOUT * 1000:.0f}")
