"""Traps in reading lows."""

from collections.abc import Callable

from rulebook.engine.ranking.low import Scale
from rulebook.engine.rules.mechanics.key_types import any_of
from rulebook.engine.rules.mechanics.shares.high_low import Low
from rulebook.engine.rules.variant import Variant

from ..question import Question
from ..toolkit.question_builder import Fits, low_of
from .stacking_the_deck import Cards, Registering, Stacker, quiet, trap


def _low_trap(name: str, title: str, wanted: Callable[[Low, Scale], object], **in_drill: Fits) -> Registering:
    """For a natural low that is as wanted. It is asked about as a showdown only where the best low simply wins."""

    def fits(variant: Variant) -> object:
        low = variant.low_share
        return low and quiet(variant) and not (low.without or low.not_showing) and wanted(low, variant.low_scale)

    in_drill["winners"] = lambda variant: low_of(variant).place == 1 and not variant.declares
    return trap(name, title, "low winners", fits, in_drill=in_drill)


def low_hand(stacker: Stacker, *ranks: int) -> Cards:
    return stacker.filled(stacker.take(*ranks), low_of(stacker.variant))


def _compares(low: Low, scale: Scale) -> bool:
    return not (scale.strict or low.favours) and (low.qualifier or 8) >= 8


@_low_trap("top-down", "Lows from the top down", _compares, low=lambda variant: not low_of(variant).qualifier)
def top_down(stacker: Stacker) -> Question:
    top = stacker.builder.pick((7, 8))
    rough = [top, top - 1] if stacker.near_miss else [top - 1, top - 2]
    fives = [stacker.take(top, stacker.builder.pick((4, 5)), 3, 2, 1), stacker.take(*rough, 4, 3, 2)]
    lesson = stacker.either(
        "{0} has the smallest cards at the bottom, but lows are read from the top card down.",
        "{0} and {1} have the same top card. Lows are read from the top down, so the second card decides.",
    )
    low = low_of(stacker.variant)
    return stacker.showdown([stacker.filled(five, low) for five in fives], [low], lesson, best=[stacker.either(1, 0)])


def _is_eight(low: Low, scale: Scale) -> bool:
    return low.qualifier == 8 and not scale.strict


def _beside_another(stacker: Stacker, ours: Cards, lesson: str) -> Question:
    """The other key hand has a poor low or none. Asked who qualifies, the rest of the table can be anything."""
    theirs = low_hand(stacker, stacker.builder.pick((8, 9)), 7, 6, *stacker.ranks(2, range(1, 6)))
    return stacker.showdown([ours, theirs], [] if stacker.builder.drill == "low" else [low_of(stacker.variant)], lesson)


@_low_trap("four-low-ranks", "Only four low ranks", _is_eight)
def four_low_ranks(stacker: Stacker) -> Question:
    ranks = stacker.builder.shuffled(stacker.ranks(5, range(1, 8)))
    ours = low_hand(stacker, *ranks[:4], ranks[0], ranks[4 if stacker.near_miss else 1])
    lesson = stacker.either(
        "{0} has plenty of small cards, but a low needs five different ranks. Count each rank once.",
        "{0}’s small cards include a pair. Count each rank once, and there are still five, so it is a low.",
    )
    return _beside_another(stacker, ours, lesson)


@_low_trap("nine-low", "A nine is not low enough", _is_eight)
def nine_low(stacker: Stacker) -> Question:
    ours = low_hand(stacker, 8 if stacker.near_miss else 9, *stacker.ranks(4, range(1, 6)))
    lesson = stacker.either(
        "However good {0}’s four smallest cards are, the fifth must be an eight or lower, and it is a nine.",
        "{0}’s fifth-smallest card is an eight, which is just low enough.",
    )
    return _beside_another(stacker, ours, lesson)


@_low_trap("paired-lows", "Paired lows", lambda low, scale: _compares(low, scale) and not low.qualifier)
def paired_lows(stacker: Stacker) -> Question:
    def four_ranks() -> Cards:
        ranks = stacker.builder.shuffled(sorted({card.rank for card in stacker.free}))[:4]
        return [card for card in stacker.free if card.rank in ranks][:7]

    smallest, *small = sorted(stacker.ranks(4, range(2, 7)))
    ours = low_hand(stacker, smallest, smallest, *small, *small[:2])
    big = stacker.ranks(4, range(7, 14))
    kept = (small[2], small[2]) if stacker.near_miss else stacker.builder.pick([(1, 1), (1, big[3])])
    theirs = low_hand(stacker, *kept, *big[:3], *big[:2])
    lesson = (
        "{0} has only four different ranks, so must play a pair. Any unpaired hand is a better low, "
        "and so is a lower pair."
    )
    return stacker.showdown([ours, theirs], [low_of(stacker.variant)], lesson, draw=four_ranks)


def _is_strict(low: Low, scale: Scale) -> bool:
    return scale.strict and not (low.qualifier or low.favours)


@_low_trap("straight-spoils", "A straight spoils the low", _is_strict)
def straight_spoils(stacker: Stacker) -> Question:
    bottom = 1 if stacker.variant.low_scale.ace_low else 2
    ours = stacker.take(*range(bottom, bottom + 4), bottom + 4 + stacker.near_miss, *stacker.ranks(2, range(10, 14)))
    theirs = low_hand(stacker, 9, *stacker.ranks(4, range(2, 8)))
    lesson = stacker.either(
        "{0}’s five smallest cards are in a row. On this scale a straight is a bad hand, so a bigger card must play.",
        "{0}’s five smallest cards are nearly in a row. There is a gap, so they are no straight, and they all play.",
    )
    hands = [stacker.builder.shuffled(ours), theirs]
    return stacker.showdown(hands, [low_of(stacker.variant)], lesson, best=[stacker.either(1, 0)])


@_low_trap("face-card", "The face card you must hold", lambda low, scale: low.favours and not low.qualifier)
def face_card(stacker: Stacker) -> Question:
    low = low_of(stacker.variant)
    face, spare = ([card] for card in [card for card in stacker.free if card.rank in low.favours][:2])
    stacker.free = [card for card in stacker.free if card.rank not in low.favours]
    ours = stacker.filled(stacker.take(*stacker.ranks(5, range(1, 8))) + (spare if stacker.near_miss else []), low)
    theirs = stacker.filled(stacker.take(9, *stacker.ranks(4, range(2, 9))) + face, low)
    wanted = any_of(low.favours)
    lesson = stacker.either(
        f"{{0}} has the lower five, but first see who holds {wanted}, played or not. {{1}} does, and {{0}} does not.",
        f"{{0}} and {{1}} both hold {wanted}, played or not, so their lows compare as usual.",
    )
    return stacker.showdown([ours, theirs], [low], lesson, best=[stacker.either(1, 0)])
