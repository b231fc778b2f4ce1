import pytest

from tests.stacking import stacked

ALL_HIGH = "Kc Kd Kh 9s 9c Td Jh"
WHEEL = "Ac 2d 3h 4s 5c Qd Jd"
OTHER_WHEEL = "Ad 2h 3s 4c 5d Qs Jc"
EIGHT_LOW = "8c 7d 6h 4d 2c Qh Js"
PAIR = "Tc Th 9d 8s 7c 3c 2s"


def declared(*seats, slug="high-low-split", **options):
    hands, ways = zip(*seats, strict=True)
    return stacked(slug, *hands, declare={seat: [way] for seat, way in enumerate(ways)}, **options)


def test_each_half_goes_to_the_best_who_declared_for_it():
    assert declared((ALL_HIGH, "low"), (WHEEL, "high"), (PAIR, "high")).winners == {"high": [1], "low": [0]}


def test_if_all_go_one_way_that_way_takes_the_pot():
    assert declared((ALL_HIGH, "low"), (WHEEL, "low")).chips == [0, 2]


def test_both_ways_scoops_by_winning_both_outright():
    assert declared((WHEEL, "both"), (EIGHT_LOW, "low"), (PAIR, "high")).chips == [3, 0, 0]


def test_both_ways_that_loses_a_half_wins_nothing_and_the_next_best_takes_the_other():
    assert declared((WHEEL, "both"), (ALL_HIGH, "high"), (EIGHT_LOW, "low")).winners == {"high": [1], "low": [2]}


def test_both_ways_loses_by_a_tie_unless_the_table_lets_it_share():
    seats = (WHEEL, "both"), (OTHER_WHEEL, "low"), (PAIR, "high"), (EIGHT_LOW, "low")
    assert declared(*seats).chips == [0, 2, 2, 0]
    assert declared(*seats, house={"both_ways_tie": "shares"}).chips == [3, 1, 0, 0]


def test_a_both_ways_player_is_tested_against_another_who_also_fails():
    assert declared((WHEEL, "both"), (ALL_HIGH, "both"), (PAIR, "low")).winners == {"high": [], "low": [2]}


def test_if_everyone_fails_both_ways_the_cards_speak():
    assert declared((WHEEL, "both"), (ALL_HIGH, "both")).winners == {"high": [1], "low": [0]}


def test_a_declaration_is_tested_in_each_side_pot_alone():
    hand = declared((ALL_HIGH, "high"), (WHEEL, "both"), (EIGHT_LOW, "low"), stacks=[1, 9, 9], wager={1: [5], 2: [5]})
    assert hand.chips == [2, 10, 1]


@pytest.mark.parametrize(
    ("rule", "chips"), [("seven-cards", [1, 2, 0]), ("five-cards", [2, 1, 0]), ("seat", [2, 1, 0])]
)
def test_the_odd_chip_for_high(rule, chips):
    # Equal straights. Seat 0 plays the higher nine, and seat 1 holds an ace that does not play.
    hands = "9s 8d 7h 6c 5c 2d 2h", "9c 8h 7d 6s 5d Ah 3c", "Kc Qd 4h 4s Jc 3d 2c"
    assert stacked("home-stud", *hands, house={"odd_chip": rule}).chips == chips


@pytest.mark.parametrize(
    ("rule", "chips"), [("seven-cards", [1, 2, 0]), ("five-cards", [1, 2, 0]), ("seat", [2, 1, 0])]
)
def test_the_odd_chip_for_low(rule, chips):
    # Equal lows. Seat 1 has the lowest ace, and also the highest of the cards played.
    hands = "7d 5d 3h 2c As Kd Ks", "7s 5c 3d 2d Ac Qh Qc", "Kc Qd 4h 4s Jc 9d 9c"
    assert stacked("lowball", *hands, house={"odd_chip": rule}).chips == chips


def test_the_odd_chip_between_shares_goes_high():
    hand = stacked("high-low-split", ALL_HIGH, WHEEL, PAIR, declare={1: ["low"]})
    assert hand.chips == [2, 1, 0]


def test_fees_go_to_the_main_pot_and_never_come_back_as_a_side_pot():
    hand = stacked("baseball", "2c 5d 3h 7s Jd 8c Kh", "Ac Ad Ah As 9c 2h 6d")
    assert (hand.fees, hand.chips) == ([(0, 2)], [0, 4])
