"""A variant at a glance: its vital statistics, and its deal as a picture."""

from typing import NamedTuple

from rulebook.engine.explain.rule_text import wilds_in_brief, winners_in_brief
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import ORDINALS

from .filters import EFFORTS, effort

_ORDINAL_FIGURES = dict(zip(ORDINALS, ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"), strict=True))


class Column(NamedTuple):
    """One street of the picture."""

    label: str
    cards: list[str]  # each "down", "up" or "shared"
    actions: list[str]
    bet: str


def glance(variant: Variant) -> dict[str, str]:
    return {
        "Players": f"2 to {variant.players}" if variant.players > 2 else "2",
        "Wilds": wilds_in_brief(variant),
        "Who wins": winners_in_brief(variant),
        "To explain": EFFORTS[effort(variant)],
    }


def picture(variant: Variant) -> list[Column]:
    return [_column(variant, street) for street in variant.streets]


def _column(variant: Variant, street: Street) -> Column:
    supply = variant.supply_on(street.name) if street.up else None
    cards = ["down"] * street.down + ["up"] * street.up + ["shared"] * bool(street.shared)
    actions = [
        supply and supply.verb,
        street.flip_fee is not None and f"or {'up' if street.down else 'down'}",
        street.discard and f"drop {street.discard}",
        street.expose and f"show {street.expose}",
        street.turn,
        street.roll and "turn cards",
        street.peek and "look",
        street.arrange and "split",
        street.declare and "declare",
    ]
    label = _ORDINAL_FIGURES.get(street.name, "") if not street.title else ""
    bet = "bets" if street.roll else street.bet or ""
    return Column(label or ("Deal" if cards else "Then"), cards, [act for act in actions if isinstance(act, str)], bet)
