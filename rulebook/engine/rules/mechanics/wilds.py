"""What is wild. It is worked out from the table each time, and never stored on a card."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from rulebook.engine.cards.card import Card, Rank
from rulebook.engine.table.events import Event, Noted, Triggered, Waiting, WildCalled
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import an, listed, upper_first

from .base import Watcher
from .fields import ANY_CASE, OneRank, OneSuit, Ranks, Title

if TYPE_CHECKING:
    from rulebook.engine.running.hand import PlayedHand

    from ..game import Game
    from ..variant import Variant


class Wild(Watcher):
    group = "wild"
    moves: ClassVar[bool] = False  # play decides the rank, so the judge has to be told it
    private: ClassVar[bool] = False  # it depends on hole cards

    @property
    def weight(self) -> float:
        """About how many ranks it makes wild."""
        return 1

    def brief(self) -> str:
        raise NotImplementedError

    def absence(self, variant: Variant) -> str:
        return f"These are not wild: {self.brief()}."

    def public_ranks(self, table: Table) -> Sequence[Rank]:
        return ()

    def private_cards(self, table: Table, seat: Seat) -> Sequence[Card]:
        return ()

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        """How the events of a deal so far led to what it now makes wild."""
        return []

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        showdown = hand.showdown
        winners = [
            showdown.made_hand(share, seat) for share in hand.variant.shares for seat in showdown.winners[share.name]
        ]
        return {"A wild card plays in a winning hand": any(made and made.stand_ins for made in winners)}


class Fixed(Wild):
    effort = 0.5

    ranks: Ranks

    @property
    def weight(self) -> float:
        return len(self.ranks)

    def public_ranks(self, table: Table) -> Sequence[Rank]:
        return self.ranks

    def brief(self) -> str:
        return listed(rank.plural for rank in self.ranks)

    def heading(self) -> str:
        return upper_first(self.brief())

    def aloud(self, variant: Variant) -> str:
        return f"{self.heading()} are wild."

    def describe(self, variant: Variant) -> str:
        return f"{self.heading()} are always wild, whether they are up or down."


class Follow(Wild):
    """The up card after a cue card makes its rank wild."""

    effort = 2
    moves = True

    cue: OneRank
    within: Annotated[Literal["table", "hand"], ANY_CASE] = "table"

    def public_ranks(self, table: Table) -> Sequence[Rank]:
        return table.called.get(self.key, ())

    def effects(self) -> tuple[str, ...]:
        if self.within == "hand":
            return "This player’s next up card will set the wild rank", "Its rank becomes wild for everyone"
        cancels = "As the hand’s last up card, it cancels the rank that was wild"
        return "The next up card dealt to anyone will set the wild rank", "Its rank becomes wild for everyone", cancels

    def _may_be_followed(self, game: Game) -> bool:
        """Whether another up card, of the kind that counts, can still come."""
        variant, street = game.variant, game.variant.street(game.table.street)
        irregular = street.up > 1 or street.expose or street.roll or variant.hand_sizes[1] > len(variant.faces)
        return bool(irregular or variant.up_cards_follow(street.name) or (self.within == "table" and game.owed))

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        whose = seat if self.within == "hand" else None
        if up and card.rank is self.cue:
            if self._may_be_followed(game):
                self.announce(game, seat, card)
            elif whose is None and self.public_ranks(game.table):
                self.announce(game, seat, card, effect=2)
            game.emit(Waiting(self.key, whose, waiting=True))
        elif up and (self.key, whose) in game.table.waiting:
            self.announce(game, seat, card, effect=1)
            game.emit(Waiting(self.key, whose, waiting=False))
            game.emit(WildCalled(self.key, (card.rank,)))

    def after_cards(self, game: Game) -> None:
        table = game.table
        if not table.waiting or game.variant.up_cards_follow(table.street):
            return
        for whose in [None, *range(len(table.seats))]:
            if (self.key, whose) in table.waiting:
                game.emit(Waiting(self.key, whose, waiting=False))
                if whose is None:
                    game.emit(Noted(self.key, f"The last up card is {an(self.cue.word)}, so no rank follows it."))
                    game.emit(WildCalled(self.key, ()))

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        cards = [event.card for event in events if isinstance(event, Triggered) and event.rule == self.key]
        followers, cue = [card for card in cards if card.rank is not self.cue], self.cue.word
        if not cards:
            showing = any(card.rank is self.cue for seat in table.seats for card in seat.up)
            return [f"No card has followed {an(cue)}." if showing else f"No {cue} has landed face up."]
        if followers and not self.public_ranks(table):
            return [f"The last up card of the hand was {cards[-1]}, which cancels {followers[-1].rank.plural}."]
        where = " in the same hand" * (self.within == "hand")
        texts = [f"The latest card to follow {an(cue)}{where} was {followers[-1]}."] if followers else []
        return texts + [f"No card has followed {cards[-1]}{where}."] * (cards[-1].rank is self.cue)

    def brief(self) -> str:
        return f"the rank that follows an up {self.cue.word}"

    def heading(self) -> str:
        return f"After {an(self.cue.word)}"

    def aloud(self, variant: Variant) -> str:
        if self.within == "hand":
            return (
                f"After an up {self.cue.word}, that player’s next up card makes its rank wild, "
                "until that happens again."
            )
        cue = self.cue.word
        return f"The card after the latest up {cue} makes its rank wild. A last-card {cue} cancels it."

    def describe(self, variant: Variant) -> str:
        cue = self.cue.word
        fixed = variant.fixed_wild_ranks
        itself = "" if self.cue in fixed else f" {upper_first(self.cue.plural)} themselves are not wild."
        if self.within == "hand":
            return (
                f"When a player gets {an(cue)} face up, the next up card in that same hand makes its rank wild for "
                f"everyone, replacing the rank that followed any earlier {cue}. {upper_first(an(cue))} that is a "
                f"player’s last up card changes nothing.{itself}"
            )
        left = f"only {listed(rank.plural for rank in fixed)} are" if fixed else "nothing is"
        return (
            f"When {an(cue)} lands face up, the next up card dealt to anyone makes its rank wild for everyone. The "
            f"card after a later {cue} replaces that rank.{itself} If the hand’s very last up card is {an(cue)}, "
            f"{left} wild."
        )

    def rulings(self, variant: Variant) -> list[str]:
        cue = an(self.cue.word)
        return [
            "The wait for the next up card carries over to the next street, and the old rank stays wild meanwhile.",
            f"{upper_first(cue)} straight after {cue} sets no rank: the wait starts again.",
        ]

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        return {"The wild rank changes after it is first set": self.caused(hand, WildCalled) > 1} | super().twists(hand)


class Marker(Wild):
    moves = True

    marker: Title

    def public_ranks(self, table: Table) -> Sequence[Rank]:
        if self.marker not in table.turned or table.markers[self.marker].rank in table.banished:
            return ()
        return (table.markers[self.marker].rank,)

    def effects(self) -> tuple[str, ...]:
        return ("Its rank becomes wild for everyone",)

    def on_marker(self, game: Game, marker: str, card: Card) -> None:
        if marker == self.marker:
            self.announce(game, None, card)

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        if self.marker not in table.turned:
            return [f"The {self.marker} is not face up yet."]
        lost = ", but every card of that rank has been discarded" * (not self.public_ranks(table))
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
    """Each player's lowest down rank or, with a suit, their lowest down card of it."""

    effort = 1.5
    private = True

    suit: OneSuit | None = None

    @property
    def weight(self) -> float:
        return 3 if self.suit is None else 1.2

    def private_cards(self, table: Table, seat: Seat) -> Sequence[Card]:
        down = seat.down
        if self.suit is not None:
            return sorted(card for card in down if card.suit is self.suit)[:1]
        lowest = min(down).rank if down else None
        return [card for card in seat.cards + table.shared if card.rank is lowest]

    def brief(self) -> str:
        return f"your lowest down {'rank' if self.suit is None else self.suit.word}"

    def heading(self) -> str:
        return upper_first(self.brief())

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
