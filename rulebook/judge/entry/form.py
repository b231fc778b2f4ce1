"""The form, filled in from a query, and what becomes of its fields when the game or the question changes."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS
from rulebook.engine.odds.street_reached import hands_can_grow
from rulebook.engine.odds.which_hands_have_odds import from_when
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH
from rulebook.engine.words import SEAT_NAMES

from ..odds.position_from_query import no_odds
from ..reading.card_and_seat_types import written_with_brackets
from ..reading.down_and_up_cards import behind_hole_cards
from ..reading.player_names import with_names_apart
from ..reading.query_fields import FEWEST_SEATS
from ..reading.refusals_and_questions import DEALT_BACK, FIRST_ROUND, Fields, Query
from ..reading.stated_wilds import FROM_DEALT, wild_choices
from ..reading.wilds_from_dealing_order import follows
from ..rulings.pot_all_ins_and_declaring import CURRENCIES, IN_CHIPS
from .tap_to_enter_cards import KEYS, CardInput, InputKind

PER_SEAT = ("name", "hand", "up", "declare", "paid")
OF_ONE_GAME = ("wild", "dealt", "shared", "declare", "marker", "street")
OF_HANDS = ("declare", "pot", "paid", "folded", "unit", "currency", "dead", "marker", "street")  # and not of boards
FIELDS = tuple(dict.fromkeys((*PER_SEAT, "all-in", *OF_ONE_GAME, *OF_HANDS, FIRST_ROUND, DEALT_BACK)))


def asks_first(query: Query) -> bool:
    return query.last("ask") == "first" if query.has("ask") else query.asks_first


def as_asked(variant: Variant, typed: Query) -> Query:
    """The form says which game it was drawn for. Whatever belonged to that game alone goes when another is chosen."""
    with suppress(InputError):  # a name in doubt stays with its cards, to be refused with them
        typed = with_names_apart(typed)
    fields = dict(typed.fields)
    if typed.last("was") not in ("", variant.slug):
        fields = {name: values for name, values in fields.items() if name not in OF_ONE_GAME}
    if typed.last("ask") == "first" and "up" not in fields:
        fields["up"] = [_as_board(variant, text) for text in fields.pop("hand", [])]
    elif typed.last("ask") == "winners" and "hand" not in fields:
        fields["hand"] = [_as_hand(variant, text) for text in fields.pop("up", [])]
        fields.pop("all-in", None)
    return Query(fields)


def tidied(query: Query) -> Fields:
    """The fields that make the case, without the blanks that a form sends. A seat that paid keeps its place."""

    def used(name: str) -> int:
        return max((place + 1 for place, text in enumerate(query[name]) if text), default=0)

    seats = max(used(query.seat_field), used("paid"), used("declare"))
    # Where nothing shows yet, the empty boards are the players.
    seats = seats if query.has(query.seat_field) else len(query[query.seat_field])
    kept = {name: query[name][: used(name)] for name in FIELDS}
    kept |= {name: query[name][:seats] for name in ("paid", "declare") if query.has(name)}
    kept[query.seat_field] = query[query.seat_field][: max(seats, FEWEST_SEATS if query.asks_first else 0)]
    if kept["wild"] == [FROM_DEALT] and kept["dealt"]:
        del kept["wild"]
    return {name: values for name, values in kept.items() if values}


def form_context(variant: Variant, query: Query, faulty: Collection[int]) -> dict[str, Any]:
    first, has_odds = asks_first(query), not no_odds(variant)
    typed = {name: query.joined(name, " ") for name in ("dealt", "shared", "marker")}
    typed |= {name: query.joined(name) for name in ("folded", "dead")}
    typed |= {name: query.last(name) for name in ("pot", "unit", "currency", "street", "finished")}
    choices, chosen, others = _wild_menu(variant, query)
    uneven = hands_can_grow(variant) or variant.hand_sizes[0] < len(variant.faces)
    return {
        "asks_first": first,
        "seats": _seat_inputs(variant, query, first, faulty),
        "typed": typed,
        "kept": [(name, text) for name in OF_HANDS if first for text in query[name]],
        "wild_choices": choices,
        "chosen_wild": chosen,
        "from_dealt": FROM_DEALT,
        "other_wilds": "; ".join(filter(None, others)),
        "dealt": CardInput(variant, InputKind.DEALT, typed["dealt"]) if follows(variant) else None,
        "shared": CardInput(variant, InputKind.SHARED, typed["shared"]),
        "dead": CardInput(variant, InputKind.LIST, typed["dead"]),
        "marker": CardInput(variant, InputKind.LIST, typed["marker"]),
        "marker_title": ", ".join(variant.every_marker).capitalize() if has_odds else "",
        "streets": variant.streets if has_odds and (uneven or typed["street"]) else (),
        "from_when": from_when(variant),
        "no_odds": no_odds(variant),
        "declarations": [*(share.name for share in variant.shares), BOTH] if len(variant.shares) == 2 else [],
        "declared": variant.declares or query.has("declare"),
        "side_pots": query.has("paid") or query.has("folded"),
        "all_ins": query.has("all-in"),
        "currencies": _currencies(variant),
        "chip": variant.money != CHIPS and variant.money.spoken(1),
        "keys": KEYS,
    }


def _wild_menu(variant: Variant, query: Query) -> tuple[dict[str, str], str, list[str]]:
    """Where the wild rank moves, its choices and the one chosen, which is the first `wild`. Then the other wilds."""
    if not wild_choices(variant):
        return {}, "", query["wild"]
    choices, (first, *others) = wild_choices(variant), query["wild"] or [""]
    chosen = next((value for value in choices if value.lower() == first.lower()), first)
    chosen = chosen or (FROM_DEALT if query.has("dealt") else "")
    return {"": "Choose…"} | choices | ({chosen: chosen} if chosen and chosen not in choices else {}), chosen, others


def _currencies(variant: Variant) -> dict[str, str]:
    """The table's own comes first, and is blank, so that a sign typed with an amount overrules it."""
    usual = variant.money.sign or IN_CHIPS
    return {"": CURRENCIES[usual]} | {value: label for value, label in CURRENCIES.items() if value != usual}


