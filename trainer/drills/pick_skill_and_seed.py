"""Picks a drill’s skill, and tries seeds until one gives a question that suits the level."""

from random import Random

from rulebook.engine.rules.variant import Variant

from . import work_limit
from .drills_for_each_game import skills_of
from .link_tokens import QuestionRef
from .toolkit.question_builder import Skill, Unsuitable

TRAP_SHARE = {1: 0.0, 2: 0.5, 3: 0.7}
PERSISTENCE = 3  # times its usual tries, for a skill that no other may stand in for


class NoQuestion(Exception):
    """No suitable deal turned up, which a table's own rules can cause."""


def new_ref(
    variant: Variant, drill: str, level: int, rng: Random, skill: str = "", or_another: bool = False
) -> QuestionRef:
    """A fresh question: of the skill named, or with none named, of one that suits the level.

    With `or_another`, a named skill that will not come gives way too. Seeded quizzes and daily hands rely on that.
    """
    skills = [each for each in skills_of(variant, drill) if not each.by_name or each.name == skill]
    traps = rng.random() < TRAP_SHARE[level]

    def preference(each: Skill) -> tuple[bool, ...]:
        return each.name == skill, level in each.levels, each.trap == traps

    in_turn = sorted(rng.sample(skills, len(skills)), key=preference, reverse=True)
    insists = bool(skill) and not or_another
    for chosen in (each for each in in_turn if each.name == skill or not insists):
        work = work_limit.MOST if chosen.name == skill or chosen is in_turn[-1] else work_limit.A_SKILL
        tries = chosen.tries * (PERSISTENCE if insists else 1)
        if ref := _best_of_a_few(variant, drill, chosen, level, rng, tries, work):
            return ref
    raise NoQuestion


def _best_of_a_few(
    variant: Variant, drill: str, skill: Skill, level: int, rng: Random, tries: int, work: int
) -> QuestionRef | None:
    """An unstacked deal is chosen from several: the plainest at the first level, and the closest at the last."""
    wanted = 1 if skill.trap or level == 2 or drill not in ("winners", "first", "low") else 2 if variant.supplies else 3
    found: list[QuestionRef] = []
    began = work_limit.spent()
    for _ in range(tries):
        if work_limit.spent() - began > (work_limit.A_CHOICE if found else work):
            break
        try:
            ref = QuestionRef(variant, drill, skill, level, rng.getrandbits(32))
        except Unsuitable:
            continue
        closeness = ref.question.closeness
        found.append(ref)
        if len(found) == wanted or (closeness == 0 if level == 1 else closeness >= 2):
            break
    return (min if level == 1 else max)(found, key=lambda ref: ref.question.closeness, default=None)
