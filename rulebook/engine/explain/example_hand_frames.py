"""Cuts a hand into pictures for an onlooker to step through. The narrator words them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebook.engine.cards.card import Card
from rulebook.engine.money import CHIPS
from rulebook.engine.rules.mechanics.hooks_and_traits import group_of
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.running.hand_record import HandRecord
from rulebook.engine.running.table_view_hiding_cards import TableView, view_of
from rulebook.engine.table.events import (
    Acted,
    Anted,
    Arranged,
    Burned,
    Dealt,
    Discarded,
    Event,
    Exposed,
    LaidOut,
    Opened,
    Owed,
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
from rulebook.engine.words import SEAT_NAMES

from .hand_name_by_each_seat import SeatResult, seat_results, winning_cards
from .narrator import Narrator, on_street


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