def _seat_inputs(variant: Variant, query: Query, first: bool, faulty: Collection[int]) -> list[dict[str, Any]]:
    """Every seat that the game has. The spare ones are hidden until someone sits there."""
    field, kind = ("up", InputKind.BOARD) if first else ("hand", InputKind.HAND)
    all_in = query.joined("all-in", " ").replace(",", " ").split()
    seats: list[dict[str, Any]] = []
    like, shown = 0, FEWEST_SEATS
    for place, title in enumerate(SEAT_NAMES):
        typed = {name: "".join(query[name][place : place + 1]) for name in PER_SEAT}
        cards = CardInput(variant, kind, typed[field], like)
        like = like or cards.rounds
        marks = {"all_in": str(place) in all_in, "faulty": place in faulty}
        if any(typed.values()) or any(marks.values()):
            shown = max(shown, place + 1)
        seats.append({"index": place, "title": title, "cards": cards, **typed, **marks})
    seats[0]["example"] = "Or type: Ks 9d 4h 2c 7s / Ac Ad" if seats[0]["cards"].piles else "Or type: As 10h Kd"
    return [seat | {"spare": seat["index"] >= shown} for seat in seats[: max(variant.players, shown)]]


def _as_board(variant: Variant, text: str) -> str:
    """A hand too long to be a board keeps its down cards, in brackets."""
    reading = CardInput(variant, InputKind.HAND, text).reading
    if reading.marked or not reading.down or len(reading.cards) <= sum(variant.faces):
        return text
    return written_with_brackets(reading.cards)


def _as_hand(variant: Variant, text: str) -> str:
    """The up cards stay up, behind hole cards that are still to be given."""
    reading = CardInput(variant, InputKind.BOARD, text).reading
    if not variant.faces_matter or not reading.cards or reading.down or len(reading.cards) > sum(variant.faces):
        return text
    return written_with_brackets(behind_hole_cards(variant, reading).cards)
