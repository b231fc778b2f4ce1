import pytest

from rulebook.engine import play, variants
from rulebook.engine.table.events import Dealt, LaidOut, PaidFee, Pushed, Swept, TurnBasis, TurnsSet
from tests.stacking import card, codes, stacked

PUSH = None  # take the deck's card instead


def doors(hand):
    return [codes(seat.up) for seat in hand.at_bet(3).seats]


def test_a_pushed_card_that_is_kept_is_the_receivers_card_for_the_round():
    hand = stacked("kings", "2c 3c Jh 4d", "5c 6c", "7c 8c 9d", take={0: [PUSH]})
    assert (doors(hand), hand.fees) == (["4d", "Jh", "9d"], [(0, 1)])


def test_a_push_by_the_last_seat_discards_and_replacements_come_in_order_of_pushes_and_must_be_kept():
    hand = stacked("kings", "2c 3c Jh 4d", "5c 6c Td", "7c 8c 9d", take={0: [PUSH, PUSH], 1: [PUSH], 2: [PUSH]})
    assert [(event.seat, event.to) for event in hand.events(Pushed)[:3]] == [(0, 1), (1, 2), (2, None)]
    assert [event.card.code for event in hand.events(Dealt) if event.up][:3] == ["4d", "Td", "9d"]
    assert codes(hand.events(Swept)[0].cards) == "Jh"


LOW_IN_THE_MIDDLE = "2c 3c Jh Qd", "5c 6c 2d 3d", "7c 8c 9d Td"


def test_later_rounds_of_kings_start_at_the_best_low_board_and_run_clockwise_but_high_opens():
    hand = stacked("kings", *LOW_IN_THE_MIDDLE)
    assert (hand.orders[0], hand.openers[:2]) == ([1, 2, 0], [0, 0])


def test_kings_from_the_left_always_starts_at_the_dealers_left():
    hand = stacked("kings-from-the-left", *LOW_IN_THE_MIDDLE)
    assert [event.offered_to for event in hand.events(LaidOut)] == [0, 1, 2] * 4


def test_a_king_showing_must_declare_high_and_a_king_in_the_hole_is_wild_for_low():
    hands = "Ac 2c Kh 3d 4s 5h 9c", "Kc 2d 8d 7h 6s Qh Jc"
    hand = stacked("kings", *hands, declare={0: ["low"], 1: ["low"]})
    assert (hand.table.seats[0].declared, hand.ranks(0, "low"), hand.ranks(1, "low")) == ("high", None, "8762A")
    assert stacked("kings", *hands, declare={0: ["both"]}).table.seats[0].declared == "high"


def test_regicide_allows_a_second_push_for_four_to_the_next_seat_without_a_card():
    hand = stacked("serial-regicide", "2c 3c Jh Qd 4d", "5c 6c", "7c 8c", take={0: [PUSH, PUSH, PUSH]})
    assert (doors(hand), hand.fees[:2]) == (["4d", "Jh", "Qd"], [(0, 1), (0, 4)])


def test_regicide_discards_a_card_that_nobody_is_waiting_for_and_deals_the_seventh_up():
    hand = stacked("serial-regicide", "2c 3c Jh Qd 4d", "5c 6c", take={0: [PUSH, PUSH]})
    assert (codes(hand.events(Swept)[0].cards), hand.down(0), len(hand.events(LaidOut)) >= 10) == ("Qd", "2c 3c", True)


def market(hand, purchases):
    """The cards on offer after so many purchases, just before the next."""
    cuts = [cut for cut in hand.hand.cuts(Dealt) if hand.hand.events[cut].up]
    return codes(hand.hand.table_before(cuts[purchases]).centre)


def test_linoleum_slides_when_a_seen_card_goes_and_not_when_the_unseen_one_does():
    takes = {0: [card("Ah")], 1: [card("Qh")], 2: [None]}
    hand = stacked("linoleum", "2c 3c", "4c 5c", "6c 7c 9d", centre="Ah Kh Qh Jh Th", take=takes)
    assert [market(hand, bought) for bought in range(4)] == ["Ah Kh", "Kh Qh", "Kh Jh", "Kh Jh"]
    assert (doors(hand), hand.fees) == (["Ah", "Qh", "9d"], [(1, 1), (2, 2)])


