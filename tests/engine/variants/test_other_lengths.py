"""Studs of five, six and eight cards, and the two plain no-peek games."""

import pytest

from rulebook.engine import variants
from rulebook.engine.money import CHIPS
from rulebook.engine.table.events import Action, Dealt, Folded, Rolled, SidePotTaken, Swept
from tests.stacking import cards, codes, is_whole, stacked

NINES = "9c 9d 2h 4s Jd"


def test_five_card_stud_has_no_bring_in_and_the_best_board_opens_each_of_four_rounds():
    hand = stacked("five-card-stud", NINES, "Ac 8d Kh 3s 5d")
    assert (hand.openers, hand.limits, hand.down(0), hand.winners) == ([0, 1, 1, 1], "ssBB", "9c", {"high": [0]})
    assert not any(event.bring_in for event in hand.hand.events if hasattr(event, "bring_in"))


def test_five_card_high_low_is_declared():
    hand = stacked("five-card-stud-high-low", NINES, "Ac 8d Kh 3s 5d", declare={1: ["low"]})
    assert (hand.winners, hand.limits) == ({"high": [0], "low": [1]}, "ssBBB")


def test_in_mexican_stud_every_card_comes_down_and_either_may_be_turned():
    hand = stacked("mexican-stud", NINES, "", select={0: [cards(each) for each in ("9c", "2h", "9d", "Jd")]})
    assert (hand.up(0), hand.down(0), any(event.up for event in hand.events(Dealt))) == ("9c 2h 9d Jd", "4s", False)


def test_the_first_card_turned_is_wild_for_its_holder_alone_and_on_the_board():
    hand = stacked("shifting-sands", "Kc 2d 2h 4s 9d", "2c Ad 7h 7s Jd")
    assert (hand.ranks(0), hand.ranks(1), hand.openers[:2]) == ("KKK94", "777J2", [0, 0])


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("Ac 2d 3h 4s 9d", "Ad Ah Kc Qd 9s"), ("2c 3c 4c 7c 9d", "Jd Qh Kc As 9s"),
        ("2c 2d 3h 3s 9d", "Ah Kh Qh Jh 9s"), ("2c 3d 4h 5s 9d", "Ac 2d 3h 4s Kd"),
        ("5c 6d 7h 8s Kd", "5d 6h 7s 8c 8d"), ("5c 6d 7h 8s 8h", "5d 6h 7s 8c 2d"),
        ("Kc 4c 3c 2c 5d", "9h Th Jh Qh 2s"), ("Kc 9c 5c 3c 2d", "Kh 9h 5h 2h As"),
    ],
)  # fmt: skip
def test_sokos_four_card_hands_rank_between_one_pair_and_two(better, worse):
    assert (
        stacked("soko", worse, "").hand.showdown.scores["high"][0]
        < stacked("soko", better, "").hand.showdown.scores["high"][0]
    )


def test_a_four_card_straight_on_a_soko_board_opens_before_a_pair():
    assert stacked("soko", "2c Ad Ah Kc Qd", "Kd 5c 6d 7h 8s").openers == [0, 0, 0, 1]


def test_a_pusher_gets_the_next_card_at_once_and_the_last_seat_pushes_a_card_away():
    hand = stacked("take-it-or-leave-it", "Ac 2d Kh", "Ad Qh", "As Jh", take={seat: [None] for seat in range(3)})
    assert ([codes(seat.up) for seat in hand.at_bet(2).seats], hand.fees) == (
        ["Kh", "Qh", "Jh"],
        [(s, 0) for s in range(3)],
    )
    told = [event.tell("ABC", CHIPS) for event in hand.hand.events if event.rule == "supply-push"]
    assert told[:4] == [
        "A is offered 2♦.",
        "A chooses to push 2♦ to B.",
        "A must keep the next card, K♥.",
        "B chooses to push 2♦ to C.",
    ]
    assert codes(hand.events(Swept)[0].cards) == "2d"


def test_after_a_pushed_card_is_kept_the_next_seat_is_offered_a_new_one():
    hand = stacked("take-it-or-leave-it", "Ac 2d Kh", "Ad", "As Jh", take={0: [None]})
    assert [codes(seat.up) for seat in hand.at_bet(2).seats] == ["Kh", "2d", "Jh"]


def test_six_card_stud_ends_with_a_down_card_and_a_fifth_bet():
    hand = stacked("six-card-stud", f"{NINES} 9h", *[""] * 7)
    assert (hand.down(0), hand.limits, hand.table.shared) == ("9c 9h", "ssBBB", [])


def test_eight_card_stud_seats_six_and_ends_with_two_down_cards():
    hand = stacked("eight-card-stud", f"{NINES} Kc 9h 9s", "")
    assert (hand.down(0), hand.limits, variants()["eight-card-stud"].players) == ("9c 9d 9h 9s", "ssBBBB", 6)


def turns(hand):
    return [(event.seat, event.leads) for event in hand.events(Rolled)]


def test_in_no_peek_the_first_seat_turns_one_card_and_threes_and_fours_are_plain():
    hand = stacked("no-peek", "3c 2d 7h 8s 9d Jc Qh", "4c 3d 4h 5s Tc Kd Ah")
    first_bet = hand.hand.table_before(hand.hand.cuts(Rolled)[1])
    assert ([codes(seat.up) for seat in first_bet.seats], hand.fees, len(hand.events(Dealt))) == (["3c", "4c"], [], 14)


def test_the_last_player_out_of_a_side_pot_takes_it():
    hands = "2c Ad Ah As Ac 3d 4d", "3c 5d 7h 8s 9d Jc Qh", "4c 2d 6h 8c Tc Jd Kh"
    hand = stacked("no-peek", *hands, stacks=[1, 99, 99], wager={1: [5]})
    (taken,) = hand.events(SidePotTaken)
    assert (taken.seat, taken.amount, hand.chips, is_whole(hand.hand)) == (2, 10, [3, 0, 0], True)


def test_the_first_seat_must_beat_the_kill_card():
    hand = stacked("mexican-sweat", "3c 5d Jh", "Qc", centre="9s")
    assert codes(hand.hand.table_before(hand.hand.cuts(Rolled)[0]).seats[0].up) == "3c 5d Jh"


def test_the_kill_cards_rank_puts_a_player_out_at_any_point_and_a_bet_follows():
    hand = stacked("mexican-sweat", "Jh 2c 9c", "Qc", "Kc", centre="9s")
    out = hand.hand.cuts(Folded)[0]
    assert (hand.hand.events[out].seat, hand.hand.events[out + 1].seat, turns(hand)[:3]) == (
        0,
        2,
        [(0, True), (1, True), (2, True)],
    )


def test_an_unturned_card_never_kills():
    hand = stacked("mexican-sweat", "Ah 9c 9d 9h", "2c 3d 5h 6s 8c Tc Qd", centre="9s")
    assert hand.chips == [2, 0]


def test_when_the_only_board_folds_the_kill_card_is_the_one_to_beat_again():
    hand = stacked("mexican-sweat", "Jh", "2c 3d Th", "Kc", centre="9s", wager={0: [Action.CHECK, Action.FOLD], 1: [5]})
    assert codes(hand.hand.table_before(hand.hand.cuts(Rolled)[1]).seats[1].up) == "2c 3d Th"
