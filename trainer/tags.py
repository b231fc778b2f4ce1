"""The template tags by which the rulebook's pages link to the trainer."""

from collections.abc import Iterable
from zlib import crc32

from django import template
from django.urls import reverse

from rulebook.engine.rules.variant import Variant
from rulebook.web.preferences import Rules, link, spelt_out

from .drills.registry import Drill, drills_of

register = template.Library()


@register.simple_tag
def drill_links(variant: Variant, rules: Rules) -> list[tuple[Drill, str]]:
    return [
        (drill, link(reverse("drill", args=(variant.slug, drill.name)), rules.carried)) for drill in drills_of(variant)
    ]


@register.simple_tag
def quiz_link(games: Iterable[Variant], rules: Rules) -> str:
    """The same games and rules give everyone the same questions, whatever order the games are in."""
    slugs = ",".join(sorted(game.slug for game in games))
    return link(reverse("new-quiz"), {"game": slugs, "level": 1, "seed": crc32(slugs.encode())}, spelt_out(rules.house))
