import pytest

from rulebook.engine.cards.card import JOKER
from rulebook.engine.table.events import Action
from tests.stacking import stacked

QUIET = "Qc Qd 8h 9s 6s Ah 5d"


def test_twos_are_wild_in_deuces_wild():
    assert stacked("deuces-wild", "2c Kd Kc 9h 4s Jd 3c", QUIET).ranks(0) == "KKKJ9"


def test_tens_twos_and_fours_are_wild_in_dr_pepper():
    assert stacked("dr-pepper", "2c Td 4c Kh Ks 7d 3c", QUIET).ranks(0) == "KKKKK"


def test_only_the_one_eyed_jacks_and_the_suicide_king_are_wild():
    hand = stacked("one-eyed-jacks", "Jh Js Kh 7c 7d 2h 3c", "Jc Jd Kd Ks Kc 2d 4s")
    assert (hand.ranks(0), hand.ranks(1)) == ("77777", "KKKJJ")


def test_the_man_with_the_axe_is_the_only_wild_king():
    hand = stacked("man-with-the-axe", "2c Jd Kd 9c 9d 4h 3c", "Kh Ks Kc 8d 6s 4d 3h")
    assert (hand.ranks(0), hand.ranks(1)) == ("99999", "KKK86")


@pytest.mark.parametrize("sevens", ["7c 7d 3h 4s", "7c 7d 7h 4s", "7c 7d 7h 7s"])
def test_two_or_more_real_sevens_beat_five_aces(sevens):
    assert stacked("man-with-the-axe", "Ac Ad Ah As 2c 3d 4c", f"{sevens} 9c Tc Qd").winners == {"high": [1]}


def test_a_seven_and_a_wild_are_not_two_sevens():
    assert stacked("man-with-the-axe", "Ac Ad 8h 9s 6s Ah 5d", "7c 2d 3h 4s 9c Td Kh").winners == {"high": [0]}


@pytest.mark.parametrize(
    ("held", "best"),
    [
        ("Kc Kd 2h 4s 7c 9d", "KKA97"), ("Ac Ad As Ah 7c 9d", "AAAAA"), ("Kc Kd Kh Ks 7c 9d", "KKKKA"),
        ("Kc Kd Kh 5c 7c 2c", "AK752"), ("5c 6d 7h 9s 9c 9d", "98765"), ("Ac Qc 7c 2c 3d 9h", "AKQ72"),
    ],
)  # fmt: skip
def test_the_bug_is_an_ace_or_completes_a_straight_or_flush(held, best):
    for house in ({}, {"double_ace_flush": "on"}):
        assert stacked("stud-with-the-bug", f"Jk {held}", "", house=house).ranks(0) == best


def test_on_a_board_the_bug_is_an_ace_and_ties_by_suit_ignore_it():
    hands = "2c 3d Jk Kc", "2d 3h Ac Qd", "2h 3s 4c 4d"
    assert stacked("stud-with-the-bug", *hands).openers[:2] == [0, 2]
    assert stacked("stud-with-the-bug", *hands, house={"equal_boards": "suit"}).openers[0] == 1


def test_the_bug_is_a_fifty_third_card():
    hand = stacked("stud-with-the-bug", "", "")
    assert (len(hand.hand.stub), hand.table.undealt, JOKER in hand.hand.variant.deck) == (39, 39, True)


def test_a_lower_last_card_undercuts_the_low_hole_unless_it_is_taken_up():
    hands = "6c Ad 6h Kc Ks 9d 3c", "Qc Qd 8h 9s 6s Jh 5d"
    down, up = stacked("low-hole-wild", *hands), stacked("low-hole-wild", *hands, accepts={0: [True]})
    assert (down.ranks(0), down.fees, up.ranks(0), up.fees) == ("KKK66", [], "KKKKA", [(0, 1)])


def test_dakotas_wilds_are_picked_with_the_ace_high_and_serve_both_halves():
    hand = stacked("dakota", "Ac 9d 2h 3s 4d Kc 9c", "Qc Qd 8h Js 6s Th Kd", declare={0: ["both"]}, accepts={1: [True]})
    assert (hand.down(0), hand.ranks(0), hand.ranks(0, "low"), hand.fees) == ("Ac 9d 9c", "65432", "5432A", [(1, 1)])


def test_the_little_ones_are_wild_up_or_down_with_no_king_and_the_ace_is_high():
    hand = stacked("kings-and-little-ones", "Ac Ad 4h 4s 9d Jc 7c", "Kc 3d 8h 8s Qs Td 6d")
    assert (hand.ranks(0), hand.ranks(1)) == ("AAAAJ", "8888Q")


def test_on_a_board_only_the_kings_are_wild():
    assert stacked("kings-and-little-ones", "9c 9d 2h Qs", "8c 8d Kh 5s").openers[:2] == [1, 1]


def test_the_sequence_counts_cards_in_dealing_order_and_each_rank_replaces_the_last():
    hand = stacked("sequence", "Kc Kd 3h 9s 3s 5c 8c", "Qc Qd 2h 4s 4d 7c 8d")
    assert [hand.wild_ranks(street) for street in (3, 4, 5, 6)] == ["2", "2", "4", "5"]


def test_nothing_is_wild_until_a_two_is_up_and_a_fold_undoes_nothing():
    assert stacked("sequence", "2c 2d 3h", "Qc Qd 9h").wild_ranks(3) == ""
    hand = stacked("sequence", "Kc Kd 2h", "Qc Qd 9h 9s", "Jc Jd 8h 8s", wager={0: [Action.CHECK, Action.FOLD], 1: [5]})
    assert (hand.at_bet(4).live, hand.wild_ranks(4)) == ([1, 2], "2")


def test_aces_end_the_sequence():
    boards = "2c 6c Tc Ac", "3c 7c Jc 2d", "4c 8c Qc 3d", "5c 9c Kc 4d"
    holes = "2h 2s", "3h 3s", "4h 4s", "5h 5s"
    assert stacked("sequence", *(f"{hole} {up}" for hole, up in zip(holes, boards, strict=True))).wild_ranks(6) == "A"


COUNTED = "3c 3d 9h Ks Kd 7c 5s", "2c 2d 8h Qs Jd 6c 4h", "Ac Ad Th 7s 5d 8c Js"


def test_a_fold_in_the_last_round_changes_the_countdown():
    checks = [Action.CHECK] * 4
    hand = stacked("countdown", *COUNTED, wager={0: [*checks, 10], 2: [*checks, Action.FOLD]})
    assert (hand.wild_ranks(7), hand.ranks(0), hand.ranks(1), hand.winners) == ("3", "KK339", "QJT98", {"high": [1]})


def test_an_all_in_player_counts_and_one_rank_serves_every_pot():
    hand = stacked("countdown", *COUNTED, wager={0: [5]}, stacks=[99, 99, 1])
    assert (hand.ranks(0), hand.chips) == ("KKKK9", [13, 0, 0])
