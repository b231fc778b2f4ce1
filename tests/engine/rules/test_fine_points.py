"""Rules that seldom come up, each from a deal built to need it."""

from rulebook.engine import variants
from rulebook.engine.cards.card import JOKER
from rulebook.engine.rules.betting_round import Round
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.who_acts_first import board, first_to_act
from rulebook.engine.running.runner import resume
from rulebook.engine.table.events import Action, Dealt, Owed, Pushed, Shared
from rulebook.engine.table.house_rule_switches import House, Setup
from rulebook.engine.table.side_pots import pots_of
from rulebook.engine.table.table import Seat, Table
from tests.own_files import built, child
from tests.stacking import card, cards, stacked


def showing(*boards, **more):
    return Table([Seat(1, cards(text), cards(text)) for text in boards], **more)


def test_nobody_may_raise_when_no_opponent_could_call_any_of_it():
    table = Table([Seat(stack=50), Seat(stack=0, bet=5)])
    options = Round((5,), 4, 0, level=5, full_level=5, wagers=1).options(table, 0)
    assert [option.action for option in options] == [Action.CALL, Action.FOLD]


def test_between_equal_low_boards_the_ace_is_not_the_highest_card_by_suit():
    razz = variants()["razz"].under(House(equal_boards="suit"))
    assert first_to_act(razz, showing("As 7c", "Ac 7d"), bring_in=False) == 1


def test_a_wild_door_card_is_too_good_to_bring_it_in():
    variant = built(child('wild.fixed = { ranks = "2" }', "seven-card-stud"))
    assert first_to_act(variant, showing("2c", "Kd", "5h"), bring_in=True) == 2


def test_the_joker_stays_wild_on_a_board_where_other_wilds_count_at_face_value():
    kankakee = variants()["kankakee"].under(House(board_wilds="face-value"))
    assert board(kankakee, showing("9c", shared=[JOKER], on_every_board=[JOKER]), 0) == ([card("9c")], [JOKER])


def test_nobody_gets_a_second_odd_chip_while_a_player_tied_with_them_has_had_none():
    table = showing("Ac 2d 3h 4s 7c Kd Kh", "Ad 2h 3s 4c 7d Qs Jh", dead_money=11, shown_down=True)
    assert settle(variants()["eight-or-better"], table).awards[0].payments == {"high": {0: 6}, "low": {0: 2, 1: 3}}


def test_a_bet_that_nobody_could_call_comes_back_whatever_its_owner_declared():
    table = showing("Ac 2d 3h 4s 7c Kd Qh", "Ad Ah 9s 9c Td Js Jh", shown_down=True)
    for seat, paid, declared in zip(table.seats, (30, 10), ("low", "high"), strict=True):
        seat.paid, seat.declared = paid, declared
    showdown = settle(variants()["high-low-split"], table)
    assert (showdown.chips, showdown.awards[1].winners) == ((30, 10), {"high": (0,), "low": (0,)})


def test_fees_go_to_the_main_pot():
    table = Table([Seat(paid=10), Seat(paid=30), Seat(paid=30)], dead_money=7)
    assert [pot.amount for pot in pots_of(table)] == [37, 40]


def test_the_last_deal_needs_two_cards_more_than_there_are_players():
    def shares_a_card(markers):
        """Seven players use 42 cards before the river, and each marker one more."""
        turns = ", ".join(f'{{ kind = "turn", marker = "m{number}" }}' for number in range(markers))
        rules = f'players = 7\nstreet.extra = {{ after = "third", steps = [{turns}] }}'
        return bool(stacked(built(child(rules, "seven-card-stud")), *[""] * 7).events(Shared))

    assert (shares_a_card(1), shares_a_card(2)) == (False, True)


def test_getting_an_uncalled_bet_back_is_not_winning_in_guillotine():
    hands = "2c 3d 9h Ks 7s Jd 4c", "Ac Ad Qh 8s 5d 2h 3c"
    hand = stacked("guillotine", *hands, stacks=[99, 4], wager={0: [0, 0, 0, 10]})
    assert (hand.chips, [event.seat for event in hand.events(Owed)]) == ([7, 8], [0])


def test_a_low_needs_five_cards_at_the_showdown():
    table = showing("Ac 2d 3h 4s", "Kd Qh 9s 9c", shown_down=True)
    assert settle(variants()["good-bad-ugly-high-low"], table).winners == {"high": (1,), "low": ()}


def test_a_player_with_no_chips_cannot_push():
    assert stacked("kings", "", "", stacks=[1, 99], take={0: [None]}).events(Pushed) == []


def test_a_player_cannot_choose_a_card_that_they_cannot_pay_for():
    hand = resume(variants()["linoleum"], [None, None], 0, (), Setup(stacks=(2, 99)))
    assert [lot.price for lot in hand.choice.options] == [0, 1]


def test_a_table_may_give_the_others_two_cards_when_one_buys():
    variant = built(child('trigger.jack = { kind = "buy", on = "J", cards = 1, others = 2 }'))
    hand = stacked(variant, "2c 3d Jh", "4c 4d 5h", accepts={0: [True]})
    assert [len(seat.down) for seat in hand.at_bet(3).seats] == [3, 4]


def test_a_bonus_card_never_takes_one_that_a_player_is_still_owed():
    # Three bonus cards leave exactly seven for the last round, whose first card is a four.
    variant = built(child('street.seventh = { up = 1, bet = "big" }', "baseball"))
    hand = stacked(variant, "2c 2d 4h 4s 4c 5c 6c 7c 8c 4d", *[""] * 6)
    assert ([len(seat.cards) for seat in hand.table.seats], len(hand.events(Dealt))) == ([10] + [7] * 6, 52)
