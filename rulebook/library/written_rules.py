"""The rules that a table has added in its own words, and that the engine therefore does not apply."""

from rulebook.engine.explain.summary import spoken_summary
from rulebook.engine.rules.variant import Variant

from .registry import catalogue
from .saved import SavedVariant


def written_rules(variant: Variant) -> tuple[str, ...]:
    """The book's rulings only describe what the engine does, so a game that keeps one has added nothing."""
    if isinstance(variant, SavedVariant):
        return variant.written_rules
    if not variant.own:
        return ()
    return tuple(text for _, text in variant.spec.rulings if text not in catalogue().derived(_the_books))


def saying(variant: Variant) -> str:
    """What the dealer says: the game, and then these rules."""
    return " ".join([variant.derived(spoken_summary), *written_rules(variant)])


def unapplied(variant: Variant) -> dict[str, tuple[str, ...]]:
    """What a JSON reply adds, for a game that has any."""
    return {"unapplied": rules} if (rules := written_rules(variant)) else {}


def _the_books() -> frozenset[str]:
    return frozenset(text for game in catalogue().variants.values() if not game.own for _, text in game.spec.rulings)
