"""A hand that is not finished: the cards that are known, and how far the deal has got."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

import numpy as np

from rulebook.engine.cards.card import HIDDEN, JOKER, JOKERS, Card, Unsuited, of_ranks
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Planned, Variant
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table

from .bulk.shuffling import LikelyHoles
from .ranges import TRIES, CardPattern, HandPattern, Holdings, Range, drawn_together

_TABLE, _SEAT = attrgetter(*Table.__slots__), attrgetter(*Seat.__slots__)
_MUTABLE = {list, dict, set}


class CardsOwed(NamedTuple):
    """The cards that bring a seat level with the others."""

    down: int = 0
    up: int = 0


class Players(Protocol):
    """Whoever makes the choices in the rest of a hand, other than its bets."""

    @property
    def stakes(self) -> Stakes: ...

    def begin(self, game: Game) -> None:
        """Finishes whatever was under way at the position."""

    def answer(self, game: Game, choice: Choice[Any]) -> Any: ...


@dataclass(frozen=True, eq=False)
class Position:
    variant: Variant
    table: Table  # with HIDDEN for each card that is out of the deck but not known
    start: int  # the place in the variant's plan of the next step
    owed: tuple[CardsOwed, ...]  # by seat
    ranges: Mapping[int, Range] = field(default_factory=dict)  # what some seats' HIDDEN cards may be
    dead_patterns: Sequence[frozenset[Card]] = ()  # and what some of the HIDDEN dead cards may be
    likely: Mapping[int, LikelyHoles] = field(default_factory=dict)  # in place of ranges: down cards, with chances
    players: Players | None = None  # with none, everyone does the least

    @property
    def steps_left(self) -> Sequence[Planned]:
        return self.variant.plan[self.start :]

    @property
    def street(self) -> str:
        return self.variant.plan[self.start - 1].street.name

    @cached_property
    def live(self) -> list[int]:
        return self.table.live

    @cached_property
    def unseen(self) -> list[Card]:
        """Every card whose place is not known. A joker that is said to be wild, and is in no hand, is among them."""
        stated = [JOKER] if JOKER in self.table.stated_wild and not self.variant.joker else []
        placed = set(_out_of_the_deck(self.table))
        return [card for card in dict.fromkeys([*self.variant.deck, *stated]) if card not in placed]

    @cached_property
    def may_be_held(self) -> list[Card]:
        """No hand still holds a rank that was taken out of every hand."""
        return [card for card in self.unseen if card.rank not in self.table.banished or card in JOKERS]

    @cached_property
    def holdings(self) -> dict[int, Holdings]:
        return {seat: Holdings(patterns, self.may_be_held) for seat, patterns in self.ranges.items()}

    @cached_property
    def patterns(self) -> list[Holdings]:
        """What is drawn before the deck is shuffled: ranges, then markers that lack a suit, then dead patterns."""
        singles = [*(of_ranks([self.table.markers[name].rank]) for name in self.markers_by_rank), *self.dead_patterns]
        cards = [Holdings((HandPattern((CardPattern(cards, up=True),)),), self.unseen) for cards in singles]
        return [*self.holdings.values(), *cards]

    @cached_property
    def example(self) -> list[list[int]] | None:
        """Cards that fit each of the `patterns`, all at once, unless none were found."""
        if not self.patterns:
            return []
        for tries in (1, TRIES) if all(each.count for each in self.patterns) else ():
            drawn = drawn_together(self.patterns, np.random.default_rng(0), tries)
            if drawn[0].shape[1]:
                return [cards[:, 0].tolist() for cards in drawn]
        return None

    @cached_property
    def undealt(self) -> int:
        return len(self.unseen) - _out_of_the_deck(self.table).count(HIDDEN)

    @cached_property
    def markers_by_rank(self) -> list[str]:
        """Those that lie face up, and whose suits were not given."""
        return [name for name, card in self.table.markers.items() if isinstance(card, Unsuited)]

    @cached_property
    def up_cards_come(self) -> bool:
        return any(owed.up for owed in self.owed) or any(each.step.moves.shows_cards for each in self.steps_left)

    @cached_property
    def all_known(self) -> bool:
        """Whether there are hands to compare, and every card in them is known."""
        hands = (self.table.seats[seat].cards + self.table.shared for seat in self.live)
        return len(self.live) > 1 and not any(HIDDEN in cards for cards in hands)


def copied(table: Table) -> Table:
    """A table that can be played on without changing this one."""
    fresh = Table(*_fields(table, _TABLE))
    fresh.seats = [Seat(*_fields(seat, _SEAT)) for seat in table.seats]
    return fresh


def _fields(record: Table | Seat, getter: Callable[[Table | Seat], tuple[Any, ...]]) -> list[Any]:
    return [value.copy() if type(value) in _MUTABLE else value for value in getter(record)]


def _out_of_the_deck(table: Table) -> list[Card]:
    markers = [HIDDEN if isinstance(card, Unsuited) else card for card in table.markers.values()]
    places = (table.shared, table.centre, markers, table.burns, table.dead)
    return [card for cards in (*places, *(seat.cards for seat in table.seats)) for card in cards]
