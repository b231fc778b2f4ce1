"""The record of a hand, finished or stopped at a choice."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.showdown_payouts import Showdown
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Acted, Event, Folded
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.table import Seat, Table

from .player_observation import Observation


@dataclass(frozen=True, slots=True)
class HandRecord:
    """Its events are the whole record, and its table is where they lead. It holds every hidden card."""

    variant: Variant
    setup: Setup
    events: tuple[Event, ...]
    answers: tuple[Any, ...]  # to every choice so far, in order
    table: Table

    def replay(self) -> Iterator[tuple[Event, Table]]:
        """Each event with the table just after it. It is one table throughout, so read it before going on."""
        table = self._empty_table()
        for event in self.events:
            event.apply(table)
            yield event, table

    def table_before(self, cut: int) -> Table:
        """A new table, after the first `cut` events."""
        table = self._empty_table()
        for event in self.events[:cut]:
            event.apply(table)
        return table

    def cuts(self, kind: type[Event] | tuple[type[Event], ...]) -> list[int]:
        """Where the events of a kind stand in the list."""
        return [place for place, event in enumerate(self.events) if isinstance(event, kind)]

    def folded_up_cards(self) -> list[dict[int, tuple[Card, ...]]]:
        """After each number of events, from none: what each folded seat showed, until it is shuffled back in."""
        history: list[dict[int, tuple[Card, ...]]] = [{}]
        table = self._empty_table()
        for event in self.events:
            showing = {event.seat: tuple(table.seats[event.seat].up)} if isinstance(event, Acted | Folded) else {}
            event.apply(table)
            folded = history[-1] | {seat: cards for seat, cards in showing.items() if not table.seats[seat].live}
            history.append({seat: cards for seat, cards in folded.items() if table.seen_dead.issuperset(cards)})
        return history

    def _empty_table(self) -> Table:
        return Table([Seat(stack) for stack in self.setup.stacks[: len(self.table.seats)]], dead_money=self.setup.pot)


@dataclass(frozen=True, slots=True)
class PlayedHand(HandRecord):
    showdown: Showdown
    stub: tuple[Card, ...]  # the cards never dealt

    @property
    def notable_events(self) -> dict[str, bool]:
        """Whether each of the variant's twists happened, by its key."""
        return {each.key: bool(each.happened(self.events, self.showdown)) for each in self.variant.notable_events}


@dataclass(frozen=True, slots=True)
class PausedHand(HandRecord):
    choice: Choice[Any]
    seen: Observation  # by the seat whose choice it is
