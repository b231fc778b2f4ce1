"""A hand that is not finished: the cards that are known, and how far the deal has got."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

import numpy as np

from rulebook.engine.cards.card import HIDDEN, JOKER, JOKERS, Card, Unsuited, of_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Stage
from rulebook.engine.rules.variant import Planned, Variant
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import counted, lower_first, number

from .bulk_shuffling import LikelyHoles
from .ranges import TRIES, CardPattern, HandPattern, Holdings, Range, drawn_together

_TABLE, _SEAT = attrgetter(*Table.__slots__), attrgetter(*Seat.__slots__)
_MUTABLE = {list, dict, set}


class Owed(NamedTuple):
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
    owed: tuple[Owed, ...]  # by seat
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


def position_of(variant: Variant, table: Table) -> Position:
    """A table in play, which names its street. Its chips and declarations are set aside."""
    place = step_reached(variant, table)
    seats = [_bare(seat) for seat in table.seats]
    owed = tuple(_owed(variant, table, seat, variant.shape.stages[place]) for seat in table.seats)
    table = replace(copied(table), seats=seats, dead_money=0, street=variant.plan[place].street.name)
    return Position(variant, table, place + 1, owed)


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


def _bare(seat: Seat) -> Seat:
    """An up card that is not known is dealt again, so that it can set off whatever it does."""
    seat = replace(seat, stack=0, paid=0, bet=0, declared=None, cards=seat.cards.copy(), up=seat.up.copy())
    while HIDDEN in seat.up:
        seat.give_up(HIDDEN)
    return seat


def extras_earned(variant: Variant, seat: Seat) -> int:
    """The extra cards that a seat's up cards have earned, whether or not they have come yet."""
    return variant.hand_sizes_showing(seat.up)[1] - variant.hand_sizes_showing([])[1]


def extras_come_up(variant: Variant) -> bool:
    return any(listener.extra_up_cards for listener in variant.listeners)


def _earned_up(variant: Variant, seat: Seat) -> int:
    return extras_earned(variant, seat) if extras_come_up(variant) else 0


def _size(variant: Variant, table: Table, seat: Seat) -> int:
    """How many cards of the ordinary deal a seat has had. A shared card may have stood in for one."""
    return len(seat.cards) - extras_earned(variant, seat) + len(table.shared) - len(table.on_every_board)


def _owed(variant: Variant, table: Table, seat: Seat, stage: Stage) -> Owed:
    if not seat.live:
        return Owed()
    # Cards that were lost are not replaced, so then a short hand is owed nothing.
    short = 0 if table.banished or variant.no_peek else max(len(stage.faces) - _size(variant, table, seat), 0)
    up = min(short, max(stage.up + _earned_up(variant, seat) - len(seat.up), 0))
    return Owed(short - up, up + seat.up.count(HIDDEN))


def hands_can_grow(variant: Variant) -> bool:
    """Whether a hand can hold extra cards that its own up cards do not explain."""
    return variant.hand_sizes_showing([])[1] > len(variant.faces)


def minds_faces(variant: Variant) -> bool:
    """Whether it can change the odds which cards are up."""
    watched = any(listener.trigger_cards or listener.effects(variant.money) for listener in variant.listeners)
    return watched or variant.faces_matter or variant.hand_sizes != (len(variant.faces),) * 2


def step_reached(variant: Variant, table: Table) -> int:
    """The place in the plan of the earliest step by which all these cards could be out."""
    if variant.no_peek:
        return len(variant.plan) - 1
    stages, seats = variant.shape.stages, [table.seats[seat] for seat in table.live]
    size = max(_size(variant, table, seat) for seat in seats)
    ups = [len(seat.up) - _earned_up(variant, seat) for seat in seats]
    up = max(ups)
    down = max(len(seat.cards) - extras_earned(variant, seat) - shown for seat, shown in zip(seats, ups, strict=True))
    places = [place for place in _after_the_centre(variant, table) if table.street in ("", stages[place].street)]
    if not places:
        raise InputError("The cards in the centre come later than that street.")
    showing = [place for place in places if stages[place].up + stages[place].may_be_up >= up]
    if hands_can_grow(variant) and showing:
        if table.street or up < sum(variant.faces):
            return showing[0]
        if size > len(variant.faces):
            raise InputError("Some hands hold extra cards, so say which street it is.")
    fitting = [place for place in showing if stages[place].down + stages[place].may_be_down >= down]
    # A street that begins with a discard has not changed the cards until the players choose.
    just_before = [places[0] - 1] if table.street and places[0] else []
    for choice in (fitting, [] if minds_faces(variant) else places, just_before):
        large = [place for place in choice if len(stages[place].faces) >= size]
        if large:
            return next((place for place in large if len(stages[place].faces) == size), large[0])
    raise InputError(_misfit(variant, table, stages[places[-1]], size, up, down))


def _after_the_centre(variant: Variant, table: Table) -> range:
    """The steps from the one that brought the latest marker or shared card."""
    first, shared = 0, 0
    for place, stage in enumerate(variant.shape.stages):
        lays = stage.moves.shared + stage.moves.joker
        if stage.moves.marker in table.turned or (lays and shared < len(table.on_every_board)):
            first = place
        shared += lays
    return range(first, len(variant.plan))


def _misfit(variant: Variant, table: Table, last: Stage, size: int, up: int, down: int) -> str:
    by = f" by {lower_first(variant.street(table.street).heading())}" if table.street else ""
    if size > len(last.faces):
        return f"A hand has too many cards: {variant.name} deals {number(len(last.faces))}{by}."
    count, way, most = (up, "up", last.up) if up > last.up else (down, "down", last.down)
    return f"A hand has {counted(count, f'{way} card')}, and {variant.name} deals {number(most)}{by}."
