"""Events that change the state of play."""

from enum import Enum

from rulebook.engine.cards.card import Card, Rank
from rulebook.engine.money import Money
from rulebook.engine.words import Names, listed, lower_first, upper_first

from ..table import BOTH, Seat, Table
from ..you_or_name import agreed, clause, does
from .base import Deed, Event, event, muck


@event
class StreetBegan(Event):
    name: str

    def apply(self, table: Table) -> None:
        table.street = self.name


class TurnBasis(Enum):
    """What puts a seat first for a round of cards, as words that follow "goes first"."""

    ROTATION = "as the start moves one player left"
    LOW_BOARD = "with the best low board"
    HIGH_BOARD = "with the best high board"
    SECRET_BID = "with the highest secret bid"
    OPEN_BID = "with the highest total of the tied bidders"
    EQUAL_BIDS = "as equal bids go by best high board, then by seat"


@event
class TurnsSet(Event):
    """The order in which seats get a round of up cards, where that is not simply from the dealer's left."""

    seats: tuple[int, ...]
    basis: TurnBasis

    def tell(self, names: Names, money: Money) -> str:
        return f"{does(names[self.seats[0]], 'goes')} first for this round of cards, {self.basis.value}."


@event
class Triggered(Event):
    """A card sets off a rule. The events that follow carry it out."""

    seat: int | None  # None for a marker
    card: Card
    effect: int  # its place among the effects of the rule
    text: str
    deed: str = ""  # the same, said of the player who got the card, where it falls on them

    def tell(self, names: Names, money: Money) -> str:
        return self.effect_told(names)

    def effect_told(self, names: Names, with_card: bool = True) -> str:
        """A rule speaks of any player, and this names the one who got the card."""
        if self.deed and self.seat is not None:
            effect = (clause if with_card else does)(names[self.seat], self.deed)
        else:
            effect = lower_first(self.text) if with_card else self.text
        return f"{self.card}: {effect}." if with_card else f"{effect}."


@event
class Waiting(Event):
    seat: int | None  # whose next up card is awaited, or None for anyone's
    waiting: bool

    def apply(self, table: Table) -> None:
        (table.waiting.add if self.waiting else table.waiting.discard)((self.rule, self.seat))


@event
class WildCalled(Event):
    ranks: tuple[Rank, ...]
    ended: tuple[Rank, ...] = ()  # the ranks that stop being wild

    def apply(self, table: Table) -> None:
        table.called[self.rule] = self.ranks

    def tell(self, names: Names, money: Money) -> str:
        now, before = (listed(rank.plural for rank in ranks) for ranks in (self.ranks, self.ended))
        if now:
            return f"{upper_first(now)} are now wild{f', and {before} are not' if before else ''}."
        return f"{upper_first(before)} are no longer wild." if before else ""


@event
class JokersAdded(Event):
    """A deal begins with jokers in the deck."""

    count: int

    def apply(self, table: Table) -> None:
        table.jokers = self.count


@event
class Tamed(Deed):
    """An up card's holder does not pay to make it wild."""

    card: Card

    def apply(self, table: Table) -> None:
        table.tame |= {self.card}

    def deed(self, names: Names, money: Money) -> str:
        return f"does not pay, so {self.card} is an ordinary card"


@event
class Banished(Event):
    rank: Rank

    def apply(self, table: Table) -> None:
        table.banished.add(self.rank)


@event
class Folded(Deed):
    """A fold outside a betting round."""

    how: str
    chosen: bool = False  # as opposed to forced

    def apply(self, table: Table) -> None:
        muck(table, self.seat)

    def deed(self, names: Names, money: Money) -> str:
        return self.how


@event
class Rolled(Deed):
    """A no-peek seat's turn ends."""

    leads: bool

    def apply(self, table: Table) -> None:
        if self.leads:
            table.leader = self.seat

    def deed(self, names: Names, money: Money) -> str:
        name = names[self.seat]
        if self.leads:
            return f"has the best board now, and {agreed(name, 'stops')}"
        return f"can turn no more, and {agreed(name, 'has')} not beaten the best board"


@event
class Peeked(Event):
    sentence = "Everyone looks at their down cards."

    def apply(self, table: Table) -> None:
        table.peeked = True


@event
class Declared(Event):
    choices: tuple[tuple[int, str], ...]

    def apply(self, table: Table) -> None:
        for seat, choice in self.choices:
            table.seats[seat].declared = choice

    def tell(self, names: Names, money: Money) -> str:
        choices = (f"{names[seat]} {'both ways' if choice == BOTH else choice}" for seat, choice in self.choices)
        return f"All declare at once: {listed(choices)}."


@event
class Redealt(Event):
    heading = "A redeal"
    sentence = "The cards are gathered and shuffled. The pot stays, and everyone is dealt back in."

    def apply(self, table: Table) -> None:
        fresh = Table([Seat(seat.stack) for seat in table.seats], dead_money=table.pot, redeals=table.redeals + 1)
        for name in Table.__slots__:
            setattr(table, name, getattr(fresh, name))


@event
class ShownDown(Event):
    heading = "Showdown"
    sentence = "Showdown: everyone still in shows their cards."

    def apply(self, table: Table) -> None:
        table.shown_down = True
