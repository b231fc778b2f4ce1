"""Reads one seat's cards: which are known, which are unseen, and which way up each lies.

Nothing here asks whether the hand is finished, so it serves a hand at any street.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from rulebook.engine.cards.card import DECK, JOKER, Card, Rank, Suit
from rulebook.engine.cards.card_and_rank_notation import refuse_repeats
from rulebook.engine.cards.typed_hand_notation import Written, parse_written
from rulebook.engine.errors import InputError
from rulebook.engine.odds.street_reached import extras_come_up
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import counted, number

from .typed_cards import (
    TypedCard,
    TypedCards,
)

MOST_JOKERS = 2

_OR = re.compile(r"\bor\b", re.IGNORECASE)
_CONDITION = re.compile(r"(?P<cards>.*?)[\s,]*\b(?P<condition>(?:no|buried)\s+pair)\s*", re.IGNORECASE | re.DOTALL)


def alternatives(text: str) -> list[str]:
    return [each.strip() for each in _OR.split(text)]


def read_hand(variant: Variant, text: str) -> TypedCards:
    """Unless they are marked, the cards are down or up as the variant deals them."""
    found = _CONDITION.fullmatch(text)
    written = _written(variant, found["cards"] if found else text)
    if variant.small_pile and any(each.part for each in written):
        return _piles(written)
    reading = _reading(variant, written, len(variant.faces))
    if found:
        if len(reading.cards) <= hole_cards(variant):
            raise InputError(f"“{found['condition']}” goes after the hole cards and the door card: (x x) 7h no pair.")
        reading = replace(reading, condition=" ".join(found["condition"].lower().split()))
    return reading if reading.marked else as_dealt(variant, reading)


def read_board(variant: Variant, text: str) -> TypedCards:
    """Unless they are marked, the cards are up, but for unseen ones."""
    reading = _reading(variant, _written(variant, text), None)
    return reading if reading.marked else reading.facing(not held.unseen for held in reading.cards)


def says_none(text: str) -> bool:
    return text.strip().lower() in ("none", "no", "nothing", "-")


def read_list(text: str) -> TypedCards:
    """Cards that belong to no seat, such as shared ones. Brackets and slashes mean nothing among them."""
    written = [] if says_none(text) else parse_written(text)
    if any(each.blanks or each.pattern for each in written):
        raise InputError("An unseen card has no place here. Give only cards that were seen.")
    return TypedCards(tuple(_card(each, up=True) for each in written))


def read_dead(text: str) -> TypedCards:
    written = [] if says_none(text) else parse_written(text, dead=True)
    counts = zip(written, _counts(written, 2, None), strict=True)
    return TypedCards(tuple(_card(each, up=not each.blanks) for each, count in counts for _ in range(count)))


def as_dealt(variant: Variant, reading: TypedCards) -> TypedCards:
    """Follows the deal card by card, since an extra card comes straight after the one that earns it."""
    unknown = reading.facing([None] * len(reading.cards))
    if variant.no_peek:
        return unknown
    faces = list(variant.faces)
    for place, held in enumerate(reading.cards):
        if place == len(faces):
            return unknown
        if faces[place]:
            faces[place + 1 : place + 1] = [extras_come_up(variant)] * extra_cards(variant, [held])
    return reading.facing(faces)


def behind_hole_cards(variant: Variant, board: TypedCards, down: int = 0) -> TypedCards:
    """A board as a hand, with unseen hole cards, and after its up cards any more that it needs to have `down`."""
    unseen, holes = (TypedCard(up=False),), hole_cards(variant)
    up = (replace(held, up=True) for held in board.cards)
    return replace(board, cards=(*unseen * holes, *up, *unseen * (down - holes)), marked=True)


def refuse_impossible(cards: Sequence[TypedCard]) -> None:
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


def extra_cards(variant: Variant, cards: Iterable[TypedCard]) -> int:
    """How many more cards these would earn their holder by landing face up."""
    earnings = variant.derived(_earnings)
    return sum(max(earnings.get(card, 0) for card in held.may_be) for held in cards if held.rank) if earnings else 0


def rounds_showing(variant: Variant, up: Sequence[TypedCard]) -> int:
    """How many rounds of up cards these are, leaving out extra ones, earned or still due."""
    return max(len(up) - (extra_cards(variant, up) if extras_come_up(variant) else 0), 0)


def earning_ranks(variant: Variant) -> list[Rank]:
    return sorted({card.rank for card in variant.derived(_earnings)})


def _earnings(variant: Variant) -> dict[Card, int]:
    without = variant.hand_sizes_showing([])[1]
    return {card: more for card in DECK if (more := variant.hand_sizes_showing([card])[1] - without)}


def only_extras_vary(variant: Variant) -> bool:
    """Whether boards are all one size, but for cards that an up card earns."""
    unforeseen = any(listener.extra_up_cards and not listener.trigger_cards for listener in variant.listeners)
    unforeseen |= extras_come_up(variant) and not earning_ranks(variant)  # the card that earned one may be gone
    return not (unforeseen or variant.no_peek or variant.shape.flips or variant.hand_sizes[0] < len(variant.faces))


def _written(variant: Variant, text: str) -> list[Written]:
    """Where everyone shares a joker, it is in no seat, whether or not they list it."""
    written = [each for each in parse_written(text) if not (variant.joker and each.card is JOKER)]
    if any(each.part > 2 for each in written):
        raise InputError("There are too many slashes. Write the down cards, one slash, and the up cards.")
    return written


def _card(written: Written, up: bool | None, aside: bool = False) -> TypedCard:
    rank = written.card.rank if written.card and written.card is not JOKER else written.rank
    return TypedCard(written.card, rank, up, aside, written.pattern)


def _marked_down(written: Sequence[Written]) -> list[bool]:
    """Square brackets round every card, or round all but those in round ones, only group them."""
    marks = ("(",) if all(each.bracket for each in written) else ("(", "[")
    return [each.bracket in marks for each in written]


def _reading(variant: Variant, written: Sequence[Written], size: int | None) -> TypedCards:
    """`size` is that of a whole hand, which settles whether "xx" is one card or two."""
    slashed, bracketed = any(each.part or each.slash_follows for each in written), _marked_down(written)
    marked = slashed or any(bracketed)
    if any(down and each.part == 1 for each, down in zip(written, bracketed, strict=True)) and not bracketed[-1]:
        raise InputError("A card in brackets is down, but one after the slash is up. Use one or the other.")
    cards = []
    for each, down, count in zip(written, bracketed, _counts(written, hole_cards(variant), size), strict=True):
        up = not down and (each.part == 1 or not slashed)
        cards += [_card(each, up if marked else None)] * count
    reading = TypedCards(tuple(cards), marked, printed=not marked and any(each.bracket for each in written))
    if any(down and each.bracket == "[" for each, down in zip(written, bracketed, strict=True)):
        check_can_be_dealt(variant, reading)
    return reading


def check_can_be_dealt(variant: Variant, reading: TypedCards) -> None:
    """People also put brackets round the up cards, the latest card or the best five."""
    down, up = len(reading.down), rounds_showing(variant, reading.up)
    just_begun = len(reading.cards) == down <= hole_cards(variant)
    if just_begun or variant.no_peek or variant.hand_sizes[0] < len(variant.faces):
        return
    extras = variant.hand_sizes_showing([held.face for held in reading.up if held.rank])[1] - len(variant.faces)
    for stage in variant.shape.stages:
        more_down, more_up = down - stage.down, len(reading.up) - stage.up
        sized = 0 <= more_down + more_up <= extras or (up == stage.up and not more_down)
        if sized and more_down >= -stage.may_be_up and more_up >= -stage.may_be_down:
            return
    raise InputError(
        f"Brackets mark the down cards, but {variant.name} never deals {counted(down, 'card')} down with "
        f"{number(len(reading.up))} up. Put brackets round just the down cards, as in (As x) 7c, or leave out the "
        "marks and give the cards in the order dealt."
    )


def _counts(written: Sequence[Written], holes: int, size: int | None) -> list[int]:
    """How many cards each thing stands for. "xx" is one, like any rank and suit, unless only two would fit."""
    wide = [each.blanks or 1 for each in written]
    narrow = [count if count % 2 else count // 2 for count in wide]
    groups = groupby(zip(_marked_down(written), (each.part for each in written), strict=True))
    first_group = next((list(group) for _, group in groups), [])
    leading = len(list(takewhile(lambda each: each.blanks, written)))
    only_holes = leading == len(first_group) or len(first_group) == len(written)
    usual = narrow
    if only_holes and sum(narrow[:leading]) < holes and sum(wide[:leading]) <= holes:
        usual = wide[:leading] + narrow[leading:]
    return next((counts for counts in (usual, narrow, wide) if sum(counts) == size), usual)


def _piles(written: Sequence[Written]) -> TypedCards:
    """The pile before the slash is the large one, unless it has fewer cards than the other."""
    first = sum(not each.part for each in written)
    small_first = 0 < first < len(written) - first
    down = _marked_down(written)
    faces = [not each if any(down) else None for each in down]
    cards = (_card(each, up, bool(each.part) != small_first) for each, up in zip(written, faces, strict=True))
    return TypedCards(tuple(cards), marked=any(down))
