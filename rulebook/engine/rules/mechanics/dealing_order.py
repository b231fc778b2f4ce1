"""The order in which seats get their up cards. It never changes who opens the betting."""

from typing import Literal

from rulebook.engine.table.events import TurnBasis, TurnsSet

from ..hand_in_progress import Game
from ..who_acts_first import best_board

Order = Literal["dealer's left", "rotating", "low board", "high board"]

BASES = {"rotating": TurnBasis.ROTATION, "low board": TurnBasis.LOW_BOARD, "high board": TurnBasis.HIGH_BOARD}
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
        basis = BASES[order]
        low = basis is TurnBasis.LOW_BOARD
        seats = table.clockwise(
            game.starter + 1 if basis is TurnBasis.ROTATION else best_board(game.variant, table, low)
        )
        game.emit(TurnsSet("order", tuple(seats), basis))
    game.starter = seats[0]
    return seats
