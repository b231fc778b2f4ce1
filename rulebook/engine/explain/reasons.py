"""A reason for a ruling, and the house rules that bear on one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import SWITCHES
from rulebook.engine.table.table import Table

OPENING_SWITCHES = ("equal-boards", "board-wilds", "home-low", "double-ace-flush")
SHOWDOWN_SWITCHES = ("home-low", "double-ace-flush", "both-ways-tie")
BETTING_SWITCHES = ("open-pair", "raises")


class Reason(NamedTuple):
    text: str
    rule: str = ""  # the key of a variant's rule, a section of the common rules, or the name of a switch
    cards: tuple[Card, ...] = ()  # the cards that decide it, for a table to point at


def switches_in(variant: Variant, among: Iterable[str] = SWITCHES) -> list[str]:
    """The switches that can make any difference to a variant."""
    low = variant.low_share
    uses_low_boards = "low board" in (variant.opener, variant.order, *(getattr(s, "by", "") for s in variant.supplies))
    applies = {
        "open-pair": variant.open_pair,
        "home-low": not (low.scale or low.qualifier) if low else uses_low_boards or variant.bring_in == "high card",
        "board-wilds": variant.joker or any(not wild.private for wild in variant.wilds),
        "double-ace-flush": variant.has_wilds,
        "both-ways-tie": variant.declares,
    }
    return [switch for switch in among if applies.get(switch, True)]


def switches_at(variant: Variant, table: Table, among: Iterable[str]) -> Iterable[str]:
    """The same for one table, where the judge may have been told of wilds that the variant does not have."""
    return among if table.stated_wild else switches_in(variant, among)


def house_rule(variant: Variant, switch: str) -> Reason:
    return Reason(f"House rule: {variant.house.rule(switch)}", switch)


def deciding_switches(variant: Variant, among: Iterable[str], outcome: Callable[[Variant], object]) -> list[Reason]:
    """The house rules that decided an outcome, found by trying each one's other values."""
    house, actual = variant.house, outcome(variant)
    return [
        house_rule(variant, switch)
        for switch in among
        if any(
            outcome(variant.under(house.switched(switch, value))) != actual
            for value in SWITCHES[switch].values
            if value != house[switch]
        )
    ]
