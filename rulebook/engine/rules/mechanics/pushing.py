"""Paying to push an unwanted up card to the next player."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from rulebook.engine.cards.card import Card
from rulebook.engine.table.events import LaidOut, Pushed, Swept
from rulebook.engine.words import listed, times

from ..choices import Lot
from .dealing import Supply
from .fields import Fees
from .order import turn_order

if TYPE_CHECKING:
    from rulebook.engine.running.hand import PlayedHand

    from ..game import Game
    from ..variant import Variant


class Push(Supply):
    verb = "push?"
    how = "is offered"
    amounts = {"fees": "Fee for each push in a round"}

    fees: Fees = (1,)

    def hand_out(self, game: Game, last: bool) -> None:
        waiting = turn_order(game)
        pushes: Counter[int] = Counter()
        while waiting:
            game.owed = len(waiting) - 1
            if self._may_push(game, waiting[0], pushes):
                self._pass_along(game, waiting, pushes)
            else:
                game.give(self.key, waiting.pop(0), up=True, verb="must keep the next card,")

    def _may_push(self, game: Game, seat: int, pushes: Counter[int]) -> bool:
        # Where discards never return, a push must not leave the last player without a card.
        spare = not game.variant.burns or game.available + len(game.table.centre) > game.owed + 1
        return spare and pushes[seat] < len(self.fees) and game.can_afford(seat, self.fees[pushes[seat]])

    def _pass_along(self, game: Game, waiting: list[int], pushes: Counter[int]) -> None:
        """Offers the next card to each waiting seat in turn, until one keeps it or the last pushes it away."""
        card = game.draw(waiting[0])
        game.emit(LaidOut(self.key, (card,), offered_to=waiting[0]))
        for seat, left in zip(waiting, [*waiting[1:], None], strict=True):
            if not self._pushes(game, seat, card, pushes):
                waiting.remove(seat)
                game.give(self.key, seat, up=True, card=card, verb="keeps")
                return
            game.emit(Pushed(self.key, seat, self.fees[pushes[seat]], f"to push {card}", left))
            pushes[seat] += 1
        game.emit(Swept(self.key, (card,)))

    def _pushes(self, game: Game, seat: int, card: Card, pushes: Counter[int]) -> bool:
        if not self._may_push(game, seat, pushes):
            return False
        return game.decider.take(game, seat, [Lot(card, 0), Lot(None, self.fees[pushes[seat]])]).card is None

    def heading(self) -> str:
        return "Keep it or push it"

    def aloud(self, variant: Variant) -> str:
        return f"Keep your up card, or pay {listed(self.fees, 'and then')} to push it left."

    def describe(self, variant: Variant) -> str:
        text = (
            f"Offered an up card, you keep it or pay {self.fees[0]} to push it to your left. The player who receives "
            "it has the same choice, and if they keep it, it is their card for the round. A push by the last player in "
            "that round’s deal throws the card away. Once the card comes to rest, each player who pushed it "
        )
        if len(self.fees) == 1:
            return text + "gets one from the deck, and must keep that."
        return text + (
            f"is offered another from the deck. You may push {times(len(self.fees))} in a round, paying "
            f"{listed(self.fees, 'and then')}, and must keep the card after that."
        )

    def rulings(self, variant: Variant) -> list[str]:
        rulings = [
            "Replacement cards are dealt in the order of the pushes.",
            "The deal runs clockwise, like the pushes, though the game is also described as dealt to the right.",
        ]
        if len(self.fees) > 1:
            rulings.append(
                "A pushed card goes to the next player still without one, and is thrown away if there is none."
            )
        return rulings

    def most_in_fees(self, variant: Variant) -> int:
        return sum(self.fees) * self.rounds(variant)

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        return {"Someone pushes a card": self.caused(hand, Pushed) > 0}
