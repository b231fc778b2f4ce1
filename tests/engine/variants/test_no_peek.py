from rulebook.engine.table.events import Action, Declared, Exposed, Folded, Opened, Peeked, Rolled
from tests.stacking import stacked


def story(hand):
    """The turning, in short: each card turned, and a bar for each betting round."""
    marks = {Exposed: lambda event: event.card.code, Opened: lambda _: "|", Folded: lambda event: f"out{event.seat}"}
    return " ".join(marks[type(event)](event) for event in hand.hand.events if type(event) in marks)


def test_each_seat_turns_until_it_leads_and_opens_and_one_who_runs_out_is_out():
    hand = stacked("night-baseball", "8c Kd Ks 2h 5s 6d Jc", "5c Td 2c 7h 6s Qd Jh", "2d 7c Qs 5h 6c 8d Th")
    assert story(hand) == "8c | 5c Td | 2d 7c Qs | Kd | 2c 7h 6s Qd Jh out1 | 5h 6c 8d Th out2"
    assert (hand.openers, hand.limits, hand.chips) == ([0, 1, 2, 0, 0], "ssBBB", [3, 0, 0])


def test_a_tie_does_not_beat_the_leader():
    assert story(stacked("night-baseball", "Kc 2d", "Kd 5h")).startswith("Kc | Kd 5h |")


def test_a_tie_on_the_last_card_is_out():
    hand = stacked("blind-cowboys", "Ac Kd Qh 9s 7c", "Ad Kh Qs 9d 2c 3d 7d")
    assert story(hand).startswith("Ac | Ad Kh | Kd Qh | Qs 9d | 9s 7c | 2c 3d 7d out1")


def test_a_turned_three_pays_and_a_turned_four_earns_a_down_card():
    hand = stacked("night-baseball", "Ac 2d 5h 6s 8c Td Qh", "4c 3d 2h 7s Js Kd 6c 8d")
    assert story(hand).startswith("Ac | 4c 3d |")
    second_bet = hand.hand.table_before(hand.hand.cuts(Opened)[1]).seats[1]
    assert (hand.fees, len(second_bet.down)) == ([(1, 2)], 6)


def test_if_the_leader_folds_the_best_live_board_is_the_one_to_beat():
    hand = stacked("night-baseball", "8c", "Ac", "Td", wager={1: [0, 0, Action.FOLD], 0: [0, 5]})
    assert story(hand).startswith("8c | Ac | Td |")


def test_with_no_board_the_next_seat_turns_one():
    assert story(stacked("night-baseball", "3c", "2d", "", accepts={0: [False]})).startswith("3c out0 2d |")


def test_a_turn_that_ends_in_a_fold_is_followed_by_a_bet():
    hand = stacked("night-baseball", "Ac", "3d", "Ad Kd", accepts={1: [False]})
    assert story(hand).startswith("Ac | 3d out1 | Ad Kd |")


def test_blind_cowboys_has_no_wilds_or_baseball_events_and_a_jack_buys_at_once():
    hand = stacked("blind-cowboys", "Ac", "3d 9h 4s Jc 3c", accepts={1: [True]})
    table = hand.hand.table_before(hand.hand.cuts(Opened)[1])
    assert story(hand).startswith("Ac | 3d 9h 4s Jc 3c |")
    assert ([len(seat.cards) for seat in table.seats], hand.fees[0]) == ([8, 9], (1, 1))


JUNEAU = "Ac 9d 9h 2s 5c Kd Kh", "2c 3d 4h 6s 7c Td As", "Qc Qd Jh 3s 4c 8d 8h"


def test_juneau_keeps_one_down_puts_nobody_out_and_skips_those_with_nothing_to_turn():
    hand = stacked("juneau", *JUNEAU, declare={1: ["low"]})
    assert story(hand) == "Ac | 2c 3d 4h 6s 7c Td | Qc Qd | 9d 9h 2s 5c Kd | | |"
    assert (hand.openers, hand.limits) == ([0, 0, 2, 2, 2, 2], "ssBBBB")
    assert hand.winners == {"high": [0], "low": [1]}


def test_juneau_bets_then_looks_then_declares_then_bets():
    hand = stacked("juneau", *JUNEAU)
    order = [type(event) for event in hand.events((Rolled, Opened, Peeked, Declared))]
    assert order[-6:] == [Rolled, Opened, Opened, Peeked, Declared, Opened]


def test_a_turned_six_folds_its_owner_and_a_down_six_does_not():
    hand = stacked("six-youre-out", "Ac 9d 9h 2s 5c Kd", "2c 6d", "3c 5d 7h 8s Tc 6h")
    assert ([event.seat for event in hand.events(Folded)], hand.down(2)) == ([1], "6h")


def test_a_four_earns_a_down_card_and_one_card_still_stays_down():
    hand = stacked("six-youre-out", "Ac 9d 9h 2s 5c Kd", "4c 2d 7h 8s Tc Jh Qs")
    assert (hand.up(1), hand.down(1)) == ("4c 2d 7h 8s Tc Jh", "Qs")
