"""Games in which cards are swapped, passed, taken or set in piles."""

import pytest

from rulebook.engine.rules.choices import IllegalAnswer
from rulebook.engine.table.events import Action, Exposed, Opened, Passed, Swapped, Swept, Taken, Triggered
from tests.stacking import card, cards, codes, stacked

QUIET = "Qc Qd 8c 9s 6s Jd 5d"


def picks(*texts):
    return [cards(text) for text in texts]


def test_an_english_swap_is_free_comes_the_same_way_up_and_may_follow_standing_pat():
    choices = {"accepts": {0: [True, True], 1: [False, True]}, "select": {0: picks("2c", "4h"), 1: picks("8c")}}
    hand = stacked("english-stud", "2c Kd 4h 7s Th Kc Ks", "Qc Qd 8c 9s 6s Jd", **choices)
    assert (hand.down(0), hand.up(0), hand.up(1)) == ("Kd Kc", "7s Th Ks", "9s 6s Jd")
    assert (hand.fees, hand.limits, [event.seat for event in hand.events(Swapped)]) == ([], "ssBBB", [0, 0, 1])


def test_a_twist_costs_one_and_is_followed_by_a_bet():
    hand = stacked(
        "stud-with-a-twist", "2c Kd 4h 7s Th Kc 3d Ks", QUIET, accepts={0: [True] * 2}, select={0: picks("3d")}
    )
    assert (hand.ranks(0), hand.fees, hand.limits) == ("KKKT7", [(0, 1)], "ssBBBB")


def test_a_player_who_cannot_pay_goes_without_the_twist():
    assert stacked("stud-with-a-twist", "", "", accepts={0: [True]}, stacks=[1, 99]).events(Swapped) == []


def test_with_the_deck_empty_nobody_draws_their_own_card_back():
    for seed in range(20):
        hand = stacked("stud-with-a-twist", *[""] * 7, accepts={seat: [True] for seat in range(7)}, seed=seed)
        assert len(hand.events(Swapped)) == 7
        assert not any(event.cards[0] in hand.table.seats[event.seat].cards for event in hand.events(Swapped))


SEVENS = "Ac Ad Ah As 2c 3c 4c", "Kc Kd Kh Ks 5c 6c 7c", "Qc Qd Qh Qs 8c 9c Tc"


def test_anaconda_passes_three_two_and_one_left_at_once_and_a_card_received_may_go_on():
    hand = stacked("anaconda", *SEVENS, select={0: picks("2c 3c 4c", "8c 9c", "Tc")})
    given = [[(taker, codes(some)) for _, taker, some in event.parcels] for event in hand.events(Passed)]
    assert given[0] == [(1, "2c 3c 4c"), (2, "5c 6c 7c"), (0, "8c 9c Tc")]
    assert ([each[0] for each in given[1:]], hand.limits) == ([(1, "8c 9c"), (1, "Tc")], "ssBBBBBB")


def test_a_pass_skips_a_player_who_has_folded():
    hand = stacked("anaconda", *SEVENS, wager={0: [5], 1: [Action.FOLD]})
    assert [(giver, taker) for giver, taker, _ in hand.events(Passed)[0].parcels] == [(0, 2), (2, 0)]


def test_anacondas_five_are_turned_in_the_order_stacked_and_the_last_stays_down():
    order = picks("2c 3c 4c", "8c 9c", "Tc", "6c 7c", "Ah", "Ac", "As", "Ad")
    hand = stacked("anaconda", *SEVENS, select={0: order, 2: picks("8c 9c Tc", "6c 7c", "5c")})
    assert (hand.up(0), hand.down(0), hand.winners) == ("Ah Ac As Ad", "5c", {"high": [0]})


def test_anaconda_high_low_ends_with_a_declare_and_a_bet():
    hand = stacked("anaconda-high-low", *SEVENS, declare={1: ["low"]})
    assert (hand.winners, hand.limits) == ({"high": [0], "low": [1]}, "ssBBBBBBB")


def test_mississippi_mud_discards_before_any_bet_and_all_turn_a_chosen_card_together():
    hand = stacked("mississippi-mud", *SEVENS, select={0: picks("3c 4c", "2c", "As", "Ac", "Ah")})
    first = hand.hand.table_before(hand.hand.cuts(Opened)[0])
    assert [(len(seat.cards), len(seat.up)) for seat in first.seats] == [(5, 1)] * 3
    assert (hand.up(0), hand.down(0), hand.limits, hand.events(Passed)) == ("2c As Ac Ah", "Ad", "ssBBB", [])
    assert [event.seat for event in hand.events(Exposed)] == [0, 1, 2] * 4


