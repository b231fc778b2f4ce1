"""The common rules, the hand chart and the glossary."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.engine.ranking.low import Scale
from rulebook.pages import Section, sections
from rulebook.web import markup
from rulebook.web.preferences import own_house
from rulebook.web.responses import page


@cache
def _rendered(name: str) -> list[tuple[Section, SafeString]]:
    return [(section, markup.render(section.text, link_terms=name == "rules")) for section in sections(name)]


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return page(
        request, "catalogue/rules.html", {"sections": _rendered("rules"), "changed": own_house(request).changed_rules()}
    )


@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    scale = request.GET.get("low", "")
    shown = ("high", scale if scale in tuple(Scale) else Scale.ACE_TO_FIVE)
    charts = [(section, html) for section, html in _rendered("hands") if section.anchor in shown]
    return page(
        request, "catalogue/hands.html", {"sections": charts, "scales": [each for each in Scale if each not in shown]}
    )


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return page(request, "catalogue/glossary.html", {"sections": _rendered("glossary")})
