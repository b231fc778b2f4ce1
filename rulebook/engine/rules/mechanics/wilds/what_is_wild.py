"""What is wild, by one rule and by all of a game's. It is worked out from the table, and never stored on a card."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

from rulebook.engine.cards.card import JOKER, Card, Rank, whole_ranks
from rulebook.engine.table.events import Event
from rulebook.engine.table.table import Seat, SeatCards, Table
from rulebook.engine.words import Names, upper_first

from ..hooks_and_traits import PLAIN, Listener, NotableEvent, Trait

if TYPE_CHECKING:
    from rulebook.engine.rules.showdown_payouts import Showdown
    from rulebook.engine.rules.variant import Variant

BY_RANK_ALONE = PLAIN | Trait.IGNORES_FACES | Trait.IGNORES_SUITS
NO_CARDS = frozenset[Card]()
_JOKER_ONLY = frozenset({JOKER})


def a_wild_wins(events: Sequence[Event], showdown: Showdown) -> bool:
    return any(made.stand_ins for made in showdown.winning_hands(*showdown.variant.shares))


class Wild(Listener):
    group = "wild"
    moves: ClassVar[bool] = False  # play decides the rank, so the cards held do not say what it is
    runs_in_order: ClassVar[bool] = False  # every up card, in dealing order, bears on its rank

    @property
    def private(self) -> bool:
        """Whether it depends on hole cards."""
        return False

    @property
    def personal(self) -> bool:
        """Whether it can differ from seat to seat."""
        return self.private

    @property
    def needs_history(self) -> bool:
        """Whether the live seats and their cards are too little to say what it makes wild."""
        return self.moves

    @property
    def jokers(self) -> tuple[Card, ...]:
        """Those that it adds to the deck."""
        return ()

    @property
    def bug(self) -> bool:
        """Whether its jokers are only aces, or parts of straights and flushes."""
        return False

    @property
    def weight(self) -> float:
        """About how many ranks it makes wild."""
        return 1

    @property
    def follows(self) -> Literal["table", "hand"] | None:
        """Where the up card after one of its cues is looked for, if that is what sets its rank."""
        return None

    @property
    def ended_by(self) -> frozenset[Card]:
        """The cards that end it for good by landing face up. Its key is then among the table's `called`."""
        return NO_CARDS

    def called(self, table: Table) -> tuple[Rank, ...]:
        """The ranks that play has given it."""
        return table.called.get(self.key, ())

    def depends_on(self, table: Table, seat: Seat) -> Hashable:
        """Of a personal wild: all about a hand that can bear on it, now or once more cards have come."""
        return self.cards(table, seat)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        """What it makes wild for a seat or, with none, for everyone. It reads hole cards only if `private`."""
        raise NotImplementedError

    def brief(self) -> str:
        """What it makes wild, in a few words."""
        raise NotImplementedError

    def heading(self) -> str:
        return self.fixed_heading or upper_first(self.brief())

    def absence(self, variant: Variant) -> str:
        return "" if variant.has_wilds else "Nothing is wild."

    def notes(self, table: Table, names: Names) -> list[str]:
        """What a table must show of it, besides the cards that are wild for everyone."""
        return []

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        """Why a seat's cards are wild, where other seats' are not."""
        return ""

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        """How the events of a deal so far led to what it now makes wild."""
        return []

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [NotableEvent("wild:wins", "A wild card plays in a winning hand", a_wild_wins)]


class GameWilds:
    """The part of a `Variant` that puts its wilds together."""

    wilds: tuple[Wild, ...]
    joker: bool  # one that everyone shares
    knocks_out: bool

    @cached_property
    def has_wilds(self) -> bool:
        return bool(self.wilds) or self.joker

    def wild_cards(self, table: Table, seat: Seat | None = None, known_to_all: bool = False) -> frozenset[Card]:
        """The cards that are wild for a seat on this table, whether or not it holds them; with no seat, for everyone.

        `known_to_all` leaves out those that depend on hole cards.
        """
        cards = table.stated_wild | _JOKER_ONLY if self.joker else table.stated_wild
        for wild in self.wilds:
            if not (wild.private and (known_to_all or seat is None)):
                cards |= wild.cards(table, seat)
        return cards

    def wild_ranks(self, table: Table) -> set[Rank]:
        """The ranks that are wild for everyone."""
        return set(whole_ranks(self.wild_cards(table)))

    @cached_property
    def fixed_wilds(self) -> frozenset[Card]:
        """The cards that are wild before any is dealt."""
        return self.wild_cards(Table([]))

    @cached_property
    def fixed_wild_ranks(self) -> frozenset[Rank]:
        return frozenset(whole_ranks(self.fixed_wilds))

    @cached_property
    def never_wild(self) -> frozenset[Rank]:
        """Where play picks the wild rank, the ranks that it cannot pick: a cue does not follow itself."""
        barred = [frozenset(whole_ranks(w.trigger_cards) if w.follows else ()) for w in self.wilds if w.moves]
        return frozenset.intersection(*barred) - self.fixed_wild_ranks if barred else frozenset()

    def cards_of(self, table: Table, seat: Seat) -> SeatCards:
        """Where players are knocked out before any showdown, only the cards that they have turned count."""
        cards = (seat.up if self.knocks_out and not table.shown_down else seat.cards) + table.shared
        if not (wild := self.wild_cards(table, seat)):
            return SeatCards(cards, [], seat)
        return SeatCards([card for card in cards if card not in wild], [card for card in cards if card in wild], seat)

    @cached_property
    def wildness(self) -> float:
        """About how many ranks are wild. The joker, which everyone holds, is worth more than two."""
        return sum(wild.weight for wild in self.wilds) + (2.4 if self.joker else 0)
