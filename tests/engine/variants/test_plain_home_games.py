from rulebook.engine.table.events import Action, Burned, Declared, Opened, Owed
from tests.stacking import stacked

FLUSH = "Ac Kc 9c 7c 3c 4d Jh"
STRAIGHT = "5d 6h 7s 8d 9h Kd Ks"
SAME_STRAIGHT = "5h 6s 7d 8h 9s Qd Qs"
PAIR = "Tc Th 2d 3s 4c 6c Js"
NOTHING = "Ad 2h 3h 4h 8s Td Qc"


def test_home_stud_has_no_bring_in_or_burns_and_the_highest_door_card_opens():
    hand = stacked("home-stud", PAIR, FLUSH, STRAIGHT)
    assert (hand.openers[0], hand.events(Opened)[0].bring_in, hand.events(Burned)) == (1, False, [])


def test_lowball_is_opened_by_the_best_low_board_from_the_first_round():
    hand = stacked("lowball", FLUSH, PAIR)
    assert (hand.openers, hand.winners) == ([1] * 5, {"low": [0]})


def test_lowball_follows_the_tables_low_scale():
    hands = "Ac 2d 3h 4s 5c Kd Kh", "8c 7d 5h 3s 2c Qd Qh"
    assert stacked("lowball", *hands).winners == {"low": [0]}
    assert stacked("lowball", *hands, house={"home_low": "ace-to-six"}).winners == {"low": [1]}
    assert stacked("razz", *hands, house={"home_low": "ace-to-six"}).winners == {"low": [0]}
    assert stacked("eight-or-better", *hands, house={"home_low": "ace-to-six"}).winners["low"] == [0]


def test_high_low_split_declares_after_the_last_bet_and_then_bets_big():
    hand = stacked("high-low-split", FLUSH, STRAIGHT, declare={0: ["low"], 1: ["high"]})
    assert (hand.limits, hand.winners) == ("ssBBBB", {"high": [1], "low": [0]})
    assert hand.hand.cuts(Opened)[4] < hand.hand.cuts(Declared)[0] < hand.hand.cuts(Opened)[5]


def test_b_is_seven_down_and_one_big_round_opened_by_the_first_seat():
    hand = stacked("b", PAIR, FLUSH)
    assert (hand.up(1), hand.limits, hand.openers, hand.winners) == ("", "B", [0], {"high": [1]})


def test_second_hand_high_pays_the_runner_up():
    assert stacked("second-hand-high", FLUSH, STRAIGHT, PAIR).winners == {"high": [1]}


def test_tied_hands_fill_one_place():
    assert stacked("second-hand-high", STRAIGHT, SAME_STRAIGHT, PAIR).winners == {"high": [2]}
    assert stacked("second-hand-high", FLUSH, STRAIGHT, SAME_STRAIGHT).winners == {"high": [1, 2]}


def test_if_all_tie_they_split():
    assert stacked("second-hand-high", STRAIGHT, SAME_STRAIGHT).chips == [1, 1]


def test_second_place_is_counted_among_those_who_declared_and_a_lone_declarer_wins():
    hand = stacked("second-hand-high-low", FLUSH, STRAIGHT, PAIR, declare={0: ["low"]})
    assert hand.winners == {"high": [2], "low": [0]}


def test_a_both_ways_player_who_is_sole_second_in_each_half_scoops():
    ways = {0: ["high"], 1: ["both"], 2: ["low"]}
    assert stacked("second-hand-high-low", FLUSH, STRAIGHT, NOTHING, declare=ways).chips == [0, 3, 0]


def test_a_both_ways_player_who_is_second_in_one_half_and_alone_in_the_other_scoops():
    assert stacked("second-hand-high-low", FLUSH, STRAIGHT, declare={1: ["both"]}).chips == [0, 2]


def test_a_sixth_street_bettor_who_loses_matches_the_pot_to_start_the_next():
    hand = stacked("guillotine", FLUSH, STRAIGHT, PAIR, wager={1: [0, 0, 0, 10]})
    assert [(event.seat, event.amount) for event in hand.events(Owed)] == [(1, 33)]
    assert (hand.chips, hand.table.next_pot) == ([33, 0, 0], 33)


def test_betting_on_another_street_owes_nothing():
    assert stacked("guillotine", FLUSH, STRAIGHT, wager={1: [5, 5, 10, 0, 10]}).events(Owed) == []


def test_folding_after_a_sixth_street_bet_is_losing():
    hand = stacked("guillotine", FLUSH, STRAIGHT, wager={0: [0, 0, 0, 10, Action.FOLD], 1: [0, 0, 0, 0, 10, 10]})
    assert [event.seat for event in hand.events(Owed)] == [0]


def test_a_tie_is_not_losing():
    assert stacked("guillotine", STRAIGHT, SAME_STRAIGHT, wager={0: [0, 0, 0, 10]}).events(Owed) == []


def test_the_debt_takes_no_more_than_the_player_has_or_than_the_cap():
    short = stacked("guillotine", FLUSH, STRAIGHT, stacks=[99, 15], wager={1: [0, 0, 0, 10]})
    capped = stacked("guillotine", FLUSH, STRAIGHT, wager={1: [0, 0, 0, 10]},
                     house={"amounts": (("guillotine.guillotine-cap", "7"),)})  # fmt: skip
    assert (short.table.next_pot, capped.table.next_pot) == (4, 7)
