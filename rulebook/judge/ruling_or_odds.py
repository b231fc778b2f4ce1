"""Tells from some hands what they ask: finished ones get a ruling, boards who acts first, and the rest the odds."""

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant

from .odds.position_from_query import no_odds
from .reading.card_and_seat_types import PLAYED, TypedSeat
from .reading.down_and_up_cards import extra_cards
from .reading.query_fields import FEWEST_SEATS, Asking, TypedTable, check_one_deck, read_table
from .reading.refusals_and_questions import Answer, Query, Refusal
from .rulings.card_counts import checked_seats

FINISHED, MORE_TO_COME = "yes", "no"  # the values of the field `finished`

_FINISHED = Answer("finished", {"finished": [FINISHED]})
_MORE_TO_COME = Answer("more to come", {"finished": [MORE_TO_COME]})


def what_is_asked(variant: Variant, query: Query, address_says: str) -> Asking:
    """A link's address says whether its hands are finished. The form, which sends `was`, leaves that to the cards.

    If they could be either, and its field `finished` is blank, the Refusal asks for that.
    """
    if address_says == MORE_TO_COME and not query.has("was"):
        return Asking.ODDS
    finished = query.last("finished") if query.has("was") else FINISHED
    if query.asks_first:
        return Asking.FIRST
    table = read_table(variant, query, Asking.WINNERS)
    seats = table.live
    if len(seats) >= FEWEST_SEATS and all(_is_board(variant, seat, finished) for seat in seats):
        return Asking.FIRST
    if no_odds(variant) or not seats:
        return Asking.WINNERS
    if len(seats) < FEWEST_SEATS or any(seat.is_range for seat in seats):
        alone_and_whole = not seats[0].is_range and len(seats) == 1 and not _has_cards_to_come(table, seats[0])
        return Asking.WINNERS if alone_and_whole else Asking.ODDS
    short = [_has_cards_to_come(table, seat) for seat in seats]
    try:
        checked_seats(table)
    except InputError as error:
        mostly_unseen = not any(short) and any(len(seat.reading.seen) < PLAYED for seat in seats)
        if all(short) or finished == MORE_TO_COME or mostly_unseen:
            return Asking.ODDS
        if any(short) and isinstance(error, Refusal):
            error.answers = [*error.answers, Answer("more to come: get the odds", _MORE_TO_COME.fields)]
        raise
    if any(short) and finished == MORE_TO_COME:
        return Asking.ODDS
    if all(short) and not finished:
        check_one_deck(table)
        raise Refusal("Is the hand finished, or are there more cards to come?", answers=[_FINISHED, _MORE_TO_COME])
    return Asking.WINNERS


def _is_board(variant: Variant, seat: TypedSeat, finished: str) -> bool:
    """Too few cards to be anyone's start, or up cards behind hole cards of which nothing is said."""
    reading, bets = seat.reading, variant.shape.bets
    if finished == MORE_TO_COME or seat.is_range or variant.no_peek or not bets or len(reading.seen) >= PLAYED:
        return False
    if not reading.marked and len(reading.seen) == len(reading.cards) < len(bets[0].faces):
        return True
    return bool(reading.up) and reading.seen == reading.up


def _has_cards_to_come(table: TypedTable, seat: TypedSeat) -> bool:
    """A shared card that the game does not call for has stood in for one of each player's."""
    variant, stand_ins = table.variant, max(len(table.shared) - table.variant.shape.shared, 0)
    return len(seat.reading.cards) + stand_ins < len(variant.faces) + extra_cards(variant, seat.reading.up)
