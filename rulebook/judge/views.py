"""The judge: its page, its JSON twin, and the reader behind entry by touch."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.explain.reasons import OPENING_SWITCHES, SHOWDOWN_SWITCHES, switches_in
from rulebook.engine.money import CHIPS
from rulebook.engine.rules.amounts import names_rules
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import STANDARD
from rulebook.library.book import book
from rulebook.library.cookies import DEALING_COOKIE
from rulebook.library.registry import catalogue
from rulebook.library.saved_games import with_yours
from rulebook.library.written_rules import unapplied
from rulebook.web.forms import OneOf, WholeNumber, cleaned
from rulebook.web.house_rules import Rules, house_in_url, rules_for, spelt_out
from rulebook.web.links import link
from rulebook.web.responses import page, shareable

from .case import read_case
from .entry import MOST_LISTED, Kind, Tray
from .games import variant_named
from .odds.question import no_odds
from .refusal import Refusal
from .ruling import Ruling, rule_on
from .seats import read_one
from .sheet import Fields, as_asked, asks_first, lost_in_the_change, sheet, tidied
from .showing import shown

# Marks a ruling whose address spells out the visitor's own rules, so that the next hand follows them as they are then.
OWN_RULES = "own-rules"
CARD_FIELDS = ("name", "hand", "up", "wild", "dealt", "shared")  # those that the odds read too


class TapForm(forms.Form):
    """A field of cards, and at most one edit to it."""

    kind = OneOf("The kind", {kind: kind for kind in Kind}, Kind.HAND)
    text = forms.CharField(required=False, strip=False)
    like = WholeNumber("The size of a board", 0, 0, MOST_LISTED)
    add = forms.CharField(required=False)
    place = forms.IntegerField(required=False, min_value=0)
    remove = forms.IntegerField(required=False, min_value=0)
    turn = forms.IntegerField(required=False, min_value=0)


def _json(reply: dict[str, Any]) -> HttpResponse:
    return JsonResponse(reply, json_dumps_params={"ensure_ascii": False})


@require_safe
def judge_json(request: HttpRequest) -> HttpResponse:
    variant = variant_named(request.GET.get("variant", "")).under(house_in_url(request))
    return _json(rule_on(read_case(variant, request.GET)).as_json() | unapplied(variant))


@require_safe
def cards_json(request: HttpRequest) -> HttpResponse:
    variant = variant_named(request.GET.get("variant", "")).under(rules_for(request).house)
    tap = cleaned(TapForm(request.GET))
    tray = Tray.of(variant, Kind(tap["kind"]), tap["text"], tap["like"])
    if not tray.error:
        tray = _edited(tray, tap)
    return _json({"text": tray.text, "html": tray.html, "state": tray.state, "error": tray.error})


def _edited(tray: Tray, tap: dict[str, Any]) -> Tray:
    if tap["add"]:
        return tray.adding(read_one(tap["add"]), tap["place"])
    if tap["remove"] is not None:
        return tray.removing(tap["remove"])
    return tray if tap["turn"] is None else tray.turning(tap["turn"])


@require_safe
def judge_page(request: HttpRequest) -> HttpResponse:
    typed = fields = dict(request.GET.lists())
    variant = catalogue().variants[book().first_game]
    context: dict[str, Any] = {}
    try:
        variant = variant_named(request.GET.get("variant", "").strip() or variant.slug)
        rules = rules_for(request, about=[variant.slug])
        variant = variant.under(rules.house)
        fields = as_asked(variant, typed)
        if lost_in_the_change(typed, fields):
            context["cleared"] = True
        elif ("hand" in typed or "up" in typed) and "edit" not in typed:
            return _ruled(request, rule_on(read_case(variant, fields, variant.money)), fields, rules)
    except InputError as error:
        context = {"error": str(error), "mishap": error.mishap if isinstance(error, Refusal) else ""}
        return _form(request, variant, fields, context, error.seat if isinstance(error, Refusal) else None)
    return _form(request, variant, fields, context)


def _form(
    request: HttpRequest, variant: Variant, fields: Fields, context: dict[str, Any], faulty: int | None = None
) -> HttpResponse:
    context |= sheet(variant, fields, faulty) | _about(variant, fields)
    context["families"] = with_yours(catalogue().families, request, variant)
    return page(request, "judge/judge.html", context, "judge", status=400 if "error" in context else 200)


def _about(variant: Variant, fields: Fields) -> dict[str, Any]:
    """With the house rules that are not standard and bear on the question."""
    switches = OPENING_SWITCHES if asks_first(fields) else (*SHOWDOWN_SWITCHES, "odd-chip")
    changed = variant.house.changed_rules(switches_in(variant, switches))
    return {
        "variant": variant,
        "changed": changed,
        "chip": variant.money != CHIPS and variant.money.spoken(1),
        "has_odds": not no_odds(variant),
    }


def _ruled(request: HttpRequest, ruling: Ruling, fields: Fields, rules: Rules) -> HttpResponse:
    """A ruling's address always means the same to anyone who opens it, so a form's is sent on to one that does."""
    variant, case = ruling.case.variant, tidied(fields)
    path, game = reverse("judge"), {"variant": variant.slug}
    address = link(path, game, case, spelt_out(rules.house))
    if "was" in fields or (rules.house != STANDARD and not names_rules(fields)):
        return redirect(link(path, game, case, spelt_out(rules.house), {} if rules.from_link else {OWN_RULES: 1}))
    onward = {} if OWN_RULES in fields else rules.query
    question = {"ask": "first"} if asks_first(fields) else {}
    share, reachable = shareable(request, address)
    context = {
        "edit": link(path, game, case, onward, {"edit": 1}),
        "fresh": link(path, game, question, {"name": case.get("name", [])}, onward),
        "odds": link(reverse("odds"), game, {name: case[name] for name in CARD_FIELDS if name in case}, onward),
        "dealing": bool(request.COOKIES.get(DEALING_COOKIE)),
        "share": share,
        "reachable": reachable,
    }
    return page(request, "judge/ruling.html", context | _about(variant, fields) | shown(ruling, rules.query))
