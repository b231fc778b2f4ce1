from rulebook.engine.cards.card import JOKER
from rulebook.engine.table.events import Anted, Folded, MarkerLaid, Redealt
from tests.stacking import codes, stacked

FIVE_ACES = "Ac Ad Ah 5c 5d 2h 9s"


def test_two_real_sevens_beat_five_aces():
    assert stacked("heinz-57", FIVE_ACES, "7c 2d 7h 9c Jd 3s Kh").winners == {"high": [1]}


def test_a_wild_five_is_not_a_second_seven():
    assert stacked("heinz-57", FIVE_ACES, "7c 2d 5h 9c Jd 3s Kh").winners == {"high": [0]}


def test_two_players_with_two_sevens_split():
    assert stacked("heinz-57", "7d 7s Ac Ad Ah 2h 9s", "7c 2d 7h 9c Jd 3s Kh").chips == [1, 1]


def test_woolworth_has_wild_fives_and_tens_and_charges_nothing():
    hand = stacked("woolworth", "Kc Kd 5h Ts 2c 8d 3h", "Ac Ad Ah 9s 9c 4d 6h")
    assert (hand.ranks(0), hand.winners, hand.fees) == ("KKKK8", {"high": [0]}, [])


def test_wilds_count_on_a_board_unless_the_table_says_face_value():
    hands = "Kc Kd 5h 2s", "Ac Ad Kh Qs"
    assert stacked("woolworth", *hands).openers[:2] == [0, 0]
    assert stacked("woolworth", *hands, house={"board_wilds": "face-value"}).openers[:2] == [1, 1]


def wilds(hand):
    return [hand.wild_ranks(street) for street in (3, 4, 5, 6)]


LAST_CARD_QUEEN = "2c 3d Qh 5s 6s 7s 9c", "4c 4d 8h Js Ts Qd 9d"


def test_a_queen_as_the_last_up_card_leaves_nothing_wild():
    assert wilds(stacked("follow-the-queen", *LAST_CARD_QUEEN)) == ["8", "8", "8", ""]


def test_the_wait_carries_across_streets_and_the_old_rank_stays_meanwhile():
    assert wilds(stacked("follow-the-queen", "2c 3d Qh 5s 6s 7s 9c", "4c 4d 8h Qd Ts Js 9d")) == ["8", "8", "6", "6"]


def test_a_queen_after_a_queen_waits_again_and_a_down_queen_does_nothing():
    assert wilds(stacked("follow-the-queen", "Qc 3d Qh 5s 6s 7s 9c", "4c 4d Qd 8h Ts Js Qs")) == ["", "5", "5", "5"]


def test_with_queens_wild_a_last_card_queen_leaves_only_queens():
    assert wilds(stacked("follow-the-queen-queens-wild", *LAST_CARD_QUEEN)) == ["8Q", "8Q", "8Q", "Q"]


def test_an_up_queen_of_spades_redeals_with_a_new_ante_and_the_pot_stays():
    hand = stacked("follow-the-queen-black-mariah", "2c 3d 4h Qs", "4c 4d 8h", wager={0: [5], 1: [5]})
    redeals = len(hand.events(Redealt))
    assert redeals >= 1
    assert len(hand.events(Anted)) == redeals + 1
    assert sum(hand.chips) == 10 + 2 * (redeals + 1)


def test_a_down_queen_of_spades_does_not_redeal():
    assert stacked("follow-the-queen-black-mariah", "Qs", "").events(Redealt) == []


def test_chasing_takes_the_next_up_card_in_the_queens_own_hand_and_a_last_queen_changes_nothing():
    assert wilds(stacked("chase-the-queen", *LAST_CARD_QUEEN)) == ["Q", "5Q", "5Q", "5Q"]


def test_a_chased_rank_stays_until_replaced_and_a_second_queen_waits_again():
    hand = stacked("chase-the-queen", "2c 3d Qh 5s 6s 7s 9c", "4c 4d 8h Qc Qd Js 9d")
    assert wilds(hand) == ["Q", "5Q", "5Q", "JQ"]


