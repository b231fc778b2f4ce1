"""Narrows what the others hold from how they have bet.

Some possible hole cards are drawn for each player. In each of the last few rounds, each set gets a strength from 0 to
1. Some players go by their own cards and some by the boards, so half of that is how good the hand is in itself, and
half is how it stands against what the rest might then have held. It is then weighted by how likely a player of that
strength is to do what this one did.
"""

from bisect import bisect
from collections.abc import Sequence
from math import exp, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from rulebook.engine.cards.card import Card
from rulebook.engine.odds.arrays import NUMBERS
from rulebook.engine.odds.dealing import LikelyHoles
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.events import Acted, Action
from rulebook.engine.table.table import BOTH, Seat

from .unknowns import Unknowns, discards_ahead, promise

ROUNDS_READ = 3  # earlier ones are judged with the first of these, and count for half
_BARS = (0.5, 0.7, 0.8, 0.85)  # the strength that a bet shows, and then each raise
_CALL_BAR = 0.25
_BLUR = 0.12
_BLUFFS = 0.03  # how often a weak hand bets all the same, and
_TRAPS = 0.3  # a strong one holds back
_RECKLESS = 0.12  # the chance that a player raises whatever they hold
_STEPS = 20
_FEWER_OWN = 6  # a rival's sets of hole cards, for each one drawn for the reader's own seat


def _above(bar: float) -> list[float]:
    return [1 / (1 + exp((bar - (step + 0.5) / _STEPS) / _BLUR)) for step in range(_STEPS)]


_RAISED = [[_BLUFFS + (1 - _BLUFFS) * chance for chance in _above(bar)] for bar in _BARS]
_HELD_BACK = [[1 - (1 - _TRAPS) * chance for chance in _above(bar)] for bar in _BARS]
_CALLED = [0.5 + 0.5 * chance for chance in _above(_CALL_BAR)]


class Shoe:
    """Deals the unseen cards through before it shuffles again, so that each turns up about as often as the rest."""

    def __init__(self, cards: Sequence[Card], rng: Random) -> None:
        self.rng, self._cards, self._next = rng, list(cards), len(cards)

    def draw(self, count: int) -> list[Card]:
        if self._next + count > len(self._cards):
            random = self.rng.random
            self._cards.sort(key=lambda _: random())
            self._next = 0
        self._next += count
        return self._cards[self._next - count : self._next]


class Range(NamedTuple):
    """The hole cards that a player may hold."""

    holes: LikelyHoles
    size: float  # how many equally likely sets would be as telling
    reckless: float  # the chance that the player would have bet like this with anything


class _Conduct(NamedTuple):
    """What a seat did in one round."""

    curves: list[list[float]]  # each gives how likely some part of it is, by strength
    held_back: bool


