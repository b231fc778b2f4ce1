"""Wilds that each player’s own cards pick, for that player alone."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from rulebook.engine.cards.card import HIDDEN, JOKERS, Card, of_ranks
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names

from ..hooks_and_traits import PLAIN, Trait
from ..key_types import ANY_CASE, OneSuit, key
from .what_is_wild import BY_RANK_ALONE, NO_CARDS, Wild

_AT_FACE_VALUE = "On a board these cards count at face value, since nobody else can know that they are wild."


class LowHole(Wild):
    """Each player’s lowest down rank is wild, for them alone."""

    effort = 1.5
    private: ClassVar[bool] = True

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
        suit, up = self.suit, seat.up
        down = [card for card in seat.cards if card not in up and suit in (None, card.suit) and card not in JOKERS]
        return min(down, key=attrgetter("rank")) if down else None

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        if not (card := seat and self._card(seat)):
            return NO_CARDS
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

    def short_text(self, variant: Variant) -> str:
        return f"{self.heading()} is wild, for you alone."

    def describe(self, variant: Variant) -> str:
        if self.suit is not None:
            return f"Each player’s lowest face-down {self.suit.word} is wild. With none in the hole, they have no wild."
        return (
            "Each player’s lowest down card is wild, along with every card of that rank in their hand, up or down. It "
            "is wild for that player alone, and it changes if a lower card arrives face down."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        if self.suit is None:
            return ["The ace is high when finding the lowest down card.", _AT_FACE_VALUE]
        return [
            f"Only that one {self.suit.word} is wild, not others of its rank, and the ace is high when finding it.",
            *(f"It keeps its face value for the {each.prize(variant)}." for each in variant.shares if each.hole_suit),
            _AT_FACE_VALUE,
        ]


class Personal(Wild):
    """One card of each hand picks a rank that is wild for that player alone."""

    effort = 1.5
    personal: ClassVar[bool] = True
    weight: ClassVar[float] = 3

    among: Annotated[
        Literal["down", "up", "all", "door"],
        ANY_CASE,
        key("Among", "The cards that it is picked from, or the door card"),
    ] = "all"
    pick: Annotated[Literal["lowest", "highest"], ANY_CASE, key("Pick", "Which of them, with the ace high")] = "lowest"

    @property
    def private(self) -> bool:
        return self.among in ("down", "all")

    def promises(self) -> Trait:
        return BY_RANK_ALONE if self.among == "all" else BY_RANK_ALONE & ~Trait.IGNORES_FACES

    def _card(self, table: Table, seat: Seat) -> Card | None:
        cards = {"down": seat.down, "all": seat.cards + table.shared}.get(self.among, seat.up)
        ranked = [card for card in cards if card not in JOKERS and card is not HIDDEN]
        if self.among == "door":
            return next(iter(ranked), None)
        return (min if self.pick == "lowest" else max)(ranked, key=lambda card: card.rank, default=None)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        card = seat and self._card(table, seat)
        return of_ranks([card.rank]) if card else NO_CARDS

    @property
    def _which(self) -> str:
        if self.among == "door":
            return "first up card"
        return f"{self.pick} card" if self.among == "all" else f"{self.pick} {self.among} card"

    def notes(self, table: Table, names: Names) -> list[str]:
        return [f"The rank of each player’s {self._which} is wild."]

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        card = self._card(table, seat)
        return f"{name}’s {self._which} is {card}, so {card.rank.plural} are wild in that hand." if card else ""

    def assumed(self, variant: Variant) -> str:
        return "The first up card given for each player is taken to be the first shown." if self.among == "door" else ""

    def brief(self) -> str:
        return f"the rank of your {self._which}"

    def short_text(self, variant: Variant) -> str:
        return f"{self.heading()} is wild, for you alone."

    def describe(self, variant: Variant) -> str:
        anywhere = ", up or down," if self.among == "all" else ""
        text = f"Each player’s {self._which}{anywhere} is wild, along with every card of that rank in their hand."
        if self.among == "door":
            return f"{text} It is wild for that player alone."
        better = "lower" if self.pick == "lowest" else "higher"
        face = "" if self.among == "all" else f" face {self.among}"
        return f"{text} It is wild for that player alone, and it changes if a {better} card arrives{face}."

    def rulings(self, variant: Variant) -> Iterable[str]:
        if self.among != "door":
            yield f"The ace is high when finding the {self._which}."
        elif not variant.promises(Trait.UP_CARDS_STAY):
            yield "If a player’s first up card leaves the hand, their earliest up card takes its place."
        if len(variant.wilds) > 1:
            yield "It is wild whether or not the hand holds another wild."
        if self.private:
            yield _AT_FACE_VALUE
        elif variant.house.board_wilds == "count":
            tie = " One wild alone is the best card there is, so boards of one card all tie."
            yield f"Everyone can see each player’s wild rank, so it is wild on that player’s board.{tie}"
