"""Sorting a finished hand into two piles."""

from collections.abc import Collection, Iterable
from itertools import combinations
from typing import Annotated

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.choices import PlacesChoice, Purpose
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Arranged
from rulebook.engine.table.table import SeatCards
from rulebook.engine.words import counted, number, sentences

from ..hooks_and_traits import Step, Trait
from ..key_types import Several, key

MOST_IN_A_RESTRICTED_PILE = 2  # every way of making such a pile is tried


class Arrange(Step):
    """Each player sorts their cards into a large pile and a small one."""

    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES | Trait.UP_CARDS_STAY
    fixed_caption = "split"

    cards: Annotated[Several, key("Cards", "How many go in the small pile")] = 2
    outranks: Annotated[bool, key("Large pile higher", "Whether the large pile must outrank the small one")] = False
    hides: Annotated[bool, key("Down card", "Whether the small pile must hold a down card")] = False

    def movement(self) -> Moves:
        return Moves(pile=self.cards)

    def pile_fault(self, variant: Variant, held: SeatCards, pile: Collection[Card]) -> str:
        if self.hides and all(card in held.seat.up for card in pile):
            return "the small pile must hold a down card"
        if self.outranks:
            large, small = held.only(set(held.cards).difference(pile)), held.only(pile)
            if variant.high.score(large.naturals, large.wilds) <= variant.high.score(small.naturals, small.wilds):
                return "the large pile must outrank the small one"
        return ""

    def run(self, game: Game) -> None:
        for seat in game.table.live:
            game.emit(Arranged(game.rule, seat, self._pile(game, seat)))

    def _pile(self, game: Game, seat: int) -> tuple[Card, ...]:
        """Where no arrangement is legal, as may happen to a hand that has lost cards, any is."""
        cards = game.table.seats[seat].cards
        if not self._limits or len(cards) <= self.cards:
            return game.select(game.rule, seat, Purpose.SET_ASIDE, cards, self.cards)
        held, places = game.variant.cards_of(game.table, game.table.seats[seat]), tuple(range(len(cards)))
        ways = combinations(places, self.cards)
        allowed = tuple(way for way in ways if not self.pile_fault(game.variant, held, [cards[at] for at in way]))
        question = f"Choose {counted(self.cards, 'card')} for your small pile. {self._limits}"
        chosen = game.ask(PlacesChoice(game.rule, seat, Purpose.SET_ASIDE, places, self.cards, question, allowed))
        return tuple(cards[place] for place in chosen)

    @property
    def _limits(self) -> str:
        if self.outranks:
            return f"The large pile must outrank the small one{', which must hold a down card' if self.hides else ''}."
        return "The small pile must hold a down card." if self.hides else ""

    def describe(self, variant: Variant, street: str) -> str:
        sorts = f"Each player sorts their cards into two piles, with {number(self.cards)} in the small one."
        return sentences(sorts, self._limits, "Up cards stay showing.")

    def short_text(self, variant: Variant, street: str) -> str:
        return sentences(f"Then set {counted(self.cards, 'card')} aside as a small pile.", self._limits)

    def rulings(self, variant: Variant) -> Iterable[str]:
        if not self._limits:
            return ["The large pile need not beat the small one: split your cards any way you like."]
        return [
            "A player whose piles break the rule makes them again, and the hand is not dead.",
            "All of a player’s up cards still make the board, whichever pile they are in.",
        ]

    def faults(self, variant: Variant, street: str) -> list[str]:
        if self._limits and self.cards > MOST_IN_A_RESTRICTED_PILE:
            return [f"outranks and hides need a small pile of at most {counted(MOST_IN_A_RESTRICTED_PILE, 'card')}."]
        if self.outranks and variant.no_peek:
            return ["outranks cannot be used in a no-peek game, where players may not know their cards."]
        return []
