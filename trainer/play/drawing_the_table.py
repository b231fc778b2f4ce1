"""The table from the visitor's seat."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import replace
from itertools import groupby
from typing import Any

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult, seat_results, winning_cards
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Showdown, settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.running.player_observation import may_look, public_table
from rulebook.engine.running.table_view_hiding_cards import TableView, view_of
from rulebook.engine.table.events import Acted, Event, PaidOut, RoundEnded
from rulebook.engine.table.table import Seat, SeatCards, Table
from rulebook.engine.table.you_or_name import capital
from rulebook.engine.words import listed, upper_first
from rulebook.web.card_table import Drawn, drawn

from .hide_hand_name_and_folds import Aids
from .position_in_a_hand import SeatPosition


def seen_from_seat(
    position: SeatPosition, table: Table, events: Sequence[Event], tabled: Sequence[int] = ()
) -> TableView:
    return view_of(position.variant, table, holes=(position.seat, *tabled), names=position.names, events=events)


def drawn_table(
    position: SeatPosition,
    cut: int,
    table: Table,
    aids: Aids,
    *,
    focus: int | None,
    fresh: Collection[Card],
    deciding: Set[Card] = frozenset(),
    tabled: Sequence[int] = (),
) -> Drawn:
    """`table` is as it stands after `cut` events. The visitor's row comes last, next to their buttons.

    `tabled` seats have shown early.
    """
    variant, you, events = position.variant, position.seat, position.record.events[:cut]
    view, pots = seen_from_seat(position, table, events, tabled), {}
    hands = seat_results(settle(variant, table), variant.shares) if table.shown_down else []
    if paid := [event for event in events if isinstance(event, PaidOut)]:
        view = replace(view, pot=view.pot or sum(paid[-1].chips))
        if position.played and len(position.played.showdown.awards) > 1:  # the table has forgotten who put in what
            hands, pots = seat_results(position.played.showdown, variant.shares), _pots_won(position.played.showdown)
    if aids.naming and not hands:
        hands = best_so_far(variant, table, you)
    folded, doing = position.folded_up_cards[cut] if aids.folded else {}, _last_actions(events)
    result = _drawn(position, view, folded, deciding, hands, focus=(focus,), tags=pots, fresh=fresh, you=you, few=3)
    for row in result.rows:  # for play/table.html
        row.extra.update(did=doing.get(row.seat.index, ""), stack=view.money.spoken(row.seat.stack))
    result.rows[:] = result.rows[you + 1 :] + result.rows[: you + 1]
    return result


def table_then(position: SeatPosition, then: PausedHand, deciding: Set[Card] = frozenset()) -> Drawn:
    """A small table, as it stood at one of the player's choices."""
    view, folded = seen_from_seat(position, then.table, then.events), position.folded_up_cards[len(then.events)]
    key = str(len(then.answers))
    return _drawn(position, view, folded, deciding, [], focus=(position.seat,), key=key, rows_only=True)


def _drawn(
    position: SeatPosition,
    view: TableView,
    folded: Mapping[int, Sequence[Card]],
    deciding: Set[Card],
    hands: list[SeatResult],
    **details: Any,
) -> Drawn:
    """Of the `deciding` cards, the visitor's own are outlined and the rest are pointed at, folded ones in runs."""
    seat, names = view.seats[position.seat], [capital(name) for name in position.names]
    own = deciding & {seen.card for seen in seat.cards + seat.pile}
    lifted = winning_cards(hands) | own
    result = drawn(view, lifted, names, money="bets", hands=hands, deciding=deciding - own, **details)
    for row in result.rows:
        runs = groupby(folded.get(row.seat.index, ()), deciding.__contains__)
        row.extra["folded"] = [(list(run), pointed) for pointed, run in runs]
    return result


def _pots_won(showdown: Showdown) -> dict[int, str]:
    """A label for each winner."""
    labels, explainer = {}, Explainer(showdown)
    for seat in showdown.holdings:
        if places := explainer.pots_won(seat):
            kinds = dict.fromkeys("side" if place else "main" for place in places)
            labels[seat] = f"{upper_first(listed(kinds))} pot{'s' if len(places) > 1 else ''}"
    return labels


def _last_actions(events: Sequence[Event]) -> dict[int, str]:
    """What each seat last did in the betting round that is under way."""
    done: dict[int, str] = {}
    for event in reversed(events):
        if isinstance(event, RoundEnded):
            break
        if isinstance(event, Acted):
            done.setdefault(event.seat, upper_first(event.action))
    return done


def best_so_far(variant: Variant, table: Table, index: int) -> list[SeatResult]:
    """A seat's hand for each share, from the cards that its owner may see."""
    seat = table.seats[index]
    own = seat if may_look(variant, table) else Seat(cards=seat.up, up=seat.up)
    if not own.cards:
        return []
    held = variant.cards_of(public_table(table), own)
    shares = [share for share in variant.shares if share.part(held).cards]  # a pile is empty until it is set aside
    named = [SeatResult(index, share.label_in(variant), _made(variant, share, held), wins=False) for share in shares]
    return named if len(named) > 1 else [result._replace(label="") for result in named if result.made]


def _made(variant: Variant, share: Share, held: SeatCards) -> MadeHand | None:
    """A low needs five cards to win, but where nothing else is asked of it, fewer can be read as they stand."""
    low = share.as_low()
    any_will_do = low and not low.qualifier and not share.bars(held.seat) and not share.spoilers(held)
    return share.read(variant, held) if any_will_do or share.score(variant, held) is not None else None
