"""Puts a table's own words in the place of a rule, and says what becomes of the rules around it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rulebook.engine.rules.mechanics.hooks_and_traits import Mechanic
from rulebook.engine.rules.variant import Variant

from .rule_item_and_phases import Item, Phase


def is_reworded(variant: Variant, *keys: str) -> bool:
    return any(key in keys for key, _ in variant.spec.instead)


def reworded(variant: Variant, rules: Mapping[str, Item]) -> Iterator[Item]:
    """Words whose rule a table's house rules have taken away still stand, among its own."""
    instead = dict(variant.spec.instead)
    struck = {key for key, words in instead.items() if not words}
    for key, item in rules.items():
        if key in instead:
            of_a_share = any(key == share.key for share in variant.shares)  # it may no longer be about high or low
            heading = "" if of_a_share else item.heading
            item = Item(key, item.phase, heading, instead.pop(key), during=item.during, replaced=True)
        yield replace(item, during="") if item.during in struck else item
    yield from (Item(key, Phase.OWN_WORDS, "", words, replaced=True) for key, words in instead.items())


def if_still_used(variant: Variant, shares: Iterable[Mechanic]) -> str:
    """A table's words for who wins may still go by poker hands, so the rules for those stay, with a condition."""
    all_reworded = all(is_reworded(variant, share.key) for share in shares)
    return "This applies only where our words go by poker hands." if all_reworded else ""


def odd_chip_left_open(variant: Variant) -> str:
    """A split pot's rule names each share, and words may have made one into something else."""
    unsure = len(variant.shares) > 1 and is_reworded(variant, *(share.key for share in variant.shares))
    return "Agree before the deal who gets an odd chip." if unsure else ""
