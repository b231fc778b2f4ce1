"""Entering cards by touch. A text field is the record: each tap edits its text, which is read and drawn again."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any

from django import forms

from rulebook.engine.cards.card import Rank, Suit
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import Seen
from rulebook.engine.words import quoted
from rulebook.web.url_parameter_fields import OneOf, WholeNumber

from ..odds.position_from_query import no_odds
from ..reading.card_and_seat_types import (
    BURIED_PAIR,
    NO_PAIR,
    PLAYED,
    TypedCard,
    TypedCards,
    written_plainly,
    written_with_brackets,
)
from ..reading.down_and_up_cards import extra_cards, hole_cards, read_board, read_hand, rounds_showing
from ..reading.hand_ranges import alternatives, in_common
from ..reading.player_names import split_name
from ..reading.query_fields import read_list

MOST_LISTED = 52
KEYS = {"ranks": [Rank.ACE, *reversed(list(Rank)[:-1])], "suits": list(reversed(Suit))}

_LOW = TypedCard(up=False, pattern="8-")
_ANY = TypedCard(up=False)


class InputKind(StrEnum):
    HAND = "hand"
    BOARD = "board"
    SHARED = "shared"
    DEALT = "dealt"  # up cards in dealing order, which repeat those of the seats
    LIST = "list"  # any other cards, such as dead ones, which may be unseen


class TapForm(forms.Form):
    """A field of cards, and at most one edit to it."""

    kind = OneOf("The kind", {kind: kind for kind in InputKind}, InputKind.HAND)
    text = forms.CharField(required=False, strip=False)
    like = WholeNumber("The size of a board", 0, 0, MOST_LISTED)
    add = forms.CharField(required=False)
    place = forms.IntegerField(required=False, min_value=0)
    remove = forms.IntegerField(required=False, min_value=0)
    turn = forms.IntegerField(required=False, min_value=0)


class CardInput:
    """A field of cards, as judge/card_input.html shows it. A board is usually `like` the first in its size."""

    def __init__(self, variant: Variant, kind: InputKind, text: str, like: int = 0) -> None:
        self.variant, self.kind, self.text, self.like, self.error = variant, kind, text, like, ""
        try:
            self.name, self._cards = split_name(text) if kind in (InputKind.HAND, InputKind.BOARD) else ("", text)
            self.reading = _read(variant, kind, self._cards)
        except InputError as error:
            self.name, self.reading, self.error = "", TypedCards(), str(error)

    @property
    def piles(self) -> bool:
        return self.kind is InputKind.HAND and bool(self.variant.small_pile)

    @property
    def turns(self) -> bool:
        """Whether it can matter which way up its cards are, or in which pile."""
        if self.kind is not InputKind.HAND:
            return self.kind is InputKind.BOARD
        trigger_cards = any(listener.trigger_cards for listener in self.variant.listeners)
        return self.piles or self.reading.marked or self.variant.faces_matter or trigger_cards

    @property
    def has_room(self) -> bool:
        if self.kind is InputKind.SHARED:
            return len(self.reading.cards) < self.variant.shape.shared + 1
        if self.kind is InputKind.BOARD:
            return len(self.reading.up) <= max(self.variant.board_sizes)
        return len(self.reading.cards) < (self.variant.hand_sizes[1] if self.kind is InputKind.HAND else MOST_LISTED)

    @property
    def full(self) -> bool:
        """Whether the next card would usually be someone else's."""
        variant, cards = self.variant, self.reading.cards
        if self.kind is InputKind.HAND:
            return len(cards) >= len(variant.faces) + extra_cards(variant, self._earners)
        if self.kind is InputKind.BOARD:
            most = len(variant.faces) if variant.no_peek else sum(variant.faces)
            return self.rounds >= (self.like if self.like and not variant.no_peek else most)
        return self.kind is InputKind.SHARED and len(cards) >= max(variant.shape.shared, 1)

    @property
    def waits_for(self) -> TypedCard | None:
        """The card whose extra card is all that the hand still lacks."""
        whole = self.kind is InputKind.HAND and len(self.reading.cards) >= len(self.variant.faces)
        return self._earners[-1] if whole and not self.full else None

    @property
    def rounds(self) -> int:
        return rounds_showing(self.variant, self.reading.up)

    @property
    def drawn(self) -> list[tuple[TypedCard, Seen]]:
        flat = self.piles or not self.turns
        return [(held, Seen(held.shown, held.up is not False or flat)) for held in self.reading.cards]

    @property
    def ranges(self) -> dict[str, str]:
        """What unseen hole cards might be, in words, each with the hand's text for it."""
        cards = self.reading.cards
        if self.kind is not InputKind.HAND or [held.up for held in cards[:3]] != [False, False, True]:
            return {}
        door, holes = cards[2], cards[:2]
        nothing_to_guess = any(held.card for held in holes) or all(held.rank for held in holes)
        if nothing_to_guess or not door.rank or no_odds(self.variant):
            return {}
        reads = {
            "Any two": (_ANY, _ANY, ""),
            "A pair with the door card": (TypedCard(rank=door.rank, up=False), _ANY, ""),
            "A buried pair": (_ANY, _ANY, BURIED_PAIR),
        }
        if door.card:
            suited = TypedCard(up=False, pattern=f"x{door.card.suit.letter}")
            reads["Three to a flush"] = (suited, suited, "")
        if door.face.low <= Rank.EIGHT:
            reads["Three low cards"] = (_LOW, _LOW, NO_PAIR)
        return {
            words: self._named(f"{self._written([first, second, *cards[2:]])} {condition}")
            for words, (first, second, condition) in reads.items()
        }

    @property
    def state(self) -> dict[str, Any]:
        """What the script needs to know, so that it never reads the text itself."""
        cards = self.reading.cards
        return {
            "used": " ".join(held.card.code for held in cards if held.card),
            "full": self.full,
            "room": self.has_room,
            "enough": len(cards) >= (PLAYED if self.kind is InputKind.HAND else 1),
            "rounds": self.rounds,
        }

    @property
    def state_json(self) -> str:
        return json.dumps(self.state)

    @property
    def _earners(self) -> list[TypedCard]:
        return [held for held in self.reading.cards if held.up is not False and extra_cards(self.variant, [held])]

    def edited(self, edit: Callable[["CardInput"], str]) -> "CardInput":
        """Makes the edit in each alternative. A condition lasts while there are cards for it to speak of."""
        texts = []
        for text in alternatives(self._cards):
            hand = CardInput(self.variant, self.kind, text, self.like)
            edited = edit(hand)
            kept = f"{edited} {hand.reading.condition}".strip()
            texts.append(edited if CardInput(self.variant, self.kind, kept).error else kept)
        return CardInput(self.variant, self.kind, self._named(" or ".join(dict.fromkeys(texts))), self.like)

    def without(self, place: int) -> str:
        """The other cards stay the way up that they were."""
        return self._written([held for at, held in enumerate(self.reading.cards) if at != place])

    def with_turned(self, place: int) -> str:
        cards = list(self.reading.cards)
        for held in cards[place : place + 1]:
            cards[place] = replace(held, aside=not held.aside) if self.piles else replace(held, up=held.up is False)
        return self._written(cards)

    def with_card(self, held: TypedCard, place: int | None) -> str:
        """Puts a card in a place, or at the end. In the dealing order it goes before the card that is there."""
        cards = list(self.reading.cards)
        if place is not None and place < len(cards):
            replaced = replace(held, up=cards[place].up, aside=cards[place].aside)
            cards[place : place + (self.kind is not InputKind.DEALT)] = [replaced]
        elif self.piles:
            large = sum(not each.aside for each in cards)
            cards.append(replace(held, aside=large >= len(self.variant.faces) - self.variant.small_pile))
        else:
            cards.append(replace(held, up=self._next_is_up(held)))
        return self._written(cards) if self.reading.marked or self.piles else written_plainly(cards)

    def _next_is_up(self, held: TypedCard) -> bool:
        if self.kind is InputKind.BOARD or self.variant.no_peek:
            return not held.unseen
        return len(self.reading.down) >= hole_cards(self.variant) and self.rounds < sum(self.variant.faces)

    def _written(self, cards: Sequence[TypedCard]) -> str:
        """As plainly as will read back the same."""
        if self.piles:
            large, small = (written_plainly(held for held in cards if held.aside == aside) for aside in (False, True))
            return f"{large} / {small}" if small else large
        plain = written_plainly(cards)
        read_back = CardInput(self.variant, self.kind, plain).reading.cards
        same = [held.up is False for held in read_back] == [held.up is False for held in cards]
        return plain if same or not self.turns else written_with_brackets(cards)

    def _named(self, text: str) -> str:
        return (f"{self.name}: {text}" if self.name else text).strip()


def after_tap(variant: Variant, tap: Mapping[str, Any]) -> CardInput:
    """`tap` has the values of a TapForm."""
    cards, place = CardInput(variant, InputKind(tap["kind"]), tap["text"], tap["like"]), tap["place"]
    if cards.error:
        return cards
    if tap["add"]:
        if len(added := read_list(tap["add"], dead=True)) != 1:
            raise InputError(f"{quoted(tap['add'])} is not one card.")
        if (place is None or place >= len(cards.reading.cards)) and not cards.has_room:
            cards.error = "There is no room for another card here."
            return cards
        return cards.edited(lambda hand: hand.with_card(added[0], place))
    if tap["remove"] is not None:
        return cards.edited(lambda hand: hand.without(tap["remove"]))
    return cards if tap["turn"] is None else cards.edited(lambda hand: hand.with_turned(tap["turn"]))


def _read(variant: Variant, kind: InputKind, text: str) -> TypedCards:
    if kind is InputKind.HAND:
        return in_common([read_hand(variant, each) for each in alternatives(text)])
    if kind is InputKind.BOARD:
        return read_board(variant, text)
    return TypedCards(read_list(text, dead=kind is InputKind.LIST))
