from collections import Counter
from itertools import combinations_with_replacement, pairwise
from math import comb, prod
from random import Random

import pokerkit
import pytest

from rulebook.engine import high_score, low_score
from rulebook.engine.cards.card import DECK, card_of
from rulebook.engine.ranking.badugi import best_badugi
from rulebook.engine.ranking.best_five_and_name import read_high, read_low
from rulebook.engine.ranking.low import Scale
from rulebook.engine.ranking.scores import Category, category_of, ranks_of
from tests import brute
from tests.stacking import cards

SMALL_DECK = [card for card in DECK if card.low <= 7]  # makes pairs, wheels and straight flushes common
TWO_SUITS = [card for card in DECK if card.suit >= 2]


def hands(count, sizes):
    rng = Random(7)
    return [rng.sample(rng.choice([DECK, SMALL_DECK, TWO_SUITS]), rng.choice(sizes)) for _ in range(count)]


def names(hand):
    return [card.code for card in hand]


def unpacked(score):
    return category_of(score), ranks_of(score)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (high_score, pokerkit.StandardHighHand),
        (lambda hand: -low_score(hand), pokerkit.RegularLowHand),
        (lambda hand: -low_score(hand, 0, Scale.DEUCE_TO_SEVEN), pokerkit.StandardLowHand),
    ],
    ids=["high", "ace-to-five", "deuce-to-seven"],
)
def test_natural_hands_sort_as_pokerkit_sorts_them(ours, theirs):
    dealt = hands(500, [7])
    if theirs is pokerkit.StandardLowHand:  # PokerKit counts the wheel as a straight, which the sheet does not
        dealt = [hand for hand in dealt if not {card.low for card in hand} >= {1, 2, 3, 4, 5}]
    ranked = sorted(((ours(hand), theirs.from_game("".join(names(hand)))) for hand in dealt), key=lambda pair: pair[0])
    for (score, hand), (next_score, next_hand) in pairwise(ranked):
        assert hand == next_hand if score == next_score else hand < next_hand


@pytest.mark.parametrize(("wilds", "count"), [(0, 600), (1, 200), (2, 80), (3, 30), (4, 10), (5, 2)])
def test_high_hands_of_any_size_agree_with_brute_force(wilds, count):
    for hand in hands(count, range(0 if wilds else 1, 10 - wilds)):
        assert unpacked(high_score(hand, wilds)) == brute.high(names(hand), wilds), (hand, wilds)


@pytest.mark.parametrize("scale", Scale)
@pytest.mark.parametrize(("wilds", "count"), [(0, 400), (1, 100), (2, 30), (3, 10), (4, 3)])
def test_lows_agree_with_brute_force(scale, wilds, count):
    for hand in hands(count, range(1, 9 - wilds)):
        assert unpacked(low_score(hand, wilds, scale)) == brute.low(names(hand), wilds, scale), (hand, wilds)


def test_badugis_agree_with_brute_force():
    for hand in hands(300, [7]):
        size, ranks = brute.badugi(names(hand))
        assert list(best_badugi(hand)[1]) == ranks
        assert len(best_badugi(hand)[0]) == -size


def test_the_five_cards_read_out_make_the_hand_scored():
    for hand in hands(600, [7, 8, 9]):
        wilds = [card for card in hand if card.rank in (2, 9)]
        naturals = [card for card in hand if card not in wilds]
        readings = [(read_high(naturals, wilds), high_score)]
        readings += [(read_low(naturals, wilds, s), lambda c, w, s=s: low_score(c, w, s)) for s in Scale]
        for made, score in readings:
            played = [card for card in made.cards if card in naturals]
            assert len(set(made.cards)) == 5
            assert set(made.cards) <= set(hand)
            assert score(played, 5 - len(played)) == score(naturals, len(wilds))


def rank_patterns(size, available):
    """Each pattern of ranks, as cards with no flush, with the number of hands that have it."""
    for ranks in combinations_with_replacement(available, size):
        counts = Counter(ranks)
        if weight := prod(comb(available[rank], count) for rank, count in counts.items()):
            yield [card_of(rank, place % 4) for place, rank in enumerate(ranks)], weight


def test_seven_card_lows_match_the_published_counts():
    tops = Counter()
    for hand, weight in rank_patterns(7, dict.fromkeys(range(2, 15), 4)):
        category, ranks = unpacked(low_score(hand))
        tops[ranks[0] if category is Category.HIGH_CARD else None] += weight
    assert sum(tops.values()) == 133_784_560
    assert [tops[top] for top in range(5, 14)] == [
        781_824, 3_151_360, 7_426_560, 13_171_200, 19_174_400, 23_675_904, 24_837_120, 21_457_920, 13_939_200,
    ]  # fmt: skip
    assert sum(tops[top] for top in range(5, 9)) == 24_530_944


@pytest.mark.parametrize(("wilds", "published"), [(4, 609_760), (6, 2_017_672), (8, 4_894_392)])
def test_five_of_a_kind_matches_the_published_counts(wilds, published):
    naturals = dict.fromkeys(range(4, 15), 4) | {3: 8 - wilds}  # the deuces are wild, then two threes, then all four
    total = sum(
        weight * comb(wilds, held)
        for held in range(1, 8)
        for hand, weight in rank_patterns(7 - held, naturals)
        if category_of(high_score(hand, held)) is Category.FIVE_OF_A_KIND
    )
    assert total == published


def test_a_wild_is_a_second_ace_in_a_flush_only_by_house_rule():
    hand = cards("Ah 9h 5h 3h Jd 8s")
    assert ranks_of(high_score(hand, 1)) == (14, 13, 9, 5, 3)
    assert ranks_of(high_score(hand, 1, double_ace=True)) == (14, 14, 9, 5, 3)


def test_where_straights_count_a_pair_is_the_better_low():
    assert low_score(cards("Kc Kd Qh Js 9c"), 0, Scale.ACE_TO_SIX) < low_score(
        cards("Ac 2d 3h 4s 5c"), 0, Scale.ACE_TO_SIX
    )


def test_a_missing_kicker_loses_to_any_card():
    assert high_score(cards("Ac Ad 2c")) > high_score(cards("As Ah")) > high_score(cards("Kc Kd Ac Qd"))
