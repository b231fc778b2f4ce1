"""A case for the judge: a table as it was read, once it is sure that the variant could have dealt it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import NamedTuple

from rulebook.engine.cards.card import JOKER, Card
from rulebook.engine.errors import InputError
from rulebook.engine.money import Money
from rulebook.engine.rules.mechanics.base import ForcedOutcome, Listener
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES, counted, listed, number, quoted

from .check_seat import check_boards_match, checked_board, checked_hand
from .pots_and_declarations import Payments, with_declarations, with_payments
from .query_and_refusals import Answer, Query, Refusal
from .read_seat import TypedCard, read_list, rounds_showing, written_plainly
from .read_table import FEWEST_SEATS, Asking, TypedSeat, TypedTable, check_one_deck, read_table
from .stated_wilds import StatedWilds, read_wilds

MOST_STAND_INS = 3  # shared cards that stand for a round of the deal, where extra cards can empty the deck early

_RANGE = "A range has odds, but no ruling. For a ruling, give each card, with nothing after its rank but a suit."


class ForcingCard(NamedTuple):
    """An up card that has already folded its holder, or ended the hand."""

    seat: int | None  # None for a player who has since folded
    card: TypedCard
    rule: Listener
    forced_outcome: ForcedOutcome


@dataclass(frozen=True, slots=True)
class Case:
    variant: Variant
    asks_first: bool
    players: tuple[TypedSeat, ...]
    shared: tuple[TypedCard, ...]  # those that the variant calls for come first
    wilds: StatedWilds
    payments: Payments | None
    forcing_cards: tuple[ForcingCard, ...]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def cards(self) -> list[TypedCard]:
        return [*self.shared, *(held for player in self.players for held in player.reading.seen)]

    @property
    def named_lows(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.named_low]

    @property
    def has_joker(self) -> bool:
        """Whether the game's own joker is in the centre yet."""
        return self.variant.joker and any(held.card is JOKER for held in self.shared)

    @property
    def bring_in(self) -> bool:
        variant = self.variant
        first_round = not variant.shape.shared or len(self.shared) - self.has_joker <= variant.shape.shared_at_bets[0]
        boards = [each.reading.up for each in self.players if each.live]
        if variant.shape_known:
            only_doors = all(board and rounds_showing(variant, board) <= 1 for board in boards)
        else:
            only_doors = min(map(len, boards)) == 1
        return bool(variant.bring_in) and first_round and only_doors

    def table(self, unsuited: Iterator[Card]) -> Table:
        """`unsuited` has a card for each rank that was given alone, in the order of `cards`."""
        shared = [held.card or next(unsuited) for held in self.shared]
        table = Table([], shared=shared, stated_wild=self.wilds.cards, shown_down=not self.asks_first)
        table.called = dict(self.wilds.ended)
        table.on_every_board = shared[: self.variant.shape.shared + self.has_joker]
        for player in self.players:
            cards = [(held.card or next(unsuited), held) for held in player.reading.seen]
            seat = Seat(stack=0 if player.all_in else 1, live=player.live, paid=player.paid, declared=player.declared)
            seat.cards = [card for card, _ in cards]
            seat.up = [card for card, held in cards if held.up is not False]
            seat.pile = tuple(card for card, held in cards if held.aside)
            table.seats.append(seat)
        if self.payments:
            table.dead_money = self.payments.pot
            table.seats += [Seat(live=False, paid=paid) for paid in self.payments.folded]
        return table


