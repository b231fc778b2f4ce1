"""Checks that the cards given as shared are as many as the variant would have in the centre by now."""

from itertools import takewhile

from rulebook.engine.cards.card import JOKER
from rulebook.engine.words import counted, listed, number

from ..reading.down_and_up_cards import rounds_showing
from ..reading.query_and_refusals import Answer, Refusal
from ..reading.typed_cards import TypedCard
from ..reading.whole_table import TypedTable, read_list

MOST_STAND_INS = 3  # shared cards that stand for a round of the deal, where extra cards can empty the deck early


def in_the_centre(table: TypedTable) -> tuple[TypedCard, ...]:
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
    return in_the_centre(table)


def check_shared_by_street(table: TypedTable) -> None:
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
