"""The trainer's template tags. The rulebook's pages reach the trainer only by these."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from django import template
from django.urls import reverse

from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import Rules, spelt_out
from trainer.lessons.teaching.what_beats_what import what_beats_what
from trainer.practice.drills_and_games_by_rung import USUAL_DRILLS
from trainer.practice.welcome_back import welcome_back

from .drills.drills_for_each_game import Drill, drills_of
from .play.lobby_and_sit_down import latest_hands
from .progress import display_names

register = template.Library()
register.filter("game_title", display_names.of_game)
register.filter("skill_title", display_names.of_skill)
register.simple_tag(welcome_back, takes_context=True)


@register.inclusion_tag("teaching/chart_in_words.html")
def chart_in_words(variant: Variant | None) -> dict[str, object]:
    return {"passages": what_beats_what(variant) if variant else ()}


@register.filter
def own_charts_url(variant: Variant | None, rules: object) -> str:
    """The hand chart, with only the rankings that a game uses. Where it has gone, high hands and the table's low."""
    if variant is None:
        charts = ["high", (rules.house if isinstance(rules, Rules) else STANDARD).home_low]
    else:
        charts = ["high"] if variant.high_share else []
        charts += [low.scale_in(variant) for share in variant.shares if (low := share.as_low())]
    return link(reverse("hands"), {"only": ",".join(dict.fromkeys(charts or ["high"]))})


@register.simple_tag
def drill_links(variant: Variant, rules: Rules) -> list[tuple[Drill, str]]:
    return [
        (drill, link(reverse("drill", args=(variant.slug, drill.name)), rules.query)) for drill in drills_of(variant)
    ]


@register.simple_tag
def practice_link(variant: Variant, rules: Rules) -> str:
    """To a mix of one game's questions, if it has any."""
    has_any = any(drill.name in USUAL_DRILLS for drill in drills_of(variant))
    return link(reverse("next-question"), {"game": variant.slug}, rules.query) if has_any else ""


@register.simple_tag
def quiz_link(games: Iterable[Variant], rules: Rules) -> str:
    """The same games and rules give everyone the same questions, whatever order the games are in."""
    slugs = ",".join(sorted(game.slug for game in games))
    query = {"game": slugs, "seed": crc32(slugs.encode()), "traps": "own"}
    return link(reverse("new-quiz"), query, spelt_out(rules.house))


@register.simple_tag
def live_link(games: Iterable[Variant], rules: Rules) -> str:
    return link(reverse("live"), {"game": ",".join(game.slug for game in games)}, spelt_out(rules.house))


@register.inclusion_tag("play/continue.html", takes_context=True)
def continue_playing(context: template.RequestContext, variant: Variant) -> dict[str, Any]:
    """A link to the visitor's latest sitting at this game, if they have one."""
    with if_reachable():
        return {"hand": latest_hands(context.request).filter(variant=variant.slug).first()}
    return {}
