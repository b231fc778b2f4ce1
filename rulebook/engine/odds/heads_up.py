"""Exact odds for two seats, without walking every pair of draws.

Each seat's draws are scored once. The pairs that share no card are then counted by inclusion and exclusion: all pairs,
less those that share each single card, plus those that share each two cards, and so on.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, combinations, repeat
from math import comb
from operator import mul
from typing import NamedTuple

from rulebook.engine.rules.mechanics.shares.base import Share

from .draws import Draw, Future, Scorer
from .tally import NO_HAND, Scores, Tally
from .work import SUBSET

Groups = dict[Scores, list[Draw]]  # a seat's draws, each in the order of the deck, by what they score
ByScore = dict[int, list[Draw]]


class Pairs(NamedTuple):
    """Of the pairs of draws that share no card, how many the first seat's score is above, and level with."""

    above: int
    level: int
    total: int

    @property
    def lead(self) -> int:
        return 2 * self.above + self.level - self.total


class Counted(NamedTuple):
    equity: list[float]  # for each of the two seats
    shares: list[list[float]]  # by share, then seat
    scoop: list[float] | None  # known where there is one share
    scores: list[Counter[Scores]]  # how many of each seat's draws get each score


def sweeping_cost(future: Future, cards: int, shares: Sequence[Share], unwon: int) -> float:
    """`unwon` is how many of the shares may go to nobody. Each doubles the sweeps of the others."""
    subsets = sum(needs.ways(cards) for needs in future.needs) << min(map(sum, future.needs))
    return SUBSET * subsets * (len(shares) + (len(shares) - 1) * ((1 << unwon) - 1))


def count_heads_up(scorer: Scorer) -> Counted:
    shares = scorer.variant.shares
    groups = [_grouped(scorer, place) for place in (0, 1)]
    depth = min(map(sum, scorer.future.needs))
    total = scorer.future.deals(len(scorer.position.unseen))

    def sweep(at: int, unwon: Sequence[int]) -> Pairs:
        first, second = (_by_score(group, at, shares[at], unwon) for group in groups)
        return Pairs(*_sweep(first, second, depth), _apart(first, second, depth=depth) if unwon else total)

    lead, parts, scoop = Fraction(0), [], None
    for at, share in enumerate(shares):
        others = [other for other in range(len(shares)) if other != at]
        for unwon in chain.from_iterable(combinations(others, size) for size in range(len(shares))):
            pairs = sweep(at, unwon)
            lead += _weight(len(shares), len(unwon)) * pairs.lead
            if not unwon:
                nobody = _apart(*(_by_score(group, at, share, (at,)) for group in groups), depth=depth)
                parts.append([(total - nobody + way * pairs.lead) / (2 * total) for way in (1, -1)])
                scoop = [pairs.above / total, (pairs.above - pairs.lead) / total]
    equity = [float((1 + way * lead / total) / 2) for way in (1, -1)]
    scores = [Counter({scores: len(draws) for scores, draws in group.items()}) for group in groups]
    return Counted(equity, parts, scoop if len(shares) == 1 else None, scores)


def splits_evenly(tally: Tally) -> bool:
    """The count takes the pot to be cut equally among the shares that are won. This checks it on real showdowns."""
    first = tally.position.live[0]
    for winners, parts in tally.outcomes:
        won = [seats for seats in winners if seats] or [tuple(tally.position.live)]
        if abs(parts[first] - sum((first in seats) / len(seats) for seats in won) / len(won)) > 1e-9:
            return False
    return not tally.void


def _weight(shares: int, unwon: int) -> Fraction:
    """What a share gains when these others all go unwon, beyond what it gains from any fewer of them."""
    gains = (Fraction((-1) ** (unwon - fewer) * comb(unwon, fewer), shares - fewer) for fewer in range(unwon + 1))
    return sum(gains, Fraction(0))


def _grouped(scorer: Scorer, place: int) -> Groups:
    needs, scores = scorer.future.needs[place], scorer.scores
    groups: Groups = defaultdict(list)
    for draw in needs.draws(sorted(scorer.position.unseen)):
        groups[scores(place, draw)].append(tuple(sorted(draw)) if needs.up else draw)
    return groups


def _by_score(groups: Groups, at: int, share: Share, unwon: Sequence[int]) -> ByScore:
    """The draws that qualify for none of the `unwon` shares, by a score for one share in which greater wins."""
    way = 1 if share.winners({0: 2, 1: 1}) == (0,) else -1
    draws: ByScore = defaultdict(list)
    for scores, group in groups.items():
        if all(scores[other] == NO_HAND for other in unwon):
            draws[scores[at] if scores[at] == NO_HAND else way * scores[at]] += group
    return draws


def _sweep(first: ByScore, second: ByScore, depth: int) -> tuple[int, int]:
    """Goes up the scores, keeping count of how many of the second seat's draws so far hold each set of cards."""
    above = level = 0
    scores = sorted({*first, *second}) if first and second else []
    for size in range(depth + 1):
        sign = (-1) ** size
        passed: Counter[object] = Counter()
        for score in scores:
            mine = list(_subsets(first.get(score, ()), size))
            below = sum(map(passed.get, mine, repeat(0)))
            above += sign * below
            if score in second:
                passed.update(_subsets(second[score], size))
                level += sign * (sum(map(passed.get, mine, repeat(0))) - below)
    return above, level


def _apart(*seats: ByScore, depth: int) -> int:
    """How many pairs of draws share no card, whatever they score."""
    total = 0
    for size in range(depth + 1):
        first, second = (Counter(_subsets(list(chain.from_iterable(seat.values())), size)) for seat in seats)
        total += (-1) ** size * sum(map(mul, first.values(), map(second.get, first, repeat(0))))
    return total


def _subsets(draws: Sequence[Draw], size: int) -> Iterable[object]:
    """Each draw's sets of so many cards. The smallest and the largest need no building."""
    if size < 2:
        return chain.from_iterable(draws) if size else repeat(None, len(draws))
    if draws and size == len(draws[0]):
        return draws
    return chain.from_iterable(map(combinations, draws, repeat(size)))
