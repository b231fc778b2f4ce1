"""Checks that the game could have dealt so many cards: on a board, in a finished hand, and shared in the centre."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, takewhile

from rulebook.engine.cards.card import JOKER
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import counted, listed, number

from ..reading.card_and_seat_types import PLAYED, TypedCard, TypedCards, TypedSeat, written_plainly
from ..reading.down_and_up_cards import earning_ranks, extra_cards, only_extras_vary, rounds_showing
from ..reading.query_fields import TypedTable, read_list
from ..reading.refusals_and_questions import Answer, Refusal
from .named_lows import as_named_low

MOST_STAND_INS = 3  # shared cards that stand for a round of the deal, where extra cards can empty the deck early

_RANGE = "A range has odds, but no ruling. For a ruling, give each card, with nothing after its rank but a suit."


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
                seats[place] = _checked_board(variant, seat)
            elif seat.live:
                seats[place] = _checked_hand(variant, seat, _in_the_centre(table))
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


def _checked_board(variant: Variant, player: TypedSeat) -> TypedSeat:
    sizes, player = variant.board_sizes, _with_river_down(variant, player)
    count = len(player.reading.up)
    if not count and 0 not in sizes:
        raise Refusal("No card is up. Round brackets mark the down cards, and the rest are up: (x x) 7c.")
    if count not in sizes:
        unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] < len(sizes)
        allowed = f"{sizes[0]} to {sizes[-1]}" if unbroken else listed(sizes, "or")
        advice = " Put any down cards in round brackets." if count > sizes[-1] else ""
        raise Refusal(f"That is {_cards(count, 'up card')}, and a board in {variant.name} has {allowed}.{advice}")
    if only_extras_vary(variant) and _rounds(variant, player.reading).start > sum(variant.faces):
        raise Refusal(f"That is {count} up cards, but {_earners(variant)}.", mishap="too-many-cards")
    if variant.even_boards:
        _check_down_cards(variant, player.reading)
    return player


def check_boards_match(variant: Variant, players: Sequence[TypedSeat]) -> None:
    if not only_extras_vary(variant):
        return
    showing = [(seat, player) for seat, player in enumerate(players) if player.live and player.reading.up]
    for (_, other), (seat, player) in sorted(combinations(showing, 2), key=lambda pair: pair[1][0]):
        if set(_rounds(variant, player.reading)).isdisjoint(_rounds(variant, other.reading)):
            but = "" if variant.even_boards else f", and {_earners(variant)}"
            raise Refusal(
                f"{other.name} shows {len(other.reading.up)} and {player.name} shows {len(player.reading.up)}. "
                f"Everyone still in has the same number of up cards{but}.",
                seat,
            )


def _checked_hand(variant: Variant, player: TypedSeat, shared: Sequence[TypedCard]) -> TypedSeat:
    """`shared` holds the cards in the centre, with any joker that the variant puts there."""
    name, reading = player.name, player.reading
    if low := as_named_low(variant, reading):
        return TypedSeat(name, low, partial=True, named_low=True)
    if len(reading.cards) == len(variant.faces) and not (reading.marked or variant.no_peek or variant.small_pile):
        reading = reading.facing(variant.faces)
    stand_ins = max(len(shared) - variant.shape.shared - variant.joker, 0)
    least, most = (size - stand_ins for size in variant.hand_sizes)
    if variant.knocks_out:
        least, reading = 1, replace(reading, cards=tuple(reading.seen))
    count = len(reading.cards)
    names_shared = any(held.card and held.card == each.card for held in reading.cards for each in shared)
    not_whole = count < least or (names_shared and count > most)
    if not_whole and PLAYED - len(shared) <= count <= PLAYED and not variant.small_pile:
        return TypedSeat(name, _five_that_play(reading, shared), partial=True)
    if not least <= count <= most:
        raise _wrong_count(variant, count, least, most, bool(shared))
    _check_extra_cards(variant, reading, stand_ins)
    if variant.small_pile:
        _check_piles(variant, reading)
    if partial := len(reading.seen) < count:
        _check_enough_seen(reading, shared)
    player = TypedSeat(name, reading, partial=partial)
    player = player if stand_ins else _with_river_down(variant, player)
    if variant.faces_matter:
        _check_faces(variant, player.reading, stand_ins)
    return player


def _cards(count: int, noun: str = "card") -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _rounds(variant: Variant, reading: TypedCards) -> range:
    """How many of a board's cards came in the ordinary deal. An extra card is skipped if the deck cannot spare it."""
    return range(rounds_showing(variant, reading.up), len(reading.up) + 1)


