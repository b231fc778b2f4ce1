"""Entering cards by touch. A text field is the record: each tap edits its text, which is read and drawn again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import JOKER, Rank, Suit
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import Seen
from rulebook.web.cards import card_html

from .names import split_name
from .seats import PLAYED, Held, Reading, extra_cards, extras_come_up, hole_cards, read_board, read_hand, read_list

MOST_LISTED = 52
KEYS = {"ranks": [Rank.ACE, *reversed(list(Rank)[:-1])], "suits": list(reversed(Suit))}

_ASIDE = mark_safe(' class="aside" title="In the small pile"')


class Kind(StrEnum):
    HAND = "hand"
    BOARD = "board"
    SHARED = "shared"
    DEALT = "dealt"  # up cards in dealing order, which repeat those of the seats
    LIST = "list"  # any other cards, such as dead ones, which may be unseen


@dataclass(frozen=True, slots=True)
class Tray:
    """A field of cards, as templates/judge/tray.html shows it."""

    variant: Variant
    kind: Kind
    text: str
    reading: Reading
    error: str = ""
    like: int = 0  # the size of the first board, which the others will usually match
    name: str = ""  # typed before the cards

    @classmethod
    def of(cls, variant: Variant, kind: Kind, text: str, like: int = 0) -> "Tray":
        try:
            name, cards = split_name(text) if kind in (Kind.HAND, Kind.BOARD) else ("", text)
            return cls(variant, kind, text, _read(variant, kind, cards), like=like, name=name)
        except InputError as error:
            return cls(variant, kind, text, Reading(), str(error), like)

    @property
    def piles(self) -> bool:
        return self.kind is Kind.HAND and bool(self.variant.small_pile)

    @property
    def turns(self) -> bool:
        """Whether it can matter which way up its cards are, or in which pile."""
        if self.kind is not Kind.HAND:
            return self.kind is Kind.BOARD
        trigger_cards = any(listener.trigger_cards for listener in self.variant.listeners)
        return self.piles or self.reading.marked or self.variant.faces_matter or trigger_cards

    @property
    def has_room(self) -> bool:
        if self.kind is Kind.SHARED:
            return len(self.reading.cards) < self.variant.shape.shared + 1
        if self.kind is Kind.BOARD:
            return len(self.reading.up) <= max(self.variant.board_sizes)
        return len(self.reading.cards) < (self.variant.hand_sizes[1] if self.kind is Kind.HAND else MOST_LISTED)

    @property
    def full(self) -> bool:
        """Whether the next card would usually be someone else's."""
        variant, cards = self.variant, self.reading.cards
        if self.kind is Kind.HAND:
            earned = extra_cards(variant, (held for held in cards if held.up is not False))
            return len(cards) >= len(variant.faces) + earned
        if self.kind is Kind.BOARD:
            most = len(variant.faces) if variant.no_peek else sum(variant.faces)
            return self.rounds >= (self.like if self.like and not variant.no_peek else most)
        return self.kind is Kind.SHARED and len(cards) >= max(variant.shape.shared, 1)

    @property
    def rounds(self) -> int:
        """How many up cards it has, leaving out extra ones, earned or still due."""
        up = self.reading.up
        return max(len(up) - (extra_cards(self.variant, up) if extras_come_up(self.variant) else 0), 0)

    @property
    def html(self) -> SafeString:
        """A button for each card."""
        rows = (
            (place, _ASIDE if held.aside else "", mark_safe(card_html(self._seen(held))))
            for place, held in enumerate(self.reading.cards)
        )
        return format_html_join("", '<button type="button" data-place="{}"{}>{}</button>', rows)

    @property
    def state(self) -> dict[str, Any]:
        """What the script needs to know, so that it never reads the text itself."""
        cards = self.reading.cards
        return {
            "used": " ".join(held.card.code for held in cards if held.card),
            "full": self.full,
            "room": self.has_room,
            "enough": len(cards) >= (PLAYED if self.kind is Kind.HAND else 1),
            "rounds": self.rounds,
        }

    @property
    def state_json(self) -> str:
        return json.dumps(self.state)

    def adding(self, held: Held, place: int | None = None) -> "Tray":
        """Puts a card in a place, or at the end. In the dealing order it goes before the card that is there."""
        cards = list(self.reading.cards)
        if place is not None and place < len(cards):
            cards[place : place + (self.kind is not Kind.DEALT)] = [
                replace(cards[place], card=held.card, rank=held.rank)
            ]
        elif not self.has_room:
            return replace(self, error="There is no room for another card here.")
        elif self.piles:
            large = sum(not each.aside for each in cards)
            cards.append(replace(held, aside=large >= len(self.variant.faces) - self.variant.small_pile))
        elif self.reading.marked:
            cards.append(replace(held, up=self._next_is_up(held)))
        else:
            return self._holding([*cards, held], keep_faces=False)
        return self._holding(cards, keep_faces=self.reading.marked)

    def removing(self, place: int) -> "Tray":
        """The other cards stay the way up that they were."""
        return self._holding([held for at, held in enumerate(self.reading.cards) if at != place])

    def turning(self, place: int) -> "Tray":
        def turned(held: Held) -> Held:
            return replace(held, aside=not held.aside) if self.piles else replace(held, up=held.up is False)

        return self._holding([turned(held) if at == place else held for at, held in enumerate(self.reading.cards)])

    def _seen(self, held: Held) -> Seen:
        return Seen(None if held.unseen else held.face, up=held.up is not False or self.piles or not self.turns)

    def _next_is_up(self, held: Held) -> bool:
        if self.kind is Kind.BOARD or self.variant.no_peek:
            return not held.unseen
        return len(self.reading.down) >= hole_cards(self.variant) and self.rounds < sum(self.variant.faces)

    def _holding(self, cards: Sequence[Held], keep_faces: bool = True) -> "Tray":
        """Writes the cards as plainly as will read back the same."""
        if self.piles:
            large, small = ([held for held in cards if held.aside == aside] for aside in (False, True))
            return self._with(f"{_codes(large)} / {_codes(small)}" if small else _codes(large))
        plain = self._with(_codes(cards))
        if not (keep_faces and self.turns) or _downs(plain.reading.cards) == _downs(cards):
            return plain
        return self._with(with_brackets(cards))

    def _with(self, text: str) -> "Tray":
        return self.of(self.variant, self.kind, (f"{self.name}: {text}" if self.name else text).strip(), self.like)


def with_brackets(cards: Sequence[Held]) -> str:
    if not any(_downs(cards)):
        return f"/ {_codes(cards)}"
    groups = groupby(cards, lambda held: held.up is False)
    return " ".join(f"({_codes(list(group))})" if down else _codes(list(group)) for down, group in groups)


def _read(variant: Variant, kind: Kind, text: str) -> Reading:
    if kind is not Kind.HAND:
        return read_board(variant, text) if kind in (Kind.BOARD, Kind.LIST) else read_list(text)
    so_far, whole = read_hand(variant, text), read_hand(variant, text, finished=True)
    return so_far if len(so_far.cards) == len(whole.cards) else whole


def _downs(cards: Sequence[Held]) -> list[bool]:
    return [held.up is False for held in cards]


def _codes(cards: Sequence[Held]) -> str:
    return " ".join(map(_code, cards))


def _code(held: Held) -> str:
    if held.card is JOKER:
        return "joker"
    return f"{held.rank.label}{held.card.suit.letter if held.card else ''}" if held.rank else "x"
