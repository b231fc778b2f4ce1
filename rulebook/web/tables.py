"""Prepares a table, and the reasons for a ruling on it, for the templates."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.reasons import Reason
from rulebook.engine.explain.rule_text import rules_by_key
from rulebook.engine.explain.seat_results import SeatResult
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import SeatView, TableView
from rulebook.engine.table.house import SWITCHES
from rulebook.engine.words import SEAT_NAMES, Names
from rulebook.pages import sections

from .drawing import cards_html, with_cards
from .preferences import link


@dataclass(slots=True)
class Row:
    """One seat. Like its cards, it is a prepared string."""

    seat: SeatView
    name: str
    html: SafeString
    classes: str
    described: str  # the id of its cards, for a control to point a screen reader at
    extra: dict[str, Any] = field(default_factory=dict)  # for a template that adds to the row

    @property
    def index(self) -> str:
        return str(self.seat.index)

    @property
    def live(self) -> bool:
        return self.seat.live


@dataclass(frozen=True, slots=True)
class Drawn:
    view: TableView
    rows: list[Row]
    centre: list[tuple[str, SafeString]]
    shows_holes: bool
    show_pot: bool


def _tags(seat: SeatView, money: str) -> list[str]:
    if not seat.live:
        return ["Dealer"] * seat.dealer + ["Folded"]
    amount = {"bets": seat.bet and f"Bet {seat.bet}", "paid": f"Put in {seat.paid:,}"}.get(money)
    declared = seat.declared and f"Declares {seat.declared}"
    tags = (seat.dealer and "Dealer", seat.leader and "Leader", seat.all_in and "All-in", declared, amount)
    return [tag for tag in tags if isinstance(tag, str)]


def _named(hand: SeatResult) -> str:
    name = f"{hand.label}: " * bool(hand.label) + (hand.made.name if hand.made else "none" if hand.label else "No low")
    return f"<strong>✓ {escape(name)}</strong>" if hand.wins else f"<span>{escape(name)}</span>"


def drawn(
    view: TableView,
    lifted: frozenset[Card] = frozenset(),
    names: Names = SEAT_NAMES,
    *,
    focus: Collection[int | None] = (),
    money: str = "",
    hands: Sequence[SeatResult] = (),
    tags: Mapping[int, str] | None = None,
    key: str = "",
) -> Drawn:
    """`money` is "bets" or "paid", to show those beside each seat. `key` tells apart several tables on one page."""
    rows = []
    for seat in view.seats:
        name, described = names[seat.index], f"cards{key}-{seat.index}"
        labels = _tags(seat, money) + ([tags[seat.index]] if tags and seat.index in tags else [])
        badges = "".join(f" <small>{escape(label)}</small>" for label in labels)
        html = f'<span class="who"><b>{escape(name)}</b>{badges}</span>'
        if seat.live:
            pile = f'<span class="pile" role="group" aria-label="Small pile">{cards_html(seat.pile, lifted)}</span>'
            html += (
                f'<span class="cards" id="{described}">{cards_html(seat.cards, lifted)}{pile * bool(seat.pile)}</span>'
            )
        if named := " ".join(_named(hand) for hand in hands if hand.seat == seat.index):
            html += f'<span class="named">{named}</span>'
        rows.append(Row(seat, name, mark_safe(html), "focus" * (seat.index in focus), described))
    centre = [(spot.label, cards_html([spot.seen], lifted)) for spot in view.centre]
    holes = any(seen.card and not seen.up for seat in view.seats for seen in seat.cards)
    return Drawn(view, rows, centre, holes, show_pot=bool(money))


class Cited(NamedTuple):
    html: SafeString
    url: str
    source: str


@lru_cache(maxsize=512)
def _sources(variant: Variant) -> Mapping[str, tuple[str, str, str]]:
    """Each rule's page, anchor and title."""
    common = {section.anchor: ("/rules/", section.anchor, section.title) for section in sections("rules")}
    switches = {name: ("/house-rules/", name, "House rules") for name in SWITCHES}
    own = {
        key: (f"/variants/{variant.slug}/", f"rule-{key}", rule.heading) for key, rule in rules_by_key(variant).items()
    }
    return common | own | switches


def cited(variant: Variant, reasons: Iterable[Reason], carried: Mapping[str, str]) -> Sequence[Cited]:
    """Each reason as HTML, with a link to its rule the first time that the rule comes up."""
    sources, seen, result = _sources(variant), set(), []
    for reason in reasons:
        url = title = ""
        if reason.rule in sources and reason.rule not in seen:
            seen.add(reason.rule)
            path, anchor, title = sources[reason.rule]
            url = link(path, carried if path.startswith("/variants/") else {}, anchor=anchor)
        result.append(Cited(with_cards(reason.text), url, title))
    return result
