"""A hand in progress: what mechanics use to draw cards, land them, and record what happens."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from rulebook.engine.cards.card import Card
from rulebook.engine.cards.deck import Deck, Stacking
from rulebook.engine.table.events import Dealt, Event, Folded, PaidFee, Reshuffled
from rulebook.engine.table.house import Setup
from rulebook.engine.table.table import Seat, Table

if TYPE_CHECKING:
    from .choices import Decider
    from .variant import Variant

MAX_REDEALS = 50


class HandWon(Exception):
    """Only one player is left."""


class Misdeal(Exception):
    """The hand must be dealt again."""

    def __init__(self, rule: str, ante: bool) -> None:
        self.rule, self.ante = rule, ante


class Game:
    def __init__(
        self, variant: Variant, players: int, setup: Setup, rng: Random, decider: Decider, stacking: Stacking | None
    ) -> None:
        self.variant, self.stakes, self.rng, self.decider = variant, setup.stakes, rng, decider
        self.table = Table([Seat(stack) for stack in setup.stacks[:players]])
        self.events: list[Event] = []
        self.shuffle(stacking)

    def shuffle(self, stacking: Stacking | None = None) -> None:
        """Starts a deal afresh."""
        self.deck = Deck(self.rng, stacking)
        self.deal_began = len(self.events)
        self.rounds = 0  # betting rounds so far
        self.starter: int | None = None  # who got the first card of the last up round
        self.owed = 0  # cards that the round being dealt still needs
        self.after_round: list[Callable[[], None]] = []
        self._landed: deque[tuple[int, Card, bool]] = deque()

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self.table)

    @property
    def available(self) -> int:
        """Cards that can still be dealt. Where cards are burned, folded ones never return."""
        return len(self.deck) + (0 if self.variant.burns else len(self.table.dead))

    def can_spare(self, cards: int = 1) -> bool:
        """Whether there are cards for a bonus, marker or refill, beyond those promised to this round."""
        return self.available - self.owed >= cards

    def draw(self, seat: int | None) -> Card:
        if not self.deck:
            self.deck.shuffle_in(self.table.dead)
            self.emit(Reshuffled("running-out", burns=False))
        return self.deck.draw(seat)

    def give(self, rule: str, seat: int, up: bool, card: Card | None = None, verb: str = "gets") -> None:
        """Puts a card in a hand, from the deck unless one is named, and lets it set off whatever it does."""
        card = card or self.draw(seat)
        self.emit(Dealt(rule, seat, card, up, verb))
        if self.variant.watchers:
            self.land(seat, card, up)

    def land(self, seat: int, card: Card, up: bool) -> None:
        """The one trigger queue. A card dealt by a trigger waits until the card that caused it is finished with."""
        self._landed.append((seat, card, up))
        if len(self._landed) > 1:
            return
        while self._landed:
            seat, card, up = self._landed[0]
            for watcher in self.variant.watchers:
                if card in self.table.seats[seat].cards:
                    watcher.on_landing(self, seat, card, up)
            self._landed.popleft()

    def end_round(self) -> None:
        """Runs whatever waited for a round of cards to be complete."""
        while self.after_round:
            self.after_round.pop(0)()

    def charge(self, rule: str, seat: int, amount: int, purpose: str) -> None:
        """A payment takes no more than the player has."""
        if amount := min(amount, self.table.seats[seat].stack):
            self.emit(PaidFee(rule, seat, amount, purpose))

    def can_afford(self, seat: int, amount: int) -> bool:
        return self.table.seats[seat].stack >= amount

    def fold(self, rule: str, seat: int, how: str) -> None:
        self.emit(Folded(rule, seat, how))
        self.stop_if_won()

    def stop_if_won(self) -> None:
        if len(self.table.live) == 1:
            raise HandWon
