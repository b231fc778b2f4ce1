"""Plays sampled deals to their ends: how each hand looks to its imagined player, the bets, the declare and the pots."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from rulebook.engine.odds.bulk.card_bitmasks import Bools, Floats, Hands, Ints
from rulebook.engine.odds.bulk.pot_splitting import Split, split
from rulebook.engine.odds.bulk.samplers import Deals
from rulebook.engine.odds.position import Position
from rulebook.engine.players.deciding.simulated_hand_strength import Outlook, boards_of, outlook_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import BOTH, Table

from .betting_network import Reals
from .simulated_betting_round import IN_SET, SimulatedBetting, SimulatedRound, Turn, set_of

_SURE = 0.002  # no outlook is taken to be nearer than this to 0 or 1
_BOTH_WAYS = 0.9  # the outlook in each share with which a player declares both ways


def picks_before(variant: Variant, place: int) -> float:
    """Players who pass or swap cards come to hold better ones. It is as if each had the best of so many hands."""
    return 1 + sum(stage.moves.passes + 0.5 * stage.moves.swaps for stage in variant.shape.stages[:place])


def outlooks(variant: Variant, sets: Ints, place: int) -> tuple[Outlook, Outlook]:
    """Of the hands as their holders know them at a step, and of their boards. `sets` is by field of `Hands`."""
    boards = outlook_of(variant, boards_of(variant, Hands(*sets)))
    if any(stage.moves.rolls for stage in variant.shape.stages[place:]):
        return boards, boards
    hands, picks = outlook_of(variant, Hands(*sets)), picks_before(variant, place)
    return hands if picks == 1 else hands**picks, boards


def strengths_of(hands: Outlook, boards: Outlook, table: Table, declared: Bools | None) -> tuple[Reals, Reals]:
    """A round's `hands` and `boards`, from the live seats' outlooks in the shares that they have `declared` for."""
    if declared is not None:
        hands, boards = hands * declared[:, None], boards * declared[:, None]
    found, seats = np.zeros((2, 4, len(table.seats), hands.shape[-1]), np.float32), table.live
    for figures, outlook in zip(found, (hands, boards), strict=True):
        figures[:2, seats] = _spread(outlook[0])
        if len(outlook) > 1:
            figures[2:, seats] = _spread(outlook[1:].max(axis=0))
    return found[0], found[1]


def _spread(outlook: Outlook) -> Reals:
    """Log odds, which set the very good and the very bad hands further apart."""
    chance = np.clip(outlook, _SURE, 1 - _SURE)
    spread: Reals = 0.5 + np.log(chance / (1 - chance)) / np.float32(2 * np.log(1 / _SURE))
    return spread


def shares_meant(variant: Variant, way: str | None) -> Bools:
    """By share, and then for any deal."""
    return np.array([[way in (BOTH, share.name)] for share in variant.shares])


def declared_at(variant: Variant, table: Table) -> Bools | None:
    """Which shares the live seats play for, by share and seat, once they have said."""
    ways = [table.seats[seat].declared for seat in table.live]
    return np.stack([shares_meant(variant, way) for way in ways], axis=1) if all(ways) else None


def declarations(hands: Outlook, boards: Outlook) -> Bools:
    """Which shares each player would play for, by share, seat and deal."""
    own, shown = _spread(hands[:, 0]), _spread(boards[:, 0])
    best_other_board = [np.delete(shown, seat, axis=1).max(axis=1) for seat in range(shown.shape[1])]
    lead = own - np.stack(best_other_board, axis=1)
    best = np.arange(len(lead))[:, None, None] == lead.argmax(axis=0)
    declared: Bools = best | (hands[:, 1] > _BOTH_WAYS).all(axis=0)
    return declared


class SimulatedHands:
    """The cards are dealt first, with nobody folding. Each betting round then sees only those that were out by then."""

    def __init__(self, position: Position, stakes: Stakes, deals: Deals) -> None:
        self.position, self.variant, self.stakes, self.deals = position, position.variant, stakes, deals
        self.seats, plan = position.live, self.variant.plan
        self._declare = next((place for place, each in enumerate(plan) if each.step.moves.declares), len(plan))
        self.declared = self._declared() if self.variant.declares else None
        # By deal: whether it is not dealt again
        self._stands = np.ones(deals.scores.shape[2], bool) if deals.live is None else np.logical_or.reduce(deals.live)
        self.may_ride = bool(self.variant.shares_needed) or not self._stands.all()

    def _declared(self) -> Bools:
        """By share, seat and deal."""
        if (said := declared_at(self.variant, self.position.table)) is not None:
            return said.repeat(self.deals.scores.shape[2], axis=2)
        return declarations(*outlooks(self.variant, np.stack(self.deals.hands, axis=1), len(self.variant.plan)))

    @cached_property
    def _outlooks(self) -> list[tuple[Outlook, Outlook]]:
        """A choice of cards that no betting follows never needs them."""
        rounds = (each for each in self.deals.moments if each.place < len(self.variant.plan))
        return [outlooks(self.variant, each.hands, each.place) for each in rounds]

    def round(self, index: int, first: bool = False, big: bool = False) -> SimulatedRound:
        """As the deals began, or at one of the betting rounds after that."""
        moment = self.deals.moments[index]
        declared = self.declared if moment.place > self._declare else None
        strengths = strengths_of(*self._outlooks[index], self.position.table, declared)
        return SimulatedRound(self.variant, self.stakes, *strengths, moment.place, big or moment.big, first)

    def showdown(self) -> Split:
        """With nobody folding."""
        return split(self.variant, self.deals.scores, self.deals.live, self.declared)

    def play(
        self,
        betting: SimulatedBetting,
        choose: Callable[[SimulatedRound, Turn], Ints],
        first: bool = False,
        watched: int | None = None,
        debts: Floats | float = 0,
    ) -> Floats:
        """The stacks at the end, by seat and row. `first` says that the deal has had no betting round yet."""
        fees = np.zeros((len(self.seats), len(betting.deal)))
        for index, moment in enumerate(self.deals.moments[1:], 1):
            due = np.maximum(moment.fees[:, betting.deal] - fees, 0)
            fees += self._charge(betting, due) if due.any() else 0
            if moment.place < len(self.variant.plan):
                self._put_out(betting, moment.live)
                now = self.round(index, first and index == 1)
                betting.open(now, np.take(moment.live.any(axis=0), betting.deal))
                betting.play(now, choose, 1 + int(self.variant.house.raises), watched)
                debts = np.maximum(debts, np.where(betting.raised, now.debt, 0))
        if self.deals.live is not None:
            self._put_out(betting, self.deals.live)
        won = self._winnings(betting, fees)
        ends: Floats = betting.stack + won - (won == 0) * np.minimum(np.minimum(debts, betting.pot), betting.stack)
        return ends

    def _live(self, betting: SimulatedBetting) -> Bools:
        live: Bools = IN_SET[self.seats].take(betting.live, axis=1) > 0
        return live

    def _charge(self, betting: SimulatedBetting, due: Floats) -> Floats:
        paid: Floats = np.minimum(due * self._live(betting) * betting.contested, betting.stack[self.seats])
        betting.stack[self.seats] -= paid
        betting.pot += paid.sum(axis=0)
        return paid

    def _put_out(self, betting: SimulatedBetting, live: Bools) -> None:
        """Those whom the cards put out, unless that would leave nobody."""
        if not live.all():
            seats = np.zeros((len(betting.stack), live.shape[1]), bool)
            seats[self.seats] = live
            left = betting.live & set_of(seats)[betting.deal]
            betting.live = np.where(left, left, betting.live)

    def _winnings(self, betting: SimulatedBetting, fees: Floats) -> Floats:
        """A pot that rides, or is dealt for again, is anyone's."""
        live, won = self._live(betting), np.zeros(betting.stack.shape)
        scores = self.deals.scores.take(betting.deal, axis=2)
        declared = None if self.declared is None else self.declared.take(betting.deal, axis=2)
        stands = self._stands[betting.deal] | ~betting.contested
        for amount, entered in self._pots(betting, live, fees):
            won[self.seats] += amount * stands * split(self.variant, scores, entered, declared).parts
        return won + (betting.pot - won.sum(axis=0)) / len(won) if self.may_ride else won

    def _pots(self, betting: SimulatedBetting, live: Bools, fees: Floats) -> Iterator[tuple[Floats, Bools]]:
        """Each pot and who is in it, from the main pot up."""
        if not (live & (betting.stack[self.seats] == 0)).any():
            yield betting.pot.astype(float), live
            return
        paid = np.array([[seat.paid + seat.stack] for seat in self.position.table.seats], float) - betting.stack
        paid[self.seats] -= fees
        own, counted = paid[self.seats] * live, np.zeros(len(betting.pot))
        for level in np.sort(own, axis=0):
            above = np.where(level < own.max(axis=0), np.maximum(paid - level, 0).sum(axis=0), 0)
            reach = np.where((live & (own == level)).any(axis=0), betting.pot - above, counted)
            yield reach - counted, live & (own >= level)
            counted = reach
