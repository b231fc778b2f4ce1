"""Settle it: one form, the ruling or the odds that it leads to, their JSON twins, and the reader behind taps."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.explain.house_rules_that_decide import (
    OPENING_SWITCHES,
    SHOWDOWN_SWITCHES,
    changed_switches,
    switches_in,
)
from rulebook.engine.rules.house_rules_from_link import names_rules
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.markdown_pages import book
from rulebook.library.saved_games import with_yours
from rulebook.web.heavy_work_gate import heavy, turn
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import page
from rulebook.web.rule_list import unapplied
from rulebook.web.rules_from_link_or_table import Rules, house_in_url, rules_for, spelt_out
from rulebook.web.url_parameter_fields import cleaned

from .entry.form import OF_ONE_GAME, as_asked, asks_first, form_context, tidied
from .entry.tap_to_enter_cards import TapForm, after_tap
from .odds.page import a_street_earlier, odds_context, ranking_switches
from .odds.position_from_query import no_odds, read_odds_case
from .odds.text_and_json import OddsReport
from .reading.game_name import variant_named
from .reading.query_fields import Asking
from .reading.refusals_and_questions import Query, Refusal
from .ruling_or_odds import FINISHED, MORE_TO_COME, what_is_asked
from .rulings.page import ruling_context
from .rulings.text_and_json import Ruling, ruling_for

# Marks an answer whose address spells out the visitor's own rules, so that the next hand follows them as they are then.
OWN_RULES = "own-rules"


def _json(reply: dict[str, Any]) -> HttpResponse:
    return JsonResponse(reply, json_dumps_params={"ensure_ascii": False})


@require_safe
def judge_json(request: HttpRequest) -> HttpResponse:
    variant = variant_named(request.GET.get("variant", "")).under(house_in_url(request))
    return _json(ruling_for(variant, dict(request.GET.lists())).as_json() | unapplied(variant))


@require_safe
@heavy
def odds_json(request: HttpRequest) -> HttpResponse:
    variant = variant_named(request.GET.get("variant", "")).under(house_in_url(request))
    case = read_odds_case(variant, Query(dict(request.GET.lists())))
    return _json(OddsReport(case).as_json() | unapplied(variant))


@require_safe
def cards_json(request: HttpRequest) -> HttpResponse:
    variant = variant_named(request.GET.get("variant", "")).under(rules_for(request).house)
    cards = after_tap(variant, cleaned(TapForm(request.GET)))
    html = render_to_string("judge/card_input.html#read", {"cards": cards})
    return _json({"text": cards.text, "html": html, "state": cards.state, "error": cards.error})


@require_safe
def settle_it(request: HttpRequest, address_says: str) -> HttpResponse:
    unless_given = {"finished": [MORE_TO_COME]} if address_says == MORE_TO_COME else {}
    typed = query = Query(unless_given | dict(request.GET.lists()))
    variant = catalogue().variants[book().first_game]
    try:
        variant = variant_named(typed.last("variant") or variant.slug)
        rules = rules_for(request, about=[variant.slug])
        variant = variant.under(rules.house)
        query = as_asked(variant, typed)
        if any(typed.has(name) and not query.has(name) for name in OF_ONE_GAME):
            return _form(request, variant, query, {"cleared": True})
        if "edit" in typed.fields or not typed.fields.keys() & {"hand", "up"}:
            return _form(request, variant, query, {})
        asking = what_is_asked(variant, query, address_says)
        if asking is Asking.FIRST and not query.asks_first:
            query = as_asked(variant, Query(query.fields | {"ask": ["first"]}))
        return _answered(request, variant, query, asking, rules)
    except InputError as error:
        return _refused(request, variant, query, error)


def _refused(request: HttpRequest, variant: Variant, query: Query, error: InputError) -> HttpResponse:
    """Each answer is a link that sends the form again, with that one thing changed."""
    refusal = error if isinstance(error, Refusal) else Refusal(str(error))
    sent = {name: values for name, values in query.fields.items() if any(values)} | tidied(query)
    sent |= {"variant": [variant.slug], "was": [variant.slug]}
    if request.path == reverse("judge") and not query.has("was"):
        sent["finished"] = [FINISHED]
    answers = [(answer.label, link(reverse("judge"), sent, answer.fields)) for answer in refusal.answers]
    return _form(request, variant, query, {"refusal": refusal, "answers": answers})


def _form(request: HttpRequest, variant: Variant, query: Query, context: dict[str, Any]) -> HttpResponse:
    faulty = context["refusal"].seats if "refusal" in context else ()
    context |= form_context(variant, query, faulty) | _about(variant, asks_first(query))
    context["families"] = with_yours(catalogue().families, request, variant)
    return page(request, "judge/form.html", context, "judge", status=400 if "refusal" in context else 200)


def _about(variant: Variant, first: bool) -> dict[str, Any]:
    """With the house rules that are not standard and bear on the question."""
    switches = OPENING_SWITCHES if first else (*SHOWDOWN_SWITCHES, "odd-chip")
    return {"variant": variant, "changed": changed_switches(variant, switches_in(variant, switches))}


def _answered(request: HttpRequest, variant: Variant, query: Query, asking: Asking, rules: Rules) -> HttpResponse:
    """An answer's address means the same to anyone who opens it, so a form's is sent on to one that does."""
    read = read_odds_case(variant, query) if asking is Asking.ODDS else ruling_for(variant, query.fields)
    path, form = reverse("odds" if asking is Asking.ODDS else "judge"), reverse("judge")
    game, fields, house = {"variant": variant.slug}, tidied(query), spelt_out(rules.house)
    if query.has("was") or request.path != path or (rules.house != STANDARD and not names_rules(query.fields)):
        return redirect(link(path, game, fields, house, {} if rules.from_link else {OWN_RULES: 1}))
    onward = {} if OWN_RULES in query.fields else rules.query
    question = {"ask": "first"} if asking is Asking.FIRST else {}
    finished = MORE_TO_COME if asking is Asking.ODDS else FINISHED
    context = _about(variant, asking is Asking.FIRST) | {
        "edit": link(form, game, fields, onward, {"edit": 1, "finished": finished}),
        "fresh": link(form, game, question, {"name": fields.get("name", [])}, onward),
        "ruling_link": link(form, game, fields, onward),
        "odds_link": "" if no_odds(variant) else link(reverse("odds"), game, fields, onward),
    }
    context["share"], context["reachable"] = shareable(request, link(path, game, fields, house))
    if isinstance(read, Ruling):
        return page(request, "judge/ruling.html", context | ruling_context(read, rules.query))
    earlier = a_street_earlier(read)
    context["earlier"] = earlier and link(path, game, fields, {"hand": earlier, "street": []}, onward)
    context["changed"] = changed_switches(variant, ranking_switches(read))
    with turn():
        context |= odds_context(OddsReport(read))
    return page(request, "judge/odds.html", context)
