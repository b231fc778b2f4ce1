"""Where every card and chip is at one moment of a hand. During play, only events change it."""

from bisect import bisect_left
from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from rulebook.engine.cards.card import DECK, JOKERS, Card, Rank

BOTH = "both"


@dataclass(slots=True)
class Seat:
    stack: int = 0
    cards: list[Card] = field(default_factory=list)  # in the order received
    up: list[Card] = field(default_factory=list)
    live: bool = True
    paid: int = 0  # antes and bets, from which side pots are made
    bet: int = 0  # the part of `paid` from this betting round
    declared: str | None = None  # a share's name, or BOTH
    pile: tuple[Card, ...] = ()  # the cards set aside as a small pile

    @property
    def down(self) -> list[Card]:
        return [card for card in self.cards if card not in self.up]

    @property
    def all_in(self) -> bool:
        return self.live and not self.stack

    @property
    def shows_a_pair(self) -> bool:
        ranks = [card.rank for card in self.up if card not in JOKERS]
        return len(set(ranks)) < len(ranks)

    def pairs_with(self, card: Card) -> bool:
        """Whether an up card made a new pair by landing. A third or fourth of a rank does not."""
        earlier = self.up[: self.up.index(card)]
        return card not in JOKERS and sum(each.rank is card.rank and each not in JOKERS for each in earlier) == 1

    def with_up_card(self, card: Card) -> "Seat":
        """Just its cards, as they would be with one more face up."""
        return Seat(cards=[*self.cards, card], up=[*self.up, card])

    def without(self, gone: Container[Card]) -> "Seat":
        """Just its cards, as they would be without some."""
        return Seat(cards=[c for c in self.cards if c not in gone], up=[c for c in self.up if c not in gone])

    def receive(self, card: Card, up: bool) -> None:
        self.cards.append(card)
        if up:
            self.up.append(card)

    def give_up(self, card: Card) -> None:
        self.cards.remove(card)
        if card in self.up:
            self.up.remove(card)


class SeatCards(NamedTuple):
    """What a share needs to know about one seat. Shared cards are among its naturals or its wilds."""

    naturals: list[Card]
    wilds: list[Card]
    seat: Seat

    @property
    def cards(self) -> list[Card]:
        return self.naturals + self.wilds

    def only(self, cards: Container[Card]) -> "SeatCards":
        return SeatCards([c for c in self.naturals if c in cards], [c for c in self.wilds if c in cards], self.seat)


@dataclass(slots=True)
class Table:
    """Seats run clockwise from the dealer's left, so the dealer sits last."""

    seats: list[Seat]
    street: str = ""
    shared: list[Card] = field(default_factory=list)
    on_every_board: list[Card] = field(default_factory=list)  # the shared cards that the variant itself calls for
    centre: list[Card] = field(default_factory=list)  # face up, to be bought, picked or pushed
    markers: dict[str, Card] = field(default_factory=dict)
    turned: set[str] = field(default_factory=set)  # the markers that lie face up
    called: dict[str, tuple[Rank, ...]] = field(default_factory=dict)  # ranks that a rule has made wild
    stated_wild: frozenset[Card] = frozenset()  # cards that the judge is told are wild
    waiting: set[tuple[str, int | None]] = field(default_factory=set)  # rules awaiting an up card, and in whose hand
    banished: set[Rank] = field(default_factory=set)  # ranks that no hand may hold
    burns: list[Card] = field(default_factory=list)
    dead: list[Card] = field(default_factory=list)
    seen_dead: set[Card] = field(default_factory=set)  # those of the dead cards that everyone saw
    dead_money: int = 0  # fees, and what earlier deals left in the pot
    next_pot: int = 0
    redeals: int = 0
    leader: int | None = None  # the seat to beat in a no-peek game
    peeked: bool = False
    shown_down: bool = False
    jokers: int = 0  # shuffled into the deck
    tame: frozenset[Card] = frozenset()  # up cards that would be wild, had their holders paid

    @property
    def live(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.live]

    @property
    def pot(self) -> int:
        return self.dead_money + sum(seat.paid for seat in self.seats)

    @property
    def undealt(self) -> int:
        """How many cards are left in the deck."""
        elsewhere = (self.centre, self.markers, self.burns, self.dead, *(seat.cards for seat in self.seats))
        shared = sum(bool(self.jokers) or card not in JOKERS for card in self.shared)
        return len(DECK) + self.jokers - sum(map(len, elsewhere)) - shared

    def clockwise(self, start: int) -> list[int]:
        """The live seats in turn, from `start` or the first live seat after it."""
        live = self.live
        first = bisect_left(live, start)
        return live[first:] + live[:first]
