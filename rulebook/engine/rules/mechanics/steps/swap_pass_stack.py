"""Steps in which players swap, pass and stack their cards, and turn them from the stack."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.rules.choices import DrawChoice, Offer, Purpose
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Dealt, Noted, Passed, Source, Stacked, Swapped
from rulebook.engine.words import ORDINALS, counted, number

from ..hooks_and_traits import NotableEvent, RoutineStep, Trait, any_event
from ..key_types import ANY_CASE, Fee, Setting, Several, key
from .bet_discard_expose import turn_together

MOST_DRAWN = 7


class Swap(RoutineStep):
    """Each player in turn may swap one card, or draw several at once. Each new card comes the same way up."""

    effort = 1

    fee: Annotated[Fee, key("Fee", "The price of each new card")] = 0
    cards: Annotated[int, key("Most cards", "How many each player may replace at once", ge=1, le=MOST_DRAWN)] = 1

    def movement(self) -> Moves:
        return Moves(swaps=self.cards)

    def promises(self) -> Trait:
        return Trait.KNOWN_SHAPE if self.fee else Trait.KNOWN_SHAPE | Trait.NO_FEES

    def settings(self) -> dict[str, Setting]:
        return {"fee": Setting.fee("Fee to swap a card" if self.cards == 1 else "Fee for each card drawn", self.fee)}

    def most_in_fees(self, variant: Variant) -> int:
        return self.fee * self.cards

    def run(self, game: Game) -> None:
        game.owed = 0
        for seat in game.table.live:
            if game.table.seats[seat].cards:
                self._offer(game, seat)
        game.end_round()

    def _offer(self, game: Game, seat: int) -> None:
        rule, player = game.rule, game.table.seats[seat]
        if self._spare(game) < 1:
            game.emit(Noted("running-out", "cannot swap, because there is no card left to deal.", seat))
        elif old := self._chosen(game, seat):
            purpose = "to swap a card" if self.cards == 1 else f"to draw {counted(len(old), 'card')}"
            game.charge(rule, seat, self.fee * len(old), purpose)
            swaps = [(card, game.draw(seat), card in player.up) for card in old]
            for card, new, up in swaps:
                game.emit(Swapped(rule, seat, (card,), up))
                game.emit(Dealt(rule, seat, new, up, Source.SWAPPED))
            for _, new, up in swaps:
                game.land(seat, new, up)
        else:
            game.emit(Noted(rule, "stands pat.", seat))

    def _spare(self, game: Game) -> int:
        """Where cards are burned, discards never return, so a draw leaves the last card and those for later deals."""
        if self.cards == 1 or not game.variant.burns:
            return game.available
        later = [stage.moves for stage in game.variant.shape.stages[game.place :]]
        needed = (
            moves.dealt * len(game.table.live) + moves.shared + 1 for moves in later if moves.dealt or moves.shared
        )
        return game.available - sum(needed) - 1

    def _chosen(self, game: Game, seat: int) -> tuple[Card, ...]:
        rule, player = game.rule, game.table.seats[seat]
        if self.cards == 1:
            question = f"Will you {self._action(game.money, 'swap one card')}?"
            wanted = game.offer(rule, seat, Offer.SWAP, self.fee, question)
            return game.select(rule, seat, Purpose.SWAP, player.cards, 1) if wanted else ()
        affordable = player.stack // self.fee if self.fee else self.cards
        if not (most := min(self.cards, len(player.cards), self._spare(game), affordable)):
            return ()
        question = f"Choose up to {counted(most, 'card')} to replace{self._each(game.money)}, or none to stand pat."
        choice = DrawChoice(rule, seat, Purpose.SWAP, tuple(range(len(player.cards))), most, question, price=self.fee)
        return tuple(player.cards[place] for place in game.ask(choice))

    def _each(self, money: Money) -> str:
        return f", at {money.told(self.fee)} each" if self.fee else ""

    def _action(self, money: Money, words: str) -> str:
        return money.at_a_price(words, self.fee) if self.fee else words

    def describe(self, variant: Variant, street: str) -> str:
        if self.cards > 1:
            return (
                f"Starting at the dealer’s left, each player may throw away up to {number(self.cards)} cards at once "
                f"and draw as many{self._each(variant.money) or ', free'}. Each comes the same way up as the card "
                "that it replaces."
            )
        swap = self._action(variant.money, "throw away one card and get another, the same way up")
        return f"Starting at the dealer’s left, each player may {swap}."

    def caption(self, variant: Variant, street: str) -> str:
        return "swap 1" if self.cards == 1 else f"draw up to {self.cards}"

    def rulings(self, variant: Variant) -> Iterable[str]:
        several, left = self.cards > 1, "later deals can spare" if variant.burns else "there are"
        if several:
            drawn = "All of a player’s new cards are drawn before their old ones join"
        else:
            drawn = "The new card is drawn before the old one joins"
        yield f"{drawn} the dead cards, so nobody gets their own card back."
        if several:
            yield f"If too few cards are left, a player may draw only as many as {left}."
        if sum(bool(stage.moves.swaps) for stage in variant.shape.stages) > 1:
            yield "A player who keeps all their cards may still swap in a later round."
        if self.fee and several:
            yield "A player may draw only as many cards as they can pay for."
        elif self.fee:
            yield "A player who cannot pay goes without the swap."

    def notable_events(self, rule: str) -> list[NotableEvent]:
        return [any_event("step:swapped", "Someone swaps an up card", Swapped, lambda swap: swap.up)]


class Pass(RoutineStep):
    """All players hand some down cards to another player, at once."""

    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES | Trait.UP_CARDS_STAY

    cards: Annotated[Several, key("Cards", "How many each player passes")] = 1
    to: Annotated[Literal["left", "right"], ANY_CASE, key("Direction", "Which neighbour gets them")] = "left"

    def movement(self) -> Moves:
        return Moves(passes=self.cards, passes_left=self.to == "left")

    def run(self, game: Game) -> None:
        live, seats, way = game.table.live, game.table.seats, 1 if self.to == "left" else -1
        count = min(self.cards, *(len(seats[seat].down) for seat in live))  # so that no hand changes size
        question = f"Choose {counted(count, 'card')} to pass to your {self.to}."
        if count:
            parcels = []
            for at, seat in enumerate(live):
                cards = game.select(game.rule, seat, Purpose.PASS, seats[seat].down, count, question)
                parcels.append((seat, live[(at + way) % len(live)], cards))
            game.emit(Passed(game.rule, tuple(parcels)))

    def describe(self, variant: Variant, street: str) -> str:
        cards = counted(self.cards, "down card")
        return (
            f"All at once, each player passes {cards} of their choice to the next player still in on their {self.to}."
        )

    def caption(self, variant: Variant, street: str) -> str:
        return f"pass {self.cards}"

    def rulings(self, variant: Variant) -> Iterable[str]:
        again = sum(bool(stage.moves.passes) for stage in variant.shape.stages) > 1
        return ["A card that you have just received may be passed on in the next pass."] if again else []


class Stack(RoutineStep):
    """Each player puts their down cards in the order in which they will be revealed."""

    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES | Trait.UP_CARDS_STAY
    fixed_caption = "stack"

    def movement(self) -> Moves:
        return Moves(stacks=True)

    def run(self, game: Game) -> None:
        game.emit(Stacked(game.rule, tuple((seat, self._stack(game, seat)) for seat in game.table.live)))

    def _stack(self, game: Game, seat: int) -> tuple[Card, ...]:
        """Only the cards that will be turned need an order."""
        turns = sum(stage.moves.expose for stage in game.variant.shape.stages[game.place :])
        stack, rest = [], game.table.seats[seat].down
        for place in range(min(turns, len(rest))):
            when = ORDINALS[place] if place < len(ORDINALS) else "next"
            question = f"Stack your cards: choose the one that you will turn up {when}."
            stack.append(game.select(game.rule, seat, Purpose.STACK, rest, 1, question)[0])
            rest.remove(stack[-1])
        return (*stack, *rest)

    def describe(self, variant: Variant, street: str) -> str:
        return "Each player stacks their down cards, in an order that cannot be changed afterwards."


class Reveal(RoutineStep):
    """All turn up their top down card: the top of their stack, or else the one dealt last."""

    effort = 0
    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES | Trait.NO_CHOICES | Trait.UP_CARDS_STAY
    fixed_caption = "turn 1"

    def movement(self) -> Moves:
        return Moves(expose=1)

    def run(self, game: Game) -> None:
        turn_together(game, [(seat, card) for seat in game.table.live for card in game.table.seats[seat].down[-1:]])

    def describe(self, variant: Variant, street: str) -> str:
        stacked = any(stage.moves.stacks for stage in variant.shape.stages)
        return f"Everyone turns up {'the top card of their stack' if stacked else 'their latest down card'}."
