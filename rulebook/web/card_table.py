"""Prepares a table for the templates: where each seat goes, what is shown beside it, and its large cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult
from rulebook.engine.running.table_view_hiding_cards import SeatView, Seen, TableView
from rulebook.engine.words import SEAT_NAMES, Names

from .cards_in_text import FACES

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


class Marks(NamedTuple):
    lifted: Collection[Card] = ()  # outlined, because they play or are what a step is about
    deciding: Collection[Card] = ()  # pointed at
    fresh: Collection[Card] = ()  # these slide in


@dataclass
class SeatRow:
    """One seat, as web/seat.html draws it."""

    seat: SeatView
    name: str
    classes: str
    described: str  # the id of its cards, for a control to point a screen reader at
    yours: bool
    paid: str  # this and `bet` are in the table's money, and empty unless they are shown
    bet: str
    note: str
    hands: list[SeatResult]
    labelled: bool  # its hands say which share they are for: where there is room, and always yours during play
    extra: dict[str, Any] = field(default_factory=dict)  # for a template that fills a block of web/card_table.html

    @property
    def index(self) -> str:
        return str(self.seat.index)


@dataclass(frozen=True, slots=True)
class Drawn:
    view: TableView
    rows: list[SeatRow]
    centre: list[tuple[str, list[Seen]]]  # neighbours that are there for the same purpose share a label
    marks: Marks
    shows_holes: bool  # some down cards can be seen, and it matters which
    pot: str  # empty unless money is shown
    classes: str
    longest: int  # how many cards the longest hand has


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
    count, spoken = len(view.seats), view.money.spoken
    oval = not rows_only and count in _PLACES
    rows = [
        SeatRow(
            seat,
            names[seat.index],
            classes=f"{place} focus" if seat.index in focus else place,
            described=f"cards{key}-{seat.index}",
            yours=seat.index == you,
            paid=spoken(seat.paid) if money == "paid" and (seat.live or seat.paid) else "",
            bet=spoken(seat.bet) if money == "bets" and seat.bet else "",
            note=(tags or {}).get(seat.index, ""),
            hands=[hand for hand in hands if hand.seat == seat.index],
            labelled=count <= FANNED_SEATS or (seat.index == you and not view.shown_down),
        )
        for seat, place in zip(view.seats, _places(count, you) if oval else [""] * count, strict=True)
    ]
    holes = view.faces_matter and any(seen.card and not seen.up for seat in view.seats for seen in seat.cards)
    longest = max((len(seat.cards) + len(seat.pile) for seat in view.seats), default=0)
    pot = f"Pot: {spoken(view.pot)}" + (f". Next pot: {spoken(view.next_pot)}" if view.next_pot else "")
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
            (label, [spot.seen for spot in spots]) for label, spots in groupby(view.centre, key=lambda spot: spot.label)
        ],
        marks=Marks(lifted, deciding, fresh),
        shows_holes=holes,
        pot=pot if money else "",
        classes=" ".join(kind for kind, applies in kinds.items() if applies),
        longest=min(longest, LONGEST_HAND),
    )


def large_card(seen: Seen, marks: Marks | None = None) -> SafeString:
    """A template draws one with `{% card seen %}` or `{% card seen marks %}`."""
    if seen.card is None:
        return _card("")
    return _card(seen.card.code, seen.up, seen.wild, *(seen.card in cards for cards in marks or Marks()))


@lru_cache(1024)  # a page can hold hundreds
def _card(code: str, *states: bool) -> SafeString:
    named = dict(zip(("up", "wild", *Marks._fields), states, strict=False))
    return render_to_string("web/card.html", {"code": code, "face": FACES.get(code), **named})
