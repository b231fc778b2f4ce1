"""Events that move chips."""

from enum import StrEnum

from rulebook.engine.money import Money
from rulebook.engine.words import Names, listed

from ..table import Table
from ..you_or_name import agreed, capital, clause, does
from .base import Deed, Event, event, muck


class Action(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BRING_IN = "bring-in"
    BET = "bet"
    COMPLETE = "complete"
    RAISE = "raise"

    @property
    def aggressive(self) -> bool:
        return self in _AGGRESSIVE


_AGGRESSIVE = (Action.BET, Action.COMPLETE, Action.RAISE)
_TOLD = {
    Action.FOLD: "folds",
    Action.CHECK: "checks",
    Action.CALL: "calls",
    Action.BRING_IN: "brings it in for {}",
    Action.BET: "bets {}",
    Action.COMPLETE: "completes to {}",
    Action.RAISE: "raises to {}",
}


@event
class Anted(Event):
    heading = "The ante"

    ante: int

    def apply(self, table: Table) -> None:
        for seat in table.seats:
            amount = min(self.ante, seat.stack)
            seat.stack -= amount
            seat.paid += amount

    def tell(self, names: Names, money: Money) -> str:
        return f"Everyone antes {money.told(self.ante)}." if self.ante else "There is no ante."


@event
class Opened(Deed):
    """A betting round begins."""

    big: bool
    bring_in: bool

    def deed(self, names: Names, money: Money) -> str:
        return "has the bring-in" if self.bring_in else "acts first"


@event
class Acted(Deed):
    action: Action
    total: int  # the player's whole bet in this round

    def apply(self, table: Table) -> None:
        seat = table.seats[self.seat]
        added = self.total - seat.bet
        seat.stack -= added
        seat.paid += added
        seat.bet = self.total
        if self.action is Action.FOLD:
            muck(table, self.seat)

    def deed(self, names: Names, money: Money) -> str:
        return _TOLD[self.action].format(money.spoken(self.total))


@event
class RoundEnded(Event):
    def apply(self, table: Table) -> None:
        for seat in table.seats:
            seat.bet = 0


@event
class PaidFee(Deed):
    """A fee is not a bet: nobody has to match it, and it goes to the main pot."""

    amount: int
    purpose: str

    def apply(self, table: Table) -> None:
        table.seats[self.seat].stack -= self.amount
        table.dead_money += self.amount

    def deed(self, names: Names, money: Money) -> str:
        return f"pays {money.told(self.amount)} {self.purpose}"


@event
class Pushed(PaidFee):
    to: int | None

    def deed(self, names: Names, money: Money) -> str:
        where = "away" if self.to is None else f"to {names[self.to]}"
        paying = f"pays {money.told(self.amount)}" if self.amount else "chooses"
        return f"{paying} {self.purpose} {where}"


@event
class Bid(Event):
    bids: tuple[tuple[int, int], ...]  # each seat with its bid
    out_loud: bool

    def tell(self, names: Names, money: Money) -> str:
        bids = listed(f"{money.spoken(amount)} from {names[seat]}" for seat, amount in self.bids)
        return f"Tied players bid on aloud, ending with {bids}." if self.out_loud else f"The bids are {bids}."


@event
class Owed(Event):
    heading = "After the hand"

    seat: int
    amount: int

    def apply(self, table: Table) -> None:
        table.seats[self.seat].stack -= self.amount
        table.next_pot += self.amount

    def tell(self, names: Names, money: Money) -> str:
        name = names[self.seat]
        return (
            f"{capital(name)} bet and lost, so {agreed(name, 'pays')} {money.told(self.amount)} to start the next pot."
        )


@event
class SidePotTaken(Event):
    """The last player in a side pot goes out, and takes whatever was paid in above a level."""

    seat: int
    level: int
    amount: int

    def apply(self, table: Table) -> None:
        for seat in table.seats:
            seat.paid = min(seat.paid, self.level)
        table.seats[self.seat].stack += self.amount

    def tell(self, names: Names, money: Money) -> str:
        name, amount = names[self.seat], money.told(self.amount)
        return f"{does(name, 'was')} the last player in the side pot, so {agreed(name, 'takes')} its {amount}."


@event
class PaidOut(Event):
    heading = "The payout"

    chips: tuple[int, ...]

    def apply(self, table: Table) -> None:
        table.dead_money = table.pot - sum(self.chips)  # any pot that rides
        for seat, won in zip(table.seats, self.chips, strict=True):
            seat.stack += won
            seat.paid = 0

    def tell(self, names: Names, money: Money) -> str:
        takers = [(names[seat], f"takes {money.told(won)}") for seat, won in enumerate(self.chips) if won]
        return listed((clause if place else does)(*taker) for place, taker in enumerate(takers)) + "."
