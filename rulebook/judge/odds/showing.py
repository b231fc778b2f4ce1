"""An answer as its page shows it: the cards, the bars, the outs and the hands that each seat makes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.odds.outs import Outs
from rulebook.engine.rules.mechanics.shares.base import Share
from rulebook.engine.running.view import SeatView, Seen, view_of
from rulebook.engine.words import upper_first
from rulebook.web.cards import cards_html
from rulebook.web.tables import FEW_SEATS, Drawn, drawn

from .answer import Answer
from .figures import percent


class Bar(NamedTuple):
    label: str
    width: str
    figure: str


class SeatBars(NamedTuple):
    seat: int
    pot: Bar
    parts: list[Bar]


class OutsShown(NamedTuple):
    heading: str
    groups: list[tuple[str, SafeString]]  # each kind of hand, and the cards that make it


class HandsMade(NamedTuple):
    caption: str
    rows: list[tuple[str, list[str]]]  # each kind of hand, and its chance for each live seat


def shown(answer: Answer) -> dict[str, Any]:
    position, names = answer.question.position, answer.question.names
    variant = position.variant
    hands_made = (_hands_made(answer, share) for share in variant.shares)
    return {
        "answer": answer,
        "crowded": len(position.live) > FEW_SEATS,
        "table": _table(answer),
        "table_heading": variant.street(position.street).heading(),
        "dead": [answer.face(card) for card in position.table.dead if card is not HIDDEN],
        "bars": [_bars(answer, seat) for seat in position.live],
        "outs": [_outs(answer, each) for each in answer.outs if not each.leads],
        "all_known": position.all_known,
        "live_names": [names[seat] for seat in position.live],
        "hands_made": [] if answer.finished else [made for made in hands_made if made.rows],
    }


def _table(answer: Answer) -> Drawn:
    """The cards as they were given, with unseen ones as backs."""
    question, position = answer.question, answer.question.position
    variant, table = position.variant, position.table

    def as_given(seat: SeatView) -> SeatView:
        held, cards = table.seats[seat.index], question.players[seat.index].reading.cards
        wild = variant.wild_cards(table, held, known_to_all=HIDDEN in held.cards)
        row = (
            Seen(None if each.unseen else each.face, bool(each.up), not wild.isdisjoint(each.may_be)) for each in cards
        )
        return replace(seat, cards=tuple(row), dealer=False, all_in=False)

    view = view_of(variant, table, names=question.names)
    centre = tuple(spot._replace(seen=Seen(None, False)) if spot.seen.card is HIDDEN else spot for spot in view.centre)
    seats = tuple(as_given(seat) for seat in view.seats if seat.live)
    return drawn(replace(view, seats=seats, centre=centre), names=question.names, rows_only=True)


def _bar(label: str, chance: float, exact: bool) -> Bar:
    return Bar(label, f"{chance:.1%}", percent(chance, exact))


def _bars(answer: Answer, seat: int) -> SeatBars:
    result, shares = answer.odds, answer.odds.variant.shares
    own, exact = result.seats[seat], result.exact
    split = len(shares) > 1 and not result.variant.shares_needed
    parts = [_bar(share.label, own.shares[share.name], exact) for share in shares] if split else []
    ties_show = any(percent(each.scoop, exact) != percent(each.equity, exact) for each in result.seats)
    if parts or ties_show:
        parts.append(_bar("Scoop" if parts else "Wins alone", own.scoop, answer.scoop_is_exact(seat)))
    return SeatBars(seat, _bar(answer.question.names[seat], own.equity, exact), parts)


def _outs(answer: Answer, outs: Outs) -> OutsShown:
    position = answer.question.position
    wild = position.variant.wild_cards(position.table, position.table.seats[outs.seat], known_to_all=True)

    def row(cards: Sequence[Card]) -> SafeString:
        return cards_html(Seen(answer.face(card), True, card in wild) for card in cards)

    groups = []
    for (kind, ties), found in groupby(outs.cards, lambda out: (out.kind, out.ties)):
        label = f"{kind}, to tie" if kind and ties else "to tie" if ties else kind
        groups.append((upper_first(label), row([out.card for out in found])))
    if outs.unsettled:
        groups.append(("Not counted, as each sets something off", row(outs.unsettled)))
    prize = f" for {outs.share.prize_name}" if len(position.variant.shares) > 1 else ""
    name, count = answer.question.names[outs.seat], len(outs.cards)
    if position.all_known:
        return OutsShown(f"{name} has {count or 'no'} {'out' if count == 1 else 'outs'}{prize}", groups)
    return OutsShown(f"{count or 'No'} {'card helps' if count == 1 else 'cards help'} {name}{prize}", groups)


def _hands_made(answer: Answer, share: Share) -> HandsMade:
    result, variant = answer.odds, answer.odds.variant
    hands = [result.hands(seat, share) for seat in answer.question.position.live]
    chances = {upper_first(kind): [each[kind] for each in hands] for kind in hands[0] if kind}
    if share.may_go_unwon(variant):
        holds = "Holds it" if not share.counts_cards else "Qualifies"
        holds = holds if share.hole_suit is None else f"Has any {share.hole_suit.word} down"
        label = ("Any low" if share.as_low() else "Any of these") if chances else holds
        chances[label] = [min(round(sum(each.values()), 9), 1) for each in hands]
    rows = [(kind, [percent(c, result.exact) if c else "–" for c in row]) for kind, row in chances.items()]
    return HandsMade(upper_first(share.brief(variant)), rows)