def test_linoleum_always_buys_from_the_dealers_left_and_deals_the_last_card_down():
    hand = stacked("linoleum", "2c 3c", "4c 5c", centre="Kh 2h")
    assert [event.seat for event in hand.events(Dealt) if event.up] == [0, 1] * 4
    assert [len(seat.down) for seat in hand.table.seats] == [3, 3]


def test_a_table_may_reprice_linoleum():
    hand = stacked("linoleum", "", "", house={"amounts": (("linoleum.market-prices", "2,5"),)})
    assert hand.fees == [(0, 2), (1, 2)] * 4


def test_linoleum_low_first_starts_at_the_best_low_board_without_changing_the_opener():
    hand = stacked("linoleum-low-first", "2c 3c", "4c 5c", centre="Kh 2h")
    assert (hand.orders[0], hand.openers[0]) == ([1, 0], 0)


def test_wall_street_prices_slide_and_the_deck_is_free():
    takes = {0: [card("Qh")], 1: [card("Th")], 2: [None]}
    hand = stacked("wall-street", "2c 3c", "4c 5c", "6c 7c 9d", centre="Ah Kh Qh Jh Th 9h", take=takes)
    assert [market(hand, bought) for bought in range(3)] == ["Ah Kh Qh Jh", "Ah Kh Jh Th", "Ah Kh Jh 9h"]
    assert (doors(hand), hand.fees[:3]) == (["Qh", "Th", "9d"], [(0, 4), (1, 8), (1, 1)])


def test_wall_street_starts_one_seat_further_left_each_round_and_has_five_up_cards():
    hand = stacked("wall-street", "", "", "")
    assert ([order[0] for order in hand.orders], len(hand.table.seats[0].up)) == ([1, 2, 0, 1], 5)


def test_with_no_deck_left_the_cheapest_card_on_wall_street_is_free():
    hand = stacked("wall-street", *[""] * 7)
    assert (hand.hand.stub, hand.table.shared, len(hand.fees)) == ((), [], 34)


def test_auction_picks_in_order_of_bid_and_every_bid_is_paid():
    hand = stacked("auction", "", "", "", centre="Ah Kh Qh", bid={0: [1], 1: [3], 2: [2]})
    assert (doors(hand), hand.fees) == (["Qh", "Ah", "Kh"], [(1, 3), (2, 2), (0, 1)])
    assert len(hand.table.seats[0].up) == 5


def test_equal_bids_go_to_the_best_high_board_and_then_by_seat():
    hand = stacked("auction", "", "", "", centre="9h Ks 9c")
    assert hand.orders[:2] == [[0, 1, 2], [1, 0, 2]]


def test_tied_bidders_go_once_round_aloud_and_pay_their_totals():
    hand = stacked("silent-auction", "", "", "", bid={0: [1, 0], 1: [1, 4], 2: [2]})
    assert (hand.orders[0], hand.fees) == ([2, 1, 0], [(2, 2), (1, 5), (0, 1)])


def test_a_higher_secret_bid_is_the_reason_even_when_tied_bidders_catch_up():
    hand = stacked("silent-auction", "", "", "", bid={0: [1, 1], 1: [1, 0], 2: [2]})
    assert (hand.orders[0], hand.events(TurnsSet)[0].basis) == ([2, 0, 1], TurnBasis.SECRET_BID)


def test_bidders_still_tied_fall_back_on_the_best_high_board():
    hand = stacked("silent-auction", "", "", centre="9h Ks", bid={0: [0, 0, 1, 2], 1: [0, 0, 1, 2]})
    assert hand.orders[1] == [1, 0]


def test_choose_your_own_deals_one_then_picks_free_from_the_best_low_board_for_high_only():
    hand = stacked("choose-your-own", "2c 3c 9h", "4c 5c Ah", "6c 7c 9d", centre="Kd Qd Jd")
    assert (doors(hand), hand.orders[0], len(hand.orders)) == (["9h", "Ah", "9d"], [1, 0, 2], 4)
    assert (hand.fees, list(hand.winners), hand.limits) == ([], ["high"], "ssBBB")


@pytest.mark.parametrize("slug", ["kings", "linoleum", "wall-street", "auction"])
def test_bots_pay_for_some_cards_and_not_for_others(slug):
    hands = [play(variants()[slug], 4, seed, folds=False) for seed in range(20)]
    paid = sum(isinstance(event, PaidFee) for hand in hands for event in hand.events)
    taken = sum(len(seat.up) for hand in hands for seat in hand.table.seats)
    assert 0.1 < paid / taken < 0.9
