"""The things done on a street, other than dealing and rolling."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulebook.engine.table.events import Arranged, Declared, Discarded, Exposed, MarkerTurned, Peeked
from rulebook.engine.table.table import BOTH
from rulebook.engine.words import counted, number

from ..betting import betting_round

if TYPE_CHECKING:
    from ..game import Game
    from ..variant import Variant


@dataclass(frozen=True, slots=True)
class Step:
    rule: str

    def run(self, game: Game) -> None:
        raise NotImplementedError

    def describe(self, variant: Variant, street: str) -> str:
        raise NotImplementedError

    def rulings(self, variant: Variant) -> list[str]:
        return []


@dataclass(frozen=True, slots=True)
class Bet(Step):
    big: bool

    def run(self, game: Game) -> None:
        betting_round(game, self.big)

    def describe(self, variant: Variant, street: str) -> str:
        return f"Bet, at the {'big' if self.big else 'small'} limit."


@dataclass(frozen=True, slots=True)
class Discard(Step):
    count: int

    def run(self, game: Game) -> None:
        for seat in game.table.live:
            down = game.table.seats[seat].down
            chosen = game.decider.select(game, seat, "discard", down, min(self.count, len(down)))
            game.emit(Discarded(self.rule, seat, tuple(chosen)))

    def describe(self, variant: Variant, street: str) -> str:
        return f"Each player throws away {counted(self.count, 'down card')} of their choice."


@dataclass(frozen=True, slots=True)
class Expose(Step):
    count: int

    def run(self, game: Game) -> None:
        seats = game.table.seats
        chosen = [
            (seat, card)
            for seat in game.table.live
            for card in game.decider.select(
                game, seat, "expose", seats[seat].down, min(self.count, len(seats[seat].down))
            )
        ]
        for seat, card in chosen:
            game.emit(Exposed(self.rule, seat, card))
        for seat, card in chosen:
            game.land(seat, card, up=True)
        game.end_round()

    def describe(self, variant: Variant, street: str) -> str:
        return f"Each player chooses {number(self.count)} of their down cards to turn up."

    def rulings(self, variant: Variant) -> list[str]:
        return ["Everyone chooses first and all turn their cards together, so nobody gains by seeing another’s choice."]


@dataclass(frozen=True, slots=True)
class TurnMarker(Step):
    marker: str

    def run(self, game: Game) -> None:
        card = game.table.markers[self.marker]
        game.emit(MarkerTurned(self.rule, self.marker, card))
        for watcher in game.variant.watchers:
            watcher.on_marker(game, self.marker, card)

    def describe(self, variant: Variant, street: str) -> str:
        return f"Turn over the {self.marker}."


@dataclass(frozen=True, slots=True)
class Peek(Step):
    def run(self, game: Game) -> None:
        game.emit(Peeked(self.rule))

    def describe(self, variant: Variant, street: str) -> str:
        return "Everyone may now look at their own down cards."


@dataclass(frozen=True, slots=True)
class Arrange(Step):
    count: int

    def run(self, game: Game) -> None:
        for seat in game.table.live:
            cards = game.table.seats[seat].cards
            pile = game.decider.select(game, seat, "set aside", cards, min(self.count, len(cards)))
            game.emit(Arranged(self.rule, seat, tuple(pile)))

    def describe(self, variant: Variant, street: str) -> str:
        return (
            f"Each player sorts their cards into two piles, with {number(self.count)} in the small one. "
            "Up cards stay showing."
        )

    def rulings(self, variant: Variant) -> list[str]:
        return ["The large pile need not beat the small one: split your cards any way you like."]


@dataclass(frozen=True, slots=True)
class Declare(Step):
    def run(self, game: Game) -> None:
        choices = ((seat, game.decider.declare(game, seat, _allowed(game, seat))) for seat in game.table.live)
        game.emit(Declared("declare", tuple(choices)))

    def describe(self, variant: Variant, street: str) -> str:
        first, second = (share.aim for share in variant.shares)
        return (
            f"Everyone hides chips in a fist, and all open at once: none for {second}, one for {first}, two for both."
        )

    def rulings(self, variant: Variant) -> list[str]:
        return [
            "Each player who declares both ways is tested against everyone who declared. All who fail are removed, and "
            "the halves go to the best of the rest. If nobody is left, the cards speak."
        ]


def _allowed(game: Game, seat: int) -> list[str]:
    shares = game.variant.shares
    names = [share.name for share in shares if not share.bars(game.table.seats[seat])]
    return [*names, BOTH] if len(names) == len(shares) else names or [shares[0].name]
