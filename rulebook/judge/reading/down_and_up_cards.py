"""Reads which of a seat's cards are down and which up: as marked, as card rooms print them, or else as dealt."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from rulebook.engine.cards.brackets_counts_and_unseen import Written, card_counts, marked_down, parse_written
from rulebook.engine.cards.card import DECK, JOKER, Card, Rank
from rulebook.engine.cards.parse_ranks_suits_jokers import TwoReadings
from rulebook.engine.errors import InputError
from rulebook.engine.odds.street_reached import extras_come_up, extras_earned, minds_faces
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import counted, number

from .card_and_seat_types import TypedCard, TypedCards, TypedSeat, typed_card, written_with_brackets
from .refusals_and_questions import Answer, Query, Refusal

_CONDITION = re.compile(r"(?P<cards>.*?)[\s,]*\b(?P<condition>(?:no|buried)\s+pair)\s*", re.IGNORECASE | re.DOTALL)
_SET_APART = re.compile(r"""["“'‘]?(?P<first>[\w ♣♦♥♠]+)(?:["”'’]| [–—-] )(?P<rest>[\w ♣♦♥♠]+)""")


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
    return {card: more for card in DECK if (more := extras_earned(variant, [card]))}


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


def _reading(variant: Variant, written: Sequence[Written], size: int | None) -> TypedCards:
    """`size` is that of a whole hand, which settles whether "xx" is one card or two."""
    slashed, bracketed = any(each.part or each.slash_follows for each in written), marked_down(written)
    marked = slashed or any(bracketed)
    if any(down and each.part == 1 for each, down in zip(written, bracketed, strict=True)) and not bracketed[-1]:
        raise InputError("A card in brackets is down, but one after the slash is up. Use one or the other.")
    cards = []
    for each, down, count in zip(written, bracketed, card_counts(written, hole_cards(variant), size), strict=True):
        up = not down and (each.part == 1 or not slashed)
        cards += [typed_card(each, up if marked else None)] * count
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


def _piles(written: Sequence[Written]) -> TypedCards:
    """The pile before the slash is the large one, unless it has fewer cards than the other."""
    first = sum(not each.part for each in written)
    small_first = 0 < first < len(written) - first
    down = marked_down(written)
    faces = [not each if any(down) else None for each in down]
    cards = (typed_card(each, up, bool(each.part) != small_first) for each, up in zip(written, faces, strict=True))
    return TypedCards(tuple(cards), marked=any(down))


def refuse_down_cards_set_apart(variant: Variant, text: str, reading: TypedCards) -> None:
    """Quotes or a dash may set apart all the down cards, the river among them, or only the first cards dealt."""
    found, down = _SET_APART.fullmatch(text), len(reading.down)
    if found and down > hole_cards(variant) and minds_faces(variant) and size_of_hand(variant, found["first"]) == down:
        first, rest = found["first"].strip(), found["rest"].strip()
        readings = {"the down cards first": f"({first}) {rest}", "the order dealt": f"{first} {rest}"}
        raise TwoReadings(text, (0, len(text)), readings)


def size_of_hand(variant: Variant, text: str) -> int:
    try:
        return len(read_hand(variant, text).cards)
    except InputError:
        return 0


def with_boards_alone(variant: Variant, query: Query, seats: list[TypedSeat]) -> list[TypedSeat]:
    """A hand that is short by just its hole cards is a board, if a card room printed it. Otherwise it may be."""
    longest = max((seat.reading for seat in seats), key=lambda reading: len(reading.cards))
    for place, seat in enumerate(seats):
        short = seat.reading
        if short.marked or not short.cards or short.cards[0].unseen or len(short.cards) >= len(longest.cards):
            continue
        if rounds_showing(variant, short.cards) != rounds_showing(variant, longest.up):
            continue
        board = behind_hole_cards(variant, short, len(longest.down) if len(longest.up) >= sum(variant.faces) else 0)
        if short.printed:
            seats[place] = replace(seat, reading=board)
        elif minds_faces(variant):
            text, up, first = query["hand"][place], *(written_with_brackets(each.cards) for each in (board, short))
            with query.reading("hand", seat.name, place):
                raise TwoReadings(text, (0, len(text)), {"just the up cards": up, "the first cards dealt": first})
    return seats


def with_hole_cards_told(variant: Variant, query: Query, seats: list[TypedSeat]) -> list[TypedSeat]:
    """A board that is longer than the others by just the hole cards has those too, if a card room printed it."""
    fewest = min((rounds_showing(variant, seat.reading.up) for seat in seats if seat.reading.up), default=0)
    for place, seat in enumerate(seats):
        board, hand = seat.reading, as_dealt(variant, seat.reading)
        if board.marked or board.down or not hand.down or not hand.up or rounds_showing(variant, hand.up) != fewest:
            continue
        if rounds_showing(variant, board.up) == fewest and not board.printed:
            continue
        if board.printed and only_extras_vary(variant) and rounds_showing(variant, board.up) > fewest:
            seats[place] = replace(seat, reading=replace(hand, marked=True))
        elif board.printed or variant.even_boards:
            marked = written_with_brackets(hand.cards)
            raise Refusal(
                f"{seat.name} shows {len(board.up)} cards, which is more than the others. If some are hole cards, "
                f"write {marked}. If all are up, write them with no brackets, and check the other boards.",
                place,
                answers=[Answer("some are hole cards", query.changed("up", marked, place))],
            )
    return seats
