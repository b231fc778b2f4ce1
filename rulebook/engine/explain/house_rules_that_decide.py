"""Which house rules can matter to a game, which decided a ruling, and how to say them."""

from collections.abc import Callable, Iterable

from rulebook.engine.rules.split_pot_and_odd_chips import odd_chip_rule
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import BETTING, SWITCHES
from rulebook.engine.table.table import Table
from rulebook.engine.words import listed, sentences

from . import Reason

OPENING_SWITCHES = ("equal-boards", "board-wilds", "home-low", "double-ace-flush")
SHOWDOWN_SWITCHES = ("home-low", "double-ace-flush", "both-ways-tie")
BETTING_SWITCHES = ("open-pair", "raises", "heads-up-cap")


def switches_in(variant: Variant, among: Iterable[str] = SWITCHES) -> list[str]:
    """The switches that can make any difference to a variant. The kind of limit is told with the stakes instead."""
    low = variant.low_share
    drafts_by_low = any(supply.ranks_low_boards for supply in variant.supplies)
    uses_low_boards = drafts_by_low or "low board" in (variant.opener, variant.order)
    applies = {
        "open-pair": variant.open_pair and not variant.house.spread,
        BETTING: False,
        "heads-up-cap": bool(variant.bring_in),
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
    return Reason(f"House rule: {_in_words(variant, switch)}", switch)


def _in_words(variant: Variant, switch: str) -> str:
    """A house rule, with no word of shares that the game lacks."""
    return _odd_chip_in_a_tie(variant) if switch == "odd-chip" else variant.house.rule(switch)


def deciding_switches(variant: Variant, among: Iterable[str], outcome: Callable[[Variant], object]) -> list[Reason]:
    """The house rules that decided an outcome, found by trying each one's other values."""
    house, actual = variant.house, outcome(variant)

    def decides(switch: str) -> bool:
        return any(outcome(variant.under(other)) != actual for other in house.switched_otherwise(switch))

    return [house_rule(variant, switch) for switch in among if decides(switch)]


def changed_switches(variant: Variant, among: Iterable[str] | None = None) -> list[str]:
    """In words, the house rules that are not standard: `among` some, or else of all that bear on the game."""
    among = switches_in(variant) if among is None else among
    return [_in_words(variant, name) for name in among if name in variant.house.changes]


def _odd_chip_in_a_tie(variant: Variant) -> str:
    """Nobody can tie for a share that goes to one card."""
    seat = "the player nearest the dealer’s left"
    takers = [
        (each.prize_name(variant), odd_chip_rule(variant, each) or seat) for each in variant.shares if each.counts_cards
    ]
    if len({taker for _, taker in takers}) < 2:
        return f"In a tie, an odd chip goes to {takers[0][1] if takers else seat}."
    (prize, taker), *others = takers
    ties = [f"In a tie for {prize}, an odd chip goes to {taker}", *(f"for {each}, to {to}" for each, to in others)]
    return f"{'; '.join(ties)}."


def odd_chip_rules(variant: Variant) -> str:
    """Everything that decides where an odd chip goes in this game, at this table."""
    if variant.shares_needed:
        return "A pot is never divided: one player takes it whole, or it rides."
    earlier = listed((f"the {share.brief(variant)}" for share in variant.shares[:-1]), "and then")
    by_suit = any(odd_chip_rule(variant, share) for share in variant.shares)
    can_tie = sum(share.counts_cards for share in variant.shares)
    return sentences(
        f"If the pot does not split evenly, the odd chip goes to {earlier}." if earlier else "",
        _odd_chip_in_a_tie(variant),
        "Suits rank ♣ ♦ ♥ ♠, low to high." if by_suit else "",
        "Nobody gets a second odd chip while someone tied with them has had none." if earlier and can_tie else "",
    )