def test_each_new_pair_turns_a_marker_that_replaces_the_last():
    hand = stacked("change-the-diaper", "2c 3d 9h 9s 6s 7s Kc", "4c 4d 8h Js 8s Ts Ad", centre="2d 5c")
    assert wilds(hand) == ["", "2", "5", "5"]
    assert hand.up(0) == "9h 9s 6s 7s Kc"


def test_a_wild_makes_no_pair_and_a_third_or_fourth_of_a_rank_is_not_a_new_one():
    hand = stacked("change-the-diaper", "2c 3d 9h 9s 9c 9d Kc", "4c 4d 8h Js 2s Ts Ad", centre="2d")
    assert len(hand.events(MarkerLaid)) == 1


def test_a_last_card_bought_down_cannot_change_the_wild():
    hands = "2c 3d 9h 9s 6s 7s 6c", "4c 4d 8h Js 2s Ts Ad"
    assert stacked("change-the-diaper", *hands, centre="2d 5c").wild_ranks(7) == "5"
    paid = stacked("change-the-diaper", *hands, centre="2d 5c", accepts={0: [True]})
    assert (paid.wild_ranks(7), paid.fees) == ("2", [(0, 1)])


def test_kankakee_shares_a_wild_joker_that_is_not_from_the_deck():
    hand = stacked("kankakee", "Kc Kd 2h 7s 9c 4d", *[""] * 7)
    assert (hand.table.shared, hand.ranks(0), len(hand.hand.stub), hand.openers[0]) == ([JOKER], "KKK97", 4, 0)


def test_without_the_joker_the_shared_card_is_ordinary_and_on_every_board():
    hand = stacked("kankakee-no-joker", "Kc Kd Ah 7s 8c 4d", "3c 5d 9h Js Qc 2d", centre="9s")
    assert (hand.ranks(0), hand.openers[:2]) == ("KKA98", [0, 1])


PLAIN = "2c 3d 9h 8s 6s 7d Kc", "4c 4d 8h Js 2s Ts Ad"


def test_the_good_is_wild_from_before_the_fourth_street_bet_and_belongs_to_no_hand():
    hand = stacked("good-bad-ugly", *PLAIN, centre="4h Qc 5c")
    assert (wilds(hand), hand.ranks(0)) == (["", "4", "4", "4"], "K9876")


def test_the_bad_takes_its_rank_up_or_down_now_or_later_with_no_replacement():
    hand = stacked("good-bad-ugly", "2c 3d 9h 8s 6s 7d 2h", PLAIN[1], centre="Qc 2d 5c")
    assert codes(hand.at_bet(5).seats[1].cards) == "4c 4d 8h Js"
    assert codes(hand.table.seats[0].cards) == "3d 9h 8s 6s 7d"


def test_a_bad_that_matches_the_good_leaves_nothing_wild():
    assert wilds(stacked("good-bad-ugly", *PLAIN, centre="4h 4s 5c")) == ["", "4", "", ""]


def test_the_ugly_folds_those_who_show_its_rank_but_not_those_who_hide_it():
    hand = stacked("good-bad-ugly", *PLAIN, "Ac Kd 9c 9d 3s 3h 5d", centre="Qc Qd 2d")
    assert [event.seat for event in hand.events(Folded)] == [1]


def test_an_ugly_that_would_fold_everyone_redeals():
    hand = stacked("good-bad-ugly", *PLAIN, centre="Qc 5c 8d")
    assert (hand.first_deal(Folded), len(hand.events(Anted))) == ([], 1)
    assert hand.events(Redealt)


def test_in_the_high_low_game_four_cards_left_are_no_low():
    hands = "2c 2d 2h 3s 4s 5d Ac", "Kc Kd 8h Js 9s Ts Qd"
    hand = stacked("good-bad-ugly-high-low", *hands, centre="7c 2s 6c", declare={0: ["low"], 1: ["low"]})
    assert hand.winners == {"high": [], "low": [1]}
