"""The short steps of a street: a bet, a discard, turning up cards, and turning a marker."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.betting_round import betting_round
from rulebook.engine.rules.choices import Purpose
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Limit, Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Discarded, Exposed, MarkerTurned
from rulebook.engine.words import counted, number

from ..hooks_and_traits import PLAIN, RoutineStep, Trait
from ..key_types import ANY_CASE, MarkerName, Several, key


class Bet(RoutineStep):
    """A betting round."""

    effort = 0
    traits = PLAIN

    limit: Annotated[Limit, ANY_CASE, key("Limit", "The size of its bets and raises")]

    def movement(self) -> Moves:
        return Moves(bet=self.limit)

    def run(self, game: Game) -> None:
        betting_round(game, big=self.limit == "big")

    def describe(self, variant: Variant, street: str) -> str:
        return f"Bet {variant.house.bet_size(self.limit == 'big')}."


class Discard(RoutineStep):
    """Each player throws away some down cards."""

    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES | Trait.UP_CARDS_STAY

    cards: Annotated[Several, key("Cards", "How many")] = 1

    def movement(self) -> Moves:
        return Moves(discard=self.cards)

    def run(self, game: Game) -> None:
        for seat in game.table.live:
            if gone := game.select(game.rule, seat, Purpose.DISCARD, game.table.seats[seat].down, self.cards):
                game.emit(Discarded(game.rule, seat, gone))

    def describe(self, variant: Variant, street: str) -> str:
        return f"Each player throws away {counted(self.cards, 'down card')} of their choice."

    def caption(self, variant: Variant, street: str) -> str:
        return f"drop {self.cards}"


def turn_together(game: Game, cards: Sequence[tuple[int, Card]]) -> None:
    """All the cards are up before any sets something off."""
    for seat, card in cards:
        game.emit(Exposed(game.rule, seat, card))
    for seat, card in cards:
        game.land(seat, card, up=True)
    game.end_round()


class Expose(RoutineStep):
    """Each player chooses some down cards, and all turn them up together."""

    traits = Trait.KNOWN_SHAPE | Trait.AS_STACKED | Trait.NO_FEES | Trait.UP_CARDS_STAY

    cards: Annotated[Several, key("Cards", "How many")] = 1

    def movement(self) -> Moves:
        return Moves(expose=self.cards)

    def run(self, game: Game) -> None:
        chosen = [
            (seat, card)
            for seat in game.table.live
            for card in game.select(game.rule, seat, Purpose.EXPOSE, game.table.seats[seat].down, self.cards)
        ]
        turn_together(game, chosen)

    def describe(self, variant: Variant, street: str) -> str:
        return f"Each player chooses {number(self.cards)} of their down cards to turn up."

    def caption(self, variant: Variant, street: str) -> str:
        return f"show {self.cards}"

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "Everyone chooses first, and all turn their cards together."


class TurnMarker(RoutineStep):
    """A marker, laid face down at the start, is turned up."""

    effort = 0
    traits = PLAIN & ~Trait.AS_STACKED

    marker: MarkerName

    def movement(self) -> Moves:
        return Moves(marker=self.marker)

    def run(self, game: Game) -> None:
        card = game.table.markers[self.marker]
        game.emit(MarkerTurned(game.rule, self.marker, card))
        for listener in game.variant.listeners:
            listener.on_marker(game, self.marker, card)

    def describe(self, variant: Variant, street: str) -> str:
        return f"Turn over the {self.marker}."

    def caption(self, variant: Variant, street: str) -> str:
        return self.marker
