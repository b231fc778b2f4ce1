"""Cuts a hand into steps for an onlooker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from rulebook.engine.cards.card import Card
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.boards import named_by_the_cards
from rulebook.engine.rules.mechanics.base import group_of
from rulebook.engine.rules.showdown import Showdown, settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import HandRecord
from rulebook.engine.running.view import TableView, view_of
from rulebook.engine.table.events import (
    Acted,
    Action,
    Anted,
    Arranged,
    Burned,
    Dealt,
    Discarded,
    Event,
    Exposed,
    Folded,
    LaidOut,
    MarkerTurned,
    Opened,
    Owed,
    PaidFee,
    PaidOut,
    Passed,
    Redealt,
    Rolled,
    RoundEnded,
    ShownDown,
    Source,
    Stacked,
    StreetBegan,
    Swapped,
    Swept,
    Taken,
    Triggered,
    TurnsSet,
    WildCalled,
)
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, Names, counted, listed, lower_first, seats_named, sentences

from .seat_results import SeatResult, seat_results, winning_cards
from .why_first import why_first
from .why_wins import Explainer

_LISTED = (Acted, Exposed, Discarded, Arranged)
_ITS_HOLDER = re.compile(r"^(?:The|This) player\b")


@dataclass(frozen=True, slots=True)
class Frame:
    title: str
    text: str
    view: TableView
    lifted: frozenset[Card]  # the cards that the step is about
    results: Sequence[SeatResult] = ()  # at the showdown


def frames(hand: HandRecord, viewer: int | None = None) -> list[Frame]:
    """The hand step by step, as seen from one seat or by someone standing behind the dealer."""
    result, batch, opening, ends = list[Frame](), [], "", set(frame_ends(hand.events))
    for place, (event, table) in enumerate(hand.replay()):
        if isinstance(event, Opened):
            opening = _opening(hand.variant, table, event)
        batch.append(event)
        if place in ends:
            view = view_of(hand.variant, table, () if viewer is None else (viewer,), events=hand.events[: place + 1])
            frame = _frame(hand.variant, table, batch, opening, view)
            if table.shown_down and not frame.results:  # the cards lie as they were shown while the chips move
                frame = replace(frame, lifted=result[-1].lifted, results=result[-1].results)
            result.append(frame)
            batch, opening = [], ""
    return result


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
        isinstance(event, choices) and type(event) is not type(last) and _on_street(event)
    )


def _on_street(event: Event) -> bool:
    return group_of(event.rule) == "street"


def _opening(variant: Variant, table: Table, opened: Opened) -> str:
    """Who the cards point to and, if that player is all-in, who acts instead."""
    passed = named_by_the_cards(variant, table, opened.bring_in) != opened.seat
    return " ".join(reason.text for reason in why_first(variant, table, opened.bring_in)[: 2 if passed else 1])


def _frame(variant: Variant, table: Table, batch: list[Event], opening: str, view: TableView) -> Frame:
    title = next((event.heading for event in batch if event.heading), view.street)
    if any(isinstance(event, ShownDown) for event in batch):
        showdown = settle(variant, table)
        results = seat_results(showdown, variant.shares)
        return Frame(title, _showdown_told(showdown, table), view, winning_cards(results), results)
    uncalled = not table.shown_down and any(isinstance(event, PaidOut) for event in batch)
    lifted = (
        event.card
        for event in batch
        if isinstance(event, Exposed | Triggered) or (isinstance(event, Dealt | Taken) and event.up)
    )
    return Frame(
        title,
        sentences("Nobody else is left." if uncalled else opening, narrate(batch, variant.money)),
        view,
        frozenset(lifted),
    )


def _showdown_told(showdown: Showdown, table: Table) -> str:
    winners = sorted({seat for seats in showdown.winners.values() for seat in seats})
    wilds = (wild.remark(table, table.seats[s], SEAT_NAMES[s]) for s in winners for wild in showdown.variant.wilds)
    return sentences(*dict.fromkeys(wilds), *(reason.text for reason in Explainer(showdown).reasons()))


def narrate(events: Sequence[Event], money: Money) -> str:
    """A sentence an event, except that a run of ordinary cards, or of bets, is told as one."""
    return " ".join(text for kind, run in groupby(events, _kind) for text in _told(kind, list(run), money) if text)


def turns_up(name: str, cards: Sequence[Card]) -> str:
    return f"{name} turns up {listed(cards, 'and then')}"


def effect_told(event: Triggered, names: Names, with_card: bool = True) -> str:
    """What a card sets off. A rule speaks of any player, and this names the one who got the card."""
    holder = _ITS_HOLDER.match(event.text)
    if holder and event.seat is not None:
        effect = names[event.seat] + event.text[holder.end() :]
    else:
        effect = lower_first(event.text) if with_card else event.text
    return f"{event.card}: {effect}." if with_card else f"{effect}."


class _Run(Enum):
    """How a run of like events is told."""

    DOWN_CARDS = auto()
    AS_A_LIST = auto()
    ONE_BY_ONE = auto()
    UNTOLD = auto()


def _kind(event: Event) -> _Run:
    if isinstance(event, Dealt) and event.source is Source.DEALT and _on_street(event):
        return _Run.AS_A_LIST if event.up else _Run.DOWN_CARDS
    if isinstance(event, Opened | RoundEnded):
        return _Run.UNTOLD
    return _Run.AS_A_LIST if isinstance(event, _LISTED) and not isinstance(event, Swapped) else _Run.ONE_BY_ONE


def _told(kind: _Run, run: list[Event], money: Money) -> Iterator[str]:
    seats = [event.seat for event in run if isinstance(event, Dealt | Exposed)]
    turned = [event.card for event in run if isinstance(event, Exposed)]
    discards = [event for event in run if isinstance(event, Discarded) and kind is _Run.AS_A_LIST and _on_street(event)]
    if kind is _Run.DOWN_CARDS and len(set(seats)) > 1 and len({seats.count(seat) for seat in seats}) == 1:
        yield f"{_all_of(seats)} each get {counted(seats.count(seats[0]), 'card')} face down."
    elif len(discards) > 1 and len({len(event.cards) for event in discards}) == 1 and len(discards) == len(run):
        who = _all_of([event.seat for event in discards])
        yield f"{who} each discard {counted(len(discards[0].cards), 'card')}."
    elif len(run) > 1 and all(isinstance(event, Acted) and event.action is Action.CHECK for event in run):
        yield "Everyone checks."
    elif len(set(seats)) == 1 and len(turned) == len(run):
        yield f"{turns_up(SEAT_NAMES[seats[0]], turned)}."
    elif kind is _Run.AS_A_LIST:
        yield listed(event.tell(SEAT_NAMES, money).rstrip(".") for event in run) + "."
    elif kind is not _Run.UNTOLD:
        yield from _one_by_one(run, money)


def _one_by_one(run: list[Event], money: Money) -> Iterator[str]:
    told: list[str] = []
    for last, event in pairwise([None, *run]):
        assert event
        if last and (both := told_together(last, event, SEAT_NAMES, money)):
            told[-1] = both
        elif isinstance(event, Triggered):
            told.append(effect_told(event, SEAT_NAMES, with_card=not isinstance(last, MarkerTurned)))
        else:
            told.append(event.tell(SEAT_NAMES, money))
    return iter(told)


def told_together(last: Event, event: Event, names: Names, money: Money) -> str:
    """One sentence for a swap, a kept offer, a purchase, a bonus card or a knock-out. Nothing for any other two."""
    if isinstance(last, Triggered):
        return _carried_out(last, event, names, money)
    if not isinstance(event, Dealt):
        return ""
    if isinstance(last, Swapped):
        rest = f" and gets {event.card if event.up else 'another'}"
    elif isinstance(last, LaidOut) and event.source is Source.KEPT and last.offered_to == event.seat:
        rest = " and keeps it"
    elif isinstance(last, PaidFee) and event.source is Source.BOUGHT:
        rest = ""
    elif isinstance(last, PaidFee) and event.source is Source.BOUGHT_UNSEEN:
        rest = f", which is {event.card}" if event.up else ", which stays down"
    else:
        return ""
    if isinstance(last, PaidFee) and (last.seat, last.rule) != (event.seat, event.rule):
        return ""
    return f"{last.tell(names, money).removesuffix('.')}{rest}."


def _carried_out(cause: Triggered, event: Event, names: Names, money: Money) -> str:
    if not isinstance(event, Dealt | Folded) or (event.seat, event.rule) != (cause.seat, cause.rule):
        return ""
    if isinstance(event, Folded):
        return "" if event.chosen else event.tell(names, money)
    which = event.card if event.up else "face down"
    return f"The {cause.card.rank.word} earns {names[event.seat]} an extra card, {which}."


def _all_of(seats: Sequence[int]) -> str:
    if len(set(seats)) == max(seats) - min(seats) + 1 > 2:
        return f"Seats {min(seats) + 1} to {max(seats) + 1}"
    return seats_named(dict.fromkeys(seats), SEAT_NAMES)
