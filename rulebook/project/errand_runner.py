"""Does views' errands on the database's threads, while the views' own threads serve other requests."""

import asyncio
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from django.db import close_old_connections

from rulebook.web.errands import Errand, attempted
from rulebook.web.errors import DATABASE_ERRORS

from .database.patience import serving

# Seconds that a page waits for something that it can do without: usually, and once the database has failed.
BRIEFLY = 0.5
BARELY = 0.05
MOMENT = 0.005  # for which a view keeps its thread, since running it again costs more than a sound database does


class Unfinished(BaseException):
    """Stops a view whose errand is taking a while. It is not an Exception, so that Django lets it through."""

    def __init__(self, errand: Errand, work: Future[Future[Any]]) -> None:
        self.errand, self.work = errand, work


@dataclass(slots=True)
class ErrandRunner:
    threads: Executor
    _overdue: set[Future[Any]] = field(default_factory=set)
    _awaited: int = 0  # errands whose views have been stopped
    _failing: bool = False

    def start(self, errand: Errand, arrived: float) -> Future[Any]:
        """While one optional errand is overdue, no other is started, so its page does not wait at all."""
        if errand.optional and self._overdue:
            return attempted(_too_slow)
        work = self.threads.submit(self._done, errand, arrived)
        try:
            return work.result(0 if self._awaited or self._failing else MOMENT)
        except TimeoutError:
            raise Unfinished(errand, work) from None

    async def finish(self, unfinished: Unfinished) -> Future[Any]:
        work, patience = unfinished.work, BARELY if self._failing else BRIEFLY
        self._awaited += 1
        try:
            await asyncio.wait([asyncio.wrap_future(work)], timeout=patience if unfinished.errand.optional else None)
        finally:
            self._awaited -= 1
        if work.done():
            return work.result()
        self._overdue.add(work)
        work.add_done_callback(self._overdue.discard)
        return attempted(_too_slow)

    def _done(self, errand: Errand, arrived: float) -> Future[Any]:
        with serving(arrived):
            close_old_connections()  # as Django does before a request, so that a broken one is replaced
            outcome = attempted(errand.job)
        self._failing = isinstance(outcome.exception(), DATABASE_ERRORS)
        return outcome


def _too_slow() -> None:
    raise TimeoutError("the database did not answer promptly")
