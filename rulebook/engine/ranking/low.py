"""Ranks low hands on the three scales."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from rulebook.engine.cards.card import RANKS_SHIFT, Card, Rank, Suit, rank_counts

from .scores import CATEGORY_SHIFT, Category, category_of, pack, pack_sets

_MISSING_CARD = 1 << CATEGORY_SHIFT + 4
# By the value of the lowest rank: every five different ranks that are no straight, from the best low up.
_UNPAIRED = {
    bottom: [
        frozenset(five) for five in sorted(combinations(range(bottom + 12, bottom - 1, -1), 5)) if five[0] - five[4] > 4
    ]
    for bottom in (1, 2)
}


class Scale(StrEnum):
    ACE_TO_FIVE = "ace-to-five"
    ACE_TO_SIX = "ace-to-six"
    DEUCE_TO_SEVEN = "deuce-to-seven"

    @property
    def ace_low(self) -> bool:
        return self is not Scale.DEUCE_TO_SEVEN

    @property
    def strict(self) -> bool:
        """Whether straights and flushes count against a hand."""
        return self is not Scale.ACE_TO_FIVE

    @property
    def best(self) -> str:
        return {"ace-to-five": "5-4-3-2-A", "ace-to-six": "6-4-3-2-A", "deuce-to-seven": "7-5-4-3-2"}[self]

    def weigh(self, rank: int) -> int:
        return 1 if rank == Rank.ACE and self.ace_low else int(rank)


def low_score(cards: Collection[Card], wilds: int = 0, scale: Scale = Scale.ACE_TO_FIVE) -> int:
    """Scores the lowest five of the natural `cards` and some `wilds`. Smaller wins.

    Short of five, as on a board, more cards beat fewer.
    """
    if not wilds and scale is Scale.ACE_TO_FIVE and len(ranks := sorted({card.low for card in cards})) >= 5:
        return pack(Category.HIGH_CARD, ranks[4::-1])
    pattern = sum(cards) >> RANKS_SHIFT
    if scale.strict and not wilds and max(Counter(card.suit for card in cards).values(), default=0) >= 5:
        return _lowest(_values(pattern, scale), 0, scale, _lone_suits(cards, scale))
    return _by_ranks(pattern, wilds, scale)


def _lone_suits(cards: Iterable[Card], scale: Scale) -> dict[int, Suit | None]:
    """The suit that each rank is stuck with, or None where a second card gives a choice."""
    suits: dict[int, Suit | None] = {}
    for card in cards:
        value = scale.weigh(card.rank)
        suits[value] = None if value in suits else card.suit
    return suits


def _values(pattern: int, scale: Scale) -> list[int]:
    return sorted(scale.weigh(rank) for rank, count in rank_counts(pattern).items() for _ in range(count))


def _lowest(values: list[int], wilds: int, scale: Scale, suits: dict[int, Suit | None]) -> int:
    size = min(len(values) + wilds, 5)
    bottom = 1 if scale.ace_low else 2
    different = sorted(set(values))[:5]
    if not wilds and len(different) == 5 and not (scale.strict and (suits or different[4] - different[0] == 4)):
        return pack(Category.HIGH_CARD, different[::-1])
    if not scale.strict or size < 5 or len(different) + wilds < 5:  # a hand that must pair is no straight or flush
        # Wilds take the lowest missing ranks; a rank is used twice only when the different ones run out.
        values = values + [value for value in range(bottom, 15) if value not in values][:wilds]
        by_need = sorted((values[:place].count(value), value) for place, value in enumerate(values))
        return (5 - size) * _MISSING_CARD + pack_sets(value for _, value in by_need[:size])
    if wilds:  # one of them can always break a flush, so the hand is the lowest that they can complete
        held = set(values)
        ranks = next(ranks for ranks in _UNPAIRED[bottom] if len(ranks - held) <= wilds)
        return pack(Category.HIGH_CARD, sorted(ranks, reverse=True))
    if len(set(values)) > 5:  # six ranks always hold five that need no pair to escape a straight or a flush
        values = sorted(set(values))
        if plain := _lowest_plain(values, suits):
            return plain
    return min(_five(sorted(five, reverse=True), suits) for five in set(combinations(values, 5)))


def _lowest_plain(values: list[int], suits: dict[int, Suit | None]) -> int | None:
    """Of these different ranks, the lowest five that make nothing. It looks no higher than it must."""
    for top in range(4, len(values)):
        best = min(_five([values[top], *reversed(four)], suits) for four in combinations(values[:top], 4))
        if category_of(best) is Category.HIGH_CARD:
            return best
    return None


def _five(values: list[int], suits: dict[int, Suit | None]) -> int:
    """Five ranks where straights and flushes count. The ace has one value only, so it ends one straight only."""
    if len(set(values)) < 5:
        return pack_sets(values)
    straight = values[0] - values[4] == 4
    held = {suits.get(value) for value in values}
    if len(held) == 1 and None not in held:
        return pack(Category.STRAIGHT_FLUSH if straight else Category.FLUSH, values)
    return pack(Category.STRAIGHT if straight else Category.HIGH_CARD, values)


@lru_cache(maxsize=4096)
def _by_ranks(pattern: int, wilds: int, scale: Scale) -> int:
    return _lowest(_values(pattern, scale), wilds, scale, {})
