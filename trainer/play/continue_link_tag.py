"""What the rulebook's pages show of play."""

from typing import Any

from django import template

from rulebook.engine.rules.variant import Variant
from rulebook.library.database_busy_or_down import if_reachable

from .sitting import latest_hands

register = template.Library()


@register.inclusion_tag("play/continue.html", takes_context=True)
def continue_playing(context: template.RequestContext, variant: Variant) -> dict[str, Any]:
    """A link to the visitor's latest sitting at this game, if they have one."""
    with if_reachable():
        return {"hand": latest_hands(context.request).filter(variant=variant.slug).first()}
    return {}
