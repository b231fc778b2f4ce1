"""When a skill is next due. FSRS is told of each day's practice once, however many answers it held."""

from datetime import UTC, datetime
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

RECALLED = 0.8  # the share of a day's answers that must be right for "good"
FORGOTTEN = 0.6  # under this share, the day is graded "again"
RELEARNT = 3  # right answers in a row, after which a forgotten skill can wait for tomorrow

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=180, enable_fuzzing=False)


class Schedule(NamedTuple):
    """Days are ordinals, by the learner's clock. The latest day's grade stays open until a later day's answer."""

    due: int = 0
    day: int = 0  # the latest with an answer
    asked: int = 0  # on that day
    right: int = 0
    in_a_row: int = 0
    graded_on: int = 0  # the day of practice before that one, which left FSRS with this stability and difficulty
    stability: float = 0
    difficulty: float = 0

    def plus(self, right: bool, day: int) -> "Schedule":
        """An answer from an earlier day, as after a flight west, counts with the latest day's."""
        so_far = self._opened(day) if day > self.day else self
        after = so_far._replace(
            asked=so_far.asked + 1, right=so_far.right + right, in_a_row=so_far.in_a_row + 1 if right else 0
        )
        unlearnt = after._grade is Rating.Again and after.in_a_row < RELEARNT
        return after._replace(due=after.day if unlearnt else after._reviewed().due.toordinal())

    def _opened(self, day: int) -> "Schedule":
        if not self.asked:
            return Schedule(day=day)
        card = self._reviewed()
        stability, difficulty = round(card.stability or 0, 3), round(card.difficulty or 0, 3)
        return Schedule(day=day, graded_on=self.day, stability=stability, difficulty=difficulty)

    @property
    def _grade(self) -> Rating:
        share = self.right / self.asked
        return Rating.Good if share >= RECALLED else Rating.Hard if share >= FORGOTTEN else Rating.Again

    def _reviewed(self) -> Card:
        today = _start_of(self.day)
        card = Card(card_id=1, due=today)
        if self.graded_on:
            card = Card(1, State.Review, None, self.stability, self.difficulty, today, _start_of(self.graded_on))
        return _SCHEDULER.review_card(card, self._grade, today)[0]


def _start_of(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
