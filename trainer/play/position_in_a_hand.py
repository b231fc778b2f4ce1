"""A hand's record, as far as one player has seen it. It may have been played anywhere, and by anyone."""

from dataclasses import dataclass
from functools import cached_property

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import HandRecord, PausedHand, PlayedHand
from rulebook.engine.running.player_observation import may_look
from rulebook.engine.table.events import Exposed
from rulebook.engine.table.table import Table
from rulebook.engine.words import Names


@dataclass(frozen=True)
class SeatPosition:
    record: HandRecord  # it holds every hidden card, and may run on past `cut`
    seat: int
    names: Names  # the seat's own is voice.YOU
    turned: int | None = None  # the player has turned their no-peek cards up to this event; None for all of them

    @property
    def variant(self) -> Variant:
        return self.record.variant

    @cached_property
    def cut(self) -> int:
        """How many events the player has come to. The engine turns no-peek cards unasked, so those wait here."""
        if self.variant.no_peek and self.turned is not None:
            for place, (event, table) in enumerate(self.record.replay()):
                own = isinstance(event, Exposed) and event.seat == self.seat
                if own and place >= self.turned and not may_look(self.variant, table):
                    return place
        return len(self.record.events)

    @property
    def turning(self) -> bool:
        return self.cut < len(self.record.events)

    @property
    def paused(self) -> PausedHand | None:
        """The hand, if it waits for a choice of the player's."""
        return self.record if isinstance(self.record, PausedHand) and not self.turning else None

    @property
    def played(self) -> PlayedHand | None:
        """The hand, if the player has seen it end."""
        return self.record if isinstance(self.record, PlayedHand) and not self.turning else None

    @cached_property
    def table(self) -> Table:
        return self.record.table_before(self.cut) if self.turning else self.record.table

    @cached_property
    def folded_up_cards(self) -> list[dict[int, tuple[Card, ...]]]:
        return self.record.folded_up_cards()