def _earners(variant: Variant) -> str:
    return f"only an up {listed((rank.word for rank in earning_ranks(variant)), 'or')} earns an extra card"


def _with_river_down(variant: Variant, player: TypedSeat) -> TypedSeat:
    """One up card too many, where the river is always dealt down, is that river exposed by mistake."""
    reading, faces = player.reading, variant.faces
    if variant.no_peek or variant.shape.flips or faces[-1] or not any(faces):
        return player
    if not only_extras_vary(variant) and len(reading.up) in variant.board_sizes:
        return player
    room = len(reading.down) < faces.count(False) or variant.hand_sizes[0] != variant.hand_sizes[1]
    if not room or _rounds(variant, reading).start != sum(faces) + 1:
        return player
    river = max(place for place, held in enumerate(reading.cards) if held.up)
    turned = reading.facing(held.up and place != river for place, held in enumerate(reading.cards))
    return replace(player, reading=turned, exposed=river)


def _check_down_cards(variant: Variant, reading: TypedCards) -> None:
    after_the_door = reading.cards[reading.cards.index(reading.up[0]) :] if reading.up else ()
    if any(held.unseen for held in after_the_door) and len(reading.up) < sum(variant.faces):
        raise Refusal("An up card cannot be unseen. Give every card on the board.")
    most = max(stage.down for stage in variant.shape.stages)
    if len(reading.down) > most and variant.hand_sizes[1] == len(variant.faces):
        raise Refusal(f"That is {len(reading.down)} down cards, and {variant.name} deals {most}.")


def _five_that_play(reading: TypedCards, shared: Sequence[TypedCard]) -> TypedCards:
    """They come in no special order, and a shared card may be one of them."""
    in_the_centre = {held.card for held in shared if held.card}
    own = replace(reading, cards=tuple(held for held in reading.cards if held.card not in in_the_centre))
    _check_enough_seen(own, shared)
    return own if own.marked else own.facing([None] * len(own.cards))


def _check_enough_seen(reading: TypedCards, shared: Sequence[TypedCard]) -> None:
    if len(reading.seen) + len(shared) < PLAYED:
        raise Refusal(
            f"With {_cards(len(reading.cards) - len(reading.seen))} unseen, that is not yet a hand. "
            "Give at least the five that play, or leave the seat empty if the hand was not shown."
        )


def _wrong_count(variant: Variant, count: int, least: int, most: int, shared: bool) -> Refusal:
    needed = str(most) if least == most else f"{least} to {most}"
    besides = ", besides what is shared" if shared else ""
    fact = f"That is {_cards(count)}, and a hand of {variant.name} has {needed}{besides}."
    if count > most:
        return Refusal(f"{fact} A hand that really has too many is dead.", mishap="too-many-cards")
    five = " Give them all, or just the five that play." if least > PLAYED and not variant.small_pile else ""
    return Refusal(fact + five, mishap="too-few-cards")


