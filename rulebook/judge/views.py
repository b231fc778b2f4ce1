"""The judge: a page and its JSON twin."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from rulebook.catalogue.registry import by_family, unknown_variant, variants
from rulebook.engine.cards.card import DECK, Suit
from rulebook.engine.errors import InputError
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.explain.seat_results import seat_results, winning_cards
from rulebook.engine.loading.library import slug_of
from rulebook.engine.rules.amounts import names_rules
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import view_of
from rulebook.engine.table.house import STANDARD, House
from rulebook.engine.words import SEAT_NAMES
from rulebook.pages import book
from rulebook.web.preferences import Rules, house_in_url, link, rules_for, spelt_out
from rulebook.web.responses import page, shareable
from rulebook.web.tables import cited, drawn

from .query import read_case
from .ruling import Ruling, rule_on
from .seats import board_sizes, faces_matter

_PER_SEAT = ("name", "hand", "up", "declare", "paid")
_FIELDS = (*_PER_SEAT, "wild", "shared", "pot", "folded")
_DECK_ROWS = [[card for card in DECK[::-1] if card.suit is suit] for suit in reversed(Suit)]


def _variant(request: HttpRequest, house: House, default: str = "") -> Variant:
    slug = request.GET.get("variant", "").strip() or default
    if not slug:
        raise InputError(f"Name the variant, as in variant={book().first_game}.")
    if slug_of(slug) not in variants():
        raise InputError(unknown_variant(slug, "variant"))
    return variants()[slug_of(slug)].under(house)


@require_safe
def judge_json(request: HttpRequest) -> HttpResponse:
    case = read_case(_variant(request, house_in_url(request)), dict(request.GET.lists()))
    return JsonResponse(rule_on(case).as_json(), json_dumps_params={"ensure_ascii": False})


@require_safe
def judge_page(request: HttpRequest) -> HttpResponse:
    fields, context = dict(request.GET.lists()), {}
    asking = ("hand" in fields or "up" in fields) and "edit" not in fields
    rules, variant = Rules(STANDARD, borrowed=False), variants()[book().first_game]
    try:
        rules = rules_for(request)
        variant = _variant(request, rules.house, default=variant.slug)
        if asking and rules.house != STANDARD and not names_rules(fields):
            return redirect(link("/judge/", fields, rules.house.changes))
        if asking:
            context = _ruling(request, rule_on(read_case(variant, fields)), fields, rules)
    except InputError as error:
        context = {"error": str(error)}
    context |= _form(variant, fields, rules)
    return page(request, "judge/judge.html", context, "judge", status=400 if "error" in context else 200)


def _form(variant: Variant, fields: dict[str, list[str]], rules: Rules) -> dict[str, Any]:
    asks_first = fields.get("ask", ["first" if "up" in fields and "hand" not in fields else ""])[-1] == "first"
    typed = {name: fields.get(name, []) for name in _PER_SEAT} | {
        "cards": fields.get("up" if asks_first else "hand", [])
    }
    used = max(
        [place + 1 for name in ("cards", "name") for place, text in enumerate(typed[name][:8]) if text.strip()] + [3]
    )
    seats = [
        {name: "".join(values[place : place + 1]) for name, values in typed.items()}
        | {"title": SEAT_NAMES[place], "spare": place >= used}
        for place in range(max(variant.players, used))
    ]
    least, most = variant.hand_sizes
    faces = (
        [False] * (len(variant.faces) - variant.small_pile) + [True] * variant.small_pile
        if variant.small_pile
        else variant.faces
    )
    return {
        "variant": variant,
        "families": by_family(variants().values()),
        "asks_first": asks_first,
        "seats": seats,
        "typed": {name: " ".join(fields.get(name, [])).strip() for name in ("wild", "shared", "pot", "folded")},
        "side_pots": any(text.strip() for text in typed["paid"]),
        "rules": spelt_out(rules.house),
        "changed": variant.house.changed_rules(switches_in(variant)),
        "needs_wild": any(wild.moves for wild in variant.wilds),
        "needs_shared": any(street.shared == "card" for street in variant.streets),
        "faces_matter": faces_matter(variant),
        "faces": "".join("u" if up else "d" for up in faces) * (not variant.no_peek),
        "full_at": max(board_sizes(variant)) if asks_first else most,
        "size": str(most) if least == most else "",
        "deck": _DECK_ROWS,
        "chip_values": (1, 5, 25, 100),
    }


def _ruling(request: HttpRequest, ruling: Ruling, fields: dict[str, list[str]], rules: Rules) -> dict[str, Any]:
    case, seats = ruling.case, len(ruling.case.names)
    table = replace(case.table, seats=case.table.seats[:seats])
    hands = seat_results(ruling.showdown, case.variant.shares) if ruling.showdown else []
    lifted = winning_cards(hands) if ruling.first is None else frozenset(table.seats[ruling.first].up)
    view = view_of(case.variant, table, tell_leader=False)
    view = replace(view, seats=tuple(replace(seat, dealer=False) for seat in view.seats))
    given = {name: fields[name][:seats] if name in _PER_SEAT else fields[name] for name in _FIELDS if name in fields}
    given = {name: values for name, values in given.items() if name == "up" or "".join(values).strip()}
    share, reachable = shareable(
        request, link("/judge/", {"variant": case.variant.slug}, given, spelt_out(rules.house))
    )
    return {
        "ruling": ruling,
        "reasons": cited(case.variant, ruling.reasons, rules.carried),
        "table": drawn(view, lifted, case.names, hands=hands),
        "fresh": link("/judge/", {"variant": case.variant.slug}, rules.carried),
        "share": share,
        "reachable": reachable,
    }
