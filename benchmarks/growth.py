"""How a worker's memory grows as it serves, and how its costs grow with the number of games."""

import re
from collections.abc import Iterator
from random import Random
from urllib.parse import quote

from benchmarks.client import Client, Row, cost_row, site
from benchmarks.pages import SEARCHES
from benchmarks.training import answer, every_question
from rulebook.engine import variants
from rulebook.engine.loading.slugs_parents_and_folders import BOOK
from rulebook.engine.table.house_rule_switches import SWITCHES

LEARNERS = 10
VISITS = 50  # each of a page, a search, a question and an answer


def megabytes_after_visits(first: Client, rng: Random) -> float:
    slugs = list(variants())
    questions = [each for each in every_question() if "/decide/" not in each[1]]  # it has none at spread limit
    for _ in range(LEARNERS):
        client, switch = Client(first.server), rng.choice(list(SWITCHES.values()))
        rule = f"{switch.name}={rng.choice(list(switch.values))}"
        for _ in range(VISITS):
            client.request(f"/variants/{rng.choice(slugs)}/?step={rng.randint(1, 20)}&{rule}")
            client.request(f"/variants/?q={quote(rng.choice(SEARCHES)[: rng.randint(2, 12)])}")
            client.request(f"{rng.choice(questions)[1]}&{rule}")
            answer(client, client.url, rng)
    return float(first.worker.memory_info().rss / 1e6)


def copies_of_the_book(count: int) -> dict[str, str]:
    return {
        f"{path.stem}-{copy}.md": re.sub(r'(?m)^(name = ".*)"', rf'\1 {copy}"', path.read_text(encoding="utf-8"))
        for copy in range(count)
        for path in BOOK.glob("*.md")
    }


def rows() -> Iterator[Row]:
    rng, requests = Random(1), LEARNERS * VISITS * 4
    with site() as client:
        half, whole = megabytes_after_visits(client, rng), megabytes_after_visits(client, rng)
    yield f"A worker’s memory, after {requests:,} requests; {2 * requests:,}", f"{half:.0f} MB; {whole:.0f} MB"
    for copies in (0, 9):
        games = f"{len(variants()) * (copies + 1):,} games"
        with site(copies_of_the_book(copies)) as client:
            client.request("/variants/?q=razz")
            yield f"A worker’s start and first search, with {games}", f"{client.cpu():.1f} s"
            searches = [client.request(f"/variants/?q={quote(query)}") for query in SEARCHES * 5]
            yield cost_row(f"A search, with {games}", searches)
