"""The table from the visitor's seat."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.html import format_html

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.seat_results import SeatResult, seat_results, winning_cards
from rulebook.engine.ranking.made_hands import MadeHand
from rulebook.engine.rules.mechanics.shares.base import Share
from rulebook.engine.rules.showdown import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.observation import may_look, public_table
from rulebook.engine.running.view import TableView, view_of
from rulebook.engine.table.events import Acted, Action, Event, PaidOut, RoundEnded
from rulebook.engine.table.table import Seat, SeatCards, Table
from rulebook.web.tables import Drawn, drawn

from .position import Position
from .voice import addressed

_PURSE = '<span class="purse"><small class="did">{}</small> <span><span class="unseen">Stack: </span>{}</span></span>'
_DONE = {
    Action.CHECK: "Check",
    Action.CALL: "Call",
    Action.BRING_IN: "Bring-in",
    Action.BET: "Bet",
    Action.COMPLETE: "Complete",
    Action.RAISE: "Raise",
}


def seen_from_seat(position: Position, table: Table, events: Sequence[Event]) -> TableView:
    view = view_of(position.variant, table, holes=(position.hand.seat,), names=position.names, events=events)
    return replace(view, notes=tuple(map(addressed, view.notes)))


def drawn_table(
    position: Position, cut: int, table: Table, *, naming: bool, focus: int | None, fresh: Collection[Card]
) -> Drawn:
    """`table` is as it stands after `cut` events. The visitor's row comes last, next to their buttons."""
    variant, you, events = position.variant, position.hand.seat, position.record.events[:cut]
    view = seen_from_seat(position, table, events)
    hands = seat_results(settle(variant, table), variant.shares) if table.shown_down else []
    if naming and not hands:
        hands = best_so_far(variant, table, you)
    if not view.pot and (paid := [event for event in events if isinstance(event, PaidOut)]):
        view = replace(view, pot=sum(paid[-1].chips))
    result = drawn(
        view,
        winning_cards(hands),
        position.names,
        focus=(focus,),
        money="bets",
        hands=hands,
        fresh=fresh,
        you=you,
        few=3,
    )
    doing = _last_actions(events)
    for row in result.rows:
        row.html += format_html(_PURSE, doing.get(row.seat.index, ""), view.money.spoken(row.seat.stack))
    result.rows[:] = result.rows[you + 1 :] + result.rows[: you + 1]
    return result


def _last_actions(events: Sequence[Event]) -> dict[int, str]:
    """What each seat last did in the betting round that is under way."""
    done: dict[int, str] = {}
    for event in reversed(events):
        if isinstance(event, RoundEnded):
            break
        if isinstance(event, Acted):
            done.setdefault(event.seat, _DONE.get(event.action, ""))
    return done


def best_so_far(variant: Variant, table: Table, index: int) -> list[SeatResult]:
    """A seat's hand for each share, from the cards that its owner may see."""
    seat = table.seats[index]
    own = seat if may_look(variant, table) else Seat(cards=seat.up, up=seat.up)
    if not own.cards:
        return []
    held = variant.cards_of(public_table(table), own)
    shares = [share for share in variant.shares if share.part(held).cards]  # a pile is empty until it is set aside
    named = [SeatResult(index, share.label, _made(variant, share, held), wins=False) for share in shares]
    return named if len(named) > 1 else [result._replace(label="") for result in named if result.made]


def _made(variant: Variant, share: Share, held: SeatCards) -> MadeHand | None:
    """A low needs five cards to win, but where nothing else is asked of it, fewer can be read as they stand."""
    low = share.as_low()
    any_will_do = low and not low.qualifier and not share.bars(held.seat) and not share.spoilers(held)
    return share.read(variant, held) if any_will_do or share.score(variant, held) is not None else None
