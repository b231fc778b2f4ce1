"""Wilds that are named in advance, or by a marker in the centre."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from rulebook.engine.cards.card import COLOURS, Card, Rank, Suit, card_of, of_ranks, of_suits
from rulebook.engine.errors import KeyFault
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Event
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import listed, sentences, upper_first

from ..hooks_and_traits import CommonEffect, MarkerReader, Trait
from ..key_types import ANY_CASE, AnyRanks, OneSuit, SingleCards, key
from .what_is_wild import BY_RANK_ALONE, NO_CARDS, Wild


class Fixed(Wild):
    """Some ranks, single cards or suits are always wild."""

    effort = 0.5
    fixed_heading = "Wild cards"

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
        return self._named

    @property
    def _named(self) -> str:
        if self.suit is not None:
            named = [card_of(rank, self.suit).label for rank in self.ranks] or [self.suit.plural]
        elif self.colour:
            named = [f"{self.colour} {rank.plural}" for rank in self.ranks] or [f"{self.colour} cards"]
        else:
            named = [rank.plural for rank in self.ranks]
        return listed([*named, *self.single])

    @property
    def _are(self) -> str:
        return f"{upper_first(self._named)} {'is' if len(self._cards) == 1 else 'are'}"

    def short_text(self, variant: Variant) -> str:
        return f"{self._are} wild."

    def describe(self, variant: Variant) -> str:
        others = listed(dict.fromkeys(card.rank.word for card in self.single), "or")
        alone = self.single and not self._suits and len(variant.wilds) == 1
        alone = alone and not any(of_ranks([card.rank]) <= self._cards for card in self.single)
        when = "wild, but only once turned" if variant.knocks_out else "always wild, up or down"
        return sentences(f"{self._are} {when}.", f"No other {others} is." if alone else "")

    def rulings(self, variant: Variant) -> Iterable[str]:
        return [] if variant.takes_fees else ["A wild that lands face up costs nothing."]

    def faults(self, variant: Variant) -> list[str]:
        if self.suit is not None and self.colour:
            return ["it has both a suit and a colour. Keep one."]
        if not self._cards:
            return [KeyFault("ranks", "name at least one rank, such as 2, 10 or K, or single cards or a suit.")]
        return []


class Marker(MarkerReader, Wild):
    """The rank of a marker is wild, once it is face up."""

    moves = True
    traits = BY_RANK_ALONE
    common_effect = CommonEffect.RANK_WILD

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

    def short_text(self, variant: Variant) -> str:
        laid = any(listener.lays_marker == self.marker for listener in variant.listeners)
        return "Its rank is wild." if laid and len(variant.listeners) == 2 else f"The {self.marker}’s rank is wild."

    def describe(self, variant: Variant) -> str:
        return (
            f"While the {self.marker} lies face up in the centre, the other three cards of its rank are wild for "
            "everyone."
        )
