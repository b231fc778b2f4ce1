"""Which questions are about what makes a game itself."""

from collections.abc import Sequence
from random import Random

from rulebook.engine.rules.variant import Variant

from . import work_limit
from .drills_for_each_game import skills_of
from .link_tokens import QuestionRef
from .pick_skill_and_seed import new_ref
from .toolkit.question_builder import Skill

FIRST_QUESTIONS = 3  # of a game
OWN_TRAP_SHARE = 0.3
TRIES = 12

# The traps that turn on a game's main idea, and not on a fine point or on a rule of all poker.
_TWIST_TRAPS = frozenset(
    {"two-sevens", "up-spade", "badugi-size", "tied-for-best", "spoiled-natural", "face-card", "king-showing"}
    | {"straight-spoils", "wrong-way", "undercut"}
)


def own_skills(variant: Variant, drill: str) -> list[Skill]:
    """A drill's traps for the game's own rules."""
    return [skill for skill in skills_of(variant, drill) if skill.by_name or skill.name in _TWIST_TRAPS]


def shows_the_twist(ref: QuestionRef) -> bool:
    """False where nothing is wild, nothing is set off, or a share goes unwon, so that the twist lies idle."""
    variant, question = ref.variant, ref.question
    if question.near_miss or not all(part.right for part in question.parts):
        return False
    if question.lesson:
        return True
    if ref.skill.name == "events":
        return question.focus is None or any(question.spotlight in each.trigger_cards for each in variant.triggers)
    if ref.drill == "ruling":
        return True
    told = question.explain(question.right_answer)
    if ref.drill == "wild":
        return bool(told.lifted)
    if not variant.has_wilds:
        return True
    if question.view.shown_down and told.hands:
        return any(hand.wins and hand.made and hand.made.stand_ins for hand in told.hands)
    view = told.view or question.view
    return any(seen.wild for seat in view.seats for seen in seat.cards) or any(spot.seen.wild for spot in view.centre)


def with_own_idea(ref: QuestionRef, drills: Sequence[str], rng: Random, is_first: bool) -> QuestionRef:
    """A game's first questions show its twist, and some of its later ones are its own traps.

    Gives `ref` itself or, in its place, another of the same game and level from one of `drills`.
    """
    variant, level = ref.variant, ref.level
    if not is_first:
        named = [skill.name for skill in skills_of(variant, ref.drill) if skill.by_name and level in skill.levels]
        if named and rng.random() < OWN_TRAP_SHARE:
            return new_ref(variant, ref.drill, level, rng, rng.choice(named), or_another=True)
        return ref
    telling = [(drill, skill.name) for drill in drills for skill in telling_skills(variant, drill)]
    began = work_limit.spent()
    for _ in range(TRIES if telling else 0):
        if work_limit.spent() - began > work_limit.A_SKILL:
            break
        drill, name = rng.choice(telling)
        if shows_the_twist(other := new_ref(variant, drill, level, rng, name, or_another=True)):
            return other
    return ref


def telling_skills(variant: Variant, drill: str) -> list[Skill]:
    """The skills of a drill in which the twist can show, with its traps last."""
    at_showdown = drill == "winners" and (variant.has_wilds or len(variant.shares) > 1)
    plain = [skill for skill in skills_of(variant, drill) if not skill.trap]
    return (plain if at_showdown or drill in ("wild", "ruling") else []) + own_skills(variant, drill)
