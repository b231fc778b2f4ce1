"""Traps in games with a declare."""

from rulebook.engine import high_score
from rulebook.engine.ranking.scores import Category, category_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH

from ..question import Question
from ..toolkit.question_builder import low_of, require
from .high_hands import straight, trips
from .low_hands import low_hand
from .split_pots import high_and_low, small_straight
from .stacking_the_deck import Cards, Stacker, stackable, steady_wilds, trap


def _declares(variant: Variant) -> bool:
    wilds_are_big = all(rank > 10 for rank in variant.fixed_wild_ranks)
    steady = not variant.triggers and steady_wilds(variant)
    return variant.declares and high_and_low(variant) and steady and wilds_are_big and variant.players > 2


def _high_rival(stacker: Stacker, beats_a_straight: bool) -> Cards:
    return straight(stacker, stacker.builder.pick((9, 10))) if beats_a_straight else trips(stacker, range(8, 13))


def _three_way(stacker: Stacker, keys: list[Cards], lesson: str, *best_high: int, first: str = BOTH) -> Question:
    high, low = stacker.variant.shares
    return stacker.showdown(keys, [high, low], lesson, declare=[first, high.name, low.name], best=best_high)


@trap("failed-both-ways", "Failing both ways", "winners", _declares)
def failed_both_ways(stacker: Stacker) -> Question:
    keys = [small_straight(stacker, 6), _high_rival(stacker, not stacker.near_miss), low_hand(stacker, 8, 6, 4, 2, 1)]
    lesson = stacker.either(
        "{0} has the best low but declared both ways, and loses the high, so gets nothing at all.",
        "{0} declared both ways, so had to win both halves, and does.",
    )
    return _three_way(stacker, keys, lesson, stacker.either(1, 0))


@trap("tied-both-ways", "Tying a half both ways", "winners", _declares)
def tied_both_ways(stacker: Stacker) -> Question:
    rival_top = 7 if stacker.near_miss else 6
    keys = [small_straight(stacker, 6), _high_rival(stacker, False), low_hand(stacker, rival_top, 5, 4, 3, 2)]
    tie = (
        "counts as losing, and forfeits both" if stacker.variant.house.both_ways_tie == "loses" else "shares that half"
    )
    lesson = stacker.either(
        f"{{0}} declared both ways and ties {{2}} for low. At this table a tie {tie}.",
        "{0} declared both ways, so check for a tie with {2}. The lows are close, but {0}’s is better.",
    )
    return _three_way(stacker, keys, lesson)


@trap("wrong-way", "The best hand went the other way", "winners", _declares, near_misses=0)
def wrong_way(stacker: Stacker) -> Question:
    keys = [small_straight(stacker, 6), _high_rival(stacker, False), low_hand(stacker, 8, 6, 4, 2, 1)]
    lesson = "{0}’s cards would win both halves, but a player can win only what they declared for."
    return _three_way(stacker, keys, lesson, 0, first=stacker.builder.pick(stacker.variant.shares).name)


@trap("wild-by-half", "A wild can differ by half", "winners", _declares, lambda variant: variant.wilds)
def wild_by_half(stacker: Stacker) -> Question:
    wild = stacker.wild()
    ours = stacker.placed(wild + stacker.take(6, 5, 4, 3, *stacker.ranks(2, range(10, 13))), down=wild)
    require(category_of(high_score([card for card in ours if card not in wild], 1)) is Category.STRAIGHT)
    high = straight(stacker, 8 if stacker.near_miss else 6, *stacker.ranks(2, range(10, 13)))
    lesson = "{0}’s wild is chosen afresh for each half: a seven to top the straight, and an ace for the low."
    lesson += stacker.either("", " But {1}’s straight is higher still.")
    return _three_way(stacker, [ours, high, low_hand(stacker, 7, 5, 3, 2, 1)], lesson, stacker.either(0, 1))


def _bars_from_low(variant: Variant) -> object:
    low = variant.low_share
    wild = low and low.not_showing and low.not_showing[0] in variant.fixed_wild_ranks
    return low and wild and stackable(variant) and not variant.triggers and not low.qualifier


@trap("king-showing", "A king showing", "low", _bars_from_low)
def king_showing(stacker: Stacker) -> Question:
    low = low_of(stacker.variant)
    king = stacker.wild(rank=low.not_showing[0])
    hand = king + stacker.take(*stacker.ranks(4, range(2, 7)), *stacker.ranks(2, range(9, 13)))
    ours = stacker.placed(hand, down=king) if stacker.near_miss else stacker.placed(hand, up=king)
    lesson = f"{{0}}’s {king[0].rank.word} is wild, " + stacker.either(
        "but showing it bars that player from low.", "and it is in the hole, so it helps the low and bars nothing."
    )
    return stacker.showdown([ours, low_hand(stacker, 9, 7, *stacker.ranks(3, range(2, 7)))], [low], lesson)
