import pytest

from rulebook.engine.ranking.best_five_and_name import read_high, read_low
from rulebook.engine.ranking.why_one_hand_beats_another import why_higher, why_lower
from tests.stacking import cards, codes


@pytest.mark.parametrize(
    ("better", "worse", "why", "deciding"),
    [
        ("Ac 9c 7c 3c 2c", "9d 8h 7s 6d 5d", "A flush beats a straight.", ""),
        ("4c 4d 9c 7d 2c", "As Kh 9s 7h 3d", "A pair beats a hand with only a high card.", "4d 4c"),
        ("9d 8h 7s 6d 5d", "As Kh 9s 7h 3d", "A straight beats a hand with only a high card.", ""),
        ("Ac Ad 6c 6d Qc", "As Ah 6s 6h Jd", "two pair, aces and sixes, so the kicker decides: Q beats J.", "Qc Jd"),
        ("9c 9d Ac 7d 4c", "9s 9h As 7h 3d", "a pair of nines, so the third kicker decides: 4 beats 3.", "4c 3d"),
        ("6c 5d 4c 3d 2c", "5s 4h 3s 2h Ad", "top card decides: 6 beats 5. The ace plays low in 5-4-3-2-A.", "6c 5s"),
        ("9c 9d 9s 2d 2c", "8s 8h 8d Ah Ad", "the three matching cards decide: 9 beats 8.", "9s 9d 9c 8s 8h 8d"),
        ("Kc Qc 9c 5c 2c", "Kd Qd 8d 7d 6d", "flushes have K-Q on top, so the third card decides: 9 beats 8.", "9c 8d"),
    ],
)
def test_high_hands_are_told_apart_at_the_card_that_decides(better, worse, why, deciding):
    contrast = why_higher(read_high(cards(better)), read_high(cards(worse)))
    assert (contrast.text[-len(why) :], codes(contrast.cards)) == (why, deciding)


@pytest.mark.parametrize(
    ("better", "worse", "why", "deciding"),
    [
        (
            "7c 5d 3c 2d Ac",
            "7s 5h 4s 2h Ad",
            "Both lows have 7-5 on top, so the third card decides: 3 beats 4.",
            "3c 4s",
        ),
        (
            "8c 5d 3c 2d Ac",
            "8s 6h 4s 2h Ad",
            "Both lows have an eight on top, so the second card decides: 5 beats 6.",
            "5d 6h",
        ),
        ("6c 5d 4c 3d 2c", "7s 4h 3s 2h Ad", "Lows compare from the top card down: 6 beats 7.", "6c 7s"),
        ("Kc Qd Jc Td 9c", "As Ah 2s 3h 4d", "For low, any unpaired cards beat a pair.", "As Ah"),
        ("Ac Ad Kc Qd Jc", "2s 2h 3s 4h 5d", "Both lows hold a pair, and the lower wins: A beats 2.", "Ad Ac 2s 2h"),
    ],
)
def test_lows_are_told_apart_at_the_card_that_decides(better, worse, why, deciding):
    contrast = why_lower(read_low(cards(better)), read_low(cards(worse)))
    assert (contrast.text, codes(contrast.cards)) == (why, deciding)
