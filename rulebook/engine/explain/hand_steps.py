"""Cuts a hand into steps: pictures for an onlooker, or single moves for a player. The narrator words both."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulebook.engine.cards.card import Card
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.mechanics.base import group_of
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.running.hand_record import HandRecord
from rulebook.engine.running.table_view import TableView, view_of
from rulebook.engine.table.events import (
    Acted,
    Anted,
    Arranged,
    Burned,
    Dealt,
    Deed,
    Discarded,
    Event,
    Exposed,
    LaidOut,
    Noted,
    Opened,
    Owed,
    PaidOut,
    Passed,
    Redealt,
    Rolled,
    RoundEnded,
    Stacked,
    StreetBegan,
    Swapped,
    Swept,
    Taken,
    Triggered,
    TurnsSet,
    WildCalled,
)
from rulebook.engine.words import SEAT_NAMES, Names

from .narrator import Narrator, effect_told, on_street
from .seat_results import SeatResult, seat_results, winning_cards

__all__ = ["Frame", "Move", "effect_told", "frame_ends", "frames", "moves", "narrate"]


@dataclass(frozen=True, slots=True)
class Frame:
    title: str
    text: str
    view: TableView
    lifted: frozenset[Card]  # the cards that the step is about
    results: Sequence[SeatResult] = ()  # at the showdown


def frames(hand: HandRecord, viewer: int | None = None) -> list[Frame]:
    """The hand step by step, as seen from one seat or by someone standing behind the dealer."""
    narrator, ends = Narrator.of(hand), set(frame_ends(hand.events))
    result, start, results = list[Frame](), 0, list[SeatResult]()
    for end, (_, table) in enumerate(hand.replay(), 1):
        if end - 1 not in ends:
            continue
        batch = hand.events[start:end]
        view = view_of(hand.variant, table, () if viewer is None else (viewer,), events=hand.events[:end])
        if not table.shown_down:
            results = []
        elif not results:  # the cards then lie as they were shown while the chips move
            results = seat_results(settle(hand.variant, table), hand.variant.shares)
        lifted = winning_cards(results) if results else frozenset(_shown_in(batch))
        title = next((event.heading for event in batch if event.heading), view.street)
        result.append(Frame(title, narrator.tell(start, end), view, lifted, results))
        start = end
    return result


def _shown_in(events: Sequence[Event]) -> Iterator[Card]:
    for event in events:
        if isinstance(event, Exposed | Triggered) or (isinstance(event, Dealt | Taken) and event.up):
            yield event.card


def frame_ends(events: Sequence[Event]) -> list[int]:
    """The last event of each frame. It takes in untold events, so that its picture is as new as its words."""
    told = [place for place, event in enumerate(events) if event.tell(SEAT_NAMES, CHIPS)]
    ends = []
    for place, following in zip(told, [*told[1:], len(events)], strict=True):
        if following == len(events) or _starts_a_step(events[place], events[following]):
            while place + 1 < following and not isinstance(events[place + 1], StreetBegan | RoundEnded):
                place += 1
            ends.append(place)
    return ends


def _starts_a_step(last: Event, event: Event) -> bool:
    if event.heading and not isinstance(last, Redealt):
        return not (isinstance(event, Owed) and isinstance(last, Owed))
    if isinstance(event, Acted | Rolled | Anted) or isinstance(last, Burned):
        return False
    if isinstance(event, Triggered) and group_of(event.rule) == "wild" and not isinstance(last, WildCalled):
        return False  # the card and the wild that it makes belong in one picture
    if isinstance(event, Opened | Triggered) or isinstance(last, Acted | Rolled):
        return True
    if group_of(event.rule) == "supply" and last.rule == event.rule:
        restock = isinstance(event, LaidOut) and event.offered_to is None
        offered = isinstance(last, LaidOut) and last.offered_to is not None
        return isinstance(last, Dealt | LaidOut | TurnsSet | Swept) and not restock and not offered
    if isinstance(last, Passed | Stacked) or isinstance(event, Stacked):
        return True
    if isinstance(event, Swapped):
        return False  # a round of swaps is one picture
    choices = (Discarded, Exposed, Arranged)
    return event.rule != last.rule or (
        isinstance(event, choices) and type(event) is not type(last) and on_street(event)
    )


@dataclass(frozen=True, slots=True)
class Move:
    """One player's action, one run of cards that they turn, or one round of cards."""

    heading: str  # where it begins a part of the hand
    text: str
    end: int  # how many events have happened once it is done
    seat: int | None  # whose it is
    cards: dict[int, list[Card]]  # those that it deals or turns, hidden ones too, by their event's place

    def cards_since(self, cut: int) -> list[Card]:
        return [card for place, cards in self.cards.items() if place >= cut for card in cards]


def moves(hand: HandRecord, names: Names, cut: int, names_folded: bool = True) -> list[Move]:
    """The first `cut` events, for the player who is named YOU."""
    narrator, events = Narrator.of(hand, names, names_folded), hand.events
    starts = [
        place
        for place in range(cut)
        if not (narrator.carries_on(place) or (narrator.in_the_deal(place) and narrator.in_the_deal(place - 1)))
    ]
    told, street = list[Move](), ""
    for start, end in pairwise([*starts, cut]):
        first, dealing = events[start], narrator.in_the_deal(start)
        if isinstance(first, StreetBegan):
            street = hand.variant.street(first.name).heading()
        if (text := narrator.tell(start, end)) or dealing:
            title = "" if isinstance(first, Anted | PaidOut) else first.heading
            cards = {
                place: [event.card] if isinstance(event, Dealt | Exposed) else narrator.received.get(place, [])
                for place, event in enumerate(events[start:end], start)
            }
            seat = first.seat if isinstance(first, Deed | Triggered | Noted) and not dealing else None
            told.append(Move(title or street, text, end, seat, cards))
            street = ""
    return [*told, Move(street, "", cut, None, {})] if street else told


def narrate(events: Sequence[Event], money: Money) -> str:
    """Some events out of a hand, for an onlooker."""
    return Narrator(events, money).tell(0, len(events))
