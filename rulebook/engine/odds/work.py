"""A budget of work. It is counted and never timed, so the same question always gets the same answer."""

from dataclasses import dataclass
from math import comb

from rulebook.engine.rules.mechanics.shares.base import Share
from rulebook.engine.rules.variant import Variant

# A unit is roughly a microsecond. Only the proportions matter.
FULL = 1_000_000
QUICK = 20_000

EVENT = 4  # of a hand that is played out
GAME = 52  # setting one up, and settling it
SEAT = 3  # a seat's part in a simple deal
SUBSET = 0.3  # of a draw, in one sweep of a heads-up count
HOLDING = 2  # sorting a hand into wilds and naturals
REMEMBERED = 6  # a low with wilds, whose ranks have been scored before
OWN_WILDS = 4  # finding what is wild for one hand


@dataclass(slots=True)
class Work:
    left: float


def scoring_cost(variant: Variant, share: Share, cards: int, wilds: int, again: bool = False) -> int:
    """Of one hand of so many cards, for one share. `again` says that a hand of the same ranks has been scored.

    Where only some down cards play, each choice of them is ranked.
    """
    cost = (
        REMEMBERED if again and wilds and share.as_low() else _ranking_cost(variant, share, cards, min(wilds, cards, 5))
    )
    if share.most_down is None:
        return cost
    return (cost + HOLDING) * max(comb(max(cards - sum(variant.faces), 0), share.most_down), 1)


def _ranking_cost(variant: Variant, share: Share, cards: int, wilds: int) -> int:
    if share.ranks_high:
        return 30 if share.counts_four_cards else 14 if cards > 7 or wilds > 3 else 2
    if not (low := share.as_low()):
        return 3 if not share.counts_cards else 14 + comb(cards, 4) // 3 if share.wants_suits else 10
    if not low.scale_in(variant).strict:
        return 18 if wilds else 10
    # Where straights and flushes count against a low, each wild is tried as each low rank.
    return 4 * comb(cards - wilds, 5 - wilds) * comb(6 + wilds, wilds) + 18 if wilds else 16 + comb(cards, 5) // 4
