"""A report as its page shows it: the cards, the bars, the outs and the hands that each seat makes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.explain.house_rules_that_decide import switches_in
from rulebook.engine.odds.outs import Outs
from rulebook.engine.odds.which_hands_have_odds import from_when
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.running.table_view_hiding_cards import SeatView, Seen, view_of
from rulebook.engine.words import upper_first
from rulebook.web.card_table import FEW_SEATS, Drawn, drawn

from ..reading.card_and_seat_types import written_plainly
from ..reading.stated_wilds import wild_moves
from .position_from_query import OddsCase
from .text_and_json import OddsReport, percent, percents


class Bar(NamedTuple):
    label: str
    width: str
    figure: str


def odds_context(report: OddsReport) -> dict[str, Any]:
    position, names = report.position, report.names
    variant = position.variant
    hands_made = [
        (upper_first(share.brief(variant)), rows) for share in variant.shares if (rows := _hands_made(report, share))
    ]
    figures = percents([seat.equity for seat in report.odds.seats], report.odds.exact)
    return {
        "report": report,
        "crowded": len(position.live) > FEW_SEATS,
        "table": _table(report),
        "table_heading": variant.street(position.street).heading(),
        "dead": [report.face(card) for card in position.table.dead if card is not HIDDEN],
        "bars": [] if report.alone else [_bars(report, seat, figures[seat]) for seat in position.live],
        "outs": [_outs(report, each) for each in report.outs if not each.leads],
        "live_names": [names[seat] for seat in position.live],
        "hands_made": [] if report.finished and not report.alone else hands_made,
    }


def ranking_switches(case: OddsCase) -> list[str]:
    """The house rules that can change how these hands rank."""
    variant = case.position.variant
    switches = [switch for switch in switches_in(variant) if switch == "home-low"]
    return [*switches, "double-ace-flush"] if variant.has_wilds or case.typed.query.has("wild") else switches


def a_street_earlier(case: OddsCase) -> list[str]:
    """The same hands without their latest cards, where nothing else would have to be wound back."""
    typed, variant = case.typed, case.position.variant
    sizes = {len(seat.reading.cards) for seat in typed.live}
    earlier = [len(stage.faces) for stage in variant.shape.bets if len(stage.faces) < max(sizes)]
    regular = variant.hand_sizes == (len(variant.faces),) * 2 and not from_when(variant)
    if not regular or len(sizes) > 1 or not earlier or any(seat.reading.marked or seat.either for seat in typed.seats):
        return []
    if wild_moves(variant) or typed.shared or typed.query.asks_first:
        return []
    hands = (seat.reading for seat in typed.seats)
    return [f"{written_plainly(hand.cards[: earlier[-1]])} {hand.condition}".strip() for hand in hands]


def _table(report: OddsReport) -> Drawn:
    """The cards as they were given, with unseen ones as backs."""
    position = report.position
    variant, table = position.variant, position.table

    def as_given(seat: SeatView) -> SeatView:
        held, cards = table.seats[seat.index], report.case.typed.seats[seat.index].reading.cards
        wild = variant.wild_cards(table, held, known_to_all=HIDDEN in held.cards)
        row = (Seen(each.shown, bool(each.up), not wild.isdisjoint(each.may_be)) for each in cards)
        return replace(seat, cards=tuple(row), dealer=False, all_in=False)

    view = view_of(variant, table, names=report.names)
    centre = tuple(spot._replace(seen=Seen(None, False)) if spot.seen.card is HIDDEN else spot for spot in view.centre)
    seats = tuple(as_given(seat) for seat in view.seats if seat.live)
    return drawn(replace(view, seats=seats, centre=centre), names=report.names, rows_only=True)


def _bar(label: str, chance: float, exact: bool) -> Bar:
    return Bar(label, f"{chance:.1%}", percent(chance, exact))


def _bars(report: OddsReport, seat: int, figure: str) -> tuple[Bar, list[Bar]]:
    """The seat's part of the pot, and then of each share."""
    result, shares = report.odds, report.odds.variant.shares
    own, exact = result.seats[seat], result.exact
    split = len(shares) > 1 and not result.variant.shares_needed
    parts = [_bar(share.label_in(result.variant), own.shares[share.name], exact) for share in shares] if split else []
    ties_show = any(percent(each.scoop, exact) != percent(each.equity, exact) for each in result.seats)
    if parts or ties_show:
        parts.append(_bar("Scoop" if parts else "Wins alone", own.scoop, report.scoop_is_exact(seat)))
    return Bar(report.names[seat], f"{own.equity:.1%}", figure), parts


def _outs(report: OddsReport, outs: Outs) -> tuple[str, list[tuple[str, list[Seen]]]]:
    """A heading, and each kind of hand with the cards that make it."""
    position = report.position
    wild = position.variant.wild_cards(position.table, position.table.seats[outs.seat], known_to_all=True)

    def row(cards: Sequence[Card]) -> list[Seen]:
        return [Seen(report.face(card), True, card in wild) for card in cards]

    groups = []
    for (kind, ties), found in groupby(outs.cards, lambda out: (out.kind, out.ties)):
        label = f"{kind}, to tie" if kind and ties else "to tie" if ties else kind
        groups.append((upper_first(label), row([out.card for out in found])))
    if outs.unsettled:
        groups.append(("Not counted, as each sets something off", row(outs.unsettled)))
    prize = f" for {outs.share.prize_name(position.variant)}" if len(position.variant.shares) > 1 else ""
    name, count = report.names[outs.seat], len(outs.cards)
    if position.all_known:
        return f"{name} has {count or 'no'} {'out' if count == 1 else 'outs'}{prize}", groups
    return f"{count or 'No'} {'card helps' if count == 1 else 'cards help'} {name}{prize}", groups


def _hands_made(report: OddsReport, share: Share) -> list[tuple[str, list[str]]]:
    """Each kind of hand, and its chance for each live seat."""
    result, variant = report.odds, report.odds.variant
    hands = [result.hands(seat, share) for seat in report.position.live]
    chances = {upper_first(kind): [each[kind] for each in hands] for kind in hands[0] if kind}
    if share.may_go_unwon(variant):
        holds = "Holds it" if not share.counts_cards else "Qualifies"
        holds = holds if share.hole_suit is None else f"Has any {share.hole_suit.word} down"
        label = ("Any low" if share.as_low() else "Any of these") if chances else holds
        chances[label] = [min(round(sum(each.values()), 9), 1) for each in hands]
    return [(kind, [percent(c, result.exact) if c else "–" for c in row]) for kind, row in chances.items()]
