"""A table as one viewer may see it. A hidden card is not in the view at all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.engine.cards.card import JOKERS, Card, grouped
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import leader
from rulebook.engine.table.events import Event, Folded, Redealt, Rolled, Triggered
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES, Names, an, listed, upper_first

from .player_observation import may_look

FOLDED, OUT = "Folded", "Out"


class Seen(NamedTuple):
    card: Card | None  # None is the back of a card
    up: bool
    wild: bool = False


_BACK = Seen(None, up=False)


class CentreCard(NamedTuple):
    """A card in the centre, with what it is there for."""

    label: str
    seen: Seen
    shared: bool = False  # everyone holds it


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
    gone: str = FOLDED  # how it left the hand, if it is not live


@dataclass(frozen=True, slots=True)
class TableView:
    seats: tuple[SeatView, ...]
    centre: tuple[CentreCard, ...]
    notes: tuple[str, ...]  # what is wild, and anything else that the cards alone do not show
    street: str
    shown_down: bool
    pot: int
    next_pot: int
    faces_matter: bool = True  # it can be worth knowing which of the cards in view were dealt down
    money: Money = CHIPS


def view_of(
    variant: Variant,
    table: Table,
    holes: Collection[int] = (),
    *,
    tell_wilds: bool = True,
    private_wilds: bool = True,
    tell_leader: bool = True,
    names: Names = SEAT_NAMES,
    events: Sequence[Event] = (),
) -> TableView:
    """`holes` names the seats whose down cards the viewer may see. At a showdown that is everyone.

    A question can leave out whatever would give its answer away. Only the `events` so far can say whether a
    seat folded or was put out.
    """
    for_all = variant.wild_cards(table) if tell_wilds else frozenset()
    blind = not may_look(variant, table)
    ahead = leader(variant, table) if blind and tell_leader and not table.shown_down else None

    def seat_view(index: int, seat: Seat) -> SeatView:
        open_hand = table.shown_down or (index in holes and not blind)
        wild = variant.wild_cards(table, seat, known_to_all=not (open_hand and private_wilds)) if tell_wilds else ()
        seen = {
            card: Seen(card, card in seat.up, card in wild) if open_hand or card in seat.up else _BACK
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
            gone=FOLDED if seat.live else _how_gone(variant, events, index),
        )

    return TableView(
        seats=tuple(seat_view(index, seat) for index, seat in enumerate(table.seats)),
        centre=_centre(variant, table, for_all),
        notes=_notes(variant, table, for_all, names) if tell_wilds else (),
        street=variant.street(table.street).heading() if table.street else "",
        shown_down=table.shown_down,
        pot=table.pot,
        next_pot=table.next_pot,
        faces_matter=variant.faces_matter or not table.shown_down,
        money=variant.money,
    )


def _how_gone(variant: Variant, events: Sequence[Event], seat: int) -> str:
    if not events:
        return OUT if variant.knocks_out or variant.triggers else FOLDED
    for place in reversed(range(len(events))):
        event = events[place]
        if isinstance(event, Redealt):
            break
        if isinstance(event, Folded) and event.seat == seat and not event.chosen:
            for cause in reversed(events[:place]):
                if isinstance(cause, Rolled):
                    return "Out of cards"
                if isinstance(cause, Triggered) and cause.rule == event.rule:
                    return f"Out on {an(cause.card.rank.word)}"
            return OUT
    return FOLDED


def _centre(variant: Variant, table: Table, wild: frozenset[Card]) -> tuple[CentreCard, ...]:
    spots = [CentreCard("Shared", Seen(card, True, card in wild), shared=True) for card in table.shared]
    spots += [
        CentreCard(upper_first(name), Seen(card, up=True) if name in table.turned else Seen(None, up=False))
        for name, card in table.markers.items()
    ]
    for supply in variant.supplies if table.centre else ():
        spots += [
            CentreCard(label, Seen(card, card is not None, card in wild))
            for label, card in supply.display(variant, table)
        ]
    return tuple(spots)


def _notes(variant: Variant, table: Table, wild: frozenset[Card], names: Names) -> tuple[str, ...]:
    notes = [note for each in variant.wilds for note in each.notes(table, names)]
    if wild := wild - JOKERS if variant.high.bug else wild:
        notes.insert(0, f"Wild: {listed(grouped(wild))}.")
    elif variant.wilds and all(each.moves for each in variant.wilds):
        notes.insert(0, "Nothing is wild.")
    if table.redeals:
        notes.append(f"Redeals so far: {table.redeals}.")
    return tuple(notes)