def read_ranges(seen: Observation, unknown: Unknowns, shoe: Shoe, hands: int) -> dict[int, Range]:
    """A range for each other seat that has given anything away, after sizing up about so many `hands` in all."""
    variant, holdings = seen.variant, unknown.holdings
    rounds = list(seen.rounds)
    if variant.no_peek:
        rounds = rounds[-1:] if seen.table.peeked else []
    so_far = [stage.moves for stage in variant.shape.stages[: seen.place + 1]]
    discards = sum(moves.discard + moves.passes for moves in so_far) + discards_ahead(seen)
    rivals = [seat for seat, holding in holdings.items() if seat != seen.seat and holding.hidden]
    conduct = {seat: [_conduct(seen, seat, acts) for acts in rounds] for seat in rivals}
    rivals = [
        seat for seat in rivals if discards or holdings[seat].declared or any(did.curves for did in conduct[seat])
    ]
    if not rivals:
        return {}
    told = [index for index in range(len(rounds)) if any(conduct[seat][index].curves for seat in rivals)]
    moments = told[-ROUNDS_READ:]
    count = max(hands // (max(len(moments), 1) * len(rivals)), 4)
    holes = {seat: [shoe.draw(holdings[seat].hidden) for _ in range(count)] for seat in rivals}
    # The others cannot see this seat's hole cards, so they weigh their own against any that it might hold.
    own = seen.table.seats[seen.seat]
    holes[seen.seat] = [shoe.draw(len(own.cards) - len(own.up)) for _ in range(count // _FEWER_OWN + 1)]
    weights = {seat: [1.0] * count for seat in rivals}
    for moment in moments:
        steps = _strengths(seen, holes, len(seen.rounds) - len(rounds) + moment)
        for seat in rivals:
            curve = [1.0] * _STEPS
            for index in range(0 if moment == moments[0] else moment, moment + 1):
                for part in conduct[seat][index].curves:
                    power = 1 if index == moment else 0.5
                    curve = [so_far * chance**power for so_far, chance in zip(curve, part, strict=True)]
            weights[seat] = [weight * curve[step] for weight, step in zip(weights[seat], steps[seat], strict=True)]
    ranges = {}
    for seat in rivals:
        reckless = 0 if any(did.held_back for did in conduct[seat]) else _RECKLESS
        priors = _priors(seen, seat, holes[seat], discards)
        final = [prior * (weight + reckless) for prior, weight in zip(priors, weights[seat], strict=True)]
        total, squares = sum(final), sum(each**2 for each in final)
        likely = LikelyHoles(
            np.array([[NUMBERS[card] for card in hole] for hole in holes[seat]]).T, np.array(final) / total
        )
        ranges[seat] = Range(likely, total**2 / squares, reckless * sum(priors) / total)
    return ranges


def _conduct(seen: Observation, seat: int, acts: Sequence[Acted]) -> _Conduct:
    """A player is as strong as their last raise says, and no stronger than their last call or check."""
    wagers, cap, least, most = 0, 1 + int(seen.variant.house.raises), None, None
    for act in acts:
        if act.seat == seat:
            level = min(wagers, len(_BARS) - 1)
            if act.action.aggressive:
                least, most = _RAISED[level], None
            elif act.action is not Action.BRING_IN and wagers < cap:
                least, most = least or (_CALLED if wagers else None), _HELD_BACK[level]
        wagers += act.action.aggressive
    return _Conduct([curve for curve in (least, most) if curve], most is not None)


def _strengths(seen: Observation, holes: dict[int, list[list[Card]]], moment: int) -> dict[int, list[int]]:
    """Where each possible hand stood in a betting round, in steps from the weakest."""
    shape = seen.variant.shape
    now = shape.stages[seen.place]
    then = now if shape.no_peek or not shape.bets else shape.bets[min(moment, len(shape.bets) - 1)]
    up_since, down_since = max(now.up - then.up, 0), max(now.down - then.down, 0)
    looks = {}
    for seat, sets in holes.items():
        up = seen.table.seats[seat].up
        up, down = up[: max(len(up) - up_since, 0)], max(len(sets[0]) - down_since, 0)
        looks[seat] = [promise(seen, Seat(0, hole[:down] + up, up)) for hole in sets]
    own, crowd = looks.pop(seen.seat), sqrt(len(seen.table.live) - 1)  # it takes more to lead a larger field
    steps = {}
    for seat, each in looks.items():
        field = sorted([look for other in looks if other != seat for look in looks[other]] + own * _FEWER_OWN)
        steps[seat] = [_step(look, (bisect(field, look) / len(field)) ** crowd) for look in each]
    return steps


def _step(look: float, standing: float) -> int:
    in_itself = 0 if look < -1 else 1 if look > 1 else (look + 1) / 2
    return int((in_itself + standing) / 2 * (_STEPS - 0.01))


def _priors(seen: Observation, index: int, holes: list[list[Card]], discards: int) -> list[float]:
    """Hole cards that were chosen from more are better than most, and a declaration says what they are good for."""
    seat, variant = seen.table.seats[index], seen.variant
    priors = [1.0] * len(holes)
    if discards:
        looks = [promise(seen, Seat(0, hole + seat.up, seat.up)) for hole in holes]
        field = sorted(looks)
        priors = [(bisect(field, look) / len(field)) ** min(2 * discards, 14) for look in looks]
    for place, hole in enumerate(holes if seat.declared else ()):
        held = variant.cards_of(seen.table, Seat(0, hole + seat.up, seat.up))
        hopes = {share.name: share.promise(variant, held) for share in variant.shares}
        margin = min(hopes.values()) - 0.5 if seat.declared == BOTH else hopes[str(seat.declared)] - max(hopes.values())
        priors[place] *= exp(3 * max(min(margin, 0), -1.5))
    return priors
