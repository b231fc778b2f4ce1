"""What every mechanic offers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from rulebook.engine.cards.card import Card
from rulebook.engine.table.events import Event, Triggered

if TYPE_CHECKING:
    from rulebook.engine.running.hand import PlayedHand

    from ..game import Game
    from ..showdown import Showdown
    from ..variant import Variant


class Mechanic(BaseModel):
    """One named entry of a variant file, such as `wild.fixed` or `share.low`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    group: ClassVar[str]
    effort: ClassVar[float] = 1  # roughly, the sentences that it takes to explain
    amounts: ClassVar[dict[str, str]] = {}  # the fields that a table may set, with their labels

    name: str

    @property
    def key(self) -> str:
        return f"{self.group}-{self.name}"

    def heading(self) -> str:
        raise NotImplementedError

    def describe(self, variant: Variant) -> str:
        raise NotImplementedError

    def absence(self, variant: Variant) -> str:
        """What to say of a child that does without it."""
        return f"{self.heading()} is left out."

    def aloud(self, variant: Variant) -> str:
        """The least that a dealer must say about it before dealing."""
        return ""

    def rulings(self, variant: Variant) -> list[str]:
        """The choices that this book makes where tables differ."""
        return []

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        """The things that make the mechanic matter, and whether each happened in this hand."""
        return {}

    def faults(self, variant: Variant) -> list[str]:
        """Why the mechanic cannot work in this variant."""
        return []

    def most_in_fees(self, variant: Variant) -> int:
        """The most that it can charge one player in a hand, leaving aside bids and matching the pot."""
        return 0

    def settings(self) -> dict[str, str]:
        """The amounts that apply to this entry."""
        return self.amounts

    def caused(self, hand: PlayedHand, kind: type[Event] = Triggered) -> int:
        """How many events of a kind the mechanic caused in a hand."""
        return sum(isinstance(event, kind) and event.rule == self.key for event in hand.events)

    def with_value(self, field: str, value: Any) -> Self:
        return self.model_validate({name: getattr(self, name) for name in self.model_fields_set} | {field: value})


class Watcher(Mechanic):
    """A mechanic that reacts to play."""

    matches_pot: ClassVar[bool] = False

    @property
    def size_change(self) -> tuple[int, int]:
        """The least and the most by which it can change the number of cards in a hand."""
        return 0, 0

    def effects(self) -> tuple[str, ...]:
        """Each thing that it can do when set off, as a short sentence without its full stop."""
        return ()

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        """A card has joined a hand, or been turned up in it."""

    def on_marker(self, game: Game, marker: str, card: Card) -> None:
        """A face-down marker has been turned."""

    def after_cards(self, game: Game) -> None:
        """A street's cards are all out, and its betting is next."""

    def after_payout(self, game: Game, showdown: Showdown) -> None:
        """The pot has been paid."""

    def announce(self, game: Game, seat: int | None, card: Card, effect: int = 0) -> None:
        game.emit(Triggered(self.key, seat, card, self.effects()[effect]))
