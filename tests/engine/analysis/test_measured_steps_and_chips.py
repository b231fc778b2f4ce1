from statistics import fmean

import pytest

from rulebook.engine import variants
from rulebook.engine.analysis.measured_steps_and_chips import Chips, Pace, pace_counts, results_of, steps_of
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.running.runner import run
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.stakes import Stakes

STACK = 10**6


class Caller:
    def answer(self, choice, seen):
        return choice.wagers[0]


def hands(slug, players=4, count=25):
    setup = Setup(stacks=(STACK,) * 8)
    return [run(variants()[slug], quick_bots(players, seed), seed, setup) for seed in range(count)]


def test_a_hand_checked_down_by_three_takes_twenty_one_cards_and_fifteen_turns():
    assert steps_of(run(variants()["chicago"], [Caller()] * 3, 1)) == (1, 21, 15, 0, 3)


@pytest.mark.parametrize("slug", ["razz", "baseball", "wall-street"])
def test_the_parts_of_a_result_add_up_to_the_change_in_the_stack(slug):
    for hand in hands(slug):
        assert list(map(sum, results_of(hand))) == pytest.approx([seat.stack - STACK for seat in hand.table.seats])


def test_the_stored_swing_is_the_variance_of_the_stacks():
    played = hands("baseball")
    squares = [(seat.stack - STACK) ** 2 for hand in played for seat in hand.table.seats]
    assert Pace(pace_counts(played)).variance(Chips(1, 1, 1, 1)) == pytest.approx(fmean(squares), rel=0.001)


def test_a_swing_scales_to_stakes_of_another_shape():
    def checked_down(ante):
        setup = Setup(stakes=Stakes(ante=ante))
        return [run(variants()["seven-card-stud"], [Caller()] * 4, seed, setup) for seed in range(10)]

    squares = [(seat.stack - 1000) ** 2 for hand in checked_down(7) for seat in hand.table.seats]
    assert Pace(pace_counts(checked_down(1))).variance(Chips(7, 1, 1, 1)) == pytest.approx(fmean(squares), rel=0.001)
