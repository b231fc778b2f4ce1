"""Reads one seat's cards: which are known, which are unseen, and which way up each lies.

Nothing here asks whether the hand is finished, so it serves a hand at any street.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from rulebook.engine.cards.card import DECK, JOKER, Card, Rank, Suit, card_of
from rulebook.engine.cards.notation import Written, parse_written, refuse_repeats
from rulebook.engine.cards.unsuited import UNSUITED
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import number, quoted

MOST_JOKERS = 2
PLAYED = 5


@dataclass(frozen=True, slots=True)
class Held:
    """A card as far as it was given: in full, by rank alone, or not at all."""

    card: Card | None = None
    rank: Rank | None = None  # None for an unseen card, and for the joker
    up: bool | None = None  # None where neither the text nor the deal says
    aside: bool = False  # in the small pile

    @property
    def unseen(self) -> bool:
        return self.card is None and self.rank is None

    @property
    def unsuited(self) -> bool:
        return self.card is None and self.rank is not None

    @property
    def may_be(self) -> list[Card]:
        """The card itself or, for a rank alone, each of its suits."""
        if self.card:
            return [self.card]
        return [card_of(self.rank, suit) for suit in Suit] if self.rank else []

    @property
    def face(self) -> Card:
        """The card, or for a rank alone a stand-in with no suit. An unseen card has none."""
        return self.card or UNSUITED[self.may_be[0]]

    def matches(self, other: "Held") -> bool:
        return not set(self.may_be).isdisjoint(other.may_be)

    def __str__(self) -> str:
        return self.card.label if self.card else self.rank.label if self.rank else "an unseen card"


@dataclass(frozen=True, slots=True)
class Reading:
    cards: tuple[Held, ...] = ()
    marked: bool = False  # round brackets or a slash said which cards are down

    @property
    def seen(self) -> list[Held]:
        return [held for held in self.cards if not held.unseen]

    @property
    def up(self) -> list[Held]:
        return [held for held in self.cards if held.up]

    @property
    def down(self) -> list[Held]:
        return [held for held in self.cards if held.up is False]

    @property
    def lacks_suits(self) -> bool:
        return any(held.unsuited for held in self.cards)

    def facing(self, faces: Iterable[bool | None]) -> "Reading":
        return replace(self, cards=tuple(replace(held, up=up) for held, up in zip(self.cards, faces, strict=False)))


def read_hand(variant: Variant, text: str, finished: bool = False) -> Reading:
    """Unless they are marked, the cards are down or up as the variant deals them.

    With `finished`, the size of a whole hand settles whether "xx" is one card or two.
    """
    written = _written(variant, text)
    if variant.small_pile and any(each.part for each in written):
        return _piles(written)
    reading = _reading(written, hole_cards(variant), len(variant.faces) if finished else None, _has_slash(written))
    if reading.marked:
        return reading
    if finished and len(reading.cards) == len(variant.faces) and not variant.no_peek:
        return reading.facing(variant.faces)
    return reading.facing(_as_dealt(variant, reading.cards))


def read_board(variant: Variant, text: str) -> Reading:
    """Unless they are marked, the cards are up, but for unseen ones."""
    written = _written(variant, text)
    reading = _reading(written, hole_cards(variant), None, _has_slash(written))
    return reading if reading.marked else reading.facing(not held.unseen for held in reading.cards)


def read_list(text: str) -> Reading:
    """Cards that belong to no seat, such as shared or dead ones. Brackets and slashes mean nothing among them."""
    written = parse_written(text)
    if any(each.blanks for each in written):
        raise InputError("An unseen card has no place here. Give only cards that were seen.")
    return Reading(tuple(_held(each, up=True) for each in written))


def read_one(text: str) -> Held:
    written = parse_written(text)
    if len(written) != 1:
        raise InputError(f"{quoted(text)} is not one card.")
    return _held(written[0], up=None)


def refuse_impossible(cards: Sequence[Held]) -> None:
    """Raises InputError unless one deck could hold all these cards."""
    refuse_repeats([held.card for held in cards if held.card and held.card is not JOKER])
    if (jokers := sum(held.card is JOKER for held in cards)) > MOST_JOKERS:
        raise InputError(f"That is {number(jokers)} jokers, and a deck has only {number(MOST_JOKERS)}.")
    for rank in Rank:
        if (count := sum(held.rank is rank for held in cards)) > len(Suit):
            raise InputError(f"That is {number(count)} {rank.plural}, and a deck has only four.")


def hole_cards(variant: Variant) -> int:
    """How many cards lie down before the first up card."""
    return len(list(takewhile(lambda up: not up, variant.faces)))


def extra_cards(variant: Variant, cards: Iterable[Held]) -> int:
    """How many more cards these would earn their holder by landing face up."""
    earnings = variant.derived(_earnings)
    return sum(max(earnings.get(card, 0) for card in held.may_be) for held in cards if held.rank) if earnings else 0


def earning_ranks(variant: Variant) -> list[Rank]:
    return sorted({card.rank for card in variant.derived(_earnings)})


def _earnings(variant: Variant) -> dict[Card, int]:
    without = variant.hand_sizes_showing([])[1]
    return {card: more for card in DECK if (more := variant.hand_sizes_showing([card])[1] - without)}


def extras_come_up(variant: Variant) -> bool:
    return any(listener.extra_up_cards for listener in variant.listeners)


def _written(variant: Variant, text: str) -> list[Written]:
    """Where everyone shares a joker, it is in no seat, whether or not they list it."""
    written = [each for each in parse_written(text) if not (variant.joker and each.card is JOKER)]
    if any(each.part > 2 for each in written):
        raise InputError("There are too many slashes. Write the down cards, one slash, and the up cards.")
    return written


def _has_slash(written: Sequence[Written]) -> bool:
    return any(each.part or each.slash_follows for each in written)


def _held(written: Written, up: bool | None, aside: bool = False) -> Held:
    rank = written.card.rank if written.card and written.card is not JOKER else written.rank
    return Held(written.card, rank, up, aside)


def _reading(written: Sequence[Written], holes: int, size: int | None, slashed: bool) -> Reading:
    marked = slashed or any(each.bracketed for each in written)
    if any(each.bracketed and each.part == 1 for each in written) and not written[-1].bracketed:
        raise InputError("A card in round brackets is down, but one after the slash is up. Use one or the other.")
    cards = []
    for each, count in zip(written, _counts(written, holes, size), strict=True):
        up = not each.bracketed and (each.part == 1 or not slashed)
        cards += [_held(each, up if marked else None)] * count
    return Reading(tuple(cards), marked)


def _counts(written: Sequence[Written], holes: int, size: int | None) -> list[int]:
    """How many cards each thing stands for. "xx" is one, like any rank and suit, unless only two would fit."""
    wide = [each.blanks or 1 for each in written]
    narrow = [count if count % 2 else count // 2 for count in wide]
    first_group = next((list(group) for _, group in groupby(written, lambda each: (each.bracketed, each.part))), [])
    leading = len(list(takewhile(lambda each: each.blanks, written)))
    only_holes = leading == len(first_group) or len(first_group) == len(written)
    usual = narrow
    if only_holes and sum(narrow[:leading]) < holes and sum(wide[:leading]) <= holes:
        usual = wide[:leading] + narrow[leading:]
    return next((counts for counts in (usual, narrow, wide) if sum(counts) == size), usual)


def _piles(written: Sequence[Written]) -> Reading:
    """The pile before the slash is the large one, unless it has fewer cards than the other."""
    first = sum(not each.part for each in written)
    small_first = 0 < first < len(written) - first
    marked = any(each.bracketed for each in written)
    cards = (_held(each, not each.bracketed if marked else None, bool(each.part) != small_first) for each in written)
    return Reading(tuple(cards))


def _as_dealt(variant: Variant, cards: Sequence[Held]) -> list[bool | None]:
    """Follows the deal card by card, since an extra card comes straight after the one that earns it."""
    unknown: list[bool | None] = [None] * len(cards)
    if variant.no_peek:
        return unknown
    faces: list[bool | None] = list(variant.faces)
    for place, held in enumerate(cards):
        if place == len(faces):
            return unknown
        if faces[place]:
            faces[place + 1 : place + 1] = [extras_come_up(variant)] * extra_cards(variant, [held])
    return faces
