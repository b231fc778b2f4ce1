"""A game's rules, in the order that things happen. Every page that states them prints this one outline."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulebook.engine.rules.variant import Variant

from .betting import betting
from .deal import deal, running_out, set_up
from .reworded_rules import reworded
from .rule_item_and_phases import Item, Phase
from .showdown import showdown

_PHASE_OF_GROUP = {"wild": Phase.WILDS, "trigger": Phase.EVENTS}


def outline(variant: Variant) -> list[Item]:
    return [item for item in rules_by_key(variant).values() if item.text or not item.replaced]


def rules_by_key(variant: Variant) -> Mapping[str, Item]:
    """With those that the table has struck out, which have no words."""
    return variant.derived(_in_order)


def replaceable(variant: Variant) -> Mapping[str, Item]:
    """The rules that words can replace, as they are generated, by their keys."""
    return variant.derived(_generated)


def _generated(variant: Variant) -> dict[str, Item]:
    return {item.key: item for part in (set_up, deal, betting, showdown, running_out) for item in part(variant)}


def _in_order(variant: Variant) -> dict[str, Item]:
    """A ruling stands under the first rule that it bears on."""
    own = [Item(f"ruling-{name}", Phase.OWN_WORDS, "", words) for name, words in variant.spec.rulings]
    items = [*reworded(variant, replaceable(variant)), *_done_without(variant), *own]
    rules, said = {}, set[str]()
    for item in (item for phase in Phase for item in items if item.phase is phase):
        rules[item.key] = replace(item, rulings=tuple(each for each in dict.fromkeys(item.rulings) if each not in said))
        said.update(item.rulings)
    return rules


def _done_without(variant: Variant) -> Iterator[Item]:
    """What a table that knows the parent game would otherwise take for granted."""
    kept = {mechanic.key for mechanic in variant.mechanics}
    gone = [each for each in variant.parent.listeners if each.key not in kept] if variant.parent else []
    for words, mechanic in {each.absence(variant): each for each in gone}.items():
        if words:
            phase = Phase.SHOWDOWN if mechanic.shares_needed else _PHASE_OF_GROUP[mechanic.group]
            yield Item(f"no-{mechanic.key}", phase, "", words, absence=True)
