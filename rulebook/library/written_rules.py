"""The rules that a table has added in its own words, and that the engine therefore does not apply."""

from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.rules.variant import Variant


def written_rules(variant: Variant) -> tuple[str, ...]:
    return tuple(text for _, text in variant.spec.rulings)


def saying(variant: Variant) -> str:
    """What the dealer says: the game, these rules, and any amount that the table's chips have to round."""
    return " ".join([variant.derived(spoken_summary), *written_rules(variant), *variant.rounded])


def unapplied(variant: Variant) -> dict[str, tuple[str, ...]]:
    """What a JSON reply adds, for a game that has any."""
    return {"unapplied": rules} if (rules := written_rules(variant)) else {}
