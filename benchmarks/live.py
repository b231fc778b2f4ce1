"""A full room: twenty phones and the host's screen poll as their pages do, while the host steps through a quiz."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from random import Random
from threading import Event

from benchmarks.client import HEAVY, Client, Row, cost_row, site
from tests.servers import Server, Visitor

PHONES = 20
QUESTIONS = 5
EVERY = 1.0  # seconds between polls, as in live/scoreboard.html
A_STEP = 4  # seconds
THINKING = 2  # seconds, at most


class Phone:
    """It polls, notes when it first sees each step, and answers each question with its first seat."""

    def __init__(self, server: Server, url: str, cookies: dict[str, str], seed: int) -> None:
        self.visitor, self.rng = Visitor(server, cookies, {"HX-Request": "true"}), Random(seed)
        self.seen: dict[int, float] = {}
        self.read(self.visitor.get(url).text)

    def read(self, html: str) -> None:
        self.html, self.poll = html, unescape(re.findall(r'id="poll" hx-get="([^"]+)"', html)[0])
        self.seen.setdefault(int(re.findall(r"stage=(\d+)", self.poll)[0]), time.monotonic())

    def run(self, over: Event) -> None:
        wait = self.rng.random() * EVERY
        while not over.wait(wait):
            began = time.monotonic()
            if (reply := self.visitor.get(self.poll)).status != 204:
                self.read(reply.text)
            wait = EVERY if reply.status != 204 else EVERY - (time.monotonic() - began)
            if (form := re.search(r'action="([^"]+/answer/\d+/)"', self.html)) and self.rng.random() < 1 / THINKING:
                reply = self.visitor.post(form[1], {"first": re.findall(r'data-seat="(\d)"', self.html)[0]})
                self.read(self.visitor.get(reply.headers["Location"]).text)


def _joined(server: Server, url: str, number: int) -> Phone:
    guest = Client(server)
    guest.request(f"{url}join/", {"name": f"Guest {number}"})
    return Phone(server, url, guest.visitor.cookies, number)


def _core_used(host: Client, since: tuple[float, float]) -> str:
    return f"{(host.cpu() - since[0]) / (time.monotonic() - since[1]):.0%} of one core"


def rows() -> Iterator[Row]:
    with site() as host, ThreadPoolExecutor(PHONES + 1) as pool:
        yield cost_row("Opening a room of ten questions", [host.request("/live/", {}) for _ in range(10)], HEAVY)
        host.request(f"/live/?drill=first&length={QUESTIONS}", {})
        url, over, sent = host.url, Event(), {}
        phones = [_joined(host.server, url, number) for number in range(PHONES)]
        screens = [*phones, Phone(host.server, url, host.visitor.cookies, PHONES)]
        running = [pool.submit(each.run, over) for each in screens]
        try:
            time.sleep(2 * EVERY)
            since = host.cpu(), time.monotonic()
            time.sleep(2 * A_STEP)
            idle, since = _core_used(host, since), (host.cpu(), time.monotonic())
            for step in range(2 * QUESTIONS + 1):
                sent[step + 1] = time.monotonic()
                host.request(f"{url}advance/{step}/", {"advance": ""}, htmx=True)
                time.sleep(A_STEP)
            busy = _core_used(host, since)
        finally:
            over.set()
        for each in running:
            each.result()
    waits = [phone.seen[step] - moment for phone in phones for step, moment in sent.items()]
    yield "Twenty phones and the host polling", idle
    yield f"The same, with answers and a step every {A_STEP} s", busy
    yield "The longest wait for a step on any phone", f"{max(waits):.2f} s"
