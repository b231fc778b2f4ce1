"""Ranks four-card straights and flushes, for games that put them between one pair and two pair."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rulebook.engine.cards.card import Card, Rank, Suit
from rulebook.engine.words import upper_first

from .best_five_and_name import MadeHand, cast
from .scores import Category, FourCard, pack

_RUNS = [tuple(range(top, top - 4, -1)) for top in range(4, 15)]
_RUN_RANKS = {run: tuple(map(Rank.of, run)) for run in _RUNS}
_SUIT_BITS = [suit.bit for suit in Suit]
_FOURS = sorted(combinations(range(14, 1, -1), 4))
_FROM_THE_WORST = [(FourCard.STRAIGHT, run) for run in _RUNS] + [(FourCard.FLUSH, four) for four in _FOURS]
_PLACES = {four: place for place, four in enumerate(_FROM_THE_WORST)}
_ABOVE_EVERY_PAIR = pack(Category.PAIR, [15])  # no rank is 15, which leaves these scores free


class Four(NamedTuple):
    score: int  # it compares with any high score
    kind: FourCard
    ranks: tuple[int, ...]
    naturals: list[Card]  # among the four
    fifth: Card | None


def best_four(naturals: Sequence[Card], wilds: int) -> Four | None:
    """For a hand that is worse than two pair. Such a hand has at most one wild, and the four would need it."""
    return max(_fours(naturals, wilds), key=lambda four: four.score, default=None)


def _fours(naturals: Sequence[Card], wilds: int) -> Iterator[Four]:
    from_the_top = sorted(naturals, reverse=True)

    def four(kind: FourCard, ranks: tuple[int, ...], cards: list[Card]) -> Four:
        fifth = next((card for card in from_the_top if card not in cards), None)
        return Four(
            _ABOVE_EVERY_PAIR + 16 * _PLACES[kind, ranks] + (fifth.rank if fifth else 0), kind, ranks, cards, fifth
        )

    # A card that was given without a suit has none in its sum.
    for suited in ([card for card in from_the_top if card & bit] for bit in _SUIT_BITS):
        if len(suited) + wilds >= 4:
            held = [int(card.rank) for card in suited]
            fillers = [rank for rank in range(14, 1, -1) if rank not in held][:wilds]
            yield four(FourCard.FLUSH, tuple(sorted(held + fillers, reverse=True)[:4]), suited[:4])
    by_rank = {card.rank: card for card in from_the_top}
    for run in _runs_made(frozenset(by_rank), wilds):
        yield four(FourCard.STRAIGHT, run, [by_rank[rank] for rank in _RUN_RANKS[run] if rank in by_rank])


@lru_cache(4096)
def _runs_made(held: frozenset[Rank], wilds: int) -> list[tuple[int, ...]]:
    return [run for run, ranks in _RUN_RANKS.items() if len(held.intersection(ranks)) + wilds >= 4]


def read_four(four: Four, wilds: Sequence[Card]) -> MadeHand:
    words = f"{four.kind.words}, {Rank.of(four.ranks[0]).word} high"
    suit = four.naturals[0].suit if four.kind.suited else None
    made = cast(f"a {words}", upper_first(words), four.ranks, four.kind, four.naturals, wilds, suit)
    if not four.fifth:
        return made
    cards, ranks = (*made.cards, four.fifth), (*made.ranks, int(four.fifth.rank))
    return MadeHand(made.phrase, made.name, cards, ranks, four.kind, made.stand_ins)
