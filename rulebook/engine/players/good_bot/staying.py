"""Whether to put in chips: to bet, raise, call or pay to stay in."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rulebook.engine.rules.choices import Choice, OfferChoice, Wager, WagerChoice
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.table.pots import pots_of
from rulebook.engine.table.table import Table

from .trials import Estimate, Trials, all_called

_LATER_BETS = 0.55  # of one bet in each round to come, how much a caller expects to pay
_LATER_CALLS = 1.5  # and at most, in calls like this one
_LATER_PAYERS = 0.5  # of the players beyond two, the part who stay to pay those bets
_EDGES = (0.08, 0.14, 0.22, 0.3)  # over an even share, as a part of the rest: to bet, and for each raise
_LAST_ROUND_EDGES = (0.04, 0.24)  # more with no cards to come, to bet and to raise, since worse hands will not call


class Price(NamedTuple):
    cost: int
    pot: int  # what the seat can win, as it stands
    called: int  # and once the others have matched the bet
    later: int  # what the seat expects to pay in later rounds
    ahead: int  # one bet in each of those rounds
    players: int
    debt: int  # what a bet in this round costs on top, if it loses
    indebted: bool  # the seat has already made one

    @property
    def needed_now(self) -> int:
        """The percentage of the pot that pays for the call."""
        return self.needed_with(0)

    @property
    def needed(self) -> int:
        return self.needed_with(self.later)

    def needed_with(self, later: int) -> int:
        payers = 2 + _LATER_PAYERS * (self.players - 2)
        at_stake = self.called + self.cost + payers * later + (self.debt if self.indebted else 0)
        return max(round(100 * (self.cost + later) / at_stake), 1) if self.cost else 0


@dataclass(frozen=True, slots=True)
class Staying:
    answer: Any
    equity: Estimate
    price: Price
    bar: int | None  # the percentage at which it would bet or raise, if it may

    @property
    def stays(self) -> bool:
        return self.answer.action is not Action.FOLD if isinstance(self.answer, Wager) else bool(self.answer)


def judge_wager(choice: WagerChoice, trials: Trials) -> Staying:
    stay = choice.least
    price = price_of(choice, trials)
    raised = aggressive(choice)
    bar = _bar(trials, price, raised.total - stay.total) if raised else None
    fold = next((wager for wager in choice.wagers if wager.action is Action.FOLD), None)
    equity = trials.estimate()
    if fold and equity.percent < price.needed:
        return Staying(fold, equity, price, bar)
    return Staying(raised if bar is not None and equity.percent >= bar else stay, equity, price, bar)


def judge_fee(choice: OfferChoice, trials: Trials) -> Staying:
    price = price_of(choice, trials)
    equity = trials.estimate()
    return Staying(equity.percent >= price.needed, equity, price, None)


def aggressive(choice: WagerChoice) -> Wager | None:
    """The largest bet or raise on offer."""
    return next((wager for wager in reversed(choice.wagers) if wager.action.aggressive), None)


def price_of(choice: Choice[Any], trials: Trials) -> Price:
    seen = trials.seen
    table, own = seen.table, seen.table.seats[seen.seat]
    if isinstance(choice, WagerChoice):
        cost = choice.to_call
        reach = own.paid + cost
        pot = table.dead_money + sum(min(seat.paid, reach) for seat in table.seats)
        called = _within_reach(all_called(table, choice.least.total), seen.seat) - cost
    else:
        assert isinstance(choice, OfferChoice)
        cost = choice.price
        pot = called = _within_reach(table, seen.seat)
    deepest = max(seat.stack for seat in table.seats if seat.live and seat is not own)
    ahead = min(bets_ahead(seen), own.stack - cost, deepest)
    debts = [each for each in seen.variant.listeners if each.debt_street and each.debt_street == table.street]
    debt = sum(min(called + cost, each.pot_cap or called + cost) for each in debts)
    bet = any(act.seat == seen.seat and act.action.aggressive for acts in seen.rounds[-1:] for act in acts)
    later = round(min(_LATER_BETS * ahead, _LATER_CALLS * cost) * trials.respect)
    return Price(cost, pot, called, later, ahead, len(table.live), debt, bet and bool(debt))


def _within_reach(table: Table, seat: int) -> int:
    return sum(pot.amount for pot in pots_of(table) if seat in pot.seats)


def bets_ahead(seen: Observation) -> int:
    """One bet for each round still to begin. Where cards are rolled, a round is guessed for every three face down."""
    stakes, stages = seen.stakes, seen.variant.shape.stages
    total = sum(
        stakes.big if stage.moves.bet == "big" or seen.variant.house.spread else stakes.small
        for stage in stages[seen.place + 1 :]
        if stage.moves.bet
    )
    if any(stage.moves.rolls for stage in stages[seen.place :]):
        total += stakes.big * (sum(len(seat.cards) - len(seat.up) for seat in seen.table.seats) // 3)
    return total


def _bar(trials: Trials, price: Price, size: int) -> int:
    """Chips that everyone matches gain for a hand with more than an even share. It wants a margin over that."""
    seen = trials.seen
    wagers = sum(act.action.aggressive for act in seen.rounds[-1])
    even = 1 / price.players
    edge = _EDGES[min(wagers, len(_EDGES) - 1)]
    if trials.unknown.dealt_out and not seen.variant.no_peek:
        edge += _LAST_ROUND_EDGES[wagers > 0]
    edge = edge * trials.respect + 0.1 * max(wagers + 1 - len(_EDGES), 0)  # where there is no cap, a war must end
    bar = even + min(edge, 0.9) * (1 - even)
    if price.debt and not price.indebted:
        bar = max(bar, (price.debt + size) / (price.debt + size * price.players))
    return int(100 * bar) + 1
