"""The bug, four-card hands, ace-high badugi and conditions on a high hand, each against trying everything."""

from itertools import combinations, product
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import DECK, JOKER, SECOND_JOKER
from rulebook.engine.ranking.badugi import best_badugi
from rulebook.engine.ranking.low import Scale, low_score
from rulebook.engine.ranking.scores import category_of, ranks_of
from rulebook.engine.ranking.which_high_ranking import HighRules
from rulebook.engine.table.table import Seat, SeatCards
from tests import brute
from tests.own_files import built, child

CODES = [card.code for card in DECK]


def hands(count, size):
    """Half come from a few ranks and suits, where draws and sets are common."""
    rng = Random(size)
    for deal in range(count):
        ranks, suits = rng.choice(["A2345K", "9TJQKA", "A56789", brute.RANKS]), rng.choice(["cs", "cdhs"])
        yield rng.sample([c for c in DECK if c.code[0] in ranks and c.code[1] in suits] if deal % 2 else DECK, size)


def codes(cards):
    return [card.code for card in cards]


def with_bugs(held, bugs):
    """Each bug is tried as every card that the hand lacks, and as an ace of no suit."""
    made = []
    for standing in product([code for code in CODES if code not in held] + ["Ax"], repeat=bugs):
        if len(set(standing)) == bugs or set(standing) == {"Ax"}:
            for used in range(bugs + 1):
                for some in combinations(held, 5 - used):
                    category, ranks = brute.five([*some, *standing[:used]])
                    if category in (4, 5, 8) or all(code[0] == "A" for code in standing[:used]):
                        made.append((category, ranks))
    return max(made)


@pytest.mark.parametrize(("size", "bugs", "count"), [(4, 1, 300), (6, 1, 120), (3, 2, 25), (4, 2, 10)])
def test_the_bug_agrees_with_trying_every_card(size, bugs, count):
    for hand in hands(count, size):
        made = HighRules(bug=True).read(hand, [JOKER, SECOND_JOKER][:bugs])
        assert (made.category, made.ranks) == with_bugs(codes(hand), bugs), hand


def soko(held):
    """For up to five cards: the ordinary hand, or the best four that beat it."""
    made = [brute.five(held)]
    for four in combinations(held, 4):
        fifth = tuple(brute.value(card) for card in held if card not in four)
        for ace_low in (False, True):
            ranks = tuple(sorted((brute.value(card, ace_low) for card in four), reverse=True))
            if ranks == tuple(range(ranks[0], ranks[0] - 4, -1)):
                made.append((1.25, ranks + fifth))
            if len({card[1] for card in four}) == 1:
                made.append((1.5, ranks + fifth))
    return max(made)


@pytest.mark.parametrize("size", [4, 5, 7])
def test_four_card_hands_are_named_and_ordered_as_brute_force_says(size):
    rules, scored = HighRules(four_card=True), []
    for hand in hands(500, size):
        best, made = max(soko(five) for five in combinations(codes(hand), min(size, 5))), rules.read(hand, [])
        assert (made.category, made.ranks) == best, hand
        scored.append((best, rules.score(hand, [])))
    assert sorted(scored) == sorted(scored, key=lambda each: each[1])
    assert len({best for best, _ in scored}) == len({score for _, score in scored})


def test_a_wild_makes_the_best_four_card_hand():
    for hand in hands(150, 4):
        held, made = codes(hand), HighRules(four_card=True).read(hand, [JOKER])
        best = max(brute.high(held, 1), *(soko([*held, code]) for code in CODES if code not in held))
        assert (made.category, made.ranks) == best, hand


def test_an_ace_high_badugi_agrees_with_brute_force():
    for hand in hands(400, 7):
        some = (each for size in (1, 2, 3, 4) for each in combinations(codes(hand), size))
        fair = [each for each in some if len({c[0] for c in each}) == len({c[1] for c in each}) == len(each)]
        best = min((-len(each), sorted(map(brute.value, each), reverse=True)) for each in fair)
        assert list(best_badugi(hand, ace_low=False)[1]) == best[1]


def holding(hand):
    return SeatCards(hand, [], Seat(cards=hand, up=hand[2:6]))


def test_just_the_hands_of_three_of_a_kind_or_better_qualify():
    variant = variants()["double-qualifier"]
    for hand in hands(400, 7):
        assert (variant.shares[0].score(variant, holding(hand)) is not None) == (brute.high(codes(hand))[0] >= 3)


@pytest.mark.parametrize("most", [1, 2])
def test_a_limit_on_down_cards_agrees_with_trying_every_five(most):
    variant = built(child(f"share.high = {{ most_down = {most} }}\nshare.low = {{ most_down = {most} }}"))
    for hand in hands(200, 7):
        fives = [codes(five) for five in combinations(hand, 5) if sum(card not in hand[2:6] for card in five) <= most]
        high, low = (share.read(variant, holding(hand)) for share in variant.shares)
        assert (high.category, high.ranks) == max(map(brute.five, fives))
        assert (low.category, low.ranks) == min(map(brute.low, fives))


@pytest.mark.parametrize("scale", [Scale.ACE_TO_SIX, Scale.DEUCE_TO_SEVEN])
@pytest.mark.parametrize(("size", "wilds", "count"), [(7, 0, 150), (10, 0, 60), (9, 1, 20), (9, 2, 4)])
def test_the_short_cuts_for_strict_lows_agree_with_brute_force(scale, size, wilds, count):
    one_suit = [card for card in DECK if card.code[1] == "s" or card.code in ("Kd", "9d", "2d")]
    for hand in [*hands(count, size), *(Random(seed).sample(one_suit, size) for seed in range(count))]:
        score = low_score(hand, wilds, scale)
        assert (category_of(score), ranks_of(score)) == brute.low(codes(hand), wilds, scale), hand
