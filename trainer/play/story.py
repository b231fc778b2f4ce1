"""Tells a hand to the visitor, a step at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.narration import effect_told, told_together, turns_up
from rulebook.engine.explain.why_first import why_first
from rulebook.engine.explain.why_wins import Explainer
from rulebook.engine.rules.boards import named_by_the_cards
from rulebook.engine.rules.mechanics.base import group_of
from rulebook.engine.rules.showdown import settle
from rulebook.engine.running.observation import may_look
from rulebook.engine.table.events import (
    Acted,
    Action,
    Anted,
    Burned,
    Dealt,
    Event,
    Exposed,
    Folded,
    MarkerTurned,
    Opened,
    PaidOut,
    Rolled,
    ShownDown,
    Source,
    StreetBegan,
    Triggered,
)
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import listed, sentences

from .position import Position
from .sitting import buy_in
from .voice import addressed


@dataclass(slots=True)
class Step:
    """One player's action, one run of cards that they turn, or one round of cards."""

    heading: str  # where it begins a part of the hand
    text: str
    end: int  # how many events have happened once it is done
    seat: int | None = None  # whose it is
    cards: list[Card] = field(default_factory=list)  # that it deals or turns, hidden ones too
    dealing: bool = False


def steps(position: Position) -> list[Step]:
    """Up to what the visitor has come to. An ordinary deal names only their own cards: the rest are on the table."""
    told: list[Step] = []
    events = position.record.events[: position.cut]
    heading, own, held = "", list[Card](), list[Card]()
    for end, (event, (_, table)) in enumerate(zip(events, position.record.replay(), strict=False), 1):
        seat = table.seats[position.hand.seat]
        new = [card for card in seat.cards if card not in held] if may_look(position.variant, table) else []
        held = seat.cards.copy()
        if isinstance(event, StreetBegan):
            heading = position.variant.street(event.name).heading()
        elif isinstance(event, Dealt) and _is_ordinary(event, events[end : end + 1]):
            if heading or not told[-1].dealing:
                told.append(Step(heading, "", end, dealing=True))
                heading, own = "", []
            if event.seat == position.hand.seat and (event.up or may_look(position.variant, table)):
                own.append(event.card)
                told[-1].text = f"You get {listed(own)}."
            told[-1].end = end
            told[-1].cards.append(event.card)
        elif isinstance(event, Acted) and _brings_in_for_more(event, events[end - 2]):
            amount = position.variant.money.spoken(event.total)
            text = f"{position.names[event.seat]} brings it in for a full bet of {amount}."
            told.append(Step("", addressed(text), end, event.seat))
        elif text := _turn_so_far(position, end) or _with_the_last(position, end, _received(new, seat)):
            step = told[-1]
            shown_already = step.end <= position.hand.since
            cards = [event.card] if isinstance(event, Dealt | Exposed) else []
            step.text, step.end, step.cards = addressed(text), end, cards if shown_already else step.cards + cards
        elif isinstance(event, Triggered) and told and _just_named(event.card, told[-1], events[end - 2]):
            text = effect_told(event, position.names, with_card=False)
            told.append(Step("", addressed(text), end, event.seat))
        elif text := addressed(sentences(*_sentences(position, event, table), _received(new, seat))):
            title = "" if isinstance(event, Anted | PaidOut) else event.heading
            cards = [event.card] if isinstance(event, Dealt | Exposed) else new
            told.append(Step(title or heading, text, end, getattr(event, "seat", None), cards))
            heading = ""
    if heading:
        told.append(Step(heading, "", len(events)))
    return told


def _turn_so_far(position: Position, end: int) -> str:
    """One sentence for a player's unbroken run of turned cards and how it ends, if the latest event carries one on."""
    events = position.record.events
    latest = events[end - 1]
    if not isinstance(latest, Exposed | Rolled | Folded):
        return ""

    def in_the_run(event: Event) -> bool:
        return isinstance(event, Exposed | Rolled) and (event.seat, event.rule) == (latest.seat, latest.rule)

    earlier = list(takewhile(in_the_run, reversed(events[: end - 1])))
    if not earlier:
        return ""
    run, name = [*reversed(earlier), latest], position.names[latest.seat]
    cards = [event.card for event in run if isinstance(event, Exposed)]
    turning = turns_up(name, cards) if cards else f"{name} has no more cards to turn"
    if isinstance(latest, Exposed):
        return f"{turning}."
    if isinstance(latest, Folded):
        return f"{turning}, {'but cannot take the lead, ' if cards else ''}and is out."
    return f"{turning}, {'and takes' if latest.leads else 'but cannot take'} the lead."


def _with_the_last(position: Position, end: int, received: str) -> str:
    events = position.record.events
    both = told_together(events[end - 2], events[end - 1], position.names, position.variant.money) if end > 1 else ""
    return both and sentences(both, received)


def _just_named(card: Card, step: Step, before: Event) -> bool:
    return isinstance(before, MarkerTurned) or (step.cards[-1:] == [card] and not step.dealing)


def _is_ordinary(dealt: Dealt, following: Sequence[Event]) -> bool:
    sets_off = any(isinstance(event, Triggered) for event in following)
    return dealt.source is Source.DEALT and group_of(dealt.rule) == "street" and not sets_off


def _brings_in_for_more(acted: Acted, before: Event) -> bool:
    return isinstance(before, Opened) and before.bring_in and acted.action is Action.BET


def _received(new: Sequence[Card], seat: Seat) -> str:
    """An event tells only what an onlooker sees, and the visitor sees their own down cards too."""
    down = [card for card in new if card not in seat.up]
    if not down:
        return ""
    return f"Your new {'card is' if len(down) == 1 else 'cards are'} {listed(down)}."


def _sentences(position: Position, event: Event, table: Table) -> Iterator[str]:
    hand, variant, names = position.hand, position.variant, position.names
    money = variant.money
    match event:
        case Burned():
            return
        case Opened(seat=seat, bring_in=bring_in):
            if seat == hand.seat == named_by_the_cards(variant, table, bring_in):
                yield why_first(variant, table, bring_in, names)[0].text
        case Triggered():
            yield effect_told(event, names)
        case ShownDown():
            yield from _showdown(position, table)
        case Anted() if not table.redeals:
            more = money.spoken(buy_in(variant.house.stakes))
            yield from (f"{names[seat]} is short of chips, and takes another {more}." for seat in hand.rebuys)
            if hand.pot:
                yield f"The pot starts with {money.told(hand.pot)} from the last hand."
            yield event.tell(names, money)
        case _:
            yield event.tell(names, money)


def _showdown(position: Position, table: Table) -> list[str]:
    explainer = Explainer(settle(position.variant, table), position.names)
    results = map(explainer.result, position.variant.shares)
    return [reason.text for reason in (*explainer.failures(), *results, *explainer.overall())]
