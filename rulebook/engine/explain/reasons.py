"""A reason for a ruling, and the house rules that bear on one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import BETTING, SWITCHES
from rulebook.engine.table.table import Table
from rulebook.engine.words import listed, sentences

OPENING_SWITCHES = ("equal-boards", "board-wilds", "home-low", "double-ace-flush")
SHOWDOWN_SWITCHES = ("home-low", "double-ace-flush", "both-ways-tie")
BETTING_SWITCHES = ("open-pair", "raises", "heads-up-cap")


class Reason(NamedTuple):
    text: str
    rule: str = ""  # the key of a variant's rule, a section of the common rules, or the name of a switch
    cards: tuple[Card, ...] = ()  # the cards that decide it, for a table to point at


def switches_in(variant: Variant, among: Iterable[str] = SWITCHES) -> list[str]:
    """The switches that can make any difference to a variant. The kind of limit is told with the stakes instead."""
    low = variant.low_share
    uses_low_boards = "low board" in (variant.opener, variant.order) or any(
        s.ranks_low_boards for s in variant.supplies
    )
    applies = {
        "open-pair": variant.open_pair and not variant.house.spread,
        BETTING: False,
        "heads-up-cap": variant.cardroom,
        "home-low": not (low.scale or low.qualifier) if low else uses_low_boards or variant.bring_in == "high card",
        "board-wilds": any(not (wild.private or wild.jokers) for wild in variant.wilds),
        "double-ace-flush": variant.joker or any(not wild.bug for wild in variant.wilds),
        "both-ways-tie": variant.declares,
    }
    return [switch for switch in among if applies.get(switch, True)]


def switches_at(variant: Variant, table: Table, among: Iterable[str]) -> Iterable[str]:
    """The same for one table, where the judge may know of wilds or a declare that the variant lacks."""
    return among if table.stated_wild or any(seat.declared for seat in table.seats) else switches_in(variant, among)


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


def odd_chip_rules(variant: Variant) -> str:
    """Everything that decides where an odd chip goes in this game, at this table."""
    if variant.shares_needed:
        return "A pot is never divided: one player takes it whole, or it rides."
    first, *others = variant.shares
    by_suit = "Suits rank ♣ ♦ ♥ ♠, low to high." if variant.house.odd_chip != "seat" else ""
    if not others:
        return sentences(f"In a tie, an odd chip goes to {first.odd_chip_rule(variant)}.", by_suit)
    ties = "; ".join(f"for {share.name}, to {share.odd_chip_rule(variant)}" for share in variant.shares)
    return sentences(
        f"An odd chip between shares goes to {listed((share.name for share in variant.shares[:-1]), 'and then')}.",
        f"In a tie {ties}.",
        by_suit,
        "Nobody gets a second odd chip while someone tied with them has had none.",
    )
