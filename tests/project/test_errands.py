"""A view's errand, on a database that answers and on one that is stuck."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from rulebook.project import errand_runner
from rulebook.project.bridge import Bridge
from rulebook.project.errand_runner import ErrandRunner
from rulebook.web.errands import ENVIRON_KEY, Errand
from tests.project.test_bridge import SCOPE


class Site:
    """It has one thread for pages. Every page but /rules/ shows what the job gives."""

    def __init__(self, job, optional=False):
        self.errand, self.runs, pages = Errand("key", job, optional), 0, ThreadPoolExecutor(1, "pages")
        self.bridge = Bridge(self.view, lambda path: pages, 0, ErrandRunner(ThreadPoolExecutor(1, "database")))

    def view(self, environ, start):
        text, errands = b"rules", environ[ENVIRON_KEY]
        if environ["PATH_INFO"] != "/rules/":
            self.runs += 1
            outcome = errands.done.get("key") or errands.hand_over(self.errand)
            text = b"left out" if outcome.exception() else outcome.result()
        start("200 OK", [])
        yield text

    async def get(self, path):
        sent = asyncio.Queue()
        await self.bridge(SCOPE | {"method": "GET", "path": path}, None, sent.put)
        await sent.get()
        return (await sent.get())["body"]


@pytest.fixture
def stuck():
    freed = Event()
    yield freed
    freed.set()


def test_a_view_whose_errand_is_prompt_runs_once(monkeypatch):
    monkeypatch.setattr(errand_runner, "MOMENT", 60)
    site = Site(lambda: b"saved")
    assert (asyncio.run(site.get("/")), site.runs) == (b"saved", 1)


def test_views_whose_errands_are_stuck_give_up_their_thread_and_run_again(stuck):
    site = Site(lambda: stuck.wait() and b"saved")

    async def visit():
        readers = [asyncio.create_task(site.get("/")) for _ in range(5)]
        rules = await asyncio.wait_for(asyncio.create_task(site.get("/rules/")), 60)
        stuck.set()
        return rules, await asyncio.gather(*readers)

    assert (asyncio.run(visit()), site.runs) == ((b"rules", [b"saved"] * 5), 10)


def test_a_page_does_without_an_optional_errand_that_is_stuck_and_the_next_does_not_stop_for_one(stuck):
    site = Site(stuck.wait, optional=True)

    async def visit():
        return [await site.get("/"), await site.get("/")]

    assert (asyncio.run(visit()), site.runs) == ([b"left out"] * 2, 3)
