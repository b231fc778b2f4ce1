"""Exact odds for two seats, without walking every pair of draws.

Each seat's draws are scored once. The pairs that share no card are then counted by inclusion and exclusion: all pairs,
less those that share each single card, plus those that share each two cards, and so on.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant

from .bulk.card_bitmasks import CARDS, NO_HAND, Ints, Scores
from .bulk.look_up_scores import look_up_cost
from .bulk.pot_splitting import split
from .bulk.samplers import Draws, OffTheDeck
from .work_budget import CARD, SUBSET

_SCORE_BITS = 32
_MOST_IN_COMMON = 5  # cards whose numbers fit in one integer beside a score
_MOST_DRAWS = 400_000  # of both seats, which are all held in memory


class Pairs(NamedTuple):
    """Of the pairs of draws that share no card, how many the first seat's score is above, and level with."""

    above: int
    level: int
    total: int

    @property
    def lead(self) -> int:
        return 2 * self.above + self.level - self.total


class Counted(NamedTuple):
    equity: list[float]  # for each live seat
    shares: list[list[float]]  # by share, then seat
    scoop: list[float]  # empty if it is not known, as in a heads-up count of several shares
    scores: list[Scores]  # of each seat's draws
    deals: int


def counting_cost(sampler: OffTheDeck) -> float:
    """The count needs two seats, and a pot that is always cut equally among the shares that are won.

    With a range, a seat's draws are not all equally likely, so the count would give the wrong chance of each hand.
    """
    position, shares = sampler.position, sampler.position.variant.shares
    always_paid = not position.variant.shares_needed and all(Trait.NO_FEES in share.promises() for share in shares)
    if len(position.live) != 2 or sampler.shared or position.patterns or not always_paid:
        return float("inf")
    draws, depth = sampler.draws(0) + sampler.draws(1), min(hand.draws for hand in sampler.seats)
    if draws > _MOST_DRAWS or depth > _MOST_IN_COMMON:
        return float("inf")
    # Each share that may go to nobody doubles the sweeps of the others.
    unwon = sum(share.may_go_unwon(position.variant) for share in shares)
    sweeps = len(shares) + (len(shares) - 1) * ((1 << unwon) - 1)
    each = CARD * depth + look_up_cost(position.variant) + SUBSET * (sweeps << depth)
    return draws * each + sampler.one_by_one_cost


def count_heads_up(sampler: OffTheDeck) -> Counted:
    variant, shares = sampler.position.variant, sampler.position.variant.shares
    seats = [sampler.every_draw(place) for place in (0, 1)]

    def sweep(at: int, unwon: Sequence[int]) -> Pairs:
        """Among the draws that qualify for none of the `unwon` shares."""
        way, sides = 1 if shares[at].winners({0: 2, 1: 1}) == (0,) else -1, []
        for cards, scores in seats:
            kept = (scores[list(unwon)] == NO_HAND).all(axis=0)
            own = scores[at, kept].astype(np.int64)
            sides.append((cards[:, kept], np.where(own == NO_HAND, 0, way * own + (1 << _SCORE_BITS - 1))))
        return _pairs(*sides)

    lead, parts, total = Fraction(0), [], int(sampler.deals)
    for at in range(len(shares)):
        others = [other for other in range(len(shares)) if other != at]
        whole, nobody = sweep(at, ()), sweep(at, (at,)).total
        parts.append([(total - nobody + way * whole.lead) / (2 * total) for way in (1, -1)])
        for unwon in _groups_of(others):
            lead += _weight(variant, at, unwon) * (sweep(at, unwon) if unwon else whole).lead
    equity = [float((1 + way * lead / total) / 2) for way in (1, -1)]
    scoop = [whole.above / total, (whole.above - whole.lead) / total] if len(shares) == 1 else []
    return Counted(equity, parts, scoop, [scores for _, scores in seats], total)


def _groups_of(shares: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(shares, size) for size in range(len(shares) + 1))


def _weight(variant: Variant, at: int, unwon: Sequence[int]) -> Fraction:
    """What a share gains when these others all go unwon, beyond what it gains from any fewer of them."""
    weight = 0.0
    for fewer in _groups_of(unwon):
        # One deal, in which only the first seat has a hand for this share, and the seats tie for the rest.
        scores = np.ones((len(variant.shares), 2, 1), np.int32)
        scores[list(fewer)] = scores[at, 1] = NO_HAND
        first, second = split(variant, scores).parts[:, 0]
        weight += (-1) ** (len(unwon) - len(fewer)) * (first - second)
    return Fraction(weight).limit_denominator()


def _pairs(first: tuple[Draws, Ints], second: tuple[Draws, Ints]) -> Pairs:
    above = level = total = 0
    for size in range(min(len(first[0]), len(second[0])) + 1):
        theirs = np.concatenate(list(_subsets(*second, size)))
        theirs.sort()
        for mine in _subsets(*first, size):
            mine.sort()
            below, up_to = (int(theirs.searchsorted(mine + past).sum()) for past in (0, 1))
            mine &= -1 << _SCORE_BITS
            start, end = (int(theirs.searchsorted(mine + past).sum()) for past in (0, 1 << _SCORE_BITS))
            above += (-1) ** size * (below - start)
            level += (-1) ** size * (up_to - below)
            total += (-1) ** size * (end - start)
    return Pairs(above, level, total)


def _subsets(cards: Draws, scores: Ints, size: int) -> Iterator[Ints]:
    """Each draw's sets of so many cards, each as a number that sorts by the set and then by the draw's score."""
    for rows in combinations(cards, size):
        keys = scores.copy()
        for place, row in enumerate(rows):
            keys += row * np.int64(len(CARDS) ** place << _SCORE_BITS)
        yield keys
