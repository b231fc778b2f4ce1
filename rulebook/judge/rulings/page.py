"""A ruling as its page shows it: the answer, the cards, and the one sentence that decides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulebook.engine.cards.card import Card
from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import winning_cards
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.rules.mechanics.hooks_and_traits import ForcedOutcome
from rulebook.engine.running.table_view_hiding_cards import SeatView, Seen, view_of
from rulebook.engine.table.events import Event, Folded, Triggered
from rulebook.web.card_table import drawn
from rulebook.web.rule_citations import cited

from ..reading.card_and_seat_types import TypedSeat
from .case import Case
from .text_and_json import Ruling


def ruling_context(ruling: Ruling, rules_query: Mapping[str, str]) -> dict[str, Any]:
    case, showdown = ruling.case, ruling.showdown
    table = replace(ruling.table, seats=ruling.table.seats[: len(case.players)])
    hands = [] if ruling.redeal else ruling.hands
    lifted = winning_cards(hands) if ruling.first is None else frozenset(table.seats[ruling.first].up)
    view = view_of(case.variant, table, holes=table.live, tell_leader=False, names=case.names, events=_departures(case))
    seats = tuple(
        _as_given(seat, player, iter(held.cards))
        for seat, player, held in zip(view.seats, case.players, table.seats, strict=True)
    )
    crux = _crux(ruling)
    takings = enumerate(showdown.chips) if showdown and not ruling.redeal else ()
    tags = {seat: f"Takes {case.payments.money.spoken(won)}" for seat, won in takings if won and case.payments}
    return {
        "ruling": ruling,
        "unfinished": any(len(each.reading.seen) < len(case.variant.faces) for each in case.players if each.live),
        "crux": " ".join(reason.text for reason in crux),
        "reasons": cited(case.variant, _behind(crux, ruling), rules_query),
        "table": drawn(
            replace(view, seats=seats),
            frozenset() if ruling.redeal else lifted,
            case.names,
            focus=[] if ruling.redeal else [ruling.first],
            hands=hands,
            tags=tags,
            deciding=next((reason.cards for reason in crux if reason.cards), ()),
        ),
    }


def _crux(ruling: Ruling) -> Sequence[Reason]:
    """Who wins each share, the first reason that turns on some cards with the claim that it backs, and odd chips."""
    reasons, showdown = ruling.reasons, ruling.showdown
    place = next((place for place, reason in enumerate(reasons) if reason.cards), 1)
    wanted = set(reasons[max(place - 1, 0) : place + 1])
    if showdown and not ruling.redeal:
        explainer = Explainer(showdown, ruling.case.names)
        wanted.update(map(explainer.result, showdown.variant.shares))
        if ruling.case.payments:
            wanted.update(*(explainer.odd_chips(award) for award in showdown.awards if award.payments))
    return [reason for reason in dict.fromkeys(reasons) if reason in wanted]


def _behind(crux: Sequence[Reason], ruling: Ruling) -> list[Reason]:
    """The other reasons. One that the page has led with gives way to the game's rule for it, if that is unsaid."""
    rules, reasons = rules_by_key(ruling.case.variant), []
    said = " ".join(reason.text for reason in ruling.reasons)
    for reason in ruling.reasons:
        if reason not in crux:
            reasons.append(reason)
        elif (rule := rules.get(reason.rule)) and rule.text not in said:
            reasons.append(Reason(rule.text, reason.rule))
    return list(dict.fromkeys(reasons))


def _departures(case: Case) -> list[Event]:
    """The cards that are seen to have put seats out. Of a seat left blank, it is known only that it is out."""
    events: list[Event] = []
    for seat, held, rule, forced_outcome in reversed(case.forcing_cards):
        if forced_outcome is ForcedOutcome.FOLDS and seat is not None:
            events += [Triggered(rule.key, seat, held.face, 0, ""), Folded(rule.key, seat, "")]
    blank = [seat for seat, player in enumerate(case.players) if not player.reading.cards and not player.live]
    return events and [*events, *(Folded("", seat, "") for seat in blank)]


def _as_given(seat: SeatView, player: TypedSeat, cards: Iterator[Card]) -> SeatView:
    """With its unseen cards as backs, an exposed river face up, and no dealer's button, since the dealer may be out."""
    wild = {seen.card for seen in (*seat.cards, *seat.pile) if seen.wild}
    row = []
    for place, held in enumerate(player.reading.cards):
        card = None if held.unseen else next(cards)
        if not held.aside:
            row.append(Seen(card, held.up is not False or place == player.exposed, card in wild))
    return replace(seat, cards=tuple(row), dealer=False)
