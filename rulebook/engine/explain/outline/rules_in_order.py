"""A game's rules, in the order that things happen. Every page that states them prints this one outline."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulebook.engine.rules.variant import Variant

from .betting import betting
from .deal import deal, running_out, set_up
from .rule_item_and_phases import Item, Phase
from .showdown import showdown

_PHASE_OF_GROUP = {"wild": Phase.WILDS, "trigger": Phase.EVENTS}


def outline(variant: Variant, dropped: bool = False) -> tuple[Item, ...]:
    """`dropped` keeps the rules that the table has struck out, which have no words."""
    return tuple(item for item in variant.derived(_outline) if dropped or item.text or not item.replaced)


def replaceable(variant: Variant) -> Mapping[str, Item]:
    """The rules that words can replace, as they are generated, by their keys."""
    return variant.derived(_generated)


def _generated(variant: Variant) -> dict[str, Item]:
    return {item.key: item for part in (set_up, deal, betting, showdown, running_out) for item in part(variant)}


def _with_replacements(variant: Variant) -> Iterator[Item]:
    """Words whose rule a table's house rules have taken away still stand, among its own."""
    instead = dict(variant.spec.instead)
    struck = {key for key, words in instead.items() if not words}
    for key, item in replaceable(variant).items():
        if key in instead:
            sources = (f"instead.{key}",)
            item = replace(
                item, words=instead.pop(key), then="", sources=sources, rulings=(), general=False, replaced=True
            )
            if any(key == share.key for share in variant.shares):  # the words may no longer be about high or low
                item = replace(item, heading="")
        yield replace(item, during="") if item.during in struck else item
    for key, words in instead.items():
        yield Item(key, Phase.OWN_WORDS, "", words, (f"instead.{key}",), replaced=True)


def _outline(variant: Variant) -> tuple[Item, ...]:
    parts = (_with_replacements, _done_without, _own_words)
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
    return {item.key: item for item in outline(variant, dropped=True)}
