"""A budget of work. It is counted and never timed, so the same question always gets the same answer."""

from dataclasses import dataclass
from math import comb

from rulebook.engine.rules.mechanics.shares import Share
from rulebook.engine.rules.variant import Variant

# A unit is roughly a microsecond. Only the proportions matter.
FULL = 1_000_000
QUICK = 20_000

EVENT = 4  # of a hand that is played out
GAME = 50  # setting one up, and settling it
SEAT = 3  # a seat's part in a simple deal
SUBSET = 0.3  # of a draw, in one sweep of a heads-up count
HOLDING = 2  # sorting a hand into wilds and naturals
OWN_WILDS = 4  # finding what is wild for one hand


@dataclass(slots=True)
class Work:
    left: float


def scoring_cost(variant: Variant, share: Share) -> int:
    """Of one hand, for one share. Where only some down cards play, each choice of them is ranked."""
    down = variant.hand_sizes[1] - sum(variant.faces)
    ways = 1 if share.most_down is None else max(comb(down, share.most_down), 1)
    return ways * (_ranking_cost(variant, share) + (0 if share.most_down is None else HOLDING))


def _ranking_cost(variant: Variant, share: Share) -> int:
    if share.ranks_high:
        return 12 if not variant.high.ordinary else 6 if variant.hand_sizes[1] > 7 else 2
    if low := share.as_low():
        strict = low.scale_in(variant).strict
        return 14 if not strict else 300 if variant.has_wilds else 60
    return 3 if not share.counts_cards else 80 if share.wants_suits else 10
