"""What is wild. It is worked out from the table each time, and never stored on a card."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from rulebook.engine.cards.card import COLOURS, Card, Rank, Suit, card_of, of_ranks, of_suits
from rulebook.engine.money import Money
from rulebook.engine.table.events import Event
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names, listed, upper_first

from .base import PLAIN, Trait, Twist, Watcher
from .fields import ANY_CASE, AnyRanks, MarkerName, OneSuit, SingleCards, key
from .references import unknown_marker

if TYPE_CHECKING:
    from ..game import Game
    from ..showdown import Showdown
    from ..variant import Variant

BY_RANK_ALONE = PLAIN | Trait.IGNORES_FACES | Trait.IGNORES_SUITS
NO_CARDS = frozenset[Card]()


def a_wild_wins(events: Sequence[Event], showdown: Showdown) -> bool:
    shares = showdown.variant.shares
    winners = (showdown.made_hand(share, seat) for share in shares for seat in showdown.winners[share.name])
    return any(made and made.stand_ins for made in winners)


class Wild(Watcher):
    group = "wild"
    moves: ClassVar[bool] = False  # play decides the rank, so the cards held do not say what it is

    @property
    def private(self) -> bool:
        """Whether it depends on hole cards."""
        return False

    @property
    def personal(self) -> bool:
        """Whether it can differ from seat to seat."""
        return self.private

    @property
    def needs_history(self) -> bool:
        """Whether the live seats and their cards are too little to say what it makes wild."""
        return self.moves

    @property
    def runs_in_order(self) -> bool:
        """Whether every up card, in dealing order, bears on its rank."""
        return False

    @property
    def jokers(self) -> tuple[Card, ...]:
        """Those that it adds to the deck."""
        return ()

    @property
    def bug(self) -> bool:
        """Whether its jokers are only aces, or parts of straights and flushes."""
        return False

    @property
    def weight(self) -> float:
        """About how many ranks it makes wild."""
        return 1

    @property
    def follows(self) -> Literal["table", "hand"] | None:
        """Where the up card after one of its cues is looked for, if that is what sets its rank."""
        return None

    @property
    def reads_marker(self) -> str:
        return ""

    @property
    def never_calls(self) -> Sequence[Rank]:
        return ()

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        """What it makes wild for a seat or, with none, for everyone. It reads hole cards only if `private`."""
        raise NotImplementedError

    def brief(self) -> str:
        """What it makes wild, in a few words."""
        raise NotImplementedError

    def heading(self) -> str:
        return upper_first(self.brief())

    def absence(self, variant: Variant) -> str:
        return "" if variant.has_wilds else "Nothing is wild."

    def notes(self, table: Table, names: Names) -> list[str]:
        """What a table must show of it, besides the cards that are wild for everyone."""
        return []

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        """Why a seat's cards are wild, where other seats' are not."""
        return ""

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        """How the events of a deal so far led to what it now makes wild."""
        return []

    def twists(self, variant: Variant) -> list[Twist]:
        return [Twist("wild:wins", "A wild card plays in a winning hand", a_wild_wins)]


class Fixed(Wild):
    """Some ranks, single cards or suits are always wild."""

    effort = 0.5

    ranks: Annotated[AnyRanks, key("Ranks", "The ranks that are wild")] = ()
    single: Annotated[SingleCards, key("Single cards", "Particular cards that are wild, such as Jh Js Kh")] = ()
    suit: Annotated[
        OneSuit | None,
        key("Suit", "The ranks are wild in this suit alone. If no ranks are given, the whole suit is wild."),
    ] = None
    colour: Annotated[
        Literal["red", "black"] | None,
        ANY_CASE,
        key("Colour", "The ranks are wild in this colour alone. If no ranks are given, the whole colour is wild."),
    ] = None

    def promises(self) -> Trait:
        return BY_RANK_ALONE & ~Trait.IGNORES_SUITS if self.single or self._suits else BY_RANK_ALONE

    @property
    def weight(self) -> float:
        return len(self._cards) / 4

    @property
    def _suits(self) -> tuple[Suit, ...]:
        return COLOURS[self.colour] if self.colour else () if self.suit is None else (self.suit,)

    @cached_property
    def _cards(self) -> frozenset[Card]:
        if not self._suits:
            return of_ranks(self.ranks).union(self.single)
        return (of_ranks(self.ranks or Rank) & of_suits(self._suits)).union(self.single)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        return self._cards

    def brief(self) -> str:
        if self.suit is not None:
            named = [card_of(rank, self.suit).label for rank in self.ranks] or [self.suit.plural]
        elif self.colour:
            named = [f"{self.colour} {rank.plural}" for rank in self.ranks] or [f"{self.colour} cards"]
        else:
            named = [rank.plural for rank in self.ranks]
        return listed([*named, *self.single])

    def heading(self) -> str:
        return "Wild cards"

    @property
    def _are(self) -> str:
        return f"{upper_first(self.brief())} {'is' if len(self._cards) == 1 else 'are'}"

    def aloud(self, variant: Variant) -> str:
        return f"{self._are} wild."

    def describe(self, variant: Variant) -> str:
        others = listed(dict.fromkeys(card.rank.word for card in self.single), "or")
        alone = self.single and not self._suits and len(variant.wilds) == 1
        alone = alone and not any(of_ranks([card.rank]) <= self._cards for card in self.single)
        return f"{self._are} always wild, up or down.{f' No other {others} is.' if alone else ''}"

    def faults(self, variant: Variant) -> list[str]:
        if self.suit is not None and self.colour:
            return ["it has both a suit and a colour. Keep one."]
        return [] if self._cards else ["ranks: name at least one rank, such as 2, 10 or K, or single cards or a suit."]


class Marker(Wild):
    """The rank of a marker is wild, once it is face up."""

    moves = True
    traits = BY_RANK_ALONE

    marker: MarkerName

    @property
    def reads_marker(self) -> str:
        return self.marker

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        if self.marker not in table.turned or table.markers[self.marker].rank in table.banished:
            return NO_CARDS
        return of_ranks([table.markers[self.marker].rank])

    def effects(self, money: Money) -> tuple[str, ...]:
        return ("Its rank becomes wild for everyone",)

    def on_marker(self, game: Game, marker: str, card: Card) -> None:
        if marker == self.marker:
            self.announce(game, None, card)

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        if self.marker not in table.turned:
            return [f"The {self.marker} is not face up yet."]
        lost = "" if self.cards(table, None) else ", but every card of that rank has been discarded"
        return [f"The {self.marker} is {table.markers[self.marker]}{lost}."]

    def brief(self) -> str:
        return f"the rank of the {self.marker}"

    def heading(self) -> str:
        return f"The {self.marker}"

    def aloud(self, variant: Variant) -> str:
        laid = any(watcher.lays_marker == self.marker for watcher in variant.watchers)
        return "Its rank is wild." if laid and len(variant.watchers) == 2 else f"The {self.marker}’s rank is wild."

    def describe(self, variant: Variant) -> str:
        return (
            f"While the {self.marker} lies face up in the centre, the other three cards of its rank are wild for "
            "everyone."
        )

    def faults(self, variant: Variant) -> list[str]:
        return unknown_marker(variant, self.marker, laid_face_up_too=True)
