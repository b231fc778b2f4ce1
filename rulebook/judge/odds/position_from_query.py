"""Turns a table as it was read into a position that the engine can finish, or says why it has no odds."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from rulebook.engine.cards.card import HIDDEN, JOKER, JOKERS, SECOND_JOKER, Card, grouped, of_ranks, whole_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.explain.outline.refusals_for_reworded_rules import ODDS, declined
from rulebook.engine.odds.position import Position
from rulebook.engine.odds.ranges import RangeError
from rulebook.engine.odds.typed_position import typed_position
from rulebook.engine.odds.which_hands_have_odds import why_never, why_not
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.wilds_from_up_cards import follow_up_cards
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import counted, did_you_mean, listed, quoted

from ..reading.card_and_seat_types import TypedCard, written_plainly
from ..reading.hand_ranges import cards_possible, patterns_of
from ..reading.query_fields import Asking, TypedTable, check_one_deck, read_table
from ..reading.refusals_and_questions import Query, Refusal
from ..reading.stated_wilds import StatedWilds, read_wilds
from ..reading.wilds_from_dealing_order import left_out, round_the_table, up_cards_are_out


@dataclass(frozen=True, slots=True)
class OddsCase:
    position: Position
    typed: TypedTable
    unsuited: bool  # cards that were given by rank alone have been given suits, which mean nothing
    notes: Sequence[str]  # how anything unusual was read


def no_odds(variant: Variant) -> str:
    """Why typed cards never have odds in a game, or nothing if they can."""
    if why := declined(variant, ODDS, "odds") or why_never(variant):
        return why
    if _set_by_up_cards(variant) or all(wild.reads_marker for wild in variant.wilds if wild.needs_history):
        return ""
    why = "What is wild depends on how the hand has gone, which the cards do not say."
    return f"{variant.name} has no odds here. {why}"


def read_odds_case(variant: Variant, query: Query) -> OddsCase:
    """Raises InputError, naming the cause, unless the query is a position that has odds."""
    if reason := no_odds(variant):
        raise InputError(reason)
    typed = read_table(variant, query, Asking.ODDS)
    _check_sizes(typed)
    folded = _folded_up_cards(typed)
    check_one_deck(typed, folded)
    wilds = read_wilds(typed)
    suits_count, ranges = _suits_count(typed, wilds), {}
    for place, seat in enumerate(typed.seats):
        if seat.is_range or (suits_count and seat.reading.lacks_suits):
            with typed.query.reading("hand", seat.name, place):
                ranges[place] = tuple(
                    pattern for hand in seat.either or [seat.reading] for pattern in patterns_of(hand)
                )
    vague = [held for held in (*typed.dead, *folded) if held.pattern or (suits_count and held.unsuited)]
    dead = [held for held in (*typed.dead, *folded) if held not in vague]
    if suits_count and any(held.unsuited for held in typed.shared):
        raise InputError("Suits change the odds here, so give the suit of each shared card.")

    table = _laid_out(typed, ranges, dead)
    table.markers = {name: held.face for name, held in wilds.markers.items()}
    table.turned, table.street = set(table.markers), _street(variant, query.last("street").lower())
    _set_wilds(table, typed, wilds)
    try:
        position = typed_position(variant, table, typed.names, ranges, list(map(cards_possible, vague)))
    except RangeError as error:
        raise Refusal(str(error), error.seat) from None
    if reason := why_not(position):
        raise InputError(reason)
    laid = [held for place, seat in enumerate(typed.seats) if place not in ranges for held in seat.reading.cards]
    unsuited = any(held.unsuited for held in (*laid, *typed.shared, *dead))
    return OddsCase(position, typed, unsuited, list(_notes(typed, wilds, position, vague)))


def _check_sizes(typed: TypedTable) -> None:
    variant = typed.variant
    most = max(variant.hand_sizes[1], *(len(stage.faces) for stage in variant.shape.stages))
    for place, seat in enumerate(typed.seats):
        name, cards = seat.name, seat.reading.cards
        if len(cards) > most:
            raise Refusal(f"{name} has {len(cards)} cards, and a hand of {variant.name} has at most {most}.", place)
        if any(held.up is None for held in cards):
            raise Refusal(f"{name} has more cards than the deal explains. Put the down ones in round brackets.", place)
        if seat.live and not cards:
            raise Refusal(f"{name} has no cards. Write x for each card that you cannot see, as in x x K♦.", place)
    if len(typed.shared) > variant.shape.shared + 1:
        raise InputError(f"That is {counted(len(typed.shared), 'shared card')}, which is too many for {variant.name}.")


def _folded_up_cards(typed: TypedTable) -> list[TypedCard]:
    """An up card that nobody holds now is dead, whether or not it is listed as dead too."""
    given = [*(held for seat in typed.seats for held in seat.reading.seen), *typed.dead, *typed.shared]
    unheld = left_out([held for held in given if held.up], typed.dealt)
    return [held for held in unheld if not any(other.card and other.card == held.card for other in given)]


def _suits_count(typed: TypedTable, wilds: StatedWilds) -> bool:
    variant, wild = typed.variant, wilds.cards - {JOKER}
    lows = [share.as_low() for share in variant.shares]
    flushes_count = not all(low and not low.scale_in(variant).strict for low in lows)
    by_suit = any(held.pattern.startswith("x") for held in (*typed.in_hands, *typed.dead))
    return flushes_count or by_suit or variant.suits_matter or wild != of_ranks(whole_ranks(wild))


def _laid_out(typed: TypedTable, ranged: Container[int], dead: Sequence[TypedCard]) -> Table:
    """A rank that is left alone gets a free suit, since here that changes nothing. It keeps the count exact."""
    named, given = {held.card for held in (*typed.in_hands, *typed.shared, *dead)}, set[Card]()

    def card_for(held: TypedCard) -> Card:
        free = sorted((card for card in held.may_be if card not in given), key=named.__contains__)
        given.add(card := SECOND_JOKER if held.card is JOKER and not free else held.card or next(iter(free), HIDDEN))
        return card

    seats = [Seat(live=seat.live) for seat in typed.seats]
    for place, seat in enumerate(typed.seats):
        for held in () if place in ranged else seat.reading.cards:
            seats[place].receive(card_for(held), bool(held.up))
    return Table(seats, shared=list(map(card_for, typed.shared)), dead=list(map(card_for, dead)))


def _street(variant: Variant, name: str) -> str:
    names = [street.name for street in variant.streets]
    if name and name not in names:
        raise InputError(f"{variant.name} has no street named {quoted(name)}. {did_you_mean(name, names)}")
    return name


def _set_by_up_cards(variant: Variant) -> Wild | None:
    """The wild whose rank the order of the up cards decides, provided that no other has a history."""
    moving = [wild for wild in variant.wilds if wild.needs_history]
    return moving[0] if len(moving) == 1 and (moving[0].follows or moving[0].runs_in_order) else None


def _set_wilds(table: Table, typed: TypedTable, wilds: StatedWilds) -> None:
    """With whatever later cards need to move the wild rank on: a card that is waiting, or how far a run has got."""
    variant, wild = typed.variant, _set_by_up_cards(typed.variant)
    table.stated_wild = wilds.staying | (JOKERS if any(SECOND_JOKER in seat.cards for seat in table.seats) else set())
    if wild and wild.follows:
        in_order = typed.dealt and wild.follows == "table"
        landed = [(0, held) for held in typed.dealt] if in_order else round_the_table(typed)
        faces = [(seat, held.face) for seat, held in landed]
        table.waiting = follow_up_cards(variant, faces, up_cards_are_out(typed)).table.waiting
        table.called = {wild.key: wilds.moving}
    elif wild:
        reached = [(0, card) for card in sorted(wild.trigger_cards) if card.rank <= max(wilds.moving, default=0)]
        table.called = follow_up_cards(variant, reached, finished=False).table.called
    table.called |= wilds.ended


def _notes(typed: TypedTable, wilds: StatedWilds, position: Position, vague: Sequence[TypedCard]) -> Iterator[str]:
    variant, staying = typed.variant, grouped(wilds.staying - typed.variant.fixed_wilds - JOKERS)
    yield from wilds.followed.steps if wilds.followed else ()
    yield from wilds.notes
    if staying and wilds.moving:
        now = listed(rank.plural for rank in wilds.moving).capitalize()
        yield f"{now} are wild for now. Wild for the whole hand: {listed(staying)}."
    if JOKER in wilds.stated.cards and JOKER in position.unseen and JOKER not in variant.deck_jokers:
        yield "One joker is taken to be still in the deck."
    if typed.dead and position.table.waiting and not wilds.followed:
        yield "The dead cards are taken to have come before the latest up card shown."
    if vague:
        yield f"{counted(len(vague), 'dead card').capitalize()} known only in part: {written_plainly(vague)}."
