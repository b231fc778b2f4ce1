"""A table as one viewer may see it. A hidden card is not in the view at all."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.engine.cards.card import JOKER, Card, Rank
from rulebook.engine.rules.mechanics.rolling import leader
from rulebook.engine.rules.mechanics.wilds import Follow
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import an, listed, upper_first


class Seen(NamedTuple):
    card: Card | None  # None is the back of a card
    up: bool
    wild: bool = False


class Spot(NamedTuple):
    """A card in the centre, with what it is there for."""

    label: str
    seen: Seen


@dataclass(frozen=True, slots=True)
class SeatView:
    index: int
    cards: tuple[Seen, ...]
    pile: tuple[Seen, ...]  # set aside from `cards`
    live: bool
    all_in: bool
    dealer: bool
    leader: bool
    declared: str | None
    stack: int
    paid: int
    bet: int


@dataclass(frozen=True, slots=True)
class TableView:
    seats: tuple[SeatView, ...]
    centre: tuple[Spot, ...]
    notes: tuple[str, ...]  # what is wild, and anything else that the cards alone do not show
    street: str
    shown_down: bool
    pot: int
    next_pot: int


def view_of(
    variant: Variant,
    table: Table,
    holes: Collection[int] = (),
    *,
    tell_wilds: bool = True,
    private_wilds: bool = True,
    tell_leader: bool = True,
) -> TableView:
    """`holes` names the seats whose down cards the viewer may see. At a showdown that is everyone.

    A question can leave out whatever would give its answer away.
    """
    ranks = variant.wild_ranks(table) if tell_wilds else set()
    blind = variant.no_peek and not table.peeked
    ahead = leader(variant, table) if blind and tell_leader and not table.shown_down else None

    def seat_view(index: int, seat: Seat) -> SeatView:
        open_hand = table.shown_down or (index in holes and not blind)
        private = variant.cards_of(table, seat).wilds if open_hand and tell_wilds and private_wilds else ()
        seen = {
            card: Seen(card, card in seat.up, card.rank in ranks or card in private)
            if open_hand or card in seat.up
            else Seen(None, up=False)
            for card in seat.cards
        }
        pile = tuple(seen.pop(card) for card in seat.pile if card in seen)
        return SeatView(
            index=index,
            cards=tuple(seen.values()),
            pile=pile,
            live=seat.live,
            all_in=seat.all_in,
            dealer=index == len(table.seats) - 1,
            leader=index == ahead,
            declared=seat.declared,
            stack=seat.stack,
            paid=seat.paid,
            bet=seat.bet,
        )

    return TableView(
        seats=tuple(seat_view(index, seat) for index, seat in enumerate(table.seats)),
        centre=_centre(variant, table, ranks),
        notes=_notes(variant, table, ranks) if tell_wilds else (),
        street=variant.street(table.street).heading() if table.street else "",
        shown_down=table.shown_down,
        pot=table.pot,
        next_pot=table.next_pot,
    )


def _centre(variant: Variant, table: Table, ranks: set[Rank]) -> tuple[Spot, ...]:
    spots = [Spot("Shared", Seen(card, True, card is JOKER or card.rank in ranks)) for card in table.shared]
    spots += [
        Spot(upper_first(name), Seen(card, up=True) if name in table.turned else Seen(None, up=False))
        for name, card in table.markers.items()
    ]
    for supply in variant.supplies if table.centre else ():
        spots += [
            Spot(label, Seen(card, card is not None, card is not None and card.rank in ranks))
            for label, card in supply.display(variant, table)
        ]
    return tuple(spots)


def _notes(variant: Variant, table: Table, ranks: set[Rank]) -> tuple[str, ...]:
    wild = [rank.plural for rank in sorted(ranks)] + ["the joker"] * (JOKER in table.shared)
    wild += [wild.brief().replace("your", "each player’s") for wild in variant.wilds if wild.private]
    notes = [f"Wild: {listed(wild)}."] if wild else ["Nothing is wild."] * bool(variant.wilds)
    for follow in variant.wilds:
        if isinstance(follow, Follow):
            for whose in sorted(-1 if whose is None else whose for key, whose in table.waiting if key == follow.key):
                if whose < 0 or table.seats[whose].live:
                    card = "the next up card" if whose < 0 else f"Seat {whose + 1}’s next up card"
                    notes.append(f"{upper_first(an(follow.cue.word))} is waiting for {card}.")
    if table.redeals:
        notes.append(f"Redeals so far: {table.redeals}.")
    return tuple(notes)