def read_case(variant: Variant, query: Query, usual: Money) -> Case:
    """Raises InputError, naming the cause, for anything that cannot be ruled on. Amounts default to `usual` money."""
    table = read_table(variant, query, Asking.FIRST if query.asks_first else Asking.WINNERS)
    if len(table.live) < min(len(table.seats), FEWEST_SEATS):
        place, empty = next((place, seat) for place, seat in enumerate(table.seats) if not seat.live)
        raise Refusal(f"{empty.name} has no cards. Give the cards of at least two players.", place)
    shared = _shared(table)
    players, payments = checked_seats(table), None
    table = replace(table, seats=players)
    check_one_deck(table)
    if query.asks_first:
        check_boards_match(variant, players)
        _check_street(table)
        players = _with_all_ins(players, query)
    elif query.has("all-in"):
        raise InputError("“all-in” goes with up cards. With hands, give what each player paid.")
    else:
        players, payments = with_payments(variant, with_declarations(variant, players, query), table.query, usual)
    forcing_cards, wilds = _forcing_cards(table), read_wilds(table)
    folded = {each.seat for each in forcing_cards if each.forced_outcome is ForcedOutcome.FOLDS}
    players = [replace(player, live=False) if seat in folded else player for seat, player in enumerate(players)]
    if not any(player.live for player in players):
        raise InputError(f"Everyone shows a card that folds them, such as {forcing_cards[0].card}, so nobody is left.")
    return Case(variant, query.asks_first, tuple(players), shared, wilds, payments, forcing_cards)


def checked_seats(table: TypedTable) -> list[TypedSeat]:
    """Raises a Refusal unless each is a board that the variant deals or, as the question needs, a finished hand."""
    variant, query, seats = table.variant, table.query, list(table.seats)
    if not query.asks_first:
        _refuse_slipped_card(table)
    for place, seat in enumerate(seats):
        with query.reading(query.seat_field, seat.name, place):
            if seat.is_range:
                raise Refusal(_RANGE)
            if seat.live and query.asks_first:
                seats[place] = checked_board(variant, seat)
            elif seat.live:
                seats[place] = checked_hand(variant, seat, _in_the_centre(table))
    return seats


def _refuse_slipped_card(table: TypedTable) -> None:
    """A hand that seems to have earned an extra card takes the next one tapped, which leaves a later hand short."""
    seats, size = table.seats, len(table.variant.faces)
    sizes = [len(seat.reading.cards) for seat in seats]
    long = next((place for place, count in enumerate(sizes) if count > size), None)
    last = max((place for place, count in enumerate(sizes) if count), default=0)
    if long is None or long == last or sizes[last] != size - 1 or table.variant.hand_sizes[1] == size:
        return
    if table.variant.hand_sizes[0] < size or any(seat.reading.marked or not seat.live for seat in seats[long:last]):
        return
    texts, extra = list(table.query["hand"]), seats[long].reading.cards[-1]
    for place in range(long, last + 1):
        carried = seats[place - 1].reading.cards[-1:] if place > long else ()
        texts[place] = written_plainly([*carried, *seats[place].reading.cards[: None if place == last else -1]])
    name, following = seats[long].name, seats[long + 1].name
    raise Refusal(
        f"{name} has {sizes[long]} cards, and {seats[last].name} only {sizes[last]}. If {name} had no extra card, "
        f"{extra} is {following}’s. Otherwise give the rest of {seats[last].name}’s hand.",
        long,
        last,
        answers=[Answer(f"move {extra} to {following}", {"hand": texts})],
    )


def _in_the_centre(table: TypedTable) -> tuple[TypedCard, ...]:
    """The game's joker is taken for granted, unless these boards could be from a betting round before it is laid."""
    variant = table.variant
    if not variant.joker:
        return table.shared
    earlier = takewhile(lambda stage: not stage.moves.joker, variant.shape.stages)
    rounds = max(rounds_showing(variant, seat.reading.up) for seat in table.seats)
    maybe_later = table.query.asks_first and any(s.moves.rolls or (s.moves.bet and s.up >= rounds) for s in earlier)
    given = any(held.card is JOKER for held in read_list(table.query.joined("shared", " ")).cards)
    return (TypedCard(JOKER, up=True), *table.shared) if given or not maybe_later else table.shared


def _cards_left(table: TypedTable) -> int:
    given = len(table.shared) + len(table.dead) + sum(len(seat.reading.cards) for seat in table.seats)
    return len(table.variant.deck) - given


def _deck_ran_out(table: TypedTable) -> list[Answer]:
    """In a table's own game, cards that nobody sees can empty the deck before all its shared ones are out."""
    unseen = " ".join("x" * _cards_left(table))
    return [Answer("the deck ran out", {"dead": [*table.query["dead"], unseen]})] if table.variant.own else []


