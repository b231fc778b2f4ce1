"""Prepares a table, and the reasons for a ruling on it, for the templates."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.reasons import Reason
from rulebook.engine.explain.rule_text import rules_by_key
from rulebook.engine.explain.seat_results import SeatResult
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import SeatView, TableView
from rulebook.engine.table.house import BETTING, SWITCHES
from rulebook.engine.words import SEAT_NAMES, Names, upper_first
from rulebook.library.book import sections
from rulebook.library.mishaps import mishaps

from .cards import as_text, cards_html, with_cards
from .links import link, path_to

# Where the seats stand round an oval, clockwise, as points of the compass.
_PLACES = {
    1: "s",
    2: "n s",
    3: "nw ne s",
    4: "n e s w",
    5: "nw ne e s w",
    6: "nw ne e se sw w",
    7: "nw ne ene ese s wsw wnw",
    8: "nw ne ene ese se sw wsw wnw",
}
FEW_SEATS = 4  # up to this many, each seat's cards have a line to themselves
FANNED_SEATS = 3  # and up to this many, they are large enough to overlap
LONG_HAND = 10  # cards; too many for one line of a phone
LONGEST_HAND = 16  # that the stylesheet knows of
SHORT_NAME = 14  # characters of a hand's name that fit beside a row of cards


@dataclass(slots=True)
class SeatRow:
    """One seat. Like its cards, it is a prepared string."""

    seat: SeatView
    name: str
    html: SafeString
    classes: str
    described: str  # the id of its cards, for a control to point a screen reader at
    yours: bool = False
    extra: dict[str, Any] = field(default_factory=dict)  # for a template that adds to the row

    @property
    def index(self) -> str:
        return str(self.seat.index)

    @property
    def attributes(self) -> SafeString:
        you = " data-you" if self.yours else ""
        if not self.seat.live:
            return mark_safe(f'class="seat out {self.classes}"{you}')
        all_in = " data-all-in" if self.seat.all_in else ""
        return mark_safe(f'class="seat {self.classes}" data-seat="{self.seat.index}"{you}{all_in}')

    @property
    def live(self) -> bool:
        return self.seat.live


@dataclass(frozen=True, slots=True)
class Drawn:
    view: TableView
    rows: list[SeatRow]
    centre: list[tuple[str, SafeString]]  # neighbours that are there for the same purpose share a label
    shows_holes: bool  # some down cards can be seen, and it matters which
    points: bool  # at a deciding card
    show_pot: bool
    classes: str
    longest: str  # how many cards the longest hand has

    @property
    def pot(self) -> str:
        spoken = self.view.money.spoken
        pot = f"Pot: {spoken(self.view.pot)}"
        return f"{pot}. Next pot: {spoken(self.view.next_pot)}" if self.view.next_pot else pot


def _tags(seat: SeatView, money: str, spoken: Callable[[int], str], note: str) -> str:
    """What stands beside a seat's name. A narrow row has room for the marks alone, and leaves the words unseen."""
    tags = []
    if seat.dealer:
        tags.append('<small class="dealer" title="Dealer"><span class="unseen">Dealer</span></small>')
    if money == "paid" and (seat.live or seat.paid):
        tags.append(f'<small class="chips"><span class="unseen wordy">Put in </span>{spoken(seat.paid)}</small>')
    if not seat.live:
        tags.append(f"<small>{escape(seat.gone)}</small>")
    else:
        if money == "bets" and seat.bet:
            bet = spoken(seat.bet)
            tags.append(f'<small class="chips moving"><span class="unseen wordy">Bet </span>{bet}</small>')
        if seat.leader:
            tags.append('<small class="status">Leader</small>')
        if seat.all_in:
            tags.append('<small class="status">All-in</small>')
        if seat.declared:
            tags.append(f'<small class="status"><span class="wordy">Declares </span>{escape(seat.declared)}</small>')
    if note:
        tags.append(f'<small class="status">{escape(note)}</small>')
    return " ".join(tags)


def _named(hand: SeatResult, labelled: bool) -> str:
    """A hand's name. A long one comes with its kind alone too, for a seat that has no room for more."""
    if made := hand.made:
        name = as_text(made.name)
        if made.category and len(made.name) > SHORT_NAME:
            kind = upper_first(made.category.words)
            name = (
                f'<span class="detail">{name}</span><span class="brief" data-words="{kind}" aria-hidden="true"></span>'
            )
        if hand.label:
            label = f"{escape(hand.label)}: "
            name = label + name if labelled else f'<span class="unseen">{label}</span>{name}'
    else:
        name = f"{escape(hand.label)}: none" if hand.label else "No low"
    if hand.wins:
        return f'<strong class="tick"><span class="unseen">Wins: </span>{name}</strong>'
    return f"<span>{name}</span>"


