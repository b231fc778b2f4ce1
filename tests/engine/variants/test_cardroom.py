from rulebook.engine import variants
from rulebook.engine.table.events import Burned, Discarded, Opened, Reshuffled
from tests.stacking import cards, stacked


def test_stud_has_the_lowest_door_card_bring_in_and_the_best_board_open_later():
    hand = stacked("seven-card-stud", "Kc Kd Ah 9s 4d 6c 7d", "2c 3d 3c 3s 5d Th Jc", "Qc Qd 3h 7s 7c 2s 8h")
    assert hand.openers == [1, 1, 2, 2, 2]
    assert (hand.limits, hand.up(0), hand.down(0)) == ("ssBBB", "Ah 9s 4d 6c", "Kc Kd 7d")
    assert hand.winners == {"high": [1]}


def test_razz_has_the_highest_door_card_bring_in_with_the_ace_low():
    hand = stacked("razz", "2c 3d Ah 9s 4d 6c Td", "2d 3c Ks 5s 5d Th Jc", "Qc Qd Kh 7s 7c 2s 8h")
    assert (hand.openers, hand.winners) == ([1, 0, 0, 0, 0], {"low": [0]})


def test_eight_or_better_opens_like_stud_and_gives_a_nine_low_nothing():
    hand = stacked("eight-or-better", "2c 3d Ah 9s 4d Kc Td", "Qc Qd 2h 7s 7c Js 8h")
    assert (hand.openers[:2], hand.winners) == ([1, 0], {"high": [1], "low": []})


def test_high_low_regular_opens_like_razz_and_has_no_qualifier():
    hand = stacked("high-low-regular", "2c 3d Ah 9s 4d Kc Td", "Qc Qd 2h 7s 7c Js 8h")
    assert (hand.openers[:3], hand.winners) == ([1, 1, 0], {"high": [1], "low": [0]})


def test_deuce_to_seven_makes_the_ace_high_for_the_bring_in_and_the_low():
    hand = stacked("deuce-to-seven-razz", "2c 3d As 4s 5d 5c Ad", "Qc Qd Ks 7s 9c Js 8h")
    assert (hand.openers[0], hand.ranks(0, "low"), hand.winners) == (0, "A5432", {"low": [1]})


def test_london_lowball_counts_the_wheel_as_a_straight_and_is_dealt_with_fixed_limits():
    hand = stacked("london-lowball", "2c 3d As 4s 5d Tc Kd", "9c 8d 7s 6h 4c Js Qh")
    assert (hand.ranks(0, "low"), hand.winners, hand.limits) == ("T432A", {"low": [1]}, "ssBBB")


def test_action_razz_prefers_any_hand_with_a_face_card_played_or_not():
    wheel, nine = "2c 3d As 4s 5d Tc 9d", "9c 8d 7s 6h 4c Ts"
    assert stacked("action-razz", wheel, f"{nine} Kh").winners == {"low": [1]}
    assert stacked("action-razz", wheel, f"{nine} Th").winners == {"low": [0]}


def test_razzdugi_gives_half_to_four_suits_over_three_lower_ones():
    hand = stacked("razzdugi", "Ac 2d 3h 4c 5d 6h 7c", "Kc Qd Jh Ts 9c 9d 9h")
    assert (hand.winners, hand.ranks(0, "badugi"), hand.ranks(1, "badugi")) == (
        {"low": [0], "badugi": [1]},
        "32A",
        "QJT9",
    )


def test_mississippi_has_a_bring_in_four_rounds_and_a_five_card_board_that_can_be_a_straight():
    hand = stacked("mississippi-stud", "2c 2d 5h 6s 7d 8c 9h", "3c 4d Ks Kh Kc Js Qh")
    assert (hand.limits, hand.openers, hand.down(0)) == ("sBBB", [0, 1, 1, 0], "2c 2d")
    assert hand.events(Opened)[0].bring_in
    assert variants()["mississippi-stud"].players == 7


def test_super_stud_discards_two_after_the_first_bet():
    hand = stacked("super-stud", "Ac Ad 2c 7d 9h 3s 4s Jc Kd", "", select={0: [cards("2c 7d")]})
    assert len(hand.at_bet(3).seats[0].cards) == 5
    assert (hand.down(0), hand.up(0), hand.events(Burned)) == ("Ac Ad Kd", "9h 3s 4s Jc", [])


def test_super_stud_reshuffles_its_discards_so_seven_players_get_their_own_cards():
    hand = stacked("super-stud", *[""] * 7)
    assert (len(hand.events(Discarded)), len(hand.events(Reshuffled)), hand.table.shared) == (7, 1, [])
    assert [len(seat.cards) for seat in hand.table.seats] == [7] * 7
