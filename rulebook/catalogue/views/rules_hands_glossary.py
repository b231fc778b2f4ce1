"""The common rules, the hand chart and the glossary."""

from dataclasses import replace
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.ranking.low import Scale
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.markdown_pages import sections, under
from rulebook.web import markdown_to_html
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import rules_for


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    followed = rules_for(request)
    switches = replace(followed.house, amounts=(), stakes=STANDARD.stakes, money=STANDARD.money)
    rendered = [
        (each, followed.linked_in(markdown_to_html.render(under(switches, each.text)))) for each in sections("rules")
    ]
    return page(request, "catalogue/common_rules.html", {"sections": rendered, "changed": switches != STANDARD})


@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    """High hands and one scale of low, with links to the others. A question names the `only` ones that it needs."""
    followed, asked = rules_for(request), request.GET.get("low", "").strip().lower()
    scale = asked if asked in tuple(Scale) else followed.house.home_low
    charts = {section.anchor: section for section in sections("hands")}
    only = [name for name in ("high", *Scale) if name in request.GET.get("only", "").split(",")]
    shown = {name: markdown_to_html.render(charts[name].text, link_terms=False) for name in only or ("high", scale)}
    context = {"high": shown.pop("high", ""), "lows": shown, "scales": [] if only else [charts[each] for each in Scale]}
    return page(request, "catalogue/hand_chart.html", context)


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    linked_in = rules_for(request).linked_in
    terms = [
        (term.anchor, *term.title.partition(", ")[::2], linked_in(markdown_to_html.render(term.text, link_terms=False)))
        for term in sections("glossary")
    ]
    letters = [(letter, list(found)) for letter, found in groupby(terms, lambda term: term[1][0])]
    return page(request, "catalogue/glossary.html", {"letters": letters})
