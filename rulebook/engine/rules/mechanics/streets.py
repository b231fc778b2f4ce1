"""A street: the steps from one betting round to the next."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from rulebook.engine.table.events import MarkerLaid, PaidFee, StreetBegan
from rulebook.engine.words import ORDINALS, counted, listed, upper_first

from .base import Mechanic
from .dealing import Deal, ShareCard
from .fields import ANY_CASE, Count, Fee, Title
from .rolling import Roll
from .steps import Arrange, Bet, Declare, Discard, Expose, Peek, Step, TurnMarker

if TYPE_CHECKING:
    from rulebook.engine.running.hand import PlayedHand

    from ..game import Game
    from ..variant import Variant


class Street(Mechanic):
    """Its steps always run in the order in which the fields are listed here."""

    group = "street"

    after: str | None = None
    title: Title | None = None
    down: Count = 0
    up: Count = 0
    flip_fee: Fee | None = None
    shared: Annotated[Literal["joker", "card"] | None, ANY_CASE] = None
    discard: Count = 0
    expose: Count = 0
    turn: Title | None = None
    roll: Annotated[Literal["all", "keep one"] | None, ANY_CASE] = None
    peek: bool = False
    arrange: Count = 0
    declare: bool = False
    bet: Annotated[Literal["small", "big"] | None, ANY_CASE] = None

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        rule = self.key
        wanted: list[tuple[object, Step]] = [
            (self.down or self.up, Deal(rule, self.down, self.up, self.flip_fee)),
            (self.shared, ShareCard(rule, joker=self.shared == "joker")),
            (self.discard, Discard(rule, self.discard)),
            (self.expose, Expose(rule, self.expose)),
            (self.turn, TurnMarker(rule, self.turn or "")),
            (self.roll, Roll(rule, keep=int(self.roll == "keep one"))),
            (self.peek, Peek(rule)),
            (self.arrange, Arrange(rule, self.arrange)),
            (self.declare, Declare(rule)),
            (self.bet, Bet(rule, big=self.bet == "big")),
        ]
        return tuple(step for present, step in wanted if present)

    @property
    def shows_cards(self) -> bool:
        return bool(self.up or self.expose or self.roll or self.flip_fee is not None)

    @property
    def difficulty(self) -> float:
        """What it adds to explaining a plain deal and bet."""
        choices = (self.discard, self.expose, self.shared, self.flip_fee is not None, self.arrange)
        return 0.5 * sum(map(bool, choices)) + 1.5 * self.declare + 2 * bool(self.roll)

    def run(self, game: Game) -> None:
        game.emit(StreetBegan(self.key, self.name))
        if self is game.variant.streets[0]:
            for marker in game.variant.markers:
                game.emit(MarkerLaid(self.key, marker, game.draw(None), up=False))
        for step in self.steps[:-1] if self.bet else self.steps:
            step.run(game)
        for watcher in game.variant.watchers:
            watcher.after_cards(game)
        if self.bet:
            self.steps[-1].run(game)

    def heading(self) -> str:
        if self.title:
            return self.title
        return upper_first(f"{self.name} street" if self.name in ORDINALS else self.name.replace("-", " "))

    def describe(self, variant: Variant) -> str:
        text = " ".join(step.describe(variant, self.name) for step in self.steps)
        if self is variant.streets[0] and variant.markers:
            markers = listed(f"the {marker}" for marker in variant.markers)
            laid = counted(len(variant.markers), "card")
            return f"Lay {laid} face down in the centre, belonging to no hand: {markers}. {text}"
        return text

    def rulings(self, variant: Variant) -> list[str]:
        return [ruling for step in self.steps for ruling in step.rulings(variant)]

    def settings(self) -> dict[str, str]:
        return {} if self.flip_fee is None else {"flip_fee": f"Fee to take the card {'up' if self.down else 'down'}"}

    def most_in_fees(self, variant: Variant) -> int:
        return self.flip_fee or 0

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        label = f"Someone pays to take the card {'up' if self.down else 'down'}"
        return {label: self.caused(hand, PaidFee) > 0} if self.flip_fee else {}

    def faults(self, variant: Variant) -> list[str]:
        faults = []
        if not self.steps:
            faults.append("it does nothing. Give it cards, a bet or another step.")
        if self.flip_fee is not None and (self.down + self.up != 1 or (self.up and variant.supply_on(self.name))):
            faults.append("flip_fee needs a street that deals exactly one card from the deck.")
        if self.declare and len(variant.shares) != 2:
            faults.append(f"a declare needs exactly two shares, and this variant has {len(variant.shares)}.")
        return faults
