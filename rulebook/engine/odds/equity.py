"""Each seat's share of the pot: counted exactly where the budget allows, and otherwise sampled."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import sqrt

import numpy as np

from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant

from .bulk.card_bitmasks import NO_HAND, Scores, bits_of
from .bulk.look_up_scores import count_kinds
from .bulk.pot_splitting import split
from .bulk.samplers import Deals, OffTheDeck, Sampler, sampler_for
from .exact_heads_up import Counted, count_heads_up, counting_cost
from .position import Position
from .which_hands_have_odds import why_not
from .work_budget import FULL, Work

FINE = 0.0025  # the margin at which sampling stops, though there is budget left
_Z = 1.96
_FEWEST = 2_000  # deals, before a narrow margin is believed
_WALKING = 8  # times its work, so that walking every deal never takes much longer than a sample
_QUICK_WALK = 0.15  # of the budget
_SCOOP_WORK = 0.05  # of the budget, for sampling the scoop, which a heads-up count leaves out


@dataclass(frozen=True, slots=True)
class SeatOdds:
    equity: float  # the expected part of the pot
    scoop: float  # the chance of all of it
    shares: Mapping[str, float]  # the expected part of each share, by its name


@dataclass(frozen=True)
class Odds:
    variant: Variant
    seats: tuple[SeatOdds, ...]  # every seat of the table, live or not
    deals: int  # how many were counted or sampled
    _scores: Mapping[int, Scores] = field(repr=False, compare=False)  # each live seat's, by share and deal
    margin: float = 0  # the widest 95% half-interval of any equity or, for a hand alone, of any chance
    scoop_deals: int = 0  # how many were sampled for the scoop, unless it is exact
    void: float = 0  # the chance of a deal that is redealt or rides. Every other figure leaves those out.

    @property
    def exact(self) -> bool:
        return not self.margin

    def hands(self, seat: int, share: Share) -> dict[str, float]:
        """The chance of ending with each kind of hand, from the best down, or under "" with one that has no kinds.

        It lists the kinds that any seat made. What is left is the chance of not qualifying.
        """
        counts = self._kinds[share.name]
        made = (kind for kind in counts[seat] if any(each[kind] for each in counts.values()))
        return {kind: counts[seat][kind] / self._scores[seat].shape[1] for kind in made}

    @cached_property
    def _kinds(self) -> dict[str, dict[int, Mapping[str, int]]]:
        return {
            share.name: {seat: count_kinds(self.variant, share, scores[at]) for seat, scores in self._scores.items()}
            for at, share in enumerate(self.variant.shares)
        }


class _Tally:
    """Running totals, for each live seat, over the deals that were paid."""

    def __init__(self, position: Position) -> None:
        self.position, seats = position, len(position.live)
        self.deals = self.void = 0
        self._parts, self._squares, self._scoops = np.zeros((3, seats))
        self._shares = np.zeros((len(position.variant.shares), seats))
        self._scores: list[Scores] = []

    def add(self, deals: Deals) -> None:
        parts, shares = split(self.position.variant, deals.scores, deals.live)
        scores = deals.scores if deals.live is None else np.where(deals.live, deals.scores, NO_HAND)
        if not (paid := parts.any(axis=0)).all():
            parts, shares, scores = parts[:, paid], shares[..., paid], scores[..., paid]
        self.deals += parts.shape[1]
        self.void += deals.scores.shape[2] - parts.shape[1]
        self._parts += parts.sum(axis=1)
        self._squares += np.einsum("sd,sd->s", parts, parts)
        self._scoops += [np.count_nonzero(own == 1) for own in parts]
        self._shares += shares.sum(axis=2)
        self._scores.append(scores)

    @property
    def margin(self) -> float:
        """What never happened may still have 3 chances in n. A hand alone has the margin of an even chance."""
        if not self.deals:
            return 1
        spread = (self._squares - self._parts**2 / self.deals).max() if len(self._parts) > 1 else self.deals / 4
        return min(max(_Z * sqrt(max(spread, 0)), 3) / self.deals, 1)

    def odds(self, exact: bool) -> Odds:
        if not self.deals:
            always = "Every deal" if exact else "Almost every deal"
            raise InputError(f"{always} from here would be dealt again, so there are no odds.")
        equity, scoop, shares = ((totals / self.deals).tolist() for totals in (self._parts, self._scoops, self._shares))
        scores = list(np.concatenate(self._scores, axis=2).swapaxes(0, 1))
        found = _odds(self.position, Counted(equity, shares, scoop, scores, self.deals))
        found = replace(found, void=self.void / (self.void + self.deals))
        return found if exact else replace(found, margin=self.margin, scoop_deals=self.deals)


def odds(position: Position, budget: int = FULL, margin: float = FINE) -> Odds:
    """The same position and budget always give the same odds. Raises InputError, saying why, if it has none."""
    if reason := why_not(position):
        raise InputError(reason)
    sampler = sampler_for(position, Work(budget))
    if isinstance(sampler, OffTheDeck):
        walking, counting = _WALKING * sampler.deals * sampler.cost + sampler.one_by_one_cost, counting_cost(sampler)
        # Where it is quick, walking is better than counting, since it gives the scoop exactly too.
        if walking <= budget and (counting > budget or walking <= max(counting, _QUICK_WALK * budget)):
            tally = _Tally(position)
            for deals in sampler.every_deal():
                tally.add(deals)
            return tally.odds(exact=True)
        if counting <= budget:
            return _counted(sampler, margin)
    return sampled(sampler, margin)


def sampled(sampler: Sampler, margin: float) -> Odds:
    """Deals until the margin is that narrow or the sampler's work is spent. However little that is, it deals some."""
    tally, work = _Tally(sampler.position), sampler.work
    rng = np.random.default_rng(bits_of(sampler.position.unseen))
    count, margin = sampler.fewest, max(margin, sampler.finest)
    while True:
        before = work.left
        tally.add(sampler.sample(rng, count))
        if work.left <= 0 or (tally.deals + tally.void >= _FEWEST and tally.margin <= margin):
            return tally.odds(exact=False)
        count = min(max(int(count * work.left / (before - work.left)), sampler.fewest), sampler.most)


def _counted(sampler: OffTheDeck, margin: float) -> Odds:
    position, counted = sampler.position, count_heads_up(sampler)
    if counted.scoop:
        return _odds(position, counted)
    sampler.work.left *= _SCOOP_WORK
    sample = sampled(sampler, margin)
    scoop = [min(sample.seats[seat].scoop, most) for seat, most in zip(position.live, counted.equity, strict=True)]
    return replace(_odds(position, counted._replace(scoop=scoop)), scoop_deals=sample.deals)


def _odds(position: Position, counted: Counted) -> Odds:
    """From the figures of the live seats."""
    names = [share.name for share in position.variant.shares]
    seats = [SeatOdds(0, 0, dict.fromkeys(names, 0))] * len(position.table.seats)
    for place, seat in enumerate(position.live):
        parts = {name: each[place] for name, each in zip(names, counted.shares, strict=True)}
        seats[seat] = SeatOdds(counted.equity[place], counted.scoop[place], parts)
    return Odds(position.variant, tuple(seats), counted.deals, dict(zip(position.live, counted.scores, strict=True)))
