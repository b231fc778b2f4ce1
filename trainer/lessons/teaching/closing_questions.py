"""The two questions that end the teaching: one about a rule in play, and one showdown."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from zlib import crc32

from rulebook.engine.rules.variant import Variant
from rulebook.web.card_table import drawn
from trainer.drills import work_limit
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.game_specific_questions import own_skills, shows_the_twist, telling_skills
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.toolkit.question_builder import Skill, Unsuitable

from .screen_parts import Passage

# The first of these skills that a game has is asked. The screens have shown all that each of them needs.
_IN_PLAY = ("moving-wilds", "debts", "rolling", "market-prices", "push-fees", "events", "turn-order", "spotting-wilds")
_TRIES_AT_A_TRAP = 12  # some always end in a tie or an unwon share, and a plain question can take their place
_PLAINEST = 1  # the level


def closing_questions(variant: Variant) -> list[Passage]:
    return [Passage("question", deal=partial(_with_question, variant, place)) for place in range(2)]


def _with_question(variant: Variant, place: int, passage: Passage) -> Passage | None:
    """A game that is too slow to deal does without."""
    skills = [(drill, skill) for drill in ("winners", "low") for skill in own_skills(variant, drill)]
    skills += [("winners", skill) for skill in skills_of(variant, "winners") if not skill.trap]
    if place == 0:
        own = {skill.name: (drill, skill) for drill in ("wild", "ruling") for skill in skills_of(variant, drill)}
        in_play = [own[name] for name in _IN_PLAY if name in own]
        skills = [*in_play, *(("winners", skill) for skill in telling_skills(variant, "winners")), *skills]
    with suppress(work_limit.TooMuchWork, StopIteration), work_limit.limited(when_slow=lambda: None):
        ref = next(each for drill, skill in skills for each in _questions(variant, drill, skill, place))
        return replace(passage, table=drawn(ref.question.view), ref=ref)
    return None


def _questions(variant: Variant, drill: str, skill: Skill, place: int) -> Iterator[QuestionRef]:
    """Those that use the twist and have no tie. Each game and place has seeds of its own."""
    first = crc32(f"{variant.slug} {place}".encode()) // 2
    for seed in range(first, first + (_TRIES_AT_A_TRAP if skill.trap else skill.tries)):
        try:
            ref = QuestionRef(variant, drill, skill, _PLAINEST, seed)
        except Unsuitable:
            continue
        if shows_the_twist(ref) and not any(part.ties and part.right[1:] for part in ref.question.parts):
            yield ref
