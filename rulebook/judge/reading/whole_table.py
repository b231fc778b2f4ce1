"""The one reader, from a query to the cards on a table. The judge and the odds both start from what it gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rulebook.engine.cards.card import JOKER
from rulebook.engine.cards.card_and_rank_notation import TwoReadings
from rulebook.engine.cards.typed_hand_notation import refuse_counted_suit
from rulebook.engine.errors import InputError
from rulebook.engine.odds.street_reached import minds_faces
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import SEAT_NAMES, counted, listed

from .one_seat import (
    alternatives,
    as_dealt,
    behind_hole_cards,
    check_can_be_dealt,
    hole_cards,
    only_extras_vary,
    read_board,
    read_dead,
    read_hand,
    read_list,
    refuse_impossible,
    rounds_showing,
)
from .player_names import with_names_apart
from .query_and_refusals import Answer, Query, Refusal
from .typed_cards import TypedCard, TypedCards, in_common, written_with_brackets

FEWEST_SEATS = 2

_COMMA = re.compile("[,;]")
_OR_IN_BRACKETS = re.compile(r"[(\[][^)\]]*\bor\b[^(\[]*[)\]]", re.IGNORECASE)
_SET_APART = re.compile(r"""["“'‘]?(?P<first>[\w ♣♦♥♠]+)(?:["”'’]| [–—-] )(?P<rest>[\w ♣♦♥♠]+)""")
_SPAN = re.compile(r"(?<![\w–-])(?:10|[2-9TJQKA])[–-](?:10|[2-9TJQKA])(?![\w–-])", re.IGNORECASE)


class Asking(Enum):
    FIRST = auto()
    WINNERS = auto()
    ODDS = auto()


@dataclass(frozen=True, slots=True)
class TypedSeat:
    name: str
    reading: TypedCards
    live: bool = True
    either: tuple[TypedCards, ...] = ()  # the alternatives, if it has any; `reading` has what they share
    partial: bool = False  # only the cards that play were given
    named_low: bool = False  # and of those only the top ones
    exposed: int | None = None  # the place of a river that came up by mistake, and is held as a down card
    all_in: bool = False
    declared: str | None = None
    paid: int = 0

    @property
    def is_range(self) -> bool:
        return bool(self.either or self.reading.condition) or any(held.pattern for held in self.reading.cards)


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
    with query.reading("dead", "Dead cards"):
        dead = read_dead(query.joined("dead")).cards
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


def marker_names(variant: Variant) -> list[str]:
    """In the order in which the `marker` parameter gives their cards."""
    return [*variant.markers, *(listener.lays_marker for listener in variant.listeners if listener.lays_marker)]


def _list(query: Query, name: str, title: str) -> tuple[TypedCard, ...]:
    with query.reading(name, title):
        return read_list(query.joined(name, " ")).cards


def _markers(variant: Variant, query: Query) -> dict[str, TypedCard]:
    cards, names = _list(query, "marker", "In the centre"), marker_names(variant)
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
        seats = _with_hole_cards_told(variant, query, seats)
        return [_as_hand(variant, seat) for seat in seats] if asking is Asking.ODDS else seats
    if asking is not Asking.ODDS:
        return seats
    for place, seat in enumerate(seats):
        with query.reading("hand", seat.name, place):
            _refuse_ranges_in_other_notations(variant, texts[place], seat, seats)
            if seat.reading.marked:
                check_can_be_dealt(variant, seat.reading)
    return _with_boards_alone(variant, query, seats)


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
    if len(texts := alternatives(text)) == 1:
        reading = read_hand(variant, text)
        _refuse_down_cards_set_apart(variant, text, reading)
        return TypedSeat(name, reading, live=bool(text))
    advice = "Write a whole hand on each side of “or”, as in (K K) 7 or (Q Q) 7."
    if _OR_IN_BRACKETS.search(text):
        raise InputError(f"“or” cannot go inside brackets. {advice}")
    try:
        either = tuple(read_hand(variant, each) for each in texts)
    except InputError as error:
        raise InputError(f"{error} {advice}") from None
    if len({tuple(held.up for held in each.cards) for each in either}) > 1 or not either[0].cards:
        raise InputError(f"The hands differ in how many cards are down and up. {advice}")
    return TypedSeat(name, in_common(either), either=either)


def _refuse_down_cards_set_apart(variant: Variant, text: str, reading: TypedCards) -> None:
    """Quotes or a dash may set apart all the down cards, the river among them, or only the first cards dealt."""
    found, down = _SET_APART.fullmatch(text), len(reading.down)
    if found and down > hole_cards(variant) and minds_faces(variant) and _size(variant, found["first"]) == down:
        first, rest = found["first"].strip(), found["rest"].strip()
        readings = {"the down cards first": f"({first}) {rest}", "the order dealt": f"{first} {rest}"}
        raise TwoReadings(text, (0, len(text)), readings)


def _as_hand(variant: Variant, board: TypedSeat) -> TypedSeat:
    given = board.reading.down or not board.live
    return board if given else replace(board, reading=behind_hole_cards(variant, board.reading))


def _refuse_ranges_in_other_notations(variant: Variant, text: str, seat: TypedSeat, seats: Sequence[TypedSeat]) -> None:
    """Other programs list holdings with commas, and write A-5 for one low card. The other seats show what was meant."""
    size = len(seat.reading.cards)
    street = max((len(other.reading.cards) for other in seats if other is not seat), default=0)
    if seat.either and size < street:
        raise InputError("Write a whole hand on each side of “or”, with as many cards as the other seats have.")
    if size <= street or not street or seat.either:
        return
    groups = [group.strip() for group in _COMMA.split(text) if group.strip()]
    if len(groups) * street == size and street > 1 and all(_size(variant, group) == street for group in groups):
        raise TwoReadings(text, (0, len(text)), {"either hand": " or ".join(groups), "one hand": " ".join(groups)})
    if size - len(spans := _SPAN.findall(text)) == street:
        raise InputError(
            f"“{spans[0]}” could be two cards, or one in between. Write two with a space. For one, write 5- for a five "
            "or lower, or T+ for a ten or higher."
        )


def _size(variant: Variant, text: str) -> int:
    try:
        return len(read_hand(variant, text).cards)
    except InputError:
        return 0


def _with_boards_alone(variant: Variant, query: Query, seats: list[TypedSeat]) -> list[TypedSeat]:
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


def _with_hole_cards_told(variant: Variant, query: Query, seats: list[TypedSeat]) -> list[TypedSeat]:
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
