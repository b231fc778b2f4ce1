from rulebook.engine import play, variants
from rulebook.engine.table.events import Action, Anted, Dealt, Folded, Redealt, Scrambled, Shared, Triggered
from tests.stacking import cards, stacked

QUIET = "Kc Kd 8h Js 7s Ts Qd"


def test_an_up_three_matches_the_pot_at_once_and_a_down_three_is_free():
    hand = stacked("baseball", "3c 2d 3h 3s 6s 5d Ac", QUIET)
    assert (hand.fees, hand.ranks(0)) == ([(0, 2), (0, 4)], "65432")


def test_a_player_who_will_not_pay_folds_before_the_next_card():
    hand = stacked("baseball", "2c 2d 3h", QUIET, "Ac Ad 5h", accepts={0: [False]})
    fold = hand.hand.cuts(Folded)[0]
    assert [len(seat.cards) for seat in hand.hand.table_before(fold).seats] == [3, 2, 2]


def test_matching_the_pot_is_capped_by_the_table_and_by_the_players_chips():
    hands = "2c 2d 5h 3s", QUIET
    capped = stacked("baseball", *hands, wager={0: [5], 1: [5]}, house={"amounts": (("baseball.three-cap", "3"),)})
    short = stacked("baseball", *hands, wager={0: [5], 1: [5]}, stacks=[10, 99])
    assert (capped.fees[0], short.fees[0], short.table.live) == ((0, 3), (0, 4), [0, 1])


def test_an_up_four_earns_an_up_card_which_sets_off_its_own_event():
    hand = stacked("baseball", "2c 2d 4h 4s 3d 6s 5d Ac 8c", QUIET)
    assert ([len(seat.up) for seat in hand.at_bet(3).seats], hand.fees) == ([3, 1], [(0, 2)])


def test_a_table_may_give_the_bonus_card_down():
    hand = stacked("baseball", "2c 2d 4h 3d 6s 5d Ac 8c", QUIET, house={"amounts": (("baseball.four-face", "down"),)})
    assert (hand.down(0), hand.fees) == ("2c 2d 3d 8c", [])


def test_when_bonus_cards_empty_the_deck_one_shared_card_stands_for_the_round_and_sets_nothing_off():
    hand = stacked("baseball", "2c 2d 4h 4s 4c 4d 5c", *[""] * 6)
    after = hand.hand.events[hand.hand.cuts(Shared)[0] :]
    assert [len(seat.cards) for seat in hand.table.seats] == [10] + [6] * 6
    assert not [event for event in after if isinstance(event, Triggered | Dealt)]


def test_a_rainout_deals_everyone_back_in_with_no_new_ante():
    hand = stacked("baseball-rainout", "2c 2d 5h Qs", "Ac Ad Kh", "7c 7d 6h", wager={1: [5], 2: [Action.FOLD]})
    fresh = hand.hand.table_before(hand.hand.cuts(Redealt)[0] + 1)
    assert (fresh.live, fresh.pot, len(hand.events(Anted))) == ([0, 1, 2], 13, 1)


def test_after_three_rainouts_in_a_pot_the_queen_of_spades_stays():
    hands = [play(variants()["baseball-rainout"], 7, seed, folds=False) for seed in range(120)]
    queen_stayed = [hand for hand in hands if any(cards("Qs")[0] in seat.up for seat in hand.table.seats)]
    assert max(hand.table.redeals for hand in hands) == 3
    assert {hand.table.redeals for hand in queen_stayed} == {3}


def test_the_natural_half_is_spoiled_by_a_wild_that_does_not_play():
    hand = stacked("baseball-natural", "As Ks Qs Js Ts 2d 9c", "2c 2h 5d 6h 8c Jd Kh")
    assert hand.winners == {"high": [0], "natural": [1]}


def test_a_natural_can_win_both_halves():
    assert stacked("baseball-natural", "As Ks Qs Js Ts 2d 8d", "2c 9h 5d 6h 8c Jd Kh").chips == [2, 0]


def test_football_moves_the_wilds_to_sixes_and_the_bonus_to_deuces():
    hand = stacked("football-wild", "Ac 6d 2h 4s 9d 3c Jd 8c", QUIET)
    assert (hand.wild_ranks(3), len(hand.table.seats[0].cards), hand.fees) == ("36", 8, [(0, 2)])


TWISTED = "2c 3d 9h 8s 6s 7d Kc", "4c 4d 5h 8h 2s Ts Ad"


def test_a_twister_comes_after_the_round_and_gives_back_as_many_up_and_down():
    given = {0: [cards("2c 3d 9h")], 1: [cards("4c 5h 8h")]}
    hand = stacked("twister", *TWISTED, accepts={0: [True]}, select=given, seed=3)
    cut = hand.hand.cuts(Scrambled)[0]
    before, after = hand.hand.table_before(cut).seats, hand.hand.table_before(cut + 1).seats
    assert [len(seat.cards) for seat in before] == [4, 4]
    assert [(len(seat.up), len(seat.down)) for seat in after] == [(2, 2), (2, 2)]
    assert (cards("8s")[0] in after[0].up, cards("4d")[0] in after[1].down) == (True, True)
    assert sorted(after[0].cards + after[1].cards) == sorted(before[0].cards + before[1].cards)
    assert after != before


def test_there_is_at_most_one_twister_a_round_and_cards_dealt_back_set_nothing_off():
    for seed in range(10):
        hand = stacked("twister", *TWISTED, accepts={0: [True] * 5, 1: [True] * 5}, seed=seed)
        assert (len(hand.events(Scrambled)), len(hand.events(Triggered))) == (1, 2)


def test_a_second_eight_may_call_the_twister_that_the_first_did_not():
    assert len(stacked("twister", *TWISTED, accepts={0: [False], 1: [True]}).events(Scrambled)) == 1


def test_a_jack_buys_two_down_cards_after_the_round_and_everyone_else_gets_one():
    hand = stacked("cowboys", "2c 3d Jh", "4c 4d 5h", accepts={0: [True]})
    assert [(len(seat.down), len(seat.up)) for seat in hand.at_bet(3).seats] == [(4, 1), (3, 1)]
    assert [event.up for event in hand.events(Dealt)[4:9]] == [True, True, False, False, False]
    assert hand.fees[0] == (0, 1)


def test_a_jack_buys_nothing_unless_there_are_cards_for_everyone():
    # 35 cards, 8 more bought on fifth street, and 7 on sixth leave only 2.
    hand = stacked("cowboys", "2c 3d 5h 6h Jh 7c 8c Js", "Jc Jd", *[""] * 5, accepts={0: [True, True]})
    assert hand.fees == [(0, 1)]
    assert len(hand.table.shared) == 1
