"""Writes a hand as PHH, with no names, and with only the cards that one player saw."""

from collections.abc import Iterator, Set
from itertools import groupby
from math import inf
from typing import Any

import tomli_w

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.money import CHIPS
from rulebook.engine.running.hand_record import HandRecord, PlayedHand
from rulebook.engine.table.events import (
    Acted,
    Action,
    Dealt,
    Discarded,
    Exposed,
    Folded,
    MarkerLaid,
    MarkerTurned,
    Shared,
    ShownDown,
    StreetBegan,
)
from rulebook.engine.table.house_rule_switches import SWITCHES
from rulebook.engine.table.table import Table

from .mucks_and_payout import MUCKS
from .parsed_history import SLUGS, Verb
from .replay_and_infer_rules import Replay

CODES = {slug: code for code, slug in SLUGS.items()}
_VERBS = {Action.FOLD: Verb.FOLD, Action.CHECK: Verb.CALL, Action.CALL: Verb.CALL, Action.BRING_IN: Verb.BRING_IN}


def write_phh(record: HandRecord, seat: int) -> str:
    return tomli_w.dumps(_fields(record, seat))


def rewrite_phh(replay: Replay, seat: int) -> str:
    """A hand from elsewhere keeps its own antes and its unknown stacks."""
    history = replay.history
    fields = _fields(replay.record, seat) | {"antes": history.antes}
    if None in history.stacks:
        fields["starting_stacks"] = [stack or inf for stack in history.stacks]
    if None in history.stacks or not isinstance(replay.record, PlayedHand):
        fields.pop("finishing_stacks", None)
        if replay.won:
            fields["winnings"] = [replay.won.get(each, 0) for each in range(len(history.stacks))]
    return tomli_w.dumps(fields)


def _fields(record: HandRecord, seat: int) -> dict[str, Any]:
    """Amounts count the smallest chip, since other programs would split a sum of money finer than the table can."""
    variant, stakes, players = record.variant, record.setup.stakes, len(record.table.seats)
    house = variant.house
    fields = {
        "variant": CODES.get(variant.slug, variant.slug),
        "ante_trimming_status": True,  # a player who is all-in on the ante wins only that much of each other ante
        "antes": [stakes.ante] * players,
        "bring_in": variant.bring_in and stakes.bring_in,
        "small_bet": stakes.small,
        "big_bet": stakes.big,
        "starting_stacks": record.setup.stacks[:players],
        "actions": list(_actions(record, seat)),
        "finishing_stacks": [each.stack for each in record.table.seats] if isinstance(record, PlayedHand) else None,
        "_you": seat + 1,
        "_chip": None if house.money == CHIPS else house.money.written,
        "_house_rules": {name: value for name, value in house.changes.items() if name in SWITCHES} or None,
    }
    return {key: value for key, value in fields.items() if value is not None}


def _actions(record: HandRecord, seat: int) -> Iterator[str]:
    """As PHH has it, hands are shown as soon as the betting is over, and again after the last card."""
    shown = {card for each in record.table.seats for card in each.cards} if record.table.shown_down else set()
    seen = {event.card for event in record.events if isinstance(event, Exposed | MarkerTurned)}
    for event in record.events if shown else ():  # a shown hand adds up only with what a rule made it discard
        if isinstance(event, Discarded) and event.seat in record.table.live:
            seen.update(event.cards)
    if record.table.shared:  # other programs see that the deck ran out only by counting the cards that are named
        seen |= shown
    tabled = False

    def code(event: Dealt | MarkerLaid) -> str:
        own = isinstance(event, Dealt) and event.seat == seat and not record.variant.no_peek
        return (event.card if event.up or own or event.card in seen else HIDDEN).code

    for dealing, run in groupby(record.replay(), key=lambda step: isinstance(step[0], Dealt)):
        if dealing:
            dealt = [event for event, _ in run if isinstance(event, Dealt)]
            for each in sorted({event.seat for event in dealt}):
                yield f"d dh p{each + 1} {''.join(code(event) for event in dealt if event.seat == each)}"
            continue
        for event, table in run:
            if isinstance(event, Acted):
                yield f"p{event.seat + 1} {_VERBS.get(event.action) or f'{Verb.RAISE} {event.total}'}"
            elif isinstance(event, MarkerLaid):
                yield f"d db {code(event)}"
            elif isinstance(event, Shared) and event.card in record.variant.deck:
                yield f"d db {event.card.code}"
            elif isinstance(event, Folded) and event.how == MUCKS:
                yield f"p{event.seat + 1} sm"
            elif isinstance(event, ShownDown):
                yield from _shows(table)
            elif isinstance(event, StreetBegan) and not tabled and _all_in_and_shown(table, shown):
                tabled = True
                yield from _shows(table)


def _all_in_and_shown(table: Table, shown: Set[Card]) -> bool:
    live = [table.seats[seat] for seat in table.live]
    return sum(not seat.all_in for seat in live) < 2 and all(seat.cards and shown >= {*seat.cards} for seat in live)


def _shows(table: Table) -> Iterator[str]:
    for seat in table.live:
        yield f"p{seat + 1} sm {''.join(card.code for card in table.seats[seat].cards)}"