def _places(seats: int, you: int | None) -> list[str]:
    """The visitor, if seated, is at the bottom."""
    places = _PLACES[seats].split()
    if you is None:
        return places
    turn = (places.index("s" if "s" in places else "sw") - you) % seats
    return places[turn:] + places[:turn]


def drawn(
    view: TableView,
    lifted: Collection[Card] = frozenset(),
    names: Names = SEAT_NAMES,
    *,
    focus: Collection[int | None] = (),
    money: str = "",
    hands: Sequence[SeatResult] = (),
    tags: Mapping[int, str] | None = None,
    key: str = "",
    deciding: Collection[Card] = (),
    fresh: Collection[Card] = (),
    you: int | None = None,
    few: int = FEW_SEATS,
    rows_only: bool = False,
) -> Drawn:
    """`money` is "bets" or "paid", to show those beside each seat. `key` tells apart several tables on one page.

    `lifted` cards are outlined, `deciding` ones are pointed at, and `fresh` ones slide in. A page that is short of
    room can lower `few`. With `rows_only`, every seat is one compact row, at any width.
    """
    count, marks = len(view.seats), (lifted, deciding, fresh)
    oval = not rows_only and count in _PLACES
    rows = []
    for seat, place in zip(view.seats, _places(count, you) if oval else [""] * count, strict=True):
        name, described = names[seat.index], f"cards{key}-{seat.index}"
        beside = _tags(seat, money, view.money.spoken, (tags or {}).get(seat.index, ""))
        html = f'<span class="who"><b>{escape(name)}</b> {beside}</span>'
        if seat.live:
            cards: str = cards_html(seat.cards, *marks)
            if seat.pile:
                cards += (
                    f'<span class="pile" role="group" aria-label="Small pile">{cards_html(seat.pile, *marks)}</span>'
                )
            html += f'<span class="cards" id="{described}">{cards}</span>'
        labelled = seat.index == you and not view.shown_down  # before a showdown, no ticks tell the shares apart
        if named := " ".join(_named(hand, labelled) for hand in hands if hand.seat == seat.index):
            html += f'<span class="named">{named}</span>'
        classes = f"{place} focus" if seat.index in focus else place
        rows.append(SeatRow(seat, name, mark_safe(html), classes, described, seat.index == you))
    holes = view.faces_matter and any(seen.card and not seen.up for seat in view.seats for seen in seat.cards)
    longest = max((len(seat.cards) + len(seat.pile) for seat in view.seats), default=0)
    kinds = {
        "oval": oval,
        "few": count <= few and not rows_only,
        "fanned": count <= min(few, FANNED_SEATS) and not rows_only,
        "long-hands": longest >= LONG_HAND,
        "faces": holes,
    }
    return Drawn(
        view,
        rows,
        centre=[
            (label, cards_html([spot.seen for spot in spots], *marks))
            for label, spots in groupby(view.centre, key=lambda spot: spot.label)
        ],
        shows_holes=holes,
        points=bool(deciding),
        show_pot=bool(money),
        classes=" ".join(kind for kind, applies in kinds.items() if applies),
        longest=str(min(longest, LONGEST_HAND)),
    )


class Cited(NamedTuple):
    html: SafeString
    url: str
    source: str


class _Source(NamedTuple):
    path: str
    anchor: str
    title: str


@cache
def _common_sources() -> Mapping[str, _Source]:
    rules, faults = path_to("rules"), path_to("mishaps")
    sources = {section.anchor: _Source(rules, section.anchor, section.title) for section in sections("rules")}
    return sources | {f"mishap.{anchor}": _Source(faults, anchor, each.title) for anchor, each in mishaps().items()}


def _source(variant: Variant, rule: str) -> _Source | None:
    """A house rule, one of the game's own, or one that all games share."""
    if rule in SWITCHES and rule != BETTING:
        return _Source(path_to("house-rules"), rule, SWITCHES[rule].title)
    if own := rules_by_key(variant).get(rule):
        return _Source(path_to("game", variant.slug), f"rule-{rule}", own.heading)
    return _common_sources().get(rule)


def cited(variant: Variant | None, reasons: Iterable[Reason], rules_query: Mapping[str, str]) -> Sequence[Cited]:
    """Each reason as HTML, with a link to its rule the first time that the rule comes up."""
    seen, result = set(), []
    for reason in reasons:
        url = title = ""
        if variant and reason.rule not in seen and (source := _source(variant, reason.rule)):
            seen.add(reason.rule)
            url, title = link(source.path, rules_query, anchor=source.anchor), source.title
        result.append(Cited(with_cards(reason.text), url, title))
    return result
