"""What all triggers have in common that a card sets off by landing face up in a hand."""

from functools import partial
from typing import Annotated

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Triggered
from rulebook.engine.words import listed, upper_first

from ..hooks_and_traits import NotableEvent, Trait, Trigger
from ..key_types import Cards, key


class UpCard(Trigger):
    on: Annotated[
        Cards,
        key(
            "Cue",
            "The up cards that set it off: ranks, single cards, a suit, red, black, or “pair” for a new pair",
        ),
    ]

    @property
    def trigger_cards(self) -> frozenset[Card]:
        return self.on.cards

    @property
    def trigger_words(self) -> str:
        return "" if self.on.pair else self.on.words

    def promises(self) -> Trait:
        return self.traits & ~Trait.AS_STACKED if self.on.pair else self.traits

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and (card in self.on.cards or (self.on.pair and game.table.seats[seat].pairs_with(card))):
            self.fire(game, seat, card)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        """Unless it acts at once, it waits for the round of cards to be complete."""
        self.announce(game, seat, card)
        game.after_round.append((seat, partial(self.offer, game, seat, len(game.events))))

    def offer(self, game: Game, seat: int, since: int) -> None:
        """`since` is how many events there were when it was set off."""
        raise NotImplementedError

    def heading(self) -> str:
        return "A new pair showing" if self.on.pair else f"An up {self.on.words}"

    def catch(self) -> str:
        """As a dealer says it."""
        return "Pair your board" if self.on.pair else f"Catch {self.on.one} up"

    @property
    def lands(self) -> str:
        return "a player’s up cards make a new pair" if self.on.pair else f"{self.on.one} lands face up"

    def assumed(self, variant: Variant) -> str:
        return f"{self.describe(variant)} That is taken to have been dealt with." if self.on.pair else ""

    def absence(self, variant: Variant) -> str:
        """It speaks for all of the parent's up cards that have lost their powers, so that they are said once."""
        in_use = frozenset[Card]().union(*(listener.trigger_cards for listener in variant.listeners))
        named = (each for each in (variant.parent.triggers if variant.parent else (self,)) if each.trigger_words)
        idle = {each.key: each.trigger_words for each in named if in_use.isdisjoint(each.trigger_cards)}
        return f"An up {listed(dict.fromkeys(idle.values()), 'or')} does nothing special." if self.key in idle else ""

    def whoever(self, variant: Variant) -> str:
        if self.on.pair:
            return "A player whose up cards make a new pair"
        card = self.on.one
        return f"A player who turns up {card}" if variant.no_peek else f"A player who gets {card} face up"

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Triggered, upper_first(self.lands))]
