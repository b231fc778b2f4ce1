"""Cuts a hand into steps for an onlooker, and chooses a hand worth watching."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import PlayedHand, play
from rulebook.engine.running.view import TableView, view_of
from rulebook.engine.table.events import (
    Acted,
    Action,
    Arranged,
    Burned,
    Dealt,
    Discarded,
    Event,
    Exposed,
    LaidOut,
    Opened,
    PaidOut,
    Rolled,
    RoundEnded,
    ShownDown,
    Swept,
    Triggered,
    TurnsSet,
)
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, counted, listed, seats_named

from .why_first import why_first
from .why_wins import Explainer

EXAMPLE_PLAYERS = 4
EXAMPLE_TRIES = 150

_LISTED = (Acted, Exposed, Discarded, Arranged)


@dataclass(frozen=True, slots=True)
class Frame:
    title: str
    text: str
    view: TableView
    lifted: frozenset[Card]  # the cards that the step is about


def frames(hand: PlayedHand, viewer: int | None = None) -> list[Frame]:
    """The hand step by step, as seen from one seat or by someone standing behind the dealer."""
    result, batch, opening = [], [], ""
    for place, (event, table) in enumerate(hand.replay()):
        if isinstance(event, Opened):
            opening = _opening(hand.variant, table, event)
        batch.append(event)
        following = next((later for later in hand.events[place + 1 :] if later.tell(SEAT_NAMES)), None)
        if event.tell(SEAT_NAMES) and (following is None or _starts_a_step(event, following)):
            result.append(_frame(hand, table, batch, opening, viewer))
            batch, opening = [], ""
    return result


def _starts_a_step(last: Event, event: Event) -> bool:
    if isinstance(event, Acted | Rolled) or isinstance(last, Burned):
        return False
    if isinstance(event, Opened | Triggered) or isinstance(last, Acted | Rolled):
        return True
    if event.rule.startswith("supply") and last.rule == event.rule:
        restock = isinstance(event, LaidOut) and event.offered_to is None
        offered = isinstance(last, LaidOut) and last.offered_to is not None
        return isinstance(last, Dealt | LaidOut | TurnsSet | Swept) and not restock and not offered
    choices = (Discarded, Exposed, Arranged)
    return event.rule != last.rule or (
        isinstance(event, choices) and type(event) is not type(last) and _on_street(event)
    )


def _on_street(event: Event) -> bool:
    return event.rule.startswith("street")


def _opening(variant: Variant, table: Table, opened: Opened) -> str:
    reasons = why_first(variant, table, opened.bring_in)
    return " ".join(reason.text for place, reason in enumerate(reasons) if not place or "all-in" in reason.text)


def _frame(hand: PlayedHand, table: Table, batch: list[Event], opening: str, viewer: int | None) -> Frame:
    view = view_of(hand.variant, table, holes=() if viewer is None else (viewer,))
    title, text = view.street or "The ante", f"{opening} {narrate(batch)}".strip()
    lifted = {
        event.card
        for event in batch
        if isinstance(event, Exposed | Triggered) or (isinstance(event, Dealt) and event.up)
    }
    showdown = hand.showdown
    if isinstance(batch[-1], ShownDown):
        title, text = "Showdown", " ".join(reason.text for reason in Explainer(showdown).reasons())
        winning = (
            showdown.made_hand(share, seat) for share in hand.variant.shares for seat in showdown.winners[share.name]
        )
        lifted = {card for made in winning if made for card in made.cards}
    elif isinstance(batch[-1], PaidOut):
        title, text = "The payout", text if table.shown_down else f"Nobody else is left, so {text}"
    return Frame(title, text, view, frozenset(lifted))


def narrate(events: Sequence[Event]) -> str:
    """A sentence an event, except that a run of ordinary cards, or of bets, is told as one."""
    return " ".join(text for kind, run in groupby(events, _kind) for text in _told(kind, list(run)) if text)


def _kind(event: Event) -> str:
    if isinstance(event, Dealt) and event.verb == "gets" and _on_street(event):
        return "up" if event.up else "down"
    return "quiet" if isinstance(event, Opened | RoundEnded) else "list" if isinstance(event, _LISTED) else ""


def _told(kind: str, run: list[Event]) -> Iterator[str]:
    seats = [event.seat for event in run if isinstance(event, Dealt | Exposed)]
    if kind == "down" and len(set(seats)) > 1 and len({seats.count(seat) for seat in seats}) == 1:
        who = seats_named(dict.fromkeys(seats), SEAT_NAMES)
        yield f"{who} each get {counted(seats.count(seats[0]), 'card')} face down."
    elif kind == "list" and all(isinstance(event, Acted) and event.action is Action.CHECK for event in run):
        yield "Everyone checks."
    elif len(set(seats)) == 1 and isinstance(run[0], Exposed):
        cards = (event.card for event in run if isinstance(event, Exposed))
        yield f"{SEAT_NAMES[seats[0]]} turns up {listed(cards, 'and then')}."
    elif kind in ("up", "list"):
        yield listed(event.tell(SEAT_NAMES).rstrip(".") for event in run) + "."
    elif kind != "quiet":
        yield from (event.tell(SEAT_NAMES) for event in run)


def twists_of(hand: PlayedHand) -> dict[str, bool]:
    return {label: happened for entry in hand.variant.mechanics for label, happened in entry.twists(hand).items()}


def example_hand(variant: Variant, number: int) -> PlayedHand:
    """The first of a numbered run of hands in which the variant's twists all happen, or else the best of them."""
    players, tried = min(EXAMPLE_PLAYERS, variant.players), []

    def deal(attempt: int) -> PlayedHand:
        return play(variant, players, number * EXAMPLE_TRIES + attempt, folds=attempt < EXAMPLE_TRIES // 3)

    for attempt in range(EXAMPLE_TRIES):
        hand = deal(attempt)
        table, winners = hand.table, hand.showdown.winners.values()
        twists = twists_of(hand).values()
        to_the_end = variant.knocks_out or (table.shown_down and table.seats[0].live)
        tidy = (to_the_end, all(winners), table.redeals <= 1, sum(hand.showdown.chips) >= 3 * hand.setup.stakes.big)
        if all(twists) and all(tidy):
            return hand
        tried.append((sum(twists), sum(tidy), -attempt))
    return deal(-max(tried)[-1])
