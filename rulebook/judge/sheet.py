"""The judge's form, filled in from a query, and what becomes of its fields when the game or the question changes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulebook.engine.cards.card import Rank
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH
from rulebook.engine.words import SEAT_NAMES

from .chain import dealt_round_the_table, follows
from .entry import KEYS, Kind, Tray, with_brackets
from .forms import FROM_DEALT, FROM_HANDS, SHOWDOWN_FIELDS
from .names import names_apart
from .seats import Held, hole_cards
from .wilds import wild_moves

Fields = dict[str, list[str]]

PER_SEAT = ("name", "hand", "up", "declare", "paid")
OF_ONE_GAME = ("wild", "dealt", "shared", "declare")
CASE_FIELDS = (*PER_SEAT, "all-in", "wild", "dealt", "shared", "pot", "folded", "unit")
SEATS_SHOWN = 2


@dataclass(frozen=True, slots=True)
class SeatRow:
    index: int
    title: str
    name: str
    tray: Tray
    declared: str
    paid: str
    all_in: bool
    spare: bool  # hidden until someone sits there
    faulty: bool

    @property
    def example(self) -> str:
        if self.index:
            return "Cards"
        return "Or type: Ks 9d 4h 2c 7s / Ac Ad" if self.tray.piles else "Or type: As 10h Kd"


def asks_first(fields: Mapping[str, list[str]]) -> bool:
    if "ask" in fields:
        return fields["ask"][-1] == "first"
    return "up" in fields and not _filled(fields, "hand")


def with_names_apart(fields: Fields) -> Fields:
    """A name typed before a seat's cards moves to its own field. One in doubt stays, to be refused with the case."""
    cards = "hand" if _filled(fields, "hand") else "up"
    with suppress(InputError):
        names, texts = names_apart(fields.get("name", []), fields.get(cards, []))
        if texts != fields.get(cards, []):
            return fields | {"name": names, cards: texts}
    return dict(fields)


def as_asked(variant: Variant, fields: Fields) -> Fields:
    """The form says which game it was drawn for. Whatever belonged to that game alone goes when another is chosen."""
    fields = with_names_apart(fields)
    if fields.get("was", [variant.slug])[-1] != variant.slug:
        fields = {name: values for name, values in fields.items() if name not in OF_ONE_GAME}
    if fields.get("ask") == ["first"] and "up" not in fields:
        fields["up"] = [_as_board(variant, text) for text in fields.pop("hand", [])]
    elif fields.get("ask") == ["winners"] and "hand" not in fields:
        fields["hand"] = [_as_hand(variant, text) for text in fields.pop("up", [])]
        fields.pop("all-in", None)
    return fields


def lost_in_the_change(typed: Fields, asked: Fields) -> bool:
    return any(_filled(typed, name) and name not in asked for name in OF_ONE_GAME)


def tidied(fields: Fields) -> Fields:
    """The fields that make the case, without the blanks that a form sends."""
    kept = {name: list(fields[name]) for name in CASE_FIELDS if name in fields}
    kept["wild"] = [text for text in kept.get("wild", []) if text.strip() and text != FROM_DEALT]
    for name, values in kept.items():
        while len(values) > (SEATS_SHOWN if name in ("hand", "up") else 0) and not values[-1].strip():
            if name == "up" and not _filled(fields, name):
                break  # where nothing shows yet, the empty boards are the players
            values.pop()
    return {name: values for name, values in kept.items() if values}


def sheet(variant: Variant, fields: Fields, faulty: int | None) -> dict[str, Any]:
    first = asks_first(fields)
    typed = {name: " ".join(fields.get(name, [])).strip() for name in ("dealt", "shared", "pot", "folded", "unit")}
    choices = _wild_choices(variant)
    wilds = [text.strip() for text in fields.get("wild", []) if text.strip()]
    chosen = next((value for text in wilds for value in choices if value.lower() == text.lower()), "")
    declarations = [*(share.name for share in variant.shares), BOTH] if len(variant.shares) == 2 else []
    seats = _seat_rows(variant, fields, first, faulty)
    return {
        "asks_first": first,
        "seats": seats,
        "seat_at_fault": any(seat.faulty for seat in seats),
        "typed": typed,
        "kept": [(name, text) for name in SHOWDOWN_FIELDS if first for text in fields.get(name, [])],
        "wild_choices": choices,
        "chosen_wild": chosen or (FROM_DEALT if typed["dealt"] else ""),
        "from_dealt": FROM_DEALT,
        "other_wilds": " ".join(text for text in wilds if text.lower() not in (chosen.lower(), FROM_DEALT)),
        "dealt": Tray.of(variant, Kind.DEALT, typed["dealt"]) if follows(variant) else None,
        "shared": Tray.of(variant, Kind.SHARED, typed["shared"]),
        "declarations": declarations,
        "declared": variant.declares or _filled(fields, "declare"),
        "side_pots": any(_filled(fields, name) for name in ("paid", "folded")),
        "all_ins": _filled(fields, "all-in"),
        "keys": KEYS,
    }


def _filled(fields: Mapping[str, list[str]], name: str) -> bool:
    return any(text.strip() for text in fields.get(name, ()))


def _seat_rows(variant: Variant, fields: Fields, first: bool, faulty: int | None) -> list[SeatRow]:
    def at(name: str, place: int) -> str:
        return "".join(fields.get(name, [])[place : place + 1])

    cards, places = "up" if first else "hand", range(len(SEAT_NAMES))
    all_in = " ".join(fields.get("all-in", [])).replace(",", " ").split()
    used = [place + 1 for place in places if str(place) in all_in or any(at(n, place).strip() for n in PER_SEAT)]
    shown, rows, like = max([*used, SEATS_SHOWN]), [], 0
    for place in places[: max(variant.players, shown)]:
        tray = Tray.of(variant, Kind.BOARD if first else Kind.HAND, at(cards, place), like)
        like = like or tray.rounds
        typed = (at("declare", place), at("paid", place), str(place) in all_in)
        rows.append(
            SeatRow(
                place,
                SEAT_NAMES[place],
                at("name", place),
                tray,
                *typed,
                place >= shown and place != faulty,
                place == faulty,
            )
        )
    return rows


def _wild_choices(variant: Variant) -> dict[str, str]:
    if not wild_moves(variant):
        return {}
    choices = {"": "Choose, or work it out…" if follows(variant) else "Choose…"}
    if follows(variant) and dealt_round_the_table(variant):
        choices[FROM_HANDS] = "Work it out: nobody folded"
    if follows(variant):
        choices[FROM_DEALT] = "Work it out: enter up cards"
    choices["none"] = "No other rank" if variant.fixed_wilds else "Nothing is wild"
    ranks = [rank for rank in reversed(Rank) if rank not in variant.never_wild | variant.fixed_wild_ranks]
    return choices | {rank.label: rank.plural.capitalize() for rank in ranks}


def _as_board(variant: Variant, text: str) -> str:
    """A hand too long to be a board keeps its down cards, in brackets."""
    reading = Tray.of(variant, Kind.HAND, text).reading
    if reading.marked or not reading.down or len(reading.cards) <= sum(variant.faces):
        return text
    return with_brackets(reading.cards)


def _as_hand(variant: Variant, text: str) -> str:
    """Where it matters, the up cards stay up, behind hole cards that are still to be given."""
    reading = Tray.of(variant, Kind.BOARD, text).reading
    if not variant.faces_matter or not reading.cards or reading.down or len(reading.cards) > sum(variant.faces):
        return text
    return with_brackets([*[Held(up=False)] * hole_cards(variant), *reading.cards])
