"""The odds: their page, and its JSON twin."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.rules.amounts import names_rules
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import STANDARD
from rulebook.judge.games import variant_named
from rulebook.judge.refusal import Refusal
from rulebook.judge.sheet import Fields
from rulebook.judge.views import OWN_RULES
from rulebook.library.book import book
from rulebook.library.registry import catalogue
from rulebook.library.saved_games import with_yours
from rulebook.library.written_rules import unapplied
from rulebook.web.heavy import heavy
from rulebook.web.house_rules import Rules, house_in_url, rules_for, spelt_out
from rulebook.web.links import link
from rulebook.web.responses import page, shareable

from .answer import Answer
from .question import Question, read_question
from .sheet import a_street_earlier, as_asked, hands_given, lost_in_the_change, sheet, tidied
from .showing import shown


@require_safe
@heavy
def odds_json(request: HttpRequest) -> HttpResponse:
    variant = variant_named(request.GET.get("variant", "")).under(house_in_url(request))
    question = read_question(variant, as_asked(variant, dict(request.GET.lists())))
    return JsonResponse(Answer.to(question).as_json() | unapplied(variant), json_dumps_params={"ensure_ascii": False})


@require_safe
@heavy
def odds_page(request: HttpRequest) -> HttpResponse:
    typed = fields = dict(request.GET.lists())
    variant = catalogue().variants[book().first_game]
    try:
        variant = variant_named(request.GET.get("variant", "").strip() or variant.slug)
        rules = rules_for(request, about=[variant.slug])
        variant = variant.under(rules.house)
        fields = as_asked(variant, typed)
        if lost_in_the_change(typed, fields):
            return _form(request, variant, fields, {"cleared": True})
        # The judge's form comes here with whatever it holds so far, and too little is then no fault.
        if "edit" in typed or "hand" not in fields or ("ask" in typed and hands_given(fields) < 2):
            return _form(request, variant, fields, {})
        return _answered(request, read_question(variant, fields), tidied(fields), rules)
    except InputError as error:
        return _form(
            request, variant, fields, {"error": str(error)}, error.seat if isinstance(error, Refusal) else None
        )


def _about(variant: Variant, fields: Fields) -> dict[str, Any]:
    """With the house rules that are not standard and can change how these hands rank."""
    switches = [switch for switch in switches_in(variant) if switch == "home-low"]
    switches += ["double-ace-flush"] if variant.has_wilds or "wild" in tidied(fields) else []
    return {"variant": variant, "changed": variant.house.changed_rules(switches)}


def _form(
    request: HttpRequest, variant: Variant, fields: Fields, context: dict[str, Any], faulty: int | None = None
) -> HttpResponse:
    context |= sheet(variant, fields, faulty) | _about(variant, fields)
    context["families"] = with_yours(catalogue().families, request, variant)
    return page(request, "judge/odds_form.html", context, "odds", status=400 if "error" in context else 200)


def _answered(request: HttpRequest, question: Question, fields: Fields, rules: Rules) -> HttpResponse:
    """An answer's address means the same to anyone who opens it, so a form's is sent on to one that does."""
    variant, path = question.position.variant, reverse("odds")
    game, house = {"variant": variant.slug}, spelt_out(rules.house)
    if "was" in request.GET or (rules.house != STANDARD and not names_rules(request.GET)):
        return redirect(link(path, game, fields, house, {} if rules.from_link else {OWN_RULES: 1}))
    onward = {} if OWN_RULES in request.GET else rules.query
    earlier = a_street_earlier(question, fields)
    share, reachable = shareable(request, link(path, game, fields, house))
    context = {
        "edit": link(path, game, fields, onward, {"edit": 1}),
        "fresh": link(path, game, {"name": fields.get("name", [])}, onward),
        "earlier": earlier and link(path, game, earlier, onward),
        "ruling": link(reverse("judge"), game, fields, onward),
        "share": share,
        "reachable": reachable,
    }
    return page(request, "judge/odds.html", context | _about(variant, fields) | shown(Answer.to(question)))
