"""Getting cards from the deck to the players, and what happens when it runs short."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from rulebook.engine.cards.card import JOKER, Card
from rulebook.engine.table.events import Burned, Noted, Reshuffled, Shared
from rulebook.engine.table.table import Table
from rulebook.engine.words import counted, number

from .base import Mechanic
from .order import turn_order
from .steps import Step

if TYPE_CHECKING:
    from ..game import Game
    from ..variant import Variant


class Supply(Mechanic):
    """A way of getting up cards other than being dealt them."""

    group = "supply"
    effort = 3
    verb: ClassVar[str]  # what a player can do
    how: ClassVar[str]  # as in "Each player … an up card"
    follows_order: ClassVar[bool] = True  # as opposed to setting an order of its own

    start: str | None = None  # the street from which it applies; before that, cards are dealt

    @property
    def takes_bids(self) -> bool:
        return False

    def hand_out(self, game: Game, last: bool) -> None:
        """Gives every live seat one up card. `last` says that no more rounds like it follow."""
        raise NotImplementedError

    def display(self, variant: Variant, table: Table) -> list[tuple[str, Card | None]]:
        """The cards on offer, each with its label. None is the unseen top of the deck."""
        return [("On offer", card) for card in table.centre]

    def rounds(self, variant: Variant) -> int:
        return sum(street.up for street in variant.streets if variant.supply_on(street.name))

    def faults(self, variant: Variant) -> list[str]:
        if self.start and (fault := variant.unknown_street(self.start)):
            return [f"start: {fault}"]
        return [] if self.rounds(variant) else ["no street gives an up card, so it would never be used."]


def each_served(game: Game, seats: Sequence[int]) -> Iterator[int]:
    """The seats in turn, with a card kept back from bonuses and markers for each one still waiting."""
    for place, seat in enumerate(seats, 1):
        game.owed = len(seats) - place
        if game.table.seats[seat].live:
            yield seat


@dataclass(frozen=True, slots=True)
class Deal(Step):
    down: int
    up: int
    flip_fee: int | None  # for having the street's card the other way up

    def run(self, game: Game) -> None:
        variant, table = game.variant, game.table
        if variant.burns and table.seats[table.live[0]].cards and not self._burn(game):
            self._stand_in(game)
            return
        faces = [False] * self.down + [True] * self.up
        for place, up in enumerate(faces, 1):
            supply = variant.supply_on(table.street) if up else None
            if game.available + (len(table.centre) if supply else 0) < len(table.live):
                self._stand_in(game)
            elif supply:
                supply.hand_out(game, last=place == len(faces) and not variant.up_cards_follow(table.street))
            else:
                for seat in each_served(game, turn_order(game) if up else table.live):
                    game.give(self.rule, seat, up if self.flip_fee is None else self._face(game, seat, up))
            game.end_round()

    def _face(self, game: Game, seat: int, up: bool) -> bool:
        fee = self.flip_fee or 0
        if game.can_afford(seat, fee) and game.decider.accepts(game, seat, "take it down" if up else "take it up", fee):
            game.charge(self.rule, seat, fee, f"to take the card {'down' if up else 'up'}")
            return not up
        return up

    def _burn(self, game: Game) -> bool:
        """Burns a card, and says whether there are enough to go round. The deck's last card is never dealt."""
        table = game.table
        needed = len(table.live) * (self.down + self.up) + 1 + (table.street == game.variant.last_deal.name)
        if len(game.deck) < needed and table.burns:
            game.deck.shuffle_in(table.burns)
            game.emit(Reshuffled("running-out", burns=True))
        enough = len(game.deck) >= needed
        if len(game.deck) > 1:
            game.emit(Burned("running-out", game.deck.burn()))
        return enough

    def _stand_in(self, game: Game) -> None:
        if game.available:
            game.emit(Shared("running-out", game.draw(None), planned=False))
        else:
            game.emit(Noted("running-out", "There are no cards left, so this deal is skipped."))

    def describe(self, variant: Variant, street: str) -> str:
        supply = variant.supply_on(street) if self.up else None
        if supply:
            bought = f"{supply.how} {'an up card' if self.up == 1 else counted(self.up, 'up card')}"
            dealt = f"gets {counted(self.down, 'card')} down, then " if self.down else ""
            return f"Each player {dealt}{bought}."
        if self.down and self.up:
            text = f"Deal each player {counted(self.down, 'card')} down and {number(self.up)} up."
        else:
            text = f"Deal each player {counted(self.down or self.up, 'card')} {'down' if self.down else 'up'}."
        if variant.no_peek and self.down:
            text += " Nobody may look at them."
        if self.flip_fee is not None:
            text += f" A player may pay {self.flip_fee} beforehand to take it {'up' if self.down else 'down'}."
        return text


@dataclass(frozen=True, slots=True)
class ShareCard(Step):
    joker: bool

    def run(self, game: Game) -> None:
        if self.joker or game.available:
            game.emit(Shared(self.rule, JOKER if self.joker else game.draw(None), planned=True))

    def describe(self, variant: Variant, street: str) -> str:
        card = "a joker, which is not part of the deck," if self.joker else "one card from the deck"
        wild = "It is wild, and counts" if self.joker else "It counts"
        return f"Put {card} face up in the centre. {wild} in everyone’s hand and on everyone’s board."
