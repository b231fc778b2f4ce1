"""Spread limit, from the common rules and their example."""

import pytest

from rulebook.engine import variants
from rulebook.engine.analysis.measured_steps_and_chips import most_a_hand_costs
from rulebook.engine.explain.coach import assess
from rulebook.engine.players.deciding.bots import good_bots
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.choices import IllegalAnswer, Wager
from rulebook.engine.running.runner import resume, run
from rulebook.engine.table.events import Acted, Action
from rulebook.engine.table.house_rule_switches import House, Setup
from rulebook.engine.table.stakes import Stakes

CHECK, FOLD = Wager(Action.CHECK, 0), Wager(Action.FOLD, 0)


def bet(total):
    return Wager(Action.BET, total)


def raise_to(total):
    return Wager(Action.RAISE, total)


def call(total):
    return Wager(Action.CALL, total)


def after(*answers, slug="home-stud", small=1, big=5, players=3, short=None, **house):
    """The hand once these answers are given. `short` is a place in the order of acting, and that player's chips."""
    setup = Setup(House(betting="spread", **house), Stakes(0, 1, small, big))
    if short:
        seat = (resume(variants()[slug], [None] * players, 0, [], setup).choice.seat + short[0]) % players
        setup = Setup(setup.house, setup.stakes, tuple(short[1] if each == seat else 1000 for each in range(8)))
    return resume(variants()[slug], [None] * players, 0, answers, setup)


def totals(hand):
    return [wager.total for wager in hand.choice.bets]


def test_at_one_to_five_a_bet_of_two_may_be_raised_to_between_four_and_seven():
    assert totals(after(bet(2))) == [4, 5, 6, 7]


@pytest.mark.parametrize("total", [3, 8])
def test_no_other_raise_is_taken(total):
    with pytest.raises(IllegalAnswer):
        after(bet(2), raise_to(total))


def test_every_street_takes_anything_from_the_small_bet_to_the_big():
    assert [totals(after(*[CHECK] * 3 * street)) for street in range(5)] == [[1, 2, 3, 4, 5]] * 5


def test_a_raise_is_at_least_the_last_raise():
    assert totals(after(bet(1), raise_to(5))) == [9, 10]


def test_the_cap_applies():
    capped = bet(1), raise_to(2), raise_to(3), raise_to(4)
    assert (totals(after(*capped)), totals(after(*capped, raises="4"))) == ([], [5, 6, 7, 8, 9])


def test_the_bring_in_is_the_least_bet_and_may_open_for_more():
    options = after(slug="razz", small=2).choice.options
    assert options == (Wager(Action.BRING_IN, 2), bet(3), bet(4), bet(5))


def test_the_bring_in_counts_as_the_bet_so_nobody_completes():
    brought = Wager(Action.BRING_IN, 2)
    assert after(brought, slug="razz", small=2).choice.bets == [raise_to(total) for total in (4, 5, 6, 7)]
    assert totals(after(brought, raise_to(4), raise_to(6), raise_to(8), slug="razz", small=2)) == []


def test_a_bring_in_paid_short_is_still_owed_in_full():
    hand = after(slug="razz", small=2, short=(0, 1))
    assert (hand.choice.least, totals(hand)) == (call(2), [4, 5, 6, 7])


def test_there_is_no_open_pair():
    assert not variants()["seven-card-stud"].under(House(betting="spread")).open_pair_on("fourth")


def test_an_all_in_for_less_than_a_full_raise_reopens_nothing():
    short = bet(4), raise_to(7)  # three quarters of a raise, which would reopen fixed limit
    assert totals(after(*short, short=(1, 7))) == [11, 12]
    assert [wager.action for wager in after(*short, call(7), short=(1, 7)).choice.options] == [Action.CALL, Action.FOLD]


def test_an_all_in_for_a_full_raise_reopens_the_betting():
    assert totals(after(bet(4), raise_to(8), call(8), short=(1, 8))) == [12, 13]


def test_a_wide_spread_lists_few_sizes_and_takes_any():
    choice = after(big=900).choice
    assert (len(choice.options), choice.bets[0], choice.bets[-1]) == (11, bet(1), bet(900))
    assert all(choice.checked(bet(total)) == bet(total) for total in range(1, 901))
    assert after(bet(777), big=900).choice.to_call == 777


def test_every_round_can_cost_the_big_bet():
    variant = variants()["razz"].under(House(betting="spread"))
    assert most_a_hand_costs(variant, Stakes(1, 1, 1, 5), rounds=5) == 1 + 5 * 4 * 5


@pytest.mark.parametrize("stakes", [Stakes(0, 1, 1, 5), Stakes(50, 100, 200, 100_000)])
def test_quick_bots_finish_every_game_with_no_chip_lost(stakes):
    sizes = set()
    for variant in variants().values():
        hand = run(variant.under(House(betting="spread", stakes=stakes)), quick_bots(3, 1), 1)
        table = hand.table
        assert sum(seat.stack for seat in table.seats) + table.pot + table.next_pot == 300 * stakes.big, variant
        sizes |= {event.total for event in hand.events if isinstance(event, Acted) and event.action is Action.BET}
    assert len(sizes) > 3
    assert stakes.small <= min(sizes) <= max(sizes) <= stakes.big


@pytest.mark.parametrize("slug", ["razz", "baseball", "auction"])
def test_good_bots_play_it_even_with_no_ante(slug):
    variant = variants()[slug].under(House(betting="spread", stakes=Stakes(0, 1, 1, 500)))
    table = run(variant, good_bots(3, 2), 2).table
    assert sum(seat.stack for seat in table.seats) == 3 * 50_000


def test_the_coach_reviews_a_bet_of_any_size():
    hand = after(big=900)
    assert assess(hand.choice, hand.seen, bet(777)).made.answer == bet(777)
