"""A tap at a table of six, with the good bots' replies, and the review of each hand."""

from collections.abc import Iterator
from random import Random

from benchmarks.client import HEAVY, Client, Row, cost_row, site
from rulebook.engine import variants
from tests.playing import action, choices, net, staying_in

FOLDS = 0.1  # of the bets faced. After a fold the bots play out the whole hand, which is the slowest tap.
GAMES = 40


def one_hand(client: Client, slug: str, rng: Random) -> Iterator[float]:
    """What each tap cost, as a browser with JavaScript sends it."""
    client.request(f"/play/{slug}/?players=6&opponents=good")
    while net(html := client.text) is None:
        form = {"choice": "fold"} if "fold" in choices(html) and rng.random() < FOLDS else staying_in(html)
        yield client.request(action(html), form, htmx=True)


def rows() -> Iterator[Row]:
    rng = Random(1)
    taps: list[float] = []
    reviews = []
    with site() as client:
        for slug in rng.sample([slug for slug, variant in variants().items() if variant.players >= 6], GAMES):
            taps += one_hand(client, slug, rng)
            while 'hx-trigger="load, again"' in client.text:
                reviews.append(client.request(client.found(r'id="review"[^>]* hx-get="([^"]+)"'), htmx=True))
    yield cost_row("A tap at a table of six", taps, HEAVY)
    yield cost_row("A request for part of a review", reviews, HEAVY)
