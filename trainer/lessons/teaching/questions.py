"""The two questions that end the teaching: one about a rule in play, and one showdown."""

from collections.abc import Iterator
from contextlib import suppress

from rulebook.engine.rules.variant import Variant
from rulebook.web.card_table import drawn
from trainer.drills import work_limit
from trainer.drills.question import Question
from trainer.drills.registry import skills_of
from trainer.drills.skill import Skill, Unsuitable
from trainer.drills.tokens import TRIES_PER_SKILL, QuestionRef
from trainer.drills.twist_questions import own_skills, shows_the_twist, telling_skills

from .pieces import TeachingScreen

# The first of these that a game has is asked. The screens have shown all that each of them needs.
_RULES_IN_PLAY = (
    ("wild", "moving-wilds"),
    ("ruling", "debts"),
    ("ruling", "rolling"),
    ("ruling", "market-prices"),
    ("ruling", "push-fees"),
    ("ruling", "events"),
    ("ruling", "turn-order"),
    ("wild", "spotting-wilds"),
)
_PLAINEST = 1  # the level


def screens(variant: Variant) -> Iterator[TeachingScreen]:
    """A game that is too slow to deal does without."""
    in_play = [
        (drill, each) for drill, name in _RULES_IN_PLAY for each in skills_of(variant, drill) if each.name == name
    ]
    plain = [("winners", skill) for skill in skills_of(variant, "winners") if not skill.trap]
    telling = [("winners", skill) for skill in telling_skills(variant, "winners")]
    own = [(drill, skill) for drill in ("winners", "low") for skill in own_skills(variant, drill)]
    asked: list[Question] = []
    for skills in ([*in_play, *telling, *own, *plain], [*own, *plain]):
        with suppress(work_limit.TooMuchWork, StopIteration), work_limit.limited(when_slow=lambda: None):
            asked.append(
                next(each for drill, skill in skills for each in _questions(variant, drill, skill, len(asked)))
            )
    for place, question in enumerate(asked):
        key = f"-{variant.slug}-question-{place}"
        table = drawn(question.view, question.lifted, focus=[question.focus], money=question.money, key=key)
        yield TeachingScreen("question", "Your turn", table=table, question=question)


def _questions(variant: Variant, drill: str, skill: Skill, place: int) -> Iterator[Question]:
    """Those that use the twist and have no tie. Each place has seeds of its own."""
    for seed in range(place * TRIES_PER_SKILL, (place + 1) * TRIES_PER_SKILL):
        try:
            ref = QuestionRef(variant, drill, skill, _PLAINEST, seed)
        except Unsuitable:
            continue
        if shows_the_twist(ref) and not any(part.ties and part.right[1:] for part in ref.question.parts):
            yield ref.question
