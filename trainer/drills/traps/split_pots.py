"""Traps in split pots and unusual shares."""

from rulebook.engine.cards.card import Card, Suit, card_of
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, SeatCards

from ..question import Question
from ..toolkit.question_builder import low_of, require
from .high_hands import straight, trips
from .low_hands import low_hand
from .stacking_the_deck import Cards, Stacker, plain_high, quiet, stackable, trap


def high_and_low(variant: Variant) -> bool:
    low = variant.low_share
    plain_low = low and low.place == 1 and not (low.favours or variant.low_scale.strict) and (low.qualifier or 8) >= 8
    return bool(plain_low and plain_high(variant)) and len(variant.shares) == 2 and stackable(variant)


def _cards_speak(variant: Variant) -> bool:
    return high_and_low(variant) and quiet(variant) and not variant.declares


def small_straight(stacker: Stacker, top: int) -> Cards:
    """A straight that is also the hand's low."""
    return straight(stacker, top, *stacker.ranks(2, range(10, 14)))


@trap("scoop", "A small straight plays both ways", "winners", _cards_speak)
def scoop(stacker: Stacker) -> Question:
    ours = small_straight(stacker, 7)
    pair = stacker.ranks(1, range(10, 14))[0]
    theirs = low_hand(
        stacker, 7 if stacker.near_miss else 8, *stacker.builder.pick([(4, 3, 2, 1), (5, 3, 2, 1)]), pair, pair
    )
    high = stacker.variant.shares[0]
    require((stacker.score(high, ours) or 0) > (stacker.score(high, theirs) or 0))
    lesson = "{0}’s straight is a low too: straights do not count against it. " + stacker.either(
        "The same cards win both halves.", "But {1}’s low is better."
    )
    return stacker.showdown([ours, theirs], [low_of(stacker.variant), high], lesson, best=[stacker.either(0, 1)])


@trap("quarter", "Lows that may be level", "winners pot", _cards_speak)
def quarter(stacker: Stacker) -> Question:
    *common, upper, lower = stacker.ranks(6, range(1, 9))
    pair = stacker.ranks(1, range(10, 14))[0]
    ours = low_hand(stacker, *common, upper, pair, pair)
    theirs = low_hand(stacker, *common, lower if stacker.near_miss else upper)
    lesson = stacker.either(
        "{0}’s and {1}’s lows are equal to the fifth card. They split the low half, a quarter of the pot each.",
        "{0}’s and {1}’s lows are equal until the fifth card. That is enough: {1} takes the whole low half.",
    )
    return stacker.showdown([ours, theirs], [low_of(stacker.variant)], lesson, best=stacker.either([0, 1], [1]))


def _hole_share(variant: Variant) -> Share | None:
    share = next((share for share in variant.shares if share.hole_suit is not None and not share.conditions), None)
    return share if stackable(variant) and not variant.declares and not variant.triggers else None


def _hole_suit(variant: Variant) -> Suit:
    return next(share.hole_suit for share in variant.shares if share.hole_suit is not None and not share.conditions)


def _beats(variant: Variant, rank: int, other: int) -> bool:
    """Whether a hole card of the share's suit beats one of another rank."""
    share, cards = _hole_share(variant), (card_of(each, _hole_suit(variant)) for each in (rank, other))
    assert share
    first, second = (share.rank(variant, SeatCards([card], [], Seat(cards=[card]))) or 0 for card in cards)
    return first > second


def _lowest_wins(variant: Variant) -> bool:
    return _beats(variant, 2, 13)


def _with_hole_cards(stacker: Stacker, first: Card, second: Card, first_up: bool, lesson: str) -> Question:
    share = next(each for each in stacker.variant.shares if each.hole_suit is first.suit and not each.conditions)
    blanks = [card for card in stacker.free if card.suit is not first.suit][:12]
    stacker.free = [card for card in stacker.free if card not in blanks]
    ours = [first, *blanks[:6]]
    ours = stacker.placed(ours, up=[first]) if first_up else stacker.placed(ours, down=[first])
    theirs = stacker.placed([second, *blanks[6:]], down=[second])
    return stacker.showdown([ours, theirs], [share], lesson)


