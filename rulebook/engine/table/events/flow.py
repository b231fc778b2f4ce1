"""Events that change the state of play."""

from dataclasses import dataclass

from rulebook.engine.cards.card import Card, Rank
from rulebook.engine.words import Names, listed, upper_first

from ..table import BOTH, Seat, Table
from .base import Event, muck


@dataclass(frozen=True, slots=True)
class StreetBegan(Event):
    name: str

    def apply(self, table: Table) -> None:
        table.street = self.name


@dataclass(frozen=True, slots=True)
class TurnsSet(Event):
    """The order in which seats get a round of up cards, where that is not simply from the dealer's left."""

    seats: tuple[int, ...]
    why: str

    def tell(self, names: Names) -> str:
        return f"{names[self.seats[0]]} goes first for this round of cards: {self.why}."


@dataclass(frozen=True, slots=True)
class Triggered(Event):
    """A card sets off a rule. The events that follow carry it out."""

    seat: int | None  # None for a marker
    card: Card
    effect: str

    def tell(self, names: Names) -> str:
        return f"{self.card}: {self.effect[0].lower()}{self.effect[1:]}."


@dataclass(frozen=True, slots=True)
class Waiting(Event):
    seat: int | None  # whose next up card is awaited, or None for anyone's
    waiting: bool

    def apply(self, table: Table) -> None:
        (table.waiting.add if self.waiting else table.waiting.discard)((self.rule, self.seat))


@dataclass(frozen=True, slots=True)
class WildCalled(Event):
    ranks: tuple[Rank, ...]

    def apply(self, table: Table) -> None:
        table.called[self.rule] = self.ranks

    def tell(self, names: Names) -> str:
        return f"{upper_first(listed(rank.plural for rank in self.ranks))} are now wild." if self.ranks else ""


@dataclass(frozen=True, slots=True)
class Banished(Event):
    rank: Rank

    def apply(self, table: Table) -> None:
        table.banished.add(self.rank)


@dataclass(frozen=True, slots=True)
class Folded(Event):
    """A fold outside a betting round."""

    seat: int
    how: str

    def apply(self, table: Table) -> None:
        muck(table, self.seat)

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} {self.how}."


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """A no-peek seat's turn ends."""

    seat: int
    leads: bool

    def apply(self, table: Table) -> None:
        if self.leads:
            table.leader = self.seat

    def tell(self, names: Names) -> str:
        outcome = (
            "now has the best board, and stops" if self.leads else "can turn no more, and has not beaten the best board"
        )
        return f"{names[self.seat]} {outcome}."


@dataclass(frozen=True, slots=True)
class Peeked(Event):
    def apply(self, table: Table) -> None:
        table.peeked = True

    def tell(self, names: Names) -> str:
        return "Everyone looks at their down cards."


@dataclass(frozen=True, slots=True)
class Declared(Event):
    choices: tuple[tuple[int, str], ...]

    def apply(self, table: Table) -> None:
        for seat, choice in self.choices:
            table.seats[seat].declared = choice

    def tell(self, names: Names) -> str:
        choices = (f"{names[seat]} {'both ways' if choice == BOTH else choice}" for seat, choice in self.choices)
        return f"All declare at once: {listed(choices)}."


@dataclass(frozen=True, slots=True)
class Redealt(Event):
    def apply(self, table: Table) -> None:
        fresh = Table([Seat(seat.stack) for seat in table.seats], dead_money=table.pot, redeals=table.redeals + 1)
        for name in Table.__slots__:
            setattr(table, name, getattr(fresh, name))

    def tell(self, names: Names) -> str:
        return "The cards are gathered and shuffled. The pot stays, and everyone is dealt back in."


@dataclass(frozen=True, slots=True)
class ShownDown(Event):
    def apply(self, table: Table) -> None:
        table.shown_down = True

    def tell(self, names: Names) -> str:
        return "Showdown: everyone still in shows their cards."
