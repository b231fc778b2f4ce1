"""A draw of several cards at once."""

import pytest

from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.choices import IllegalAnswer
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Noted, Swapped
from tests.own_files import ours
from tests.stacking import cards, is_whole, stacked

OURS, QUIET = "2c Kd 4h 7s Th Kc 3d Ks Kh 9c", "Qc Qd 8c 9s 6s Jd 5d"


def with_a_draw(fee=0, *more, of="home-stud"):
    steps = f'[{{ kind = "swap", cards = 3, fee = {fee} }}, {{ kind = "bet", limit = "big" }}]'
    return ours(f'street.draw = {{ after = "seventh", steps = {steps} }}', *more, of=of)


def test_each_new_card_comes_the_same_way_up_and_is_paid_for():
    hand = stacked(with_a_draw(2), OURS, QUIET, select={0: [cards("2c 4h 3d")]})
    assert (hand.down(0), hand.up(0)) == ("Kd Ks 9c", "7s Th Kc Kh")
    assert (hand.ranks(0), hand.fees, hand.limits) == ("KKKKT", [(0, 6)], "ssBBBB")


def test_a_player_may_draw_fewer_or_none_but_not_more():
    hand = stacked(with_a_draw(), OURS, QUIET, select={0: [cards("3d")], 1: [[]]})
    assert (hand.ranks(0), hand.fees, [event.seat for event in hand.events(Swapped)]) == ("KKKT7", [], [0])
    with pytest.raises(IllegalAnswer, match="up to three cards"):
        stacked(with_a_draw(), OURS, QUIET, select={0: [cards("2c 4h 7s 3d")]})


def test_a_player_draws_only_what_they_can_pay_for():
    with pytest.raises(IllegalAnswer, match="up to two cards to replace, at 2 chips each"):
        stacked(with_a_draw(2), OURS, QUIET, select={0: [cards("2c 4h 3d")]}, stacks=[6, 99])


def test_all_the_new_cards_are_out_before_one_sets_anything_off():
    game = with_a_draw(0, 'trigger.fold = { on = "9" }')
    hand = stacked(game, "2c Kd 4h 7s Th Kc 3d 9c Ks", "Qc Qd 8c 8s 6s Jd 5d", select={0: [cards("4h 7s")]})
    assert (hand.table.live, len(hand.events(Swapped))) == ([1], 2)
    assert is_whole(hand.hand)


def last_three(game):
    """Seven seats, each of which throws away as many of its last three cards as it may."""

    class Greedy:
        def answer(self, choice, seen):
            return choice.places[-choice.count :] if choice.kind == "select" else choice.least

    return run(game, [Greedy()] * 7, 1)


def test_when_the_deck_runs_out_earlier_discards_return_but_never_a_players_own():
    hand = last_three(with_a_draw())  # 49 are dealt, so the first seat takes the last three
    swapped = [event for event in hand.events if isinstance(event, Swapped)]
    assert len(swapped) == 21
    assert is_whole(hand)
    assert not any(event.cards[0] in hand.table.seats[event.seat].cards for event in swapped)


def test_where_discards_never_return_a_player_draws_only_what_is_left():
    game = ours(
        'street.draw = { after = "sixth", steps = [{ kind = "swap", cards = 4 }] }',
        "street.seventh = false",
        "players = 7",
        of="seven-card-stud",
    )
    hand = last_three(game)  # 42 dealt and 3 burned leave 7, of which the last is never dealt
    assert [event.seat for event in hand.events if isinstance(event, Swapped)] == [0, 0, 0, 0, 1, 1]
    assert [event.seat for event in hand.events if isinstance(event, Noted) and event.rule == "running-out"] == [
        *range(2, 7)
    ]
    assert is_whole(hand)


def test_a_draw_leaves_a_cardroom_the_cards_for_its_later_streets():
    steps = '[{ kind = "deal", up = 1 }, { kind = "swap", cards = 3 }, { kind = "bet", limit = "big" }]'
    hand = last_three(ours(f"street.fifth = {{ steps = {steps} }}", of="razz"))  # 15 are left, and 16 are needed
    assert not any(isinstance(event, Swapped) for event in hand.events)
    assert [len(seat.cards) for seat in hand.table.seats] == [7] * 7


def test_a_draw_of_down_cards_makes_no_boards():
    gone = [f"street.{name} = false" for name in ("fourth", "fifth", "sixth")]
    assert not with_a_draw(0, 'street.third = { down = 4, bet = "small" }', *gone).boards_decide


@pytest.mark.parametrize("seed", range(4))
def test_bots_play_it_to_the_end(seed):
    assert is_whole(run(with_a_draw(1, of="baseball"), quick_bots(6, seed, folds=False), seed))


def test_it_is_told_and_priced():
    game = with_a_draw(2)
    assert "up to three cards at once and draw as many, at 2 chips each." in rules_by_key(game)["street-draw"].text
    assert "Then you may draw up to three cards, for 2 chips each." in spoken_summary(game)
    assert [(amount.label, amount.value) for amount in amounts_of(game)] == [("Fee for each card drawn", "2")]
