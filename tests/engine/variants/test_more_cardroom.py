from rulebook.engine.table.events import Burned, Shared
from tests.stacking import cards, stacked

KINGS = "Kc Kd 9h Qs Js 9c 2h"


def test_super_stud_eight_splits_with_a_low_and_the_lowest_door_card_brings_in():
    keep = {0: [cards("Qc Qd")], 1: [cards("Th Td")]}
    hand = stacked("super-stud-eight", "Qc Qd 2c 3d As 4h 8s Jc 9d", "Th Td Kc Kd 5h Qs Js 9c 2h", select=keep)
    assert (hand.openers[:2], hand.winners, hand.ranks(0, "low")) == ([1, 0], {"high": [1], "low": [0]}, "8432A")


def test_super_razz_keeps_two_of_four_and_burns_nothing():
    keep = {0: [cards("Qc Qd")], 1: [cards("2s 3s")]}
    hand = stacked("super-razz", "Qc Qd 2c 3d As 4h 8s Jc 9d", "2s 3s " + KINGS, select=keep)
    assert (hand.down(0), hand.winners, hand.openers[0], hand.events(Burned)) == ("2c 3d 9d", {"low": [0]}, 1, [])
    assert hand.hand.variant.players == 7


def test_mississippi_eight_splits_after_four_rounds_with_five_cards_showing():
    hand = stacked("mississippi-eight", "2c 3d As 4h 8s Jc Td", KINGS)
    assert (hand.winners, hand.limits, hand.up(0)) == ({"high": [1], "low": [0]}, "sBBB", "As 4h 8s Jc Td")


def test_a_wheel_wins_only_the_ace_to_five_half_of_razzdeucey_and_the_odd_chip():
    hand = stacked("razzdeucey", "Ac 2d 3s 4h 5c Kd Ks", "2c 3d 4s 6h 8c Qd Qs", "Jc Jd Js Th Td 9c 9d")
    assert (hand.winners, hand.chips) == ({"low": [0], "deuce": [1]}, [5, 4, 0])


def test_razzdeuceys_bring_in_and_openers_take_the_ace_as_low():
    assert stacked("razzdeucey", "2c 3d As 4h", "2d 3h 9s 5h").openers[:2] == [1, 0]


def test_the_ace_is_high_in_both_halves_of_razzbadeucey():
    hand = stacked("razzbadeucey", "Ac 2d 3s 4h 2h 3h 4d", "2c 3d 4s 5h 7c Qd Qs")
    assert (hand.winners, hand.ranks(1, "badugi"), hand.ranks(0, "badugi")) == (
        {"low": [1], "badugi": [1]},
        "5432",
        "A432",
    )


def test_two_pair_does_not_qualify_for_high_so_a_low_scoops():
    assert stacked("double-qualifier", "2c 3d As 4h 8s Jc Td", KINGS).winners == {"high": [], "low": [0]}


def test_three_of_a_kind_qualifies_and_the_lowest_door_card_brings_in():
    hand = stacked("double-qualifier", "2c 2d 2s 4h 8s Jc Td", KINGS)
    assert (hand.winners, hand.chips[1], hand.openers[0]) == ({"high": [0], "low": []}, 0, 0)


def test_when_nobody_qualifies_each_pot_is_split_among_its_own_players():
    hand = stacked("double-qualifier", "Ac Ad 3s 4h Tc Jc Td", KINGS, "Qc Qd 5s 6h Th Jd 2d", stacks=[1, 99, 99])
    assert hand.chips == [1, 3, 3]


def test_oxford_stud_shares_three_cards_and_any_five_of_the_seven_play():
    hand = stacked("oxford-stud", "Ac 2d Ks Kd", "9c 9d 6h 7h", centre="3h 4h 8h")
    assert (hand.winners, hand.ranks(0, "low"), hand.ranks(1)) == ({"high": [1], "low": [0]}, "8432A", "87643")
    assert (hand.limits, len(hand.events(Shared)), len(hand.events(Burned))) == ("ssBB", 3, 3)


def test_oxfords_shared_cards_are_on_every_board_so_a_flush_opens_the_last_round():
    assert stacked("oxford-stud", "Ac 2d Ks Kd", "9c 9d 6h 7h", centre="3h 4h 8h").openers == [1, 0, 0, 1]
    assert stacked("oxford-stud", "Ac 2d Ks Qd", "9c 9d 3s 7h", centre="3h 4h 8h").openers == [1, 1, 1, 1]
