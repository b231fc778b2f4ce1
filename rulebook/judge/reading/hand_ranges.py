"""Reads a hand that is a range, such as “A23 or 456” or “8- 8- 7 no pair”, and says it back in words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rulebook.engine.cards.card import Card, Rank, of_ranks
from rulebook.engine.cards.one_card_ranges import cards_fitting
from rulebook.engine.cards.parse_ranks_suits_jokers import RANKS, SUITS, TwoReadings
from rulebook.engine.errors import InputError
from rulebook.engine.odds.ranges import ANY, CardPattern, HandPattern
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import an, listed, number, times

from .card_and_seat_types import BURIED_PAIR, NO_PAIR, TypedCard, TypedCards, TypedSeat
from .down_and_up_cards import read_hand, size_of_hand

_COMMA = re.compile("[,;]")
_OR = re.compile(r"\bor\b", re.IGNORECASE)
_OR_IN_BRACKETS = re.compile(r"[(\[][^)\]]*\bor\b[^(\[]*[)\]]", re.IGNORECASE)
_SPAN = re.compile(r"(?<![\w–-])(?:10|[2-9TJQKA])[–-](?:10|[2-9TJQKA])(?![\w–-])", re.IGNORECASE)
_CONDITIONS = {NO_PAIR: "with no pair in the first three", BURIED_PAIR: "with a buried pair"}


def read_either(variant: Variant, name: str, text: str) -> TypedSeat:
    advice = "Write a whole hand on each side of “or”, as in (K K) 7 or (Q Q) 7."
    if _OR_IN_BRACKETS.search(text):
        raise InputError(f"“or” cannot go inside brackets. {advice}")
    try:
        either = tuple(read_hand(variant, each) for each in alternatives(text))
    except InputError as error:
        raise InputError(f"{error} {advice}") from None
    if len({tuple(held.up for held in each.cards) for each in either}) > 1 or not either[0].cards:
        raise InputError(f"The hands differ in how many cards are down and up. {advice}")
    return TypedSeat(name, in_common(either), either=either)


def refuse_ranges_in_other_notations(variant: Variant, text: str, seat: TypedSeat, seats: Sequence[TypedSeat]) -> None:
    """Other programs list holdings with commas, and write A-5 for one low card. The other seats show what was meant."""
    size = len(seat.reading.cards)
    street = max((len(other.reading.cards) for other in seats if other is not seat), default=0)
    if seat.either and size < street:
        raise InputError("Write a whole hand on each side of “or”, with as many cards as the other seats have.")
    if size <= street or not street or seat.either:
        return
    groups = [group.strip() for group in _COMMA.split(text) if group.strip()]
    if len(groups) * street == size and street > 1 and all(size_of_hand(variant, group) == street for group in groups):
        raise TwoReadings(text, (0, len(text)), {"either hand": " or ".join(groups), "one hand": " ".join(groups)})
    if size - len(spans := _SPAN.findall(text)) == street:
        raise InputError(
            f"“{spans[0]}” could be two cards, or one in between. Write two with a space. For one, write 5- for a five "
            "or lower, or T+ for a ten or higher."
        )


def alternatives(text: str) -> list[str]:
    return [each.strip() for each in _OR.split(text)]


def in_common(readings: Sequence[TypedCards]) -> TypedCards:
    """What some alternatives share. A card on which they differ is unseen."""
    places = zip(*(reading.cards for reading in readings), strict=False)
    cards = tuple(each[0] if len(set(each)) == 1 else TypedCard(up=each[0].up) for each in places)
    return replace(readings[0], cards=cards)


def cards_possible(held: TypedCard) -> frozenset[Card]:
    return cards_fitting(held.pattern) if held.pattern else frozenset(held.may_be) or ANY


def patterns_of(hand: TypedCards) -> list[HandPattern]:
    """A buried pair is one pattern for each rank that it may be, which is any but the door card's."""
    cards = [CardPattern(cards_possible(held), bool(held.up)) for held in hand.cards]
    if hand.condition != BURIED_PAIR:
        return [HandPattern(tuple(cards), no_pair=hand.condition == NO_PAIR)]
    first, second, door, *later = cards
    patterns = []
    for four in (of_ranks([rank]) for rank in Rank):
        start = [hole._replace(cards=hole.cards & four) for hole in (first, second)]
        start.append(door._replace(cards=door.cards - four))
        patterns += [HandPattern((*start, *later))] if all(each.cards for each in start) else []
    if not patterns:
        raise InputError("Those hole cards cannot be a buried pair, which is of another rank than the door card.")
    return patterns


def in_words(hand: TypedCards) -> str:
    """Such as "two cards of eight or lower down and a seven up, with no pair in the first three"."""
    groups = {
        way: [_cards_in_words(held, count) for held, count in Counter(cards).items()]
        for way, cards in (("down", hand.down), ("up", hand.up))
    }
    between = ", and " if any(len(group) > 1 for group in groups.values()) else " and "
    cards = between.join(f"{listed(group)} {way}" for way, group in groups.items() if group)
    return f"{cards}, {_CONDITIONS[hand.condition]}" if hand.condition else cards


def _cards_in_words(held: TypedCard, count: int) -> str:
    several = number(count)
    if held.card:
        return str(held) if count == 1 else f"{held} {times(count)}"
    if not (held.rank or held.pattern):
        return "any card" if count == 1 else f"any {several} cards"
    if held.pattern.endswith(("-", "+")):
        bound = f"{RANKS[held.pattern[0].lower()].word} or {'lower' if held.pattern[1] == '-' else 'higher'}"
        return an(bound) if count == 1 else f"{several} cards of {bound}"
    kind = held.rank or SUITS[held.pattern[1]]
    return an(kind.word) if count == 1 else f"{several} {kind.plural}"
