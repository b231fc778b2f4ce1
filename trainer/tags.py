"""The template tags by which the rulebook's pages link to the trainer."""

from collections.abc import Iterable

from django import template
from django.urls import reverse

from rulebook.engine.rules.variant import Variant
from rulebook.web.preferences import Rules, link

from .drills.registry import Drill, drills_of

register = template.Library()


@register.simple_tag
def drill_links(variant: Variant, rules: Rules) -> list[tuple[Drill, str]]:
    return [
        (drill, link(reverse("drill", args=(variant.slug, drill.name)), rules.carried)) for drill in drills_of(variant)
    ]


@register.simple_tag
def quiz_link(games: Iterable[Variant], rules: Rules) -> str:
    return link(reverse("new-quiz"), {"game": ",".join(game.slug for game in games), "level": 1}, rules.carried)