def _check_extra_cards(variant: Variant, reading: TypedCards, stand_ins: int) -> None:
    """Unmarked cards may be in any order, so then any of them is allowed to have been up."""
    showing = reading.up if reading.marked else reading.cards
    if any(held.unseen for held in showing) or not earning_ranks(variant):
        return
    earned = extra_cards(variant, showing)
    if len(reading.cards) > variant.hand_sizes_showing([])[1] + earned - stand_ins:
        raise Refusal(
            f"That is {len(reading.cards) + stand_ins} cards{' with what is shared' if stand_ins else ''}, "
            f"but {_earners(variant)}, and this hand has earned "
            f"{number(earned) if earned else 'none'}. A hand that really has too many is dead.",
            mishap="too-many-cards",
        )


def _check_piles(variant: Variant, reading: TypedCards) -> None:
    if sum(held.aside for held in reading.cards) != variant.small_pile:
        raise Refusal(f"Write the large pile, a slash, and the {number(variant.small_pile)} of the small pile.")
    if len(reading.seen) < len(reading.cards):
        raise Refusal("Every card plays in one pile or the other, so none can be unseen.")


def _check_faces(variant: Variant, reading: TypedCards, stand_ins: int) -> None:
    faces = variant.faces[: len(variant.faces) - stand_ins]
    if not reading.marked and (variant.no_peek or not variant.shape_known or len(reading.cards) != len(faces)):
        raise Refusal("It matters here which cards are down. Put them in round brackets, or before a slash.")
    end, regular = variant.shape.end, variant.hand_sizes[0] == variant.hand_sizes[1] and not variant.no_peek
    if regular and not -end.may_be_up <= len(reading.down) - faces.count(False) <= end.may_be_down:
        raise Refusal(
            f"That is {_cards(len(reading.down), 'down card')}, and {variant.name} deals {faces.count(False)}. "
            "They go in round brackets, or before the slash."
        )


def _in_the_centre(table: TypedTable) -> tuple[TypedCard, ...]:
    """The game's joker is taken for granted, unless these boards could be from a betting round before it is laid."""
    variant = table.variant
    if not variant.joker:
        return table.shared
    earlier = takewhile(lambda stage: not stage.moves.joker, variant.shape.stages)
    rounds = max(rounds_showing(variant, seat.reading.up) for seat in table.seats)
    maybe_later = table.query.asks_first and any(s.moves.rolls or (s.moves.bet and s.up >= rounds) for s in earlier)
    given = any(held.card is JOKER for held in read_list(table.query.joined("shared", " ")))
    return (TypedCard(JOKER, up=True), *table.shared) if given or not maybe_later else table.shared


def _cards_left(table: TypedTable) -> int:
    given = len(table.shared) + len(table.dead) + sum(len(seat.reading.cards) for seat in table.seats)
    return len(table.variant.deck) - given


def _deck_ran_out(table: TypedTable) -> list[Answer]:
    """In a table's own game, cards that nobody sees can empty the deck before all its shared ones are out."""
    unseen = " ".join("x" * _cards_left(table))
    return [Answer("the deck ran out", {"dead": [*table.query["dead"], unseen]})] if table.variant.own else []


def checked_shared(table: TypedTable) -> tuple[TypedCard, ...]:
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


def check_shared_by_street(table: TypedTable) -> None:
    """Where cards are shared part-way through, the boards say how many are out."""
    variant, shape = table.variant, table.variant.shape
    showing = max(len(seat.reading.up) for seat in table.seats)
    if variant.even_boards and len(set(shape.shared_at_bets)) > 1 and _cards_left(table) > 0:
        counts = sorted({n for n, bet in zip(shape.shared_at_bets, shape.bets, strict=True) if bet.up == showing})
        if counts and min(len(table.shared), shape.shared) not in counts:
            *fewer, most = counts
            has = listed([*map(number, filter(None, fewer)), counted(most, "shared card")], "or")
            has += ", or none" if 0 in fewer else ""
            advice = "Give them all." if len(table.shared) < most else "Check the boards and the centre."
            fault = f"With {counted(showing, 'up card')} each, {variant.name} has {has}. {advice}"
            raise Refusal(fault, answers=_deck_ran_out(table))