def _shared(table: TypedTable) -> tuple[TypedCard, ...]:
    variant, count = table.variant, len(table.shared)
    planned = variant.shape.shared
    left = _cards_left(table)
    if count < planned and left > 0 and not (table.query.asks_first and count in variant.shape.shared_at_bets):
        what = "it is" if planned == 1 else "they are"
        fault = f"{variant.name} has {counted(planned, 'shared card')} in the centre. Say what {what}."
        raise Refusal(fault, answers=_deck_ran_out(table))
    most = planned + (MOST_STAND_INS if variant.hand_sizes[1] > len(variant.faces) or left <= 0 else 1)
    if count > most:
        fault = f"That is {count} shared cards, and {variant.name} has at most {most}."
        raise Refusal(fault, answers=_deck_ran_out(table) if most < planned + MOST_STAND_INS else ())
    return _in_the_centre(table)


def _check_street(table: TypedTable) -> None:
    """Where cards are shared part-way through, the boards say how many are out."""
    variant, shape = table.variant, table.variant.shape
    showing = max(len(seat.reading.up) for seat in table.seats)
    if variant.even_boards and len(set(shape.shared_at_bets)) > 1 and _cards_left(table) > 0:
        counts = sorted({n for n, bet in zip(shape.shared_at_bets, shape.bets, strict=True) if bet.up == showing})
        if counts and min(len(table.shared), shape.shared) not in counts:
            raise Refusal(
                f"With {counted(showing, 'up card')} each, {variant.name} has {listed(map(number, counts), 'or')} "
                "shared cards. Give them all.",
                answers=_deck_ran_out(table),
            )


def _with_all_ins(players: Sequence[TypedSeat], query: Query) -> list[TypedSeat]:
    indexes = {str(seat): seat for seat in range(len(SEAT_NAMES))}
    given = query.joined("all-in", " ").replace(",", " ").split()
    for text in (text for text in given if text not in indexes):
        raise InputError(f"“all-in” takes the index of a seat, from 0 to {len(indexes) - 1}, not {quoted(text)}.")
    all_in = {indexes[text] for text in given}
    live = {seat for seat, player in enumerate(players) if player.live}
    for seat in sorted(all_in - live):
        raise Refusal(f"{SEAT_NAMES[seat]} (index {seat}) is given as all-in, but has no cards.", seat)
    if live <= all_in:
        raise InputError("Everyone is all-in, so nobody acts. Deal the rest of the cards, with no betting.")
    return [replace(player, all_in=seat in all_in) for seat, player in enumerate(players)]


def _forcing_cards(table: TypedTable) -> tuple[ForcingCard, ...]:
    variant, players = table.variant, table.seats
    showing = [(seat, held) for seat, player in enumerate(players) for held in player.reading.up]
    folded = [(None, held) for held in table.dealt if not any(held.matches(other) for _, other in showing)]
    for seat, player in enumerate(players):
        # With one such card, it is taken to be the card that stayed down.
        unknown = [held for held in player.reading.cards if held.up is None and forcing(variant, None, held)]
        if variant.no_peek and len(unknown) > 1:
            advice = "Put the cards that stayed down in round brackets, or before a slash."
            raise Refusal(f"{player.name}: It matters whether {unknown[0]} or {unknown[1]} was turned. {advice}", seat)
    found = [each for seat, held in (*showing, *folded) for each in forcing(variant, seat, held)]
    return tuple(next(group) for _, group in groupby(found, lambda each: (each.seat, each.forced_outcome)))


def forcing(variant: Variant, seat: int | None, held: TypedCard) -> list[ForcingCard]:
    """What a card is sure to have done if it is face up, whatever its suit."""
    found = []
    for listener in variant.listeners:
        outcomes = {listener.forced_outcome(card) for card in held.may_be if card is not JOKER}
        if len(outcomes) == 1 and (forced_outcome := outcomes.pop()):
            found.append(ForcingCard(seat, held, listener, forced_outcome))
    return found