def test_a_heart_takes_an_up_card_after_the_round_and_it_is_not_replaced():
    hand = stacked("have-a-heart", "2c 3d 4h 7s Tc Kc 3s", QUIET, target={0: [(1, card("8c"))]})
    assert ([codes(seat.up) for seat in hand.at_bet(3).seats], len(hand.table.seats[1].cards)) == (["4h 8c", ""], 6)


def test_a_down_card_is_taken_at_random_and_stays_down():
    hands = [stacked("have-a-heart", "2c 3d 4h", QUIET, target={0: [(1, None)]}, seed=seed) for seed in range(12)]
    assert {codes(hand.at_bet(3).seats[0].down) for hand in hands} == {"2c 3d Qc", "2c 3d Qd"}


def test_a_taken_heart_sets_nothing_off_and_its_first_holder_still_takes_a_card():
    targets = {0: [(1, card("5h"))], 1: [(0, card("4h"))]}
    hand = stacked("have-a-heart", "2c 3d 4h 7s Tc Kc 3s", "Qc Qd 5h 9s 6s Jd 5d", target=targets)
    assert ([(e.seat, e.card.code) for e in hand.events(Taken)], len(hand.events(Triggered))) == (
        [(0, "5h"), (1, "4h")],
        2,
    )


def test_a_players_only_card_cannot_be_taken():
    hands = "2c 3d 4h", "2d 3c 5h", "2s 3s 6h", "Qc Qd 8c"
    with pytest.raises(IllegalAnswer):
        stacked("have-a-heart", *hands, target={0: [(3, card("8c"))], 1: [(3, None)], 2: [(3, None)]})


TWO_PAIR = "Ac 5d Ah 5s 9h 7c 2d"


def test_each_cowpie_pile_takes_half_and_all_the_up_cards_still_open():
    hand = stacked("cowpie", TWO_PAIR, "Kc Kd Ks 9s 6s Jd 4d", select={0: picks("5d 5s"), 1: picks("Jd 4d")})
    assert (hand.winners, hand.limits, hand.openers[-1]) == ({"five": [1], "two": [0]}, "ssBBBB", 0)


def test_unpaired_small_piles_are_named_by_both_their_cards():
    hands = "Ac Kd 5d 5s 9h 7c 2c", "Ah Qd 6d 6s 9s 7d 2d"
    hand = stacked("cowpie", *hands, select={0: picks("Ac Kd"), 1: picks("Ah Qd")})
    showdown, (_, two) = hand.hand.showdown, hand.hand.variant.shares
    assert (hand.winners["two"], [showdown.made_hand(two, seat).name for seat in (0, 1)]) == (
        [0],
        ["A-K high", "A-Q high"],
    )


@pytest.mark.parametrize("pile", ["Ac Ah", "9h 7c"], ids=["it outranks the five", "it has no down card"])
def test_an_illegal_small_pile_is_refused(pile):
    with pytest.raises(IllegalAnswer, match="must outrank"):
        stacked("cowpie", TWO_PAIR, "", select={0: picks(pile)})


def test_dots_are_counted_in_all_seven_cards_and_the_line_is_gone_before_the_seventh():
    line = "3c 3d 3h 2s 8s Ts"
    taken = {0: cards("3h 2s 8s"), 1: [None] * 3}
    hand = stacked("grocery-store-dots", "Ac 5d 7h 9c", "Kc Kd 4h Qs 6s Jd Qd", centre=line, take=taken)
    assert (hand.fees, hand.winners, hand.down(0)) == ([(0, 3)] * 3, {"high": [1], "dots": [0]}, "Ac 5d 9c")
    assert hand.hand.showdown.scores["dots"] == {0: 1 + 1 + 1 + 3 + 2 + 2 + 1}
    assert codes(hand.events(Swept)[0].cards) == "3c 3d Ts"


def test_the_price_is_right_slides_its_line_and_keeps_the_decks_card_down():
    taken = {0: cards("Ks Kd 2s 4s"), 1: [None] * 4}
    hand = stacked("price-is-right", "2c 3d 4h", QUIET, centre="Ks Kd 7h 2s 4s", take=taken)
    assert (hand.up(0), hand.up(1), len(hand.table.seats[1].down)) == ("4h Ks Kd 2s 4s", "8c", 6)
    assert [amount for _, amount in hand.fees] == [1, 3, 1, 3, 2, 3, 2, 3]


def test_a_player_with_no_chips_takes_the_cheapest_card_free():
    hand = stacked("price-is-right", "2c 3d 4h", QUIET, centre="Ks Kd", stacks=[1, 99])
    assert (hand.up(0).split()[:2], [seat for seat, _ in hand.fees]) == (["4h", "Ks"], [1] * 4)
