"""A game's rules, in the order that things happen. Every page that states them prints this one outline."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulebook.engine.rules.variant import Variant

from .betting import betting
from .deal import deal, running_out, set_up
from .items import Item, Phase
from .showdown import showdown

__all__ = ["Item", "Phase", "outline", "rules_by_key"]

_PHASE_OF_GROUP = {"wild": Phase.WILDS, "trigger": Phase.EVENTS}


def outline(variant: Variant) -> tuple[Item, ...]:
    return variant.derived(_outline)


def _outline(variant: Variant) -> tuple[Item, ...]:
    parts = (set_up, deal, betting, showdown, running_out, _done_without, _own_words)
    phases = list(Phase)
    items = sorted((item for part in parts for item in part(variant)), key=lambda item: phases.index(item.phase))
    said: set[str] = set()
    for place, item in enumerate(items):  # a ruling stands under the first rule that it bears on
        items[place] = replace(item, rulings=tuple(each for each in dict.fromkeys(item.rulings) if each not in said))
        said.update(item.rulings)
    return tuple(items)


def _done_without(variant: Variant) -> Iterator[Item]:
    """What a table that knows the parent game would otherwise take for granted."""
    kept = {mechanic.key for mechanic in variant.mechanics}
    gone = [each for each in variant.parent.listeners if each.key not in kept] if variant.parent else []
    for words, mechanic in {each.absence(variant): each for each in gone}.items():
        if words:
            phase = Phase.SHOWDOWN if mechanic.shares_needed else _PHASE_OF_GROUP[mechanic.group]
            yield Item(f"no-{mechanic.key}", phase, "", words, ("extends",))


def _own_words(variant: Variant) -> Iterator[Item]:
    for name, words in variant.spec.rulings:
        yield Item(f"ruling-{name}", Phase.OWN_WORDS, "", words, (f"ruling.{name}",))


def rules_by_key(variant: Variant) -> Mapping[str, Item]:
    return {item.key: item for item in outline(variant)}
