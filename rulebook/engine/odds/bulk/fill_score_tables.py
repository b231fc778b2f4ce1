"""Arrays of a share's scores. Its own scorer fills them, the first time that they are needed.

Only hands of up to five cards are ranked, since a larger hand is as good as the best hand within it. No table changes
once it is made, so threads that race to make one only repeat some work.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebook.engine.cards.card import DECK, JOKER, RANK_BASE, Card, Suit
from rulebook.engine.ranking.lookup_tables import COLUMNS
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, SeatCards

from .card_bitmasks import CARDS, NO_HAND, RANKS, Floats, Ints, Scores

MOST_CARDS = 8  # in a hand that is looked up
HAND = 5
BADUGI = 4
_MOST_KEPT = 16  # tables of each sort. The largest take 1.5 MB each.

# A pattern counts a hand's cards of each rank in base 5, with the six lowest ranks apart from the rest.
_LOW_RANKS, _LOW_BITS = 6, 14
_UNITS = [RANK_BASE**rank for rank in range(_LOW_RANKS)]
_UNITS += [RANK_BASE**rank << _LOW_BITS for rank in range(RANKS - _LOW_RANKS)]
_NO_SEAT = Seat()


@dataclass(frozen=True)
class Ranking:
    """A share's way to rank hands, without its conditions. Games that rank alike have equal ones, and share tables."""

    key: Hashable
    variant: Variant = field(compare=False)
    share: Share = field(compare=False)

    @classmethod
    def of(cls, variant: Variant, share: Share) -> "Ranking":
        keys = share.model_dump_json(exclude=set(Share.model_fields))
        low = share.as_low()
        rules = low.scale_in(variant) if low else variant.high if share.ranks_high else None
        return cls((type(share), keys, rules), variant, share)

    def score(self, held: SeatCards) -> int:
        score = self.share.rank(self.variant, held)
        return NO_HAND if score is None else score


class KindOfHand(NamedTuple):
    least: int  # the score of the worst hand of this kind
    name: str


class PokerTables(NamedTuple):
    by_ranks: Scores  # at `place_of` the natural cards and the number of wilds, as if no suits matched
    by_suit: Scores  # by the number of wilds, and then the ranks held in one suit: what those alone make
    kinds: list[KindOfHand]  # from the worst up

    def high(self, suits: Sequence[Ints], wilds: Ints | int) -> Scores:
        scores = self.by_ranks.take(place_of(suits, wilds))
        for ranks in suits:
            np.maximum(scores, self.by_suit.take(ranks + (wilds << RANKS)), out=scores)
        return scores


class _Layout(NamedTuple):
    patterns: Ints  # of each set of ranks
    rows: NDArray[np.int32]  # by the number of wilds, and then the pattern of the high ranks
    columns: Ints  # by the pattern of the low ranks
    size: int


def _sums(steps: Sequence[int], copies: int) -> Ints:
    """For each number in base `copies + 1`, the sum of its digits, each times its step."""
    sums = np.zeros(1, np.int64)
    for step in steps:
        sums = np.concatenate([sums + step * count for count in range(copies + 1)])
    return sums


@cache
def _layout() -> _Layout:
    """Each row has room for just the low patterns that keep a hand within MOST_CARDS."""
    low, high = (_sums([1] * ranks, RANK_BASE - 1) for ranks in (_LOW_RANKS, RANKS - _LOW_RANKS))
    within = np.bincount(low).cumsum()  # how many low patterns have up to each number of cards
    rows, size = np.zeros((MOST_CARDS + 1, len(high)), np.int32), 0
    for wilds, starts in enumerate(rows):
        fitting = np.flatnonzero(high + wilds <= MOST_CARDS)
        widths = within[MOST_CARDS - wilds - high[fitting]]
        starts[fitting] = size + widths.cumsum() - widths
        size += int(widths.sum())
    return _Layout(_sums(_UNITS, 1), rows, np.array(COLUMNS), size)


def place_of(suits: Sequence[Ints], wilds: Ints | int) -> Ints:
    """Where hands are in `by_ranks`, given the ranks of their natural cards in each suit."""
    first, *others = map(_layout().patterns.take, suits)
    return _place(sum(others, first), wilds)


def _place(patterns: Ints, wilds: Ints | int) -> Ints:
    _, rows, columns, _ = _layout()
    starts = rows.take((patterns >> _LOW_BITS) + wilds * rows.shape[1])
    places: Ints = starts + columns.take(patterns & (1 << _LOW_BITS) - 1)
    return places


def _offsuit(ranks: Sequence[int]) -> list[Card]:
    return [CARDS[RANKS * (place % len(Suit)) + rank] for place, rank in enumerate(ranks)]


def _held(naturals: list[Card], wilds: int, bugs: int = 0) -> SeatCards:
    return SeatCards(naturals, ([JOKER] * bugs + [DECK[0]] * wilds)[:wilds], _NO_SEAT)


