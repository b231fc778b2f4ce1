"""Games in which a pot can stay for another deal."""

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.rules.mechanics.triggers import redeal_and_ride
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.table.events import Action, Anted, PaidOut, Redealt, ShownDown
from rulebook.engine.table.table import Seat, Table
from tests.stacking import cards, is_whole, stacked

KINGS, NOTHING = "Kh 9h 8c 6d Kc", "Jh 7h 5c 4d 8d"  # each follows two hole cards


def table_of(*hands, redeals=0):
    seats = [Seat(cards=cards(hand), up=cards(hand)[2:6], paid=10) for hand in hands]
    return Table(seats, shown_down=True, redeals=redeals)


def chips(slug, *hands, redeals=0):
    return list(settle(variants()[slug], table_of(*hands, redeals=redeals)).chips)


def fresh_deal(hand):
    return hand.hand.table_before(hand.hand.cuts(Anted)[1] + 1)


@pytest.mark.parametrize("slug", ["murder", "witch"])
def test_an_up_queen_of_spades_brings_everyone_back_for_a_new_ante(slug):
    hand = stacked(slug, "2c 2d 5h Qs", "Ac Ad Kh", "7c 7d 6h", wager={1: [5], 2: [Action.FOLD]})
    assert (fresh_deal(hand).live, fresh_deal(hand).pot) == ([0, 1, 2], 3 + 10 + 3)


def test_side_pots_join_the_next_main_pot_and_a_player_with_no_chips_is_dealt_in():
    hand = stacked("murder", "2c 2d 5h Qs", "Ac Ad Kh", "7c 7d 6h", wager={1: [5]}, stacks=[1, 99, 99])
    table = fresh_deal(hand)
    assert (table.dead_money, table.seats[0].all_in, is_whole(hand.hand)) == (13, True, True)


def test_a_down_queen_of_spades_is_an_ordinary_spade_in_murder():
    hand = stacked("murder", f"Qs 3c {NOTHING}", f"Js 3d {KINGS}")
    assert (hand.winners, hand.ranks(0), hand.table.redeals) == ({"high": [1], "spade": [0]}, "QJ875", 0)


def test_the_deal_after_the_last_redeal_stands_with_the_queen_showing(monkeypatch):
    monkeypatch.setattr(redeal_and_ride, "MAX_REDEALS", 0)
    hand = stacked("murder", "2c 2d 5h Qs", "Ac Ad Kh")
    assert (hand.table.redeals, "Qs" in hand.up(0)) == (0, True)


def test_the_witch_takes_half_and_can_win_high_too():
    assert stacked("witch", f"Qs 3c {NOTHING}", f"As 3d {KINGS}").winners == {"high": [1], "queen": [0]}
    assert stacked("witch", f"As 3c {NOTHING}", f"Qs 3d {KINGS}").chips == [0, 2]


def test_with_the_witch_folded_high_takes_all():
    hand = stacked(
        "witch", f"Qs 3c {NOTHING}", f"Ks 3d {KINGS}", "As 2c 3h 4h 9d Tc Jd", wager={1: [5], 0: [Action.FOLD]}
    )
    assert (hand.winners, hand.chips) == ({"high": [1], "queen": []}, [0, 13, 0])


def test_mariah_pays_only_a_player_who_wins_both():
    assert chips("mariah", f"2s 3c {NOTHING}", f"3s 3d {KINGS}") == [0, 20]
    assert chips("mariah", f"As 3c {NOTHING}", f"3s 3d {KINGS}") == [0, 0]
    assert chips("mariah", f"2h 3c {NOTHING}", f"3h 3d {KINGS}") == [0, 0]


def test_a_tie_for_high_is_not_a_win_and_the_reasons_say_so():
    showdown = settle(variants()["mariah"], table_of("As 2c Kh Kd 9c 8d 3h", "Ah 2s Ks Kc 9d 8c 4h"))
    assert (showdown.chips, showdown.winners) == ((0, 0), {"high": (), "spade": (0,)})
    said = " ".join(reason.text for reason in Explainer(showdown).reasons())
    assert "a tie is not a win" in said
    assert "the pot rides" in said


def test_a_pot_that_rides_is_dealt_again_after_a_new_ante_and_paid_whole():
    hand = stacked("mariah", f"As 3c {NOTHING}", f"3s 3d {KINGS}")
    assert (fresh_deal(hand).pot, sorted(hand.chips)) == (4, [0, 2 * (1 + hand.table.redeals)])
    assert len(hand.events(ShownDown)) == 1 + hand.table.redeals


def test_the_last_player_left_wins_with_no_spade():
    hand = stacked("mariah", f"As 3c {NOTHING}", f"3h 3d {KINGS}", wager={1: [5], 0: [Action.FOLD]})
    assert (hand.chips, hand.events(Redealt)) == ([0, 7], [])


def test_a_side_pot_is_tested_alone_so_it_can_be_paid_while_the_main_pot_rides():
    hands = f"As 3c {NOTHING}", f"3s 3d {KINGS}", "2s 2c 3h 4h 9d Tc Jd"
    hand = stacked("mariah", *hands, wager={1: [5]}, stacks=[1, 99, 99])
    assert (hand.events(PaidOut)[0].chips, fresh_deal(hand).dead_money, is_whole(hand.hand)) == ((0, 10, 0), 3, True)


@pytest.mark.parametrize("slug", ["mariah", "royal-chicago"])
def test_after_fifty_redeals_the_pot_is_split_as_in_chicago(slug):
    hands = f"As 3c {NOTHING}", f"9s 3d {KINGS}", "2s 2c 3h 4h 9d Tc Jd"
    assert (chips(slug, *hands, redeals=49), chips(slug, *hands, redeals=50)) == ([0, 0, 0], [15, 15, 0])


def test_any_two_of_royal_chicagos_three_contests_take_the_whole_pot():
    assert chips("royal-chicago", f"As 3c {NOTHING}", f"3s 3d {KINGS}") == [0, 20]
    assert chips("royal-chicago", f"As 2s {NOTHING}", f"3s 3d {KINGS}") == [20, 0]


def test_a_lone_down_spade_is_both_highest_and_lowest_and_up_spades_do_not_count():
    assert chips("royal-chicago", f"9s 3c {NOTHING}", "3h 3d As 2s Kh Kd Kc") == [20, 0]
