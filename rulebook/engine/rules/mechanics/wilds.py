"""What is wild. It is worked out from the table each time, and never stored on a card."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from rulebook.engine.cards.card import JOKER, Card, Rank, of_ranks
from rulebook.engine.table.events import Event
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names, listed, upper_first

from .base import PLAIN, Trait, Twist, Watcher
from .fields import MarkerName, OneSuit, Ranks, key

if TYPE_CHECKING:
    from ..game import Game
    from ..showdown import Showdown
    from ..variant import Variant

BY_RANK_ALONE = PLAIN | Trait.IGNORES_FACES | Trait.IGNORES_SUITS
_NONE = frozenset[Card]()


def _a_wild_wins(events: Sequence[Event], showdown: Showdown) -> bool:
    shares = showdown.variant.shares
    winners = (showdown.made_hand(share, seat) for share in shares for seat in showdown.winners[share.name])
    return any(made and made.stand_ins for made in winners)


class Wild(Watcher):
    group = "wild"
    moves: ClassVar[bool] = False  # play decides the rank, so the cards held do not say what it is
    private: ClassVar[bool] = False  # it depends on hole cards

    @property
    def weight(self) -> float:
        """About how many ranks it makes wild."""
        return 1

    @property
    def follows(self) -> Literal["table", "hand"] | None:
        """Where the up card after one of its cues is looked for, if that is what sets its rank."""
        return None

    @property
    def reads_marker(self) -> str:
        return ""

    @property
    def never_calls(self) -> Sequence[Rank]:
        return ()

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        """What it makes wild for a seat or, with none, for everyone. It reads hole cards only if `private`."""
        raise NotImplementedError

    def brief(self) -> str:
        """What it makes wild, in a few words."""
        raise NotImplementedError

    def heading(self) -> str:
        return upper_first(self.brief())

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

    def twists(self, variant: Variant) -> list[Twist]:
        return [Twist("wild:wins", "A wild card plays in a winning hand", _a_wild_wins)]


class Fixed(Wild):
    """Some ranks are always wild."""

    effort = 0.5
    traits = BY_RANK_ALONE

    ranks: Annotated[Ranks, key("Ranks", "The ranks that are wild")]

    @property
    def weight(self) -> float:
        return len(self.ranks)

    @cached_property
    def _cards(self) -> frozenset[Card]:
        return of_ranks(self.ranks)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        return self._cards

    def brief(self) -> str:
        return listed(rank.plural for rank in self.ranks)

    def heading(self) -> str:
        return "Wild cards"

    def aloud(self, variant: Variant) -> str:
        return f"{upper_first(self.brief())} are wild."

    def describe(self, variant: Variant) -> str:
        return f"{upper_first(self.brief())} are always wild, up or down."


class Marker(Wild):
    """The rank of a marker is wild, once it is face up."""

    moves = True
    traits = BY_RANK_ALONE

    marker: MarkerName

    @property
    def reads_marker(self) -> str:
        return self.marker

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        if self.marker not in table.turned or table.markers[self.marker].rank in table.banished:
            return _NONE
        return of_ranks([table.markers[self.marker].rank])

    def effects(self) -> tuple[str, ...]:
        return ("Its rank becomes wild for everyone",)

    def on_marker(self, game: Game, marker: str, card: Card) -> None:
        if marker == self.marker:
            self.announce(game, None, card)

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        if self.marker not in table.turned:
            return [f"The {self.marker} is not face up yet."]
        lost = "" if self.cards(table, None) else ", but every card of that rank has been discarded"
        return [f"The {self.marker} is {table.markers[self.marker]}{lost}."]

    def brief(self) -> str:
        return f"the rank of the {self.marker}"

    def heading(self) -> str:
        return f"The {self.marker}"

    def aloud(self, variant: Variant) -> str:
        return f"The {self.marker}’s rank is wild."

    def describe(self, variant: Variant) -> str:
        return (
            f"While the {self.marker} lies face up in the centre, the other three cards of its rank are wild for "
            "everyone."
        )

    def faults(self, variant: Variant) -> list[str]:
        return variant.unknown_marker(self.marker, laid_face_up_too=True)


class LowHole(Wild):
    """Each player’s lowest down rank is wild, for them alone."""

    effort = 1.5
    private = True

    suit: Annotated[OneSuit | None, key("Suit", "With a suit, only their lowest down card of it is wild")] = None

    def promises(self) -> Trait:
        return PLAIN | Trait.IGNORES_SUITS if self.suit is None else PLAIN

    @property
    def weight(self) -> float:
        return 3 if self.suit is None else 1.2

    @property
    def _lowest(self) -> str:
        return f"lowest down {'rank' if self.suit is None else self.suit.word}"

    def _card(self, seat: Seat) -> Card | None:
        down = (card for card in seat.down if card is not JOKER and self.suit in (None, card.suit))
        return min(down, key=lambda card: card.rank, default=None)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        if not (card := seat and self._card(seat)):
            return _NONE
        return of_ranks([card.rank]) if self.suit is None else frozenset([card])

    def notes(self, table: Table, names: Names) -> list[str]:
        return [f"Each player’s {self._lowest} is wild."]

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        if not (card := self._card(seat)):
            return ""
        if self.suit is None:
            return f"{name}’s lowest down card is {card}, so {card.rank.plural} are wild in that hand."
        return f"{name}’s {self._lowest} is {card}, so it is wild."

    def brief(self) -> str:
        return f"your {self._lowest}"

    def aloud(self, variant: Variant) -> str:
        return f"{self.heading()} is wild, for you alone."

    def describe(self, variant: Variant) -> str:
        if self.suit is not None:
            return f"Each player’s lowest face-down {self.suit.word} is wild. With none in the hole, they have no wild."
        return (
            "Each player’s lowest down card is wild, along with every card of that rank in their hand, up or down. It "
            "is wild for that player alone, and it changes if a lower card arrives face down."
        )

    def rulings(self, variant: Variant) -> list[str]:
        on_board = "A wild that depends on hole cards counts at face value on a board."
        if self.suit is None:
            return ["The ace is high when finding the lowest down card.", on_board]
        return [
            f"Only that one {self.suit.word} is wild, not others of its rank, and the ace is high when finding it. "
            "It keeps its face value for any share that goes to a hole card.",
            on_board,
        ]