@trap("up-spade", "An up card in a hole-card game", "winners", _hole_share)
def up_spade(stacker: Stacker) -> Question:
    suit = _hole_suit(stacker.variant)
    ranks = stacker.ranks(2, range(2, 8))[::-1] if _lowest_wins(stacker.variant) else stacker.ranks(2, range(8, 14))
    better, worse = stacker.take(*ranks, suit=suit)
    lesson = f"{{0}} has a better {suit.word} than {{1}}, " + stacker.either(
        "but it is showing. Up cards never count for this half.", "and it is face down, so it counts."
    )
    return _with_hole_cards(stacker, better, worse, not stacker.near_miss, lesson)


@trap("hole-ace", "Is the ace high or low?", "winners", _hole_share, _lowest_wins, near_misses=0)
def hole_ace(stacker: Stacker) -> Question:
    variant, suit = stacker.variant, _hole_suit(stacker.variant)
    ace, small = stacker.take(14, stacker.builder.pick((2, 3, 4)), suit=suit)
    place = "lowest" if _beats(variant, ace.rank, small.rank) else "highest"
    return _with_hole_cards(
        stacker, ace, small, False, f"In this game {{0}}’s ace is the {place} {suit.word} there is."
    )


@trap(
    "badugi-size",
    "Four suits beat three",
    "winners",
    lambda v: quiet(v) and any(s.wants_suits and not s.conditions for s in v.shares),
)
def badugi_size(stacker: Stacker) -> Question:
    share = next(share for share in stacker.variant.shares if share.wants_suits)
    suits, small = stacker.suits(), stacker.ranks(4, range(1, 7))
    cards = [stacker.take(rank, suit=suit)[0] for rank, suit in zip(small[1:], suits, strict=False)]
    ours = stacker.filled(cards + stacker.take(small[0], suit=suits[3 if stacker.near_miss else 0]), share)
    big = [stacker.take(rank, suit=suit)[0] for rank, suit in zip(stacker.ranks(4, range(7, 14)), suits, strict=True)]
    lesson = stacker.either(
        "{0} has the lower cards, but count suits first. Any four of different suits and ranks beat the best three.",
        "Count suits first. {0} and {1} each have four of different suits and ranks, so the lower cards win.",
    )
    return stacker.showdown([ours, stacker.filled(big, share)], [share], lesson, best=[stacker.either(1, 0)])


def _second_best(variant: Variant) -> bool:
    share = variant.shares[0]
    return quiet(variant) and not variant.declares and share.ranks_high and share.place == 2 and variant.players > 2


@trap("tied-for-best", "A tie for first is one place", "winners", _second_best)
def tied_for_best(stacker: Stacker) -> Question:
    top = stacker.builder.pick(range(7, 14))
    hands = [straight(stacker, top), straight(stacker, top - stacker.near_miss), trips(stacker, range(2, 15))]
    lesson = stacker.either(
        "{0} and {1} tie, so they fill first place between them, and the next hand down is second.",
        "{0} and {1} both have straights, but they do not tie, so the lower of them is second.",
    )
    return stacker.showdown(hands, stacker.variant.shares[:1], lesson, best=stacker.either([0, 1], [0]))


def _has_natural(variant: Variant) -> bool:
    return (
        stackable(variant)
        and not variant.declares
        and any(s.ranks_high and set(s.without) == variant.fixed_wild_ranks != set() for s in variant.shares)
    )


@trap("spoiled-natural", "A wild spoils a natural", "winners", _has_natural)
def spoiled_natural(stacker: Stacker) -> Question:
    share = next(share for share in stacker.variant.shares if share.without)
    top, pair, lower = stacker.ranks(3)
    house = stacker.take(top, top, top, pair, pair)
    ours = stacker.filled(house + ([] if stacker.near_miss else stacker.wild()))
    require(bool(stacker.score(share, ours)) == stacker.near_miss)
    lesson = "{0} has a full house without any help. Look at all seven cards: " + stacker.either(
        "one wild anywhere spoils a natural.", "none is wild, so it is a natural."
    )
    return stacker.showdown([ours, stacker.filled(stacker.take(lower, lower, lower))], [share], lesson)
