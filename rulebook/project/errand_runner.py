"""Does views' errands on the database's threads, while the views' own threads serve other requests."""

import asyncio
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from django.db import close_old_connections

from rulebook.web.errands import Errand, attempted

from .database.patience import serving

BRIEFLY = 0.5  # seconds that a page waits for something that it can do without


@dataclass(slots=True)
class ErrandRunner:
    threads: Executor
    _overdue: set[Future[Any]] = field(default_factory=set)

    async def outcome(self, errand: Errand, arrived: float) -> Future[Any]:
        """While one optional errand is overdue, no other is started, so its page does not wait at all."""
        if errand.optional and self._overdue:
            return attempted(_too_slow)
        work = self.threads.submit(_done, errand, arrived)
        await asyncio.wait([asyncio.wrap_future(work)], timeout=BRIEFLY if errand.optional else None)
        if work.done():
            return work.result()
        self._overdue.add(work)
        work.add_done_callback(self._overdue.discard)
        return attempted(_too_slow)


def _done(errand: Errand, arrived: float) -> Future[Any]:
    with serving(arrived):
        close_old_connections()  # as Django does before a request, so that a broken one is replaced
        return attempted(errand.job)


def _too_slow() -> None:
    raise TimeoutError("the database did not answer promptly")
