"""Paying to push an unwanted up card to the next player."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from rulebook.engine.cards.card import Card
from rulebook.engine.errors import KeyFault
from rulebook.engine.rules.choices import Lot, LotChoice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import LaidOut, Pushed, Source, Swept
from rulebook.engine.words import listed, times

from ..dealing_order import turn_order
from ..hooks_and_traits import NotableEvent, Trait, UpCardSource
from ..key_types import ANY_CASE, Fees, Setting, key


class Push(UpCardSource):
    """Offered an up card, a player keeps it or pushes it left."""

    verb = "push?"
    how = "is offered"
    traits = Trait.KNOWN_SHAPE | Trait.AS_STACKED | Trait.UP_CARDS_STAY
    fixed_heading = "Keep it or push it"

    fees: Annotated[Fees, key("Fees", "One for each push allowed in a round")] = (1,)
    replaced: Annotated[
        Literal["at rest", "at once"],
        ANY_CASE,
        key("Replacement", "Whether a pusher’s next card comes at once, or when the pushed card comes to rest"),
    ] = "at rest"

    @property
    def push_fees(self) -> tuple[int, ...]:
        return self.fees

    def settings(self) -> dict[str, Setting]:
        return {"fees": Setting.fees("Fee for each push in a round", self.fees)}

    def hand_out(self, game: Game, last: bool) -> None:
        waiting = turn_order(game)
        pushes: Counter[int] = Counter()
        while waiting:
            game.owed = len(waiting) - 1
            if self._may_push(game, waiting[0], pushes):
                self._pass_along(game, waiting, pushes)
            else:
                game.give(self.key, waiting.pop(0), up=True, source=Source.FORCED)

    def _may_push(self, game: Game, seat: int, pushes: Counter[int]) -> bool:
        # Where discards never return, a push must not leave the last player without a card.
        spare = not game.variant.burns or game.available + len(game.table.centre) > game.owed + 1
        return spare and pushes[seat] < len(self.fees) and game.can_afford(seat, self.fees[pushes[seat]])

    def _pass_along(self, game: Game, waiting: list[int], pushes: Counter[int]) -> None:
        """Offers the next card to each waiting seat in turn, until one keeps it or the last pushes it away."""
        card = game.draw(waiting[0])
        game.emit(LaidOut(self.key, (card,), offered_to=waiting[0]))
        for seat, left in zip(waiting.copy(), [*waiting[1:], None], strict=True):
            if not self._pushes(game, seat, card, pushes):
                waiting.remove(seat)
                game.give(self.key, seat, up=True, card=card, source=Source.KEPT)
                return
            game.emit(Pushed(self.key, seat, self.fees[pushes[seat]], f"to push {card}", left))
            pushes[seat] += 1
            if self.replaced == "at once" and left is not None:
                waiting.remove(seat)
                game.owed = len(waiting) - 1
                game.give(self.key, seat, up=True, source=Source.FORCED)
        game.emit(Swept(self.key, (card,)))

    def _pushes(self, game: Game, seat: int, card: Card, pushes: Counter[int]) -> bool:
        if not self._may_push(game, seat, pushes):
            return False
        fee = self.fees[pushes[seat]]
        question = f"Keep {card}, or {game.money.at_a_price('push it', fee)}?"
        return game.ask(LotChoice(self.key, seat, (Lot(card, 0), Lot(None, fee)), question)).card is None

    def short_text(self, variant: Variant) -> str:
        money, (first, *later) = variant.money, self.fees
        if not later:
            return f"Keep your up card, or {money.at_a_price('push it left', first)}, and keep the next."
        again = listed(map(money.spoken, later), "and then")
        return f"Keep your up card, or pay {money.told(first)} to push it left, and {again} to push again."

    def describe(self, variant: Variant) -> str:
        push = variant.money.at_a_price("push it to your left", self.fees[0])
        if self.replaced == "at once":
            return (
                f"Offered an up card, you keep it or {push}. If you push "
                "it, you get the deck’s next card at once, and must keep that. The next player still in has the same "
                "choice: of the pushed card, or of a new one if you kept yours."
            )
        text = (
            f"Offered an up card, you keep it or {push}. Whoever receives "
            "it has the same choice, and if they keep it, it is their card for the round. A push by the last player in "
            "that round’s deal throws the card away. Once the card comes to rest, each player who pushed it "
        )
        if len(self.fees) == 1:
            return text + "gets one from the deck, and must keep that."
        return text + (
            f"is offered another from the deck. You may push {times(len(self.fees))} in a round, paying "
            f"{variant.money.told_each(self.fees, 'and then')}, and must keep the card after that."
        )

    def faults(self, variant: Variant) -> list[str]:
        if self.replaced == "at once" and len(self.fees) > 1:
            return [KeyFault("fees", "a card that is replaced at once can be pushed only once, so give one fee.")]
        return super().faults(variant)

    def rulings(self, variant: Variant) -> Iterable[str]:
        if self.replaced == "at once":
            yield "Each card is offered face up."
            yield "A push by the last player in the round throws the card away."
            return
        yield "Replacement cards are dealt in the order of the pushes."
        yield "The deal runs clockwise, the same way as the pushes."
        if len(self.fees) > 1:
            yield "A pushed card goes to the next player still without one, and is thrown away if there is none."

    def most_in_fees(self, variant: Variant) -> int:
        return sum(self.fees) * self.rounds(variant)

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Pushed, "Someone pushes a card")]
