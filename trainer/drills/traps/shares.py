"""Traps in split pots and unusual shares."""

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.mechanics.high_low import High
from rulebook.engine.rules.mechanics.side_shares import Badugi, HoleCard
from rulebook.engine.rules.variant import Variant

from ..question import Question
from ..skill import require
from .high import made, run
from .low import low_hand, low_of
from .stacker import Cards, Stacker, plain_high, quiet, stackable, trap


def high_and_low(variant: Variant) -> bool:
    low = variant.low_share
    plain_low = low and low.place == 1 and not (low.favours or variant.low_scale.strict) and (low.qualifier or 8) >= 8
    return bool(plain_low and plain_high(variant)) and len(variant.shares) == 2 and stackable(variant)


def _cards_speak(variant: Variant, drill: str) -> bool:
    return high_and_low(variant) and quiet(variant) and not variant.declares


def small_straight(stacker: Stacker, top: int) -> Cards:
    """A straight that is also the hand's low."""
    return made(stacker, Category.STRAIGHT, stacker.take(*run(top), *stacker.ranks(2, range(10, 14))))


@trap("scoop", "Scooping with a small straight", "winners", _cards_speak)
def scoop(stacker: Stacker) -> Question:
    ours = small_straight(stacker, 7)
    pair = stacker.ranks(1, range(10, 14))[0]
    theirs = low_hand(
        stacker, 7 if stacker.near_miss else 8, *stacker.dealer.pick([(4, 3, 2, 1), (5, 3, 2, 1)]), pair, pair
    )
    lesson = "{0}’s straight is a low too: straights do not count against it, and the same cards may win both halves."
    return stacker.showdown([ours, theirs], stacker.variant.shares, lesson)


@trap("quarter", "Getting quartered", "winners pot", _cards_speak)
def quarter(stacker: Stacker) -> Question:
    *common, upper, lower = stacker.ranks(6, range(1, 9))
    pair = stacker.ranks(1, range(10, 14))[0]
    ours = low_hand(stacker, *common, upper, pair, pair)
    theirs = low_hand(stacker, *common, lower if stacker.near_miss else upper)
    lesson = (
        "Read {0}’s and {1}’s lows to the fifth card. Equal lows split the low half, "
        "which is a quarter of the pot each."
    )
    return stacker.showdown([ours, theirs], [low_of(stacker)], lesson)


def _hole_share(variant: Variant) -> HoleCard | None:
    share = next((share for share in variant.shares if isinstance(share, HoleCard) and share.place == 1), None)
    return share if stackable(variant) and not variant.declares and not variant.triggers else None


def _with_hole_cards(stacker: Stacker, first: Card, second: Card, first_up: bool, lesson: str) -> Question:
    share = _hole_share(stacker.variant)
    assert share
    blanks = [card for card in stacker.free if card.suit is not share.suit][:12]
    stacker.free = [card for card in stacker.free if card not in blanks]
    ours = stacker.placed([first, *blanks[:6]], down=[first] * (not first_up), up=[first] * first_up)
    return stacker.showdown([ours, stacker.placed([second, *blanks[6:]], down=[second])], [share], lesson)


@trap("up-spade", "An up card in a hole-card game", "winners", lambda variant, _: _hole_share(variant))
def up_spade(stacker: Stacker) -> Question:
    share = _hole_share(stacker.variant)
    assert share
    ranks = stacker.ranks(2, range(8, 14)) if share.best == "highest" else stacker.ranks(2, range(2, 8))[::-1]
    better, worse = stacker.take(*ranks, suit=share.suit)
    lesson = (
        f"{{0}} has the better {share.suit.word}, so look at whether it is face down. "
        "Up cards never count for this half."
    )
    return _with_hole_cards(stacker, better, worse, not stacker.near_miss, lesson)


@trap(
    "hole-ace",
    "Is the ace high or low?",
    "winners",
    lambda variant, _: (s := _hole_share(variant)) and s.best == "lowest",
)
def hole_ace(stacker: Stacker) -> Question:
    share = _hole_share(stacker.variant)
    assert share
    ace, small = stacker.take(14, stacker.dealer.pick((2, 3, 4)), suit=share.suit)
    place = "lowest" if share.ace == "low" else "highest"
    return _with_hole_cards(
        stacker, ace, small, False, f"In this game {{0}}’s ace is the {place} {share.suit.word} there is."
    )


@trap(
    "badugi-size",
    "Four suits beat three",
    "winners",
    lambda v, _: quiet(v) and any(isinstance(s, Badugi) for s in v.shares),
)
def badugi_size(stacker: Stacker) -> Question:
    share = next(share for share in stacker.variant.shares if isinstance(share, Badugi))
    suits, small = stacker.suits(), stacker.ranks(4, range(1, 7))
    cards = [stacker.take(rank, suit=suit)[0] for rank, suit in zip(small[1:], suits, strict=False)]
    ours = stacker.filled(cards + stacker.take(small[0], suit=suits[3 if stacker.near_miss else 0]), share)
    big = [stacker.take(rank, suit=suit)[0] for rank, suit in zip(stacker.ranks(4, range(7, 14)), suits, strict=True)]
    lesson = (
        "{0} has the lower cards, but count suits first. Any four of different suits and ranks beat the best three."
    )
    return stacker.showdown([ours, stacker.filled(big, share)], [share], lesson)


def _second_best(variant: Variant, drill: str) -> bool:
    share = variant.shares[0]
    return (
        quiet(variant) and not variant.declares and isinstance(share, High) and share.place == 2 and variant.players > 2
    )


@trap("tied-for-best", "A tie for first is one place", "winners", _second_best)
def tied_for_best(stacker: Stacker) -> Question:
    top = stacker.dealer.pick(range(7, 14))
    first, second = (
        made(stacker, Category.STRAIGHT, stacker.take(*run(high))) for high in (top, top - stacker.near_miss)
    )
    rank = stacker.ranks(1)[0]
    third = made(stacker, Category.THREE_OF_A_KIND, stacker.take(rank, rank, rank))
    lesson = "If {0} and {1} tie, they fill first place between them, and the next hand down is second."
    return stacker.showdown([first, second, third], [stacker.variant.shares[0]], lesson)


def _has_natural(variant: Variant, drill: str) -> bool:
    return (
        stackable(variant) and not variant.declares and any(isinstance(s, High) and s.without for s in variant.shares)
    )


@trap("spoiled-natural", "A wild spoils a natural", "winners", _has_natural)
def spoiled_natural(stacker: Stacker) -> Question:
    share = next(share for share in stacker.variant.shares if share.without)
    top, pair, lower = stacker.ranks(3)
    house = stacker.take(top, top, top, pair, pair)
    ours = stacker.filled(house + ([] if stacker.near_miss else stacker.wild()))
    require(bool(stacker.score(share, ours)) == stacker.near_miss)
    lesson = "{0} has a full house without any help, but look at all seven cards. One wild anywhere spoils a natural."
    return stacker.showdown([ours, stacker.filled(stacker.take(lower, lower, lower))], [share], lesson)
