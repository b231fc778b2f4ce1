"""A real server, and a client that reads off the CPU which each request costs it."""

import ctypes
import gzip
import re
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tests.servers import Server, Visitor, serving

# Budgets, in seconds of CPU.
PAGE = 0.025
HEAVY = 0.150  # where bots or odds are at work

Row = tuple[str, str]


class Client:
    """A new learner, on one connection, who accepts gzip as a browser does."""

    def __init__(self, server: Server) -> None:
        cookies = {"learner": secrets.token_hex(16), "csrftoken": secrets.token_hex(16)}
        self.server, self.visitor = server, Visitor(server, cookies)
        launcher = psutil.Process(server.process.pid)
        self.worker = max([launcher, *launcher.children(recursive=True)], key=lambda each: each.memory_info().rss)
        self.url, self.text, self.size = "", "", 0

    def cpu(self) -> float:
        """By the worker's own CPU clock, since psutil's figure moves in steps of 10 ms."""
        clock = ctypes.c_int()
        assert ctypes.CDLL(None).clock_getcpuclockid(self.worker.pid, ctypes.byref(clock)) == 0
        return time.clock_gettime(clock.value)

    def request(self, url: str, form: Mapping[str, Any] | None = None, htmx: bool = False) -> float:
        """Follows redirects, keeps the last address and page, and gives the seconds of CPU that the worker spent."""
        self.visitor.headers = {"Accept-Encoding": "gzip"} | ({"HX-Request": "true"} if htmx else {})
        start = self.cpu()
        reply = self.visitor.get(url) if form is None else self.visitor.post(url, dict(form))
        while reply.status == 302:
            url = reply.headers["Location"]
            reply = self.visitor.get(url)
        seconds = self.cpu() - start
        assert reply.status == 200, (reply.status, url)
        body = gzip.decompress(reply.body) if "Content-Encoding" in reply.headers else reply.body
        self.url, self.text, self.size = url, body.decode(errors="replace"), len(reply.body)
        return seconds

    def found(self, pattern: str) -> str:
        """The pattern's group, where it first matches the last page."""
        return unescape(str(re.findall(pattern, self.text)[0]))


@contextmanager
def site(own_variants: Mapping[str, str] | None = None) -> Iterator[Client]:
    """One worker on a new SQLite database, with any variant files that are given by name."""
    with TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        (data / "variants").mkdir(parents=True)
        for name, text in (own_variants or {}).items():
            (data / "variants" / name).write_text(text, encoding="utf-8")
        with serving(data) as server:
            yield Client(server)


def cost_row(work: str, seconds: Sequence[float], budget: float = PAGE) -> Row:
    measured = f"{median(seconds) * 1e3:.1f} ms; slowest {max(seconds) * 1e3:.0f} ms"
    over = sum(each > budget for each in seconds)
    return work, f"{measured}; **{over} of {len(seconds)} over {budget * 1e3:.0f} ms**" if over else measured
