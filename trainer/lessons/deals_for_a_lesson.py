"""A lesson's question: which skill of which game to deal, and which deals the lesson has not prepared anyone for."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.library.game_by_slug import variants
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.pick_skill_and_seed import NoQuestion, new_ref
from trainer.drills.question import Question

TRIES = 100
WHEEL = (5, 4, 3, 2, 1)


def _hands(question: Question) -> list[MadeHand]:
    return [hand.made for hand in question.explain(question.right_answer).hands if hand.made]


def _has_hands_of_one_kind(question: Question) -> bool:
    kinds = [made.category for made in _hands(question)]
    return len(set(kinds)) < len(kinds)


def _has_a_wheel(question: Question) -> bool:
    return any(made.ranks == WHEEL for made in _hands(question))


def _has_an_odd_chip_in_a_tie(question: Question) -> bool:
    """Whether a share's part of the one pot fails to divide among its winners. Odd chips go to the first shares."""
    hands = question.explain(question.right_answer).hands
    winners = Counter(hand.label for hand in hands if hand.wins)
    shares = [label for label in dict.fromkeys(hand.label for hand in hands) if winners[label]]
    part, odd = divmod(question.view.pot, len(shares))
    return any((part + (place < odd)) % winners[label] for place, label in enumerate(shares))


# What an exercise's `without` can name.
COMPLICATIONS: dict[str, Callable[[Question], bool]] = {
    "hands-of-one-kind": _has_hands_of_one_kind,
    "wheel": _has_a_wheel,
    "odd-chip-in-a-tie": _has_an_odd_chip_in_a_tie,
}


class Exercise(NamedTuple):
    variant: str
    drill: str
    skill: str
    level: int = 1
    without: Sequence[str] = ()

    def deal(self, rng: Random, house: House = STANDARD) -> QuestionRef:
        variant = variants()[self.variant].under(house)
        for _ in range(TRIES):
            ref = new_ref(variant, self.drill, self.level, rng, self.skill)
            if not any(COMPLICATIONS[name](ref.question) for name in self.without):
                return ref
        raise NoQuestion
