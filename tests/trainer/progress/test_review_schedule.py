"""A skill is graded once for each day's practice. The expected intervals come from FSRS itself, fed one grade a day."""

from datetime import UTC, datetime, timedelta
from functools import reduce

import pytest
from fsrs import Card, Rating, Scheduler

from trainer.progress.review_schedule import Schedule

FIRST = datetime(2027, 1, 1, tzinfo=UTC)
DAY = FIRST.toordinal()


def after(schedule, marks, day=DAY):
    return reduce(lambda so_far, mark: so_far.plus(mark == "1", day), marks, schedule)


def test_eight_wrong_and_then_two_right_leave_a_skill_due():
    assert after(Schedule(), "0000000011").due == DAY


def test_three_right_in_a_row_let_it_wait_for_tomorrow_and_no_longer():
    assert after(Schedule(), "00000000111").due == DAY + 1


@pytest.mark.parametrize("marks", ["0111111111", "1111111110"])
def test_one_slip_in_ten_does_not_keep_a_skill_due_daily(marks):
    schedule, day, gaps = Schedule(), DAY, []
    for _ in range(4):
        schedule = after(schedule, marks, day)
        gaps.append(schedule.due - day)
        day = schedule.due
    assert (gaps == sorted(set(gaps)), gaps[0] > 1, gaps[-1] > 30) == (True, True, True)


def test_a_hundred_answers_in_a_day_earn_no_longer_a_rest_than_one():
    assert after(Schedule(), "1" * 100).due == after(Schedule(), "1").due


def test_the_schedule_is_that_of_one_fsrs_review_a_day():
    days = [
        (0, "11011", Rating.Good),
        (1, "101", Rating.Hard),
        (6, "1", Rating.Good),
        (30, "0000111", Rating.Again),
        (31, "1111111110", Rating.Good),
        (40, "11", Rating.Good),
    ]
    fsrs, card, schedule = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False), Card(), Schedule()
    for offset, marks, rating in days:
        card, _ = fsrs.review_card(card, rating, FIRST + timedelta(days=offset))
        schedule = after(schedule, marks, DAY + offset)
        assert schedule.due == card.due.toordinal()


def test_an_answer_dated_before_the_latest_day_counts_with_that_day():
    assert after(after(Schedule(), "1"), "0", DAY - 1) == after(Schedule(), "10")
