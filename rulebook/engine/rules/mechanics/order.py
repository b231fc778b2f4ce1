"""The order in which seats get their up cards. It never changes who opens the betting."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from rulebook.engine.table.events import TurnsSet

from ..boards import best_board

if TYPE_CHECKING:
    from ..game import Game

Order = Literal["dealer's left", "rotating", "low board", "high board"]

ORDER_RULES = {
    "dealer's left": "Every round of up cards starts at the dealer’s left and goes clockwise.",
    "rotating": (
        "The first round of up cards starts at the dealer’s left, and each later round one player further left."
    ),
    "low board": "The first round of up cards starts at the dealer’s left. Later rounds start at the best low board, "
    "and go clockwise.",
    "high board": "The first round of up cards starts at the dealer’s left. Later rounds start at the best high board, "
    "and go clockwise.",
}


def turn_order(game: Game) -> list[int]:
    order, table = game.variant.order, game.table
    if order == "dealer's left" or game.starter is None:
        seats = table.live
    else:
        rotating = order == "rotating"
        seats = table.clockwise(game.starter + 1 if rotating else best_board(game.variant, table, order == "low board"))
        game.emit(TurnsSet("order", tuple(seats), "the start moves one player left" if rotating else f"best {order}"))
    game.starter = seats[0]
    return seats
