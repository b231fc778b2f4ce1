"""Each kind of page, with inputs that the server has mostly not seen before."""

import re
from collections.abc import Callable, Iterator
from random import Random
from urllib.parse import quote, urlencode

from benchmarks.client import HEAVY, PAGE, Client, Row, cost_row, site
from rulebook.engine import variants
from rulebook.engine.cards.card import DECK

ROUNDS = 40
SEARCHES = ["baseball", "7 card stud", "hi lo", "folow the quen", "heinz57", "spade", "wild", "no peek", "chi", "horse"]
LESSONS = ["lows", "betting", "pot-odds", "wild-cards"]


def kinds(rng: Random) -> dict[str, tuple[Callable[[], str], float]]:
    """Each with a way to make an address, and its budget."""

    def game() -> str:
        return rng.choice(list(variants()))

    def hands(slug: str, seats: int, cards: int) -> str:
        dealt = [card.code for card in rng.sample(DECK, seats * cards)]
        return urlencode({"variant": slug, "hand": [" ".join(dealt[at::seats]) for at in range(seats)]}, doseq=True)

    return {
        "The home page": (lambda: "/", PAGE),
        "The catalogue": (lambda: f"/variants/?players={rng.randint(2, 8)}", PAGE),
        "A search": (lambda: f"/variants/?q={quote(rng.choice(SEARCHES))}", PAGE),
        "A game’s page": (lambda: f"/variants/{game()}/?step={rng.randint(1, 12)}", PAGE),
        "A dealer’s card": (lambda: f"/variants/{game()}/card/", PAGE),
        "Two games compared": (lambda: f"/compare/?game={game()}&with={game()}", PAGE),
        "The mishaps": (lambda: "/mishaps/", PAGE),
        "A lesson": (lambda: f"/learn/{rng.choice(LESSONS)}/", PAGE),
        "The daily hand": (lambda: "/daily/", PAGE),
        "A new quiz": (lambda: "/quiz/?games=all", PAGE),
        "A ruling, two hands": (lambda: f"/judge/?{hands('seven-card-stud', 2, 7)}", PAGE),
        "A ruling, seven high-low hands": (lambda: f"/judge/?{hands('eight-or-better', 7, 7)}", PAGE),
        "The builder": (lambda: f"/build/?from={game()}", PAGE),
        "A night planned": (lambda: f"/tonight/?players={rng.randint(4, 9)}&minutes={rng.choice([120, 360])}", PAGE),
        "The odds, two hands on sixth street": (lambda: f"/odds/?{hands('razz', 2, 6)}", HEAVY),
        "The odds, two high-low hands on fourth": (lambda: f"/odds/?{hands('eight-or-better', 2, 4)}", HEAVY),
        "The odds, seven wild hands on third": (lambda: f"/odds/?{hands('kings', 7, 3)}", HEAVY),
        "Sitting down to play": (lambda: f"/play/{game()}/", HEAVY),
    }


def first_visit(client: Client) -> int:
    """The bytes sent for the last page and all of its static files."""
    total = client.size
    for asset in re.findall(r'"(/static/[^"]+)"', client.text):
        client.request(asset)
        total += client.size
    return total


def rows() -> Iterator[Row]:
    weights = []
    with site() as client:
        for work, (url, budget) in kinds(Random(1)).items():
            client.request(url())
            weights.append(first_visit(client))
            rounds = ROUNDS if budget == PAGE else ROUNDS // 2
            yield cost_row(work, [client.request(url()) for _ in range(rounds)], budget)
    yield "A first visit to the heaviest of these", f"{max(weights) / 1000:.0f} KB, compressed"
