"""Declaring for high, for low or for both."""

from rulebook.engine.rules.choices import DeclareChoice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Declared
from rulebook.engine.table.table import BOTH

from ..hooks_and_traits import RoutineStep, Trait


class Declare(RoutineStep):
    """All say at once which half they are playing for. It needs exactly two shares."""

    effort = 1.5
    traits = Trait.KNOWN_SHAPE | Trait.AS_STACKED | Trait.NO_CHOICES | Trait.UP_CARDS_STAY
    fixed_caption = "declare"

    def movement(self) -> Moves:
        return Moves(declares=True)

    def run(self, game: Game) -> None:
        game.emit(Declared("declare", tuple((seat, self._declaration(game, seat)) for seat in game.table.live)))

    def _declaration(self, game: Game, seat: int) -> str:
        shares = game.variant.shares
        ways = [share.name for share in shares if not share.bars(game.table.seats[seat])]
        if len(ways) < len(shares):
            return ways[0] if ways else shares[0].name
        return game.ask(DeclareChoice("declare", seat, (*ways, BOTH)))

    def describe(self, variant: Variant, street: str) -> str:
        first, second = (share.aim for share in variant.shares)
        return (
            "To declare, everyone hides chips in a fist, and all open at once: "
            f"none for {second}, one for {first}, two for both."
        )

    def faults(self, variant: Variant, street: str) -> list[str]:
        if len(variant.shares) == 2:
            return []
        return [f"a declare needs exactly two shares, and this variant has {len(variant.shares)}."]
