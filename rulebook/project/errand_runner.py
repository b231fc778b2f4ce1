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


@dataclass(slots=True)
class ErrandRunner:
    threads: Executor
    _overdue: set[Future[Any]] = field(default_factory=set)
    _failing: bool = False

    async def outcome(self, errand: Errand, arrived: float) -> Future[Any]:
        """While one optional errand is overdue, no other is started, so its page does not wait at all."""
        if errand.optional and self._overdue:
            return attempted(_too_slow)
        work, patience = self.threads.submit(self._done, errand, arrived), BARELY if self._failing else BRIEFLY
        await asyncio.wait([asyncio.wrap_future(work)], timeout=patience if errand.optional else None)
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
