"""A hand in progress: what mechanics use to draw cards, land them, ask for choices and record what happens."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rulebook.engine.cards.card import Card
from rulebook.engine.cards.deck import Deck
from rulebook.engine.money import Money
from rulebook.engine.table.events import (
    Dealt,
    Event,
    Folded,
    JokersAdded,
    MarkerLaid,
    PaidFee,
    Reshuffled,
    ShownDown,
    SidePotTaken,
    Source,
    StreetBegan,
)
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Table

from .choices import Choice, Offer, OfferChoice, PlacesChoice, Purpose
from .variant import Variant
from .who_acts_first import first_to_act

MOST_DRAWS = 200  # in one deal, before bonus cards stop: discards can keep a chain of them going for ever
_A = TypeVar("_A")
Answering = Callable[["Game", Choice[Any]], Any]  # given the game so as not to hold it, which would make a cycle


def _least(game: "Game", choice: Choice[Any]) -> Any:
    return choice.least


class HandWon(Exception):
    """Only one player is left."""


class Misdeal(Exception):
    """The hand must be dealt again."""

    def __init__(self, rule: str, ante: bool) -> None:
        self.rule, self.ante = rule, ante


class Game:
    def __init__(self, variant: Variant, table: Table, deck: Deck, stakes: Stakes, answer: Answering = _least) -> None:
        self.variant, self.table, self.stakes, self._answer = variant, table, stakes, answer
        self.events: list[Event] = []
        self.answers: list[Any] = []
        self.betting = True
        self.start_deal(deck)

    def start_deal(self, deck: Deck) -> None:
        self.deck = deck
        self.deal_began = len(self.events)
        self.place = 0  # of the step being run, in the variant's plan
        self.rounds = 0  # betting rounds so far
        self.starter: int | None = None  # who got the first card of the last up round
        self.drawn = 0
        self.owed = 0  # cards that the round being dealt still needs
        self.after_round: list[tuple[int, Callable[[], None]]] = []  # each offer that waits, with its seat
        self._landed: deque[tuple[int, Card, bool]] = deque()

    def run_steps(self, start: int = 0) -> None:
        """Plays the variant's steps from one on. Raises HandWon or Misdeal if the deal ends early."""
        plan = self.variant.plan
        for self.place in range(start, len(plan)):
            street, step = plan[self.place]
            if step is street.plan[0]:
                self.emit(StreetBegan(street.key, street.name))
            if not self.place:
                self._set_up(street.key)
            if step.moves.bet:
                self._cards_are_out()
            step.run(self)
            if step is street.plan[-1] and not step.moves.bet:
                self._cards_are_out()

    def _set_up(self, rule: str) -> None:
        if self.variant.deck_jokers:
            self.emit(JokersAdded(rule, len(self.variant.deck_jokers)))
        for marker in self.variant.markers:
            self.emit(MarkerLaid(rule, marker, self.draw(None), up=False))

    def show_down(self) -> None:
        """Raises Misdeal if the pot goes unwon, and rides."""
        self.emit(ShownDown("high-hands"))
        for listener in self.variant.listeners:
            listener.at_showdown(self)

    def _cards_are_out(self) -> None:
        for listener in self.variant.listeners:
            listener.after_cards(self)

    @property
    def rule(self) -> str:
        """The key of the street being played."""
        return self.variant.plan[self.place].street.key

    @property
    def up_cards_follow(self) -> bool:
        """Whether a later step can show a card."""
        return self.place < self.variant.shape.last_showing

    def first_to_act(self, bring_in: bool) -> int:
        return first_to_act(self.variant, self.table, bring_in)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self.table)

    def ask(self, choice: Choice[_A]) -> _A:
        answer = choice.checked(self._answer(self, choice))
        self.answers.append(answer)
        return answer

    @property
    def money(self) -> Money:
        return self.variant.money

    def offer(self, rule: str, seat: int, offer: Offer, price: int, question: str) -> bool:
        """Someone who cannot pay is not asked."""
        return self.can_afford(seat, price) and self.ask(OfferChoice(rule, seat, offer, price, question))

    def select(
        self, rule: str, seat: int, purpose: Purpose, among: Sequence[Card], count: int, question: str = ""
    ) -> tuple[Card, ...]:
        """Has a seat choose some of its own cards, or takes all that there are."""
        if len(among) <= count:
            return tuple(among)
        cards = self.table.seats[seat].cards
        places = self.ask(PlacesChoice(rule, seat, purpose, tuple(map(cards.index, among)), count, question))
        return tuple(cards[place] for place in places)

    @property
    def available(self) -> int:
        """Cards that can still be dealt. Where cards are burned, folded ones never return."""
        return len(self.deck) + (0 if self.variant.burns else len(self.table.dead))

    def can_spare(self, cards: int = 1) -> bool:
        """Whether there are cards for a bonus, marker or refill, beyond those promised to this round."""
        return self.available - self.owed >= cards and self.drawn < MOST_DRAWS

    def draw(self, seat: int | None) -> Card:
        if not self.deck:
            self.deck.shuffle_in(self.table.dead)
            self.emit(Reshuffled("running-out", burns=False))
        self.drawn += 1
        return self.deck.draw(seat)

    def give(self, rule: str, seat: int, up: bool, card: Card | None = None, source: Source = Source.DEALT) -> None:
        """Puts a card in a hand, from the deck unless one is named, and lets it set off whatever it does."""
        card = card or self.draw(seat)
        self.emit(Dealt(rule, seat, card, up, source))
        if self.variant.listeners:
            self.land(seat, card, up)

    def land(self, seat: int, card: Card, up: bool) -> None:
        """The one trigger queue. A card dealt by a trigger waits until the card that caused it is finished with."""
        self._landed.append((seat, card, up))
        if len(self._landed) > 1:
            return
        while self._landed:
            seat, card, up = self._landed[0]
            for listener in self.variant.listeners:
                if card in self.table.seats[seat].cards:
                    listener.on_landing(self, seat, card, up)
            self._landed.popleft()

    def end_round(self) -> None:
        """Makes the offers that waited for a round of cards to be complete, to those who are still in."""
        while self.after_round:
            seat, offer = self.after_round.pop(0)
            if self.table.seats[seat].live:
                offer()

    def charge(self, rule: str, seat: int, amount: int, purpose: str) -> None:
        """A payment takes no more than the player has."""
        if amount := min(amount, self.table.seats[seat].stack):
            self.emit(PaidFee(rule, seat, amount, purpose))

    def can_afford(self, seat: int, amount: int) -> bool:
        return self.table.seats[seat].stack >= amount

    def fold(self, rule: str, seat: int, how: str, chosen: bool = False) -> None:
        self.emit(Folded(rule, seat, how, chosen))
        if self.variant.spec.settings.last_out:
            seats = self.table.seats
            level = max(each.paid for each in seats if each.live)
            if seats[seat].paid > level:
                self.emit(SidePotTaken("side-pots", seat, level, sum(max(each.paid - level, 0) for each in seats)))
        self.stop_if_won()

    def stop_if_won(self) -> None:
        if len(self.table.live) == 1:
            raise HandWon
