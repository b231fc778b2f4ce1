"""Reads a query's seats, and its shared, dead and centre cards, and checks that one deck could hold them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rulebook.engine.cards.brackets_counts_and_unseen import card_counts, parse_written, refuse_counted_suit
from rulebook.engine.cards.card import JOKER, Rank, Suit
from rulebook.engine.cards.parse_ranks_suits_jokers import refuse_repeats, says_none
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import SEAT_NAMES, counted, listed, number

from .card_and_seat_types import TypedCard, TypedSeat, typed_card
from .down_and_up_cards import (
    behind_hole_cards,
    check_can_be_dealt,
    read_board,
    read_hand,
    refuse_down_cards_set_apart,
    with_boards_alone,
    with_hole_cards_told,
)
from .hand_ranges import alternatives, read_either, refuse_ranges_in_other_notations
from .player_names import with_names_apart
from .refusals_and_questions import Query, Refusal

FEWEST_SEATS = 2
MOST_JOKERS = 2


class Asking(Enum):
    FIRST = auto()
    WINNERS = auto()
    ODDS = auto()


@dataclass(frozen=True, slots=True)
class TypedTable:
    variant: Variant
    query: Query
    asking: Asking
    seats: Sequence[TypedSeat]
    shared: tuple[TypedCard, ...]  # without a joker that the variant puts there
    dead: tuple[TypedCard, ...]
    dealt: tuple[TypedCard, ...]  # the up cards in dealing order
    markers: dict[str, TypedCard]

    @property
    def live(self) -> list[TypedSeat]:
        return [seat for seat in self.seats if seat.live]

    @property
    def in_hands(self) -> list[TypedCard]:
        """Every card that was given for a seat, in any of its alternatives."""
        return [held for seat in self.seats for hand in seat.either or [seat.reading] for held in hand.cards]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


def read_table(variant: Variant, query: Query, asking: Asking) -> TypedTable:
    """Raises InputError, naming the cause, for text that cannot be read, or that has two readings."""
    if query.has("up") and query.has("hand") and asking is not Asking.ODDS:
        raise InputError("Give up cards, to ask who acts first, or hands, to ask who wins, but not both.")
    query = with_names_apart(query)
    seats = _seats(variant, query, asking)
    dead = _list(query, "dead", "Dead cards", dead=True)
    shared = tuple(held for held in _list(query, "shared", "Shared") if not (variant.joker and held.card is JOKER))
    dealt = _list(query, "dealt", "The up cards in dealing order")
    return TypedTable(variant, query, asking, seats, shared, dead, dealt, _markers(variant, query))


def check_one_deck(table: TypedTable, elsewhere: Sequence[TypedCard] = ()) -> None:
    """A card that is given twice is laid at both its seats."""
    variant = table.variant
    holders = [(seat, held) for seat, each in enumerate(table.seats) for held in each.reading.seen]
    cards = [*(held for _, held in holders), *table.shared, *table.dead, *table.markers.values(), *elsewhere]
    try:
        refuse_impossible(cards)
    except InputError as error:
        known = [held.card for held in cards if held.card and held.card is not JOKER]
        twice = next((card for place, card in enumerate(known) if card in known[:place]), None)
        seats = dict.fromkeys(seat for seat, held in holders if twice and held.card == twice)
        whose = f" Check {listed(f'{table.seats[seat].name}’s' for seat in seats)} cards." if seats else ""
        raise Refusal(f"{error}{whose}", *seats) from None
    if 0 < len(variant.deck_jokers) < sum(held.card is JOKER for held in cards):
        raise InputError(f"That is two jokers, and {variant.name} has only one.")


def _list(query: Query, name: str, title: str, dead: bool = False) -> tuple[TypedCard, ...]:
    with query.reading(name, title):
        return read_list(query.joined(name, "; " if dead else " "), dead)


def _markers(variant: Variant, query: Query) -> dict[str, TypedCard]:
    cards, names = _list(query, "marker", "In the centre"), variant.every_marker
    if len(cards) > len(names):
        has = f"only the {listed(names)}" if names else "none"
        raise InputError(f"That is {counted(len(cards), 'card')} turned in the centre, and {variant.name} has {has}.")
    return dict(zip(names, cards, strict=False))


def _seats(variant: Variant, query: Query, asking: Asking) -> list[TypedSeat]:
    texts, seats = _seat_texts(variant, query, asking), []
    for place, (name, text) in enumerate(zip(_names(query["name"], len(texts)), texts, strict=True)):
        with query.reading(query.seat_field, name, place):
            if query.asks_first:
                bare = asking is Asking.FIRST and 0 in variant.board_sizes
                seats.append(TypedSeat(name, read_board(variant, text), live=bool(text) or bare))
            else:
                seats.append(_hand(variant, name, text, asking))
    if query.asks_first:
        seats = with_hole_cards_told(variant, query, seats)
        return [_as_hand(variant, seat) for seat in seats] if asking is Asking.ODDS else seats
    if asking is not Asking.ODDS:
        return seats
    for place, seat in enumerate(seats):
        with query.reading("hand", seat.name, place):
            refuse_ranges_in_other_notations(variant, texts[place], seat, seats)
            if seat.reading.marked:
                check_can_be_dealt(variant, seat.reading)
    return with_boards_alone(variant, query, seats)


def _seat_texts(variant: Variant, query: Query, asking: Asking) -> list[str]:
    """A form sends its empty seats too. Those at the end are dropped, and those between others have folded."""
    texts = query[query.seat_field]
    filled = [place for place, text in enumerate(texts) if text]
    if not texts or (asking is Asking.ODDS and not filled):
        raise InputError("Give each player’s hand, or to ask who acts first, their up cards.")
    if filled:
        texts = texts[: max(filled[-1] + 1, 0 if asking is Asking.ODDS else FEWEST_SEATS)]
    if len(texts) > variant.players:
        raise InputError(f"That is {len(texts):,} seats, and {variant.name} is for at most {variant.players} players.")
    return texts


def _names(typed: Sequence[str], seats: int) -> list[str]:
    typed = [*typed, *[""] * seats][:seats]
    named = zip(typed, SEAT_NAMES, strict=False)
    return [f"{name} ({seat})" if name and typed.count(name) > 1 else name or seat for name, seat in named]


def _hand(variant: Variant, name: str, text: str, asking: Asking) -> TypedSeat:
    if asking is Asking.ODDS:
        refuse_counted_suit(text)
    if len(alternatives(text)) > 1:
        return read_either(variant, name, text)
    reading = read_hand(variant, text)
    refuse_down_cards_set_apart(variant, text, reading)
    return TypedSeat(name, reading, live=bool(text))


def _as_hand(variant: Variant, board: TypedSeat) -> TypedSeat:
    given = board.reading.down or not board.live
    return board if given else replace(board, reading=behind_hole_cards(variant, board.reading))


def read_list(text: str, dead: bool = False) -> tuple[TypedCard, ...]:
    """Cards that belong to no seat, where brackets and slashes mean nothing. Only `dead` ones may be unseen."""
    written = [] if says_none(text) else parse_written(text, dead)
    if not dead and any(each.blanks or each.pattern for each in written):
        raise InputError("An unseen card has no place here. Give only cards that were seen.")
    counts = zip(written, card_counts(written, 2, None), strict=True)
    return tuple(typed_card(each, up=not each.blanks) for each, count in counts for _ in range(count))


def refuse_impossible(cards: Sequence[TypedCard]) -> None:
    """Raises InputError unless one deck could hold all these cards."""
    refuse_repeats([held.card for held in cards if held.card and held.card is not JOKER])
    if (jokers := sum(held.card is JOKER for held in cards)) > MOST_JOKERS:
        raise InputError(f"That is {number(jokers)} jokers, and a deck has only {number(MOST_JOKERS)}.")
    for rank in Rank:
        if (count := sum(held.rank is rank for held in cards)) > len(Suit):
            raise InputError(f"That is {number(count)} {rank.plural}, and a deck has only four.")
