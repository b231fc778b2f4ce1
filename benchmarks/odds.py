"""The odds: sampling beside PokerKit, exact counts, and the dearest and roughest answers in any game."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from statistics import median
from time import process_time
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

import pokerkit

from rulebook.engine import parse_cards, variants
from rulebook.engine.cards.card import HIDDEN, Card, Rank, of_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.odds.bulk.samplers import OffTheDeck, sampler_for
from rulebook.engine.odds.equity import Odds, odds
from rulebook.engine.odds.ranges import CardPattern, HandPattern, Range
from rulebook.engine.odds.typed_position import position_from
from rulebook.engine.odds.work_budget import Work
from rulebook.engine.rules.variant import Variant

from .client import Row, site

ROUNDS = 5
PEER_TRIALS = 200
STUD = "seven-card-stud"
PEER_GAMES: dict[str, tuple[type[pokerkit.Hand], ...]] = {
    STUD: (pokerkit.StandardHighHand,),
    "razz": (pokerkit.RegularLowHand,),
    "eight-or-better": (pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand),
}
OTHER_GAMES = ("deuces-wild", "dr-pepper", "stud-with-the-bug", "low-hole-wild", "chicago", "razzdugi")
THIRD = ("As 2h 7d", "Kc Qc 9c", "3s 4s 5d")
FOURTH = ("As Ah 7d 4h", "Kc Qc 9c 3c")
DOORS = parse_cards("Ac Kd Jc Td 8c 7d 5c")
LOW_CARDS = of_ranks(map(Rank.of, range(1, 9)))
_T = TypeVar("_T")


class Answer(NamedTuple):
    seconds: float
    margin: float
    game: str


def timed(work: Callable[[], _T]) -> tuple[float, _T]:
    start = process_time()
    result = work()
    return process_time() - start, result


def answer(slug: str, texts: Sequence[str]) -> Odds:
    return odds(position_from(variants()[slug], map(parse_cards, texts)))


def deals_a_second(slug: str) -> float:
    runs = [timed(partial(answer, slug, THIRD)) for _ in range(ROUNDS)]
    return median(found.deals / seconds for seconds, found in runs)


def peer_deals_a_second(slug: str) -> float:
    ranges = [[list(pokerkit.Card.parse(text.replace(" ", "")))] for text in THIRD]
    asked = (ranges, (), 7, 0, pokerkit.Deck.STANDARD, PEER_GAMES[slug])
    runs = (timed(lambda: pokerkit.calculate_equities(*asked, sample_count=PEER_TRIALS)) for _ in range(ROUNDS))
    return PEER_TRIALS / median(seconds for seconds, _ in runs)


def sampled_rows() -> Iterator[Row]:
    with site() as client:
        for slug in PEER_GAMES:
            name, ours, peer = variants()[slug].name, deals_a_second(slug), peer_deals_a_second(slug)
            yield f"Three hands: {name}", f"{ours / 1e6:.1f} million deals a second; {ours / peer:,.0f}× PokerKit"
            url = f"/odds.json?{urlencode({'variant': slug, 'hand': THIRD}, doseq=True)}"
            first, *later = (client.request(url) for _ in range(1 + ROUNDS))
            ratio = json.loads(client.text)["deals"] / median(later) / peer
            took = f"{median(later) * 1e3:.0f} ms, and {first * 1e3:.0f} ms the first time"
            yield "The same through `/odds.json`", f"{took}; {ratio:,.0f}× PokerKit"
    for slug in OTHER_GAMES:
        yield (
            f"Three hands: {variants()[slug].name}",
            f"{deals_a_second(slug) / deals_a_second(STUD):.0%} of stud’s rate",
        )


def exact_rows() -> Iterator[Row]:
    for slug in PEER_GAMES:
        runs = [timed(partial(answer, slug, FOURTH)) for _ in range(ROUNDS)]
        assert runs[0][1].exact
        seconds = median(seconds for seconds, _ in runs)
        yield f"Exact, two hands on fourth street: {variants()[slug].name}", f"{seconds * 1e3:.0f} ms"


def door_cards(variant: Variant, players: int, ranges: bool) -> list[Sequence[Card] | Range]:
    """Hands of one up card each, over any down cards or over low ones with no pair."""
    holes = variant.faces.index(True) if any(variant.faces) else 0
    doors = DOORS[: min(players, variant.players)]
    if not ranges:
        return [[*[HIDDEN] * holes, door] for door in doors]
    down = [CardPattern(LOW_CARDS, up=False)] * holes
    return [(HandPattern((*down, CardPattern(frozenset([door]), up=True)), no_pair=True),) for door in doors]


def every_game_rows(work: str, players: int, ranges: bool) -> Iterator[Row]:
    off_the_deck: list[Answer] = []
    by_the_steps: list[Answer] = []
    for variant in variants().values():
        with suppress(InputError):  # the game has no odds from its first cards
            position = position_from(variant, door_cards(variant, players, ranges))
            odds(position, budget=0)  # so that its tables are made
            seconds, found = timed(partial(odds, position))
            answers = off_the_deck if isinstance(sampler_for(position, Work(0)), OffTheDeck) else by_the_steps
            answers.append(Answer(seconds, found.margin, variant.name))
    for how, answers in (("dealt off the deck", off_the_deck), ("played by their steps", by_the_steps)):
        slowest, widest = max(answers), max(answers, key=lambda each: each.margin)
        usual = f"{median(each.seconds for each in answers) * 1e3:.0f} ms"
        worst = f"slowest {slowest.seconds * 1e3:.0f} ms ({slowest.game})"
        margin = f"widest margin {widest.margin * 100:.2f} points ({widest.game})"
        yield f"{work}, in {len(answers)} games {how}", f"{usual}; {worst}; {margin}"


def rows() -> Iterator[Row]:
    yield from sampled_rows()
    yield from exact_rows()
    yield from every_game_rows("Two hands", 2, ranges=False)
    yield from every_game_rows("Seven hands", 7, ranges=False)
    yield from every_game_rows("Seven ranges", 7, ranges=True)
