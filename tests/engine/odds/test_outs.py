from rulebook.engine.odds.outs import outs
from tests.engine.odds.examiner import CARDS, eight_low, high, position


def codes(found):
    return {out.card.code for out in found.cards}


def test_an_out_is_a_card_that_takes_a_share_if_nobody_else_improves():
    hands = ("As Ah 7d 5h 2c Td", "Kc Jc 9c 3c 3d 8s")
    first, second = (hand.split() for hand in hands)
    left = [card for card in CARDS if card not in [*first, *second, "4c"]]
    aces_high, aces_low, draw_high, draw_low = outs(position("eight-or-better", *hands, dead="4c"))
    assert aces_high.leads
    assert not aces_high.cards
    assert codes(aces_low) == {card for card in left if eight_low([*first, card])}
    assert codes(draw_high) == {card for card in left if high([*second, card]) > high(first)}
    assert [out.kind for out in draw_high.cards].count("a flush") == 7
    assert not draw_low.cards


def test_a_card_that_only_draws_level_says_so():
    found = outs(position("razz", "As 2h 3d 4c 6s Kd", "Ah 2d 3c 4s Qh Qd"))[1]
    assert {(out.card.rank, out.ties) for out in found.cards} == {(5, False), (6, True)}


def test_a_wild_card_is_an_out_and_a_down_spade_wins_the_spade():
    assert {"5c", "Ts"} <= codes(outs(position("woolworth", "As Ah 7d 8h 2c Jd", "Kc Kh 9c 3c 4d Qs"))[1])
    spade = outs(position("chicago", "Js Ah 7d 8h 2c Jd", "Kc Kh 9c 3c 4d Qs"))[3]
    assert codes(spade) == {"As", "Ks"}


def test_against_unseen_cards_they_are_the_cards_that_make_a_better_kind_of_hand():
    (found,) = outs(position("seven-card-stud", "9c 8d 7h 6s 2c 2d", "x x Kc Kd 3h 4h"))
    assert codes(found) == {card for card in CARDS if card[0] in "T598762"} - {"9c", "8d", "7h", "6s", "2c", "2d"}


def test_a_card_that_would_set_something_off_is_kept_apart():
    found = outs(position("change-the-diaper", "Ah Ad 7c 8h 2d Tc", "Kc Kh 6d 5c 9c Js"))[1]
    assert codes(found) == {"Ks", "Kd"}
    assert {card.rank for card in found.unsettled} == {6, 5, 9, 11}


def test_there_are_none_with_two_cards_to_come_or_none():
    assert outs(position("razz", "As 2h 3d 4c 6s", "Ah 2d 3c 4s Qh Qd")) == []
    assert outs(position("razz", "As 2h 3d 4c 6s Kd Kh", "Ah 2d 3c 4s Qh Qd Js")) == []
