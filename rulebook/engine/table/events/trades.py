"""Events in which cards are swapped, passed, stacked or taken."""

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.words import Names, counted

from ..table import Table
from .base import Deed, Event, event
from .cards import Discarded


@event
class Swapped(Discarded):
    """One card is thrown away, and another is about to take its place."""

    up: bool

    def deed(self, names: Names, money: Money) -> str:
        return f"throws away {self.cards[0] if self.up else 'a down card'}"


@event
class Passed(Event):
    """Down cards change hands, all at once."""

    parcels: tuple[tuple[int, int, tuple[Card, ...]], ...]  # the giver, the taker and the cards

    def apply(self, table: Table) -> None:
        for giver, taker, cards in self.parcels:
            for card in cards:
                table.seats[giver].give_up(card)
                table.seats[taker].receive(card, up=False)

    def tell(self, names: Names, money: Money) -> str:
        giver, taker, cards = max(self.parcels, key=lambda parcel: len(parcel[2]))
        passed = counted(len(cards), "card")
        return f"Everyone passes {passed} face down: {names[giver]} to {names[taker]}, and so on round the table."


@event
class Stacked(Event):
    """Each seat's down cards are put in order. The last card of a hand is the top of its stack."""

    stacks: tuple[tuple[int, tuple[Card, ...]], ...]  # each seat, and its down cards from the top

    def apply(self, table: Table) -> None:
        for index, stack in self.stacks:
            seat = table.seats[index]
            seat.cards = [card for card in seat.cards if card not in stack] + list(reversed(stack))

    def tell(self, names: Names, money: Money) -> str:
        return "Everyone stacks their down cards, in an order that cannot change."


@event
class Taken(Deed):
    loser: int
    card: Card
    up: bool

    def apply(self, table: Table) -> None:
        loser = table.seats[self.loser]
        loser.give_up(self.card)
        loser.pile = tuple(card for card in loser.pile if card is not self.card)
        table.seats[self.seat].receive(self.card, self.up)

    def deed(self, names: Names, money: Money) -> str:
        return f"takes {self.card if self.up else 'a down card at random'} from {names[self.loser]}"
