"""Who deals each hand, and who sits out when a game seats fewer than the table."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import number

MOST_SITTING_OUT = 2


class Seating(NamedTuple):
    dealer: str
    playing: list[str]  # from the dealer's left
    out: list[str]  # the dealer, and then on to the right


def seats_short(game: Variant, players: int) -> int:
    return max(players - game.players, 0)


def seating(names: Sequence[str], hand: int, seats: int) -> Seating:
    """The names run clockwise. The first deals hand 1, and the deal passes to the left."""
    first = hand % len(names)
    round_table = [*names[first:], *names[:first]]
    return Seating(round_table[-1], round_table[:seats], round_table[seats:][::-1])


def who_sits_out(short: int) -> str:
    if short < 2:
        return "the dealer sits out" if short else ""
    others = "the player" if short == 2 else f"the {number(short - 1)} players"
    return f"the dealer and {others} on their right sit out"
