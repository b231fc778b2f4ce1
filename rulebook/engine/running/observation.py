"""What one seat may see. A player is given this, and never the game or the deck."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.game import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Acted, Opened
from rulebook.engine.table.house import Stakes
from rulebook.engine.table.table import Seat, Table


class Observation(NamedTuple):
    """It stands until its choice is answered. Copy whatever is wanted for longer."""

    variant: Variant
    stakes: Stakes
    seat: int
    table: Table  # as everyone sees it, with HIDDEN for each card that they cannot
    cards: tuple[Card, ...]  # the seat's own, in the order received, with HIDDEN for any that it may not look at
    pile: tuple[Card, ...]
    betting: Sequence[Opened | Acted]  # since the hand began
    turn: int  # how many choices have been made

    @property
    def own(self) -> Seat:
        """The seat, with just the cards that it knows."""
        known = [card for card in self.cards if card is not HIDDEN]
        return Seat(cards=known, up=self.table.seats[self.seat].up, pile=self.pile)


class Player(Protocol):
    def answer(self, choice: Choice[Any], seen: Observation) -> Any: ...


def may_look(variant: Variant, table: Table) -> bool:
    """Whether players may see their own down cards."""
    return table.peeked or not variant.no_peek


def public_table(table: Table) -> Table:
    """A copy that holds nothing but what everyone has seen."""
    return replace(
        table,
        seats=[_public_seat(seat) for seat in table.seats],
        shared=table.shared.copy(),
        on_every_board=table.on_every_board.copy(),
        centre=table.centre.copy(),
        markers={name: card if name in table.turned else HIDDEN for name, card in table.markers.items()},
        turned=table.turned.copy(),
        called=table.called.copy(),
        waiting=table.waiting.copy(),
        banished=table.banished.copy(),
        burns=[HIDDEN] * len(table.burns),
        dead=[card if card in table.seen_dead else HIDDEN for card in table.dead],
        seen_dead=table.seen_dead.copy(),
    )


def _public_seat(seat: Seat) -> Seat:
    up = seat.up.copy()
    pile = tuple(card if card in up else HIDDEN for card in seat.pile) if seat.pile else ()
    cards = [card if card in up else HIDDEN for card in seat.cards]
    return Seat(seat.stack, cards, up, seat.live, seat.paid, seat.bet, seat.declared, pile)


class Observer:
    """Follows one game. Most events only move chips, so it copies the table again only when cards have moved."""

    def __init__(self) -> None:
        self._public: Table | None = None
        self._followed = 0
        self._betting: list[Opened | Acted] = []

    def observe(self, game: Game, seat: int) -> Observation:
        public = self._public
        for event in game.events[self._followed :]:
            if isinstance(event, (Acted, Opened)):
                self._betting.append(event)
            if public and event.only_moves_chips:
                event.apply(public)
            else:
                public = None
        self._followed = len(game.events)
        self._public = public = public or public_table(game.table)
        own = (game.table if may_look(game.variant, public) else public).seats[seat]
        return Observation(
            game.variant, game.stakes, seat, public, tuple(own.cards), own.pile, self._betting, len(game.answers)
        )
