"""Events that move cards."""

from enum import Enum, auto

from rulebook.engine.cards.card import JOKERS, Card, shown
from rulebook.engine.money import Money
from rulebook.engine.words import Names, counted, upper_first

from ..table import Table
from ..you_or_name import does
from .base import Deed, Event, event


class Source(Enum):
    """How a card came to a player."""

    DEALT = auto()
    KEPT = auto()
    FORCED = auto()
    BOUGHT = auto()
    BOUGHT_UNSEEN = auto()
    PICKED = auto()
    SWAPPED = auto()


_VERBS = {
    Source.DEALT: "gets",
    Source.KEPT: "keeps",
    Source.FORCED: "must keep the next card,",
    Source.BOUGHT: "takes",
    Source.BOUGHT_UNSEEN: "takes the unseen card, which is",
    Source.PICKED: "picks",
    Source.SWAPPED: "gets",
}


@event
class Dealt(Deed):
    """A card joins a hand, from the deck or from the centre."""

    card: Card
    up: bool
    source: Source = Source.DEALT

    def apply(self, table: Table) -> None:
        if self.card in table.centre:
            table.centre.remove(self.card)
        table.seats[self.seat].receive(self.card, self.up)

    def deed(self, names: Names, money: Money) -> str:
        if self.source is Source.BOUGHT_UNSEEN and not self.up:
            return "takes the unseen card, and it stays down"
        return f"{_VERBS[self.source]} {self.card if self.up else 'a card face down'}"


@event
class Exposed(Deed):
    card: Card

    def apply(self, table: Table) -> None:
        table.seats[self.seat].up.append(self.card)

    def deed(self, names: Names, money: Money) -> str:
        return f"turns up {self.card}"


@event
class Discarded(Deed):
    cards: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        table.seen_dead.update(card for card in self.cards if card in table.seats[self.seat].up)
        for card in self.cards:
            table.seats[self.seat].give_up(card)
        table.dead += self.cards

    def deed(self, names: Names, money: Money) -> str:
        return f"discards {counted(len(self.cards), 'card')}"


@event
class Burned(Event):
    sentence = "The dealer burns a card."

    card: Card

    def apply(self, table: Table) -> None:
        table.burns.append(self.card)


@event
class Reshuffled(Event):
    burns: bool

    def apply(self, table: Table) -> None:
        (table.burns if self.burns else table.dead).clear()
        table.seen_dead.intersection_update(table.dead)
        table.tame = table.tame.intersection(card for seat in table.seats for card in seat.cards)

    def tell(self, names: Names, money: Money) -> str:
        if self.burns:
            return "The deck is short, so the burned cards are shuffled into it."
        return "The deck is empty, so the dead cards are shuffled into a new one."


@event
class Shared(Event):
    card: Card
    planned: bool  # as opposed to standing in for a round that the deck could not cover

    def apply(self, table: Table) -> None:
        table.shared.append(self.card)
        if self.planned:
            table.on_every_board.append(self.card)

    def tell(self, names: Names, money: Money) -> str:
        if self.card in JOKERS and self.planned:
            return "The joker goes in the centre, and everyone holds it."
        cause = "" if self.planned else "There are too few cards to go round, so "
        return upper_first(f"{cause}{self.card} goes face up in the centre, and everyone holds it.")


@event
class LaidOut(Event):
    """Cards go face up in the centre, to be bought, picked or pushed."""

    cards: tuple[Card, ...]
    offered_to: int | None = None

    def apply(self, table: Table) -> None:
        table.centre += self.cards

    def tell(self, names: Names, money: Money) -> str:
        if self.offered_to is not None:
            return f"{does(names[self.offered_to], 'is offered')} {shown(self.cards)}."
        return f"The dealer turns up {shown(self.cards)} in the centre."


@event
class Swept(Event):
    """The cards left in the centre are dead."""

    cards: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        table.dead += self.cards
        table.seen_dead.update(self.cards)
        table.centre.clear()

    def tell(self, names: Names, money: Money) -> str:
        return f"Nobody takes {shown(self.cards)}, so {'it is' if len(self.cards) == 1 else 'they are'} out of play."


@event
class MarkerLaid(Event):
    name: str
    card: Card
    up: bool

    def apply(self, table: Table) -> None:
        if self.name in table.markers:
            table.dead.append(table.markers[self.name])
            if self.name in table.turned:
                table.seen_dead.add(table.markers[self.name])
        table.markers[self.name] = self.card
        if self.up:
            table.turned.add(self.name)

    def tell(self, names: Names, money: Money) -> str:
        if self.up:
            return upper_first(f"{self.card} goes to the centre as the {self.name}.")
        return f"The {self.name} is laid face down in the centre."


@event
class MarkerTurned(Event):
    name: str
    card: Card

    def apply(self, table: Table) -> None:
        table.turned.add(self.name)

    def tell(self, names: Names, money: Money) -> str:
        return f"The {self.name} is turned: {self.card}."


@event
class Scrambled(Event):
    sentence = "The cards given up are shuffled and dealt back, as many up and down as each player gave."

    swaps: tuple[tuple[int, Card, Card], ...]  # a seat, the card that it gave, and the card that takes its place

    def apply(self, table: Table) -> None:
        for index, seat in enumerate(table.seats):
            back = {given: got for owner, given, got in self.swaps if owner == index}
            seat.cards = [back.get(card, card) for card in seat.cards]
            seat.up = [back.get(card, card) for card in seat.up]


@event
class Arranged(Deed):
    pile: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        table.seats[self.seat].pile = self.pile

    def deed(self, names: Names, money: Money) -> str:
        return f"sets {counted(len(self.pile), 'card')} aside"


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

    sentence = "Everyone stacks their down cards, in an order that cannot change."

    stacks: tuple[tuple[int, tuple[Card, ...]], ...]  # each seat, and its down cards from the top

    def apply(self, table: Table) -> None:
        for index, stack in self.stacks:
            seat = table.seats[index]
            seat.cards = [card for card in seat.cards if card not in stack] + list(reversed(stack))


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
