"""The trainer's template tags. The rulebook's pages reach it only through these."""

from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from rulebook.engine.rules.variant import Variant
from rulebook.web.house_rules import Rules, spelt_out
from rulebook.web.links import link
from trainer.practice.welcome import Welcome, welcome

from .drills.registry import SKILLS, Drill, drills_of
from .drills.subjects import SUBJECTS

register = template.Library()


@register.simple_tag(takes_context=True)
def welcome_back(context: template.RequestContext) -> Welcome | None:
    request: HttpRequest = context.request
    return welcome(request)


@register.simple_tag
def drill_links(variant: Variant, rules: Rules) -> list[tuple[Drill, str]]:
    return [
        (drill, link(reverse("drill", args=(variant.slug, drill.name)), rules.query)) for drill in drills_of(variant)
    ]


@register.simple_tag
def quiz_link(games: Iterable[Variant], rules: Rules) -> str:
    """The same games and rules give everyone the same questions, whatever order the games are in."""
    slugs = ",".join(sorted(game.slug for game in games))
    return link(reverse("new-quiz"), {"game": slugs, "level": 1, "seed": crc32(slugs.encode())}, spelt_out(rules.house))


@register.simple_tag
@lru_cache(maxsize=4 * len(SKILLS))
def map_row(skill: str, state: str, rules_query: str) -> SafeString:
    """One skill on the map. There are about a hundred, so each is drawn once."""
    example = next(subject.examples[skill] for subject in SUBJECTS if skill in subject.examples)
    context = {
        "skill": SKILLS[skill],
        "state": state,
        "example": example,
        "rules_query": rules_query.replace("?", "&", 1),
    }
    return render_to_string("progress/map_row.html", context)
