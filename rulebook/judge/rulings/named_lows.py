"""A low named by its top cards, as in 7-5-x-x-x. The cards not named are lower, and of different ranks."""

from itertools import combinations, takewhile

from rulebook.engine.cards.card import Rank
from rulebook.engine.rules.variant import Variant

from ..reading.card_and_seat_types import PLAYED, TypedCard, TypedCards


def as_named_low(variant: Variant, reading: TypedCards) -> TypedCards | None:
    """The five cards, if that is what this is, and nothing but the best low can decide the game."""
    named, share = list(takewhile(lambda held: held.rank, reading.cards)), variant.shares[0]
    plain = share.common_rule and not (share.without or share.favours or share.not_showing) and share.most_down is None
    if len(variant.shares) > 1 or not (share.as_low() and plain) or variant.has_wilds or variant.shape.shared:
        return None
    if reading.marked or not 0 < len(named) == len(reading.seen) < len(reading.cards) <= PLAYED:
        return None
    # "xx" counts as one card elsewhere, so 8-6-4-xx comes here a card short.
    if PLAYED not in (len(reading.cards), 2 * len(reading.cards) - len(named)):
        return None
    low = TypedCards((*named, *[TypedCard()] * (PLAYED - len(named)))).facing([None] * PLAYED)
    return low if ways_to_fill(variant, low) else None


def ways_to_fill(variant: Variant, low: TypedCards) -> list[TypedCards]:
    """From the best to the worst. Where a straight counts against a hand, a low is not one."""
    scale = variant.low_scale
    named = [scale.weigh(held.rank) for held in low.cards if held.rank]
    if named != sorted(set(named), reverse=True):
        return []
    lower = range(named[-1] - 1, 0 if scale.ace_low else 1, -1)
    rests = sorted(combinations(lower, PLAYED - len(named)))
    return [
        TypedCards((*low.seen, *(TypedCard(rank=Rank.of(value)) for value in rest)))
        for rest in rests
        if not (scale.strict and named[0] - rest[-1] == PLAYED - 1)
    ]
