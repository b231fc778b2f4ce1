"""A worker's memory over 100,000 mixed requests."""

from random import Random
from urllib.parse import quote

import psutil

from benchmarks.client import Client, data_folder
from benchmarks.pages import SEARCHES, every_question
from rulebook.engine import variants
from rulebook.engine.table.house import SWITCHES
from tests.servers import serving

REQUESTS = 100_000
LIMIT = 150  # megabytes
_PER_VISIT = 5  # a page, a search, a question with its redirect, and an answer


def rows():
    rng, slugs, questions, samples = Random(1), list(variants()), every_question(), []
    with data_folder() as data, serving(data) as server:
        worker = max(psutil.Process(server.process.pid).children(recursive=True), key=lambda p: p.memory_info().rss)
        for visit in range(1, REQUESTS // _PER_VISIT + 1):
            if visit % 200 == 1:
                client, switch = Client(server), rng.choice(list(SWITCHES.values()))
                rule = f"{switch.name}={rng.choice(list(switch.values))}"
            client.request(f"/variants/{rng.choice(slugs)}/?step={rng.randint(1, 20)}&{rule}")
            client.request(f"/variants/?q={quote(rng.choice(SEARCHES)[: rng.randint(2, 12)])}")
            client.request(f"{rng.choice(questions)}&{rule}")
            client.answer()
            if visit % 2000 == 0:
                samples.append(worker.memory_info().rss / 1e6)
    peak, growth = max(samples), samples[-1] - samples[len(samples) // 2 - 1]
    yield "A worker’s memory, at its peak", f"{peak:.0f} MB", "resident", f"at most {LIMIT} MB", peak <= LIMIT
    yield (
        "Its growth from 50,000 requests to 100,000",
        f"{growth:+.1f} MB",
        f"{growth / samples[-1]:+.1%}",
        "flat",
        growth < 3,
    )
