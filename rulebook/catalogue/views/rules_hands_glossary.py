"""The common rules, the hand chart and the glossary."""

from dataclasses import replace
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.engine.ranking.low import Scale
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.markdown_pages import Section, sections, under
from rulebook.web import markup
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import Rules, rules_for

Rendered = list[tuple[Section, SafeString]]


def _rendered(name: str) -> Rendered:
    return [(section, markup.render(section.text, link_terms=False)) for section in sections(name)]


def _carrying(rules: Rules, rendered: Rendered) -> Rendered:
    return [(section, rules.linked_in(html)) for section, html in rendered]


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    followed = rules_for(request)
    switches = replace(followed.house, amounts=(), stakes=STANDARD.stakes, money=STANDARD.money)
    rendered = [(section, markup.render(under(switches, section.text))) for section in sections("rules")]
    context = {"sections": _carrying(followed, rendered), "changed": switches != STANDARD}
    return page(request, "catalogue/rules.html", context)


@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    followed, asked = rules_for(request), request.GET.get("low", "").strip().lower()
    scale = asked if asked in tuple(Scale) else followed.house.home_low
    charts = {section.anchor: (section, html) for section, html in _rendered("hands")}
    scales = [
        (charts[each][0].title, link(reverse("hands"), {"low": each}, followed.query), each == scale) for each in Scale
    ]
    return page(request, "catalogue/hands.html", {"high": charts["high"][1], "low": charts[scale][1], "scales": scales})


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    terms = [
        (section.anchor, *section.title.partition(", ")[::2], html)
        for section, html in _carrying(rules_for(request), _rendered("glossary"))
    ]
    letters = [(letter, list(found)) for letter, found in groupby(terms, lambda term: term[1][0])]
    return page(request, "catalogue/glossary.html", {"letters": letters})