@lru_cache(_MOST_KEPT)
def poker_tables(ranking: Ranking, bugs: int = 0) -> PokerTables:
    """For a high or a low share, where so many of a hand's wilds are bugs, and all of them play."""
    by_ranks = np.full(_layout().size, NO_HAND, np.int32)
    by_suit = np.full((MOST_CARDS + 1, 1 << RANKS), NO_HAND, np.int32)
    examples: dict[int, SeatCards] = {}

    def score(naturals: list[Card], wilds: int) -> int:
        held = _held(naturals, wilds, bugs)
        examples[found := ranking.score(held)] = held
        return found

    for wilds in range(MOST_CARDS + 1):
        ranked = max(HAND - wilds, 0)
        for size in range(0 if wilds else 1, ranked + 1):
            hands = list(_rank_lists(size))
            patterns = np.array([sum(_UNITS[rank] for rank in ranks) for ranks in hands])
            by_ranks[_place(patterns, wilds)] = [score(_offsuit(ranks), wilds) for ranks in hands]
        for size in range(ranked, MOST_CARDS - wilds):
            _add_a_card(by_ranks, size, wilds)
        # A low is told what the ranks would make were they no flush, so that it can see where a flush may spoil it.
        for size in range(max(ranked - ranking.share.counts_four_cards, 0), ranked + 1):
            for ranks in combinations(range(RANKS), size):
                cards = [CARDS[rank] for rank in ranks] if ranking.share.ranks_high else _offsuit(ranks)
                by_suit[wilds, sum(1 << rank for rank in ranks)] = score(cards, wilds)
    for rank in range(RANKS):
        without, with_it = by_suit.reshape(-1, 2, 1 << rank).swapaxes(0, 1)
        np.maximum(without, with_it, out=with_it)
    return PokerTables(by_ranks, by_suit, [] if bugs else _kinds(ranking, examples))


def _rank_lists(size: int) -> Iterator[tuple[int, ...]]:
    return (ranks for ranks in combinations_with_replacement(range(RANKS), size) if size < HAND or ranks[0] < ranks[-1])


@cache
def _patterns_of(size: int) -> tuple[Ints, NDArray[np.int8]]:
    """Every pattern of so many cards, and for each the cards of each rank that are left."""
    patterns = np.zeros(1, np.int64)
    if size:
        smaller, left = _patterns_of(size - 1)
        grown = smaller[:, None] + _UNITS
        patterns = grown[(left > 0) & (grown < np.array(_UNITS) * RANK_BASE)]  # each once, under its highest rank
    halves = np.where(np.arange(RANKS) < _LOW_RANKS, patterns[:, None] & (1 << _LOW_BITS) - 1, patterns[:, None])
    return patterns, (len(Suit) - halves // _UNITS % RANK_BASE).astype(np.int8)


def _add_a_card(by_ranks: Scores, size: int, wilds: int) -> None:
    """Scores every pattern that has one card more than so many."""
    patterns, left = _patterns_of(size)
    scores = by_ranks[_place(patterns, wilds)]
    for unit, room in zip(_UNITS, left.T > 0, strict=True):
        places = _place(patterns[room] + unit, wilds)
        by_ranks[places] = np.maximum(by_ranks[places], scores[room])


def averaged(finished: Floats, size: int, wild_rate: float) -> Floats:
    """`finished` has some values of each hand, laid out as `by_ranks` is. Smaller hands get what they can expect."""
    table = finished.copy()
    for naturals in reversed(range(size)):
        held, left = _patterns_of(naturals)
        grown, chances = held[:, None] + _UNITS * (left > 0), left / (len(DECK) - naturals)
        for wilds in reversed(range(size - naturals)):
            natural = np.einsum("hr,hrv->hv", chances, table[_place(grown, wilds)])
            table[_place(held, wilds)] = (1 - wild_rate) * natural + wild_rate * table[_place(held, wilds + 1)]
    return table


def _kinds(ranking: Ranking, examples: dict[int, SeatCards]) -> list[KindOfHand]:
    """The hands of one kind lie together in order of score, so few need naming."""
    share, scores = ranking.share, sorted(set(examples) - {NO_HAND})

    def name(score: int) -> str:
        return share.grade_name(share.grade(share.name_hand(ranking.variant, examples[score])) or 0)

    kinds, place = [], 0
    while place < len(scores):
        kinds.append(KindOfHand(scores[place], name(scores[place])))
        place = bisect_left(scores, True, place, key=lambda score: name(score) != kinds[-1].name)
    return kinds


@lru_cache(_MOST_KEPT)
def card_tables(ranking: Ranking, combine: np.ufunc, nothing: int) -> list[Scores]:
    """For down, up and shared cards, by suit and then the ranks held in it: the scores of each card alone, combined."""
    tables = np.full((3, len(Suit), 1), nothing, np.int32)
    for rank in range(RANKS):
        alone = [[card] for card in CARDS[rank : len(DECK) : RANKS]]
        seats = [[Seat(cards=one), Seat(cards=one, up=one), _NO_SEAT] for one in alone]
        scores = [
            [ranking.score(SeatCards(one, [], seat)) for seat in each] for one, each in zip(alone, seats, strict=True)
        ]
        with_it = combine(tables, np.maximum(np.array(scores, np.int32), nothing).T[..., None])
        tables = np.concatenate([tables, with_it], axis=2)
    return list(tables)


@lru_cache(_MOST_KEPT)
def badugi_tables(ranking: Ranking) -> tuple[Scores, Ints]:
    """By the number of wilds, the score of each set of ranks that differ in suit. Then the best rank of each set."""
    scores = np.full((BADUGI + 1, 1 << RANKS), NO_HAND, np.int32)
    for size in range(BADUGI + 1):
        for ranks in combinations(range(RANKS), size):
            held = sum(1 << rank for rank in ranks)
            scores[:, held] = [ranking.score(_held(_offsuit(ranks), wilds)) for wilds in range(BADUGI + 1)]
    sets, best = np.arange(1 << RANKS), np.zeros(1 << RANKS, np.int64)
    for bit in sorted((1 << rank for rank in range(RANKS)), key=lambda bit: scores[0, bit]):
        best[sets & bit != 0] = bit
    return scores, best
