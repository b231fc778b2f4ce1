from tests.stacking import cards, stacked


def test_chicago_gives_half_to_the_highest_down_spade_and_ignores_up_spades():
    hand = stacked("chicago", "4s 2d As Ks Kd 9c 7h", "3c 8d Jh 6d 2c Qh 5s")
    assert hand.winners == {"high": [0], "spade": [1]}


def test_with_no_down_spade_the_high_hand_takes_everything():
    assert stacked("chicago", "4c 2d As Ks Kd 9c 7h", "3c 8d Jh 6d 2c Qh 5h").chips == [2, 0]


def test_the_taxi_is_one_card_only_with_the_ace_high():
    hand = stacked("chicago-taxi", "As 4s 4d Kc Kd 9c 7h", "3c 8d Jh 6d 2c Qh 5h")
    assert hand.ranks(0) == "KKKA9"


def test_the_taxi_keeps_its_face_value_for_the_spade_half():
    hand = stacked("chicago-taxi", "9s 2d 4d Kc Kd 8c 7h", "Ts 8d Jh 6d 2c Qh 5h")
    assert hand.winners == {"high": [0], "spade": [1]}


ACE_AND_DEUCE = "As 3d 4d Kc Kd 8c 7h", "2s 8d Jh 6d 2c Qh 5h"


def test_black_mariah_counts_the_ace_lowest():
    assert stacked("black-mariah", *ACE_AND_DEUCE).winners["spade"] == [0]


def test_low_chicago_counts_the_deuce_lowest():
    assert stacked("low-chicago", *ACE_AND_DEUCE).winners["spade"] == [1]


def test_san_francisco_goes_by_hearts():
    assert stacked("san-francisco", "As 3d 4d Kc Kd 8c 4h", ACE_AND_DEUCE[1]).winners == {"high": [0], "heart": [1]}


def test_football_scores_all_seven_cards():
    hand = stacked("football-points", "Ac Ad Ah 2c 2d 3c 3d", "6c 6d Kh Qs 9c 8d 4h")  # 13 against 12
    assert hand.winners == {"high": [0], "points": [0]}
    assert stacked("football-points", "Ac Ad Ah 2c 2d 3c 9d", "6c 6d Kh Qs 9c 8d 4h").winners["points"] == [1]


def test_zero_points_win_nothing():
    assert stacked("football-points", "Kc Kd 4h 5c 7d 8c 9d", "Qc Qd Kh Js 9c 8d 4s").winners["points"] == []


PAI_GOW = "Ac Ad 2h 5c 7d 9s Jh", "Kc Qc 3d 3s 8h 8d 4c"


def test_each_pai_gow_pile_takes_half_and_the_five_need_not_beat_the_two():
    piles, ways = {0: [cards("Ac Ad")], 1: [cards("Kc Qc")]}, {0: ["two"], 1: ["five"]}
    hand = stacked("pai-gow-split", *PAI_GOW, select=piles, declare=ways)
    assert (hand.winners, hand.ranks(0, "five"), hand.limits) == ({"five": [1], "two": [0]}, "J9752", "ssBBBB")
    assert hand.up(0) == "2h 5c 7d 9s"


def test_in_the_small_pile_a_pair_beats_suited_high_cards():
    piles = {0: [cards("Ac Jh")], 1: [cards("3d 3s")]}
    assert stacked("pai-gow-split", *PAI_GOW, select=piles, declare={0: ["two"], 1: ["two"]}).chips == [0, 2]
