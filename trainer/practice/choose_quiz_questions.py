"""Picks a quiz's questions from a seed: their games, their rising level, and where the traps come."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from rulebook.engine.table.house_rule_switches import House
from rulebook.library.game_by_slug import variants
from trainer.drills.game_specific_questions import own_skills
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.pick_skill_and_seed import NoQuestion, new_ref
from trainer.drills.toolkit.question_builder import LEVELS

from .chosen_options import Scope
from .drills_and_games_by_rung import USUAL_DRILLS

WARM_UP_DRILLS = ("winners", "low", "first", "wild")  # what a table most needs to know before the cards come out


def quiz_questions(scope: Scope, house: House, rng: Random, own_traps: bool = True) -> list[QuestionRef]:
    """For a quiz by link, on paper or live. Each chosen game is asked about before any is asked about twice."""
    refs: list[QuestionRef] = []
    for place in range(scope.length):
        unasked = set(scope.games or variants()) - {ref.variant.slug for ref in refs}
        now = replace(scope, level=scope.level or _climbing(place / scope.length))
        turn = replace(now, games=tuple(sorted(unasked)) or scope.games)
        trap_due = place % 2 and place >= scope.length // 2  # every other question of the second half
        if own_traps and trap_due and (trap := _own_trap(turn, house, rng, refs)):
            refs.append(trap)
        elif scope.drills or scope.skill:
            refs.append(now.deal(house, rng, unasked))
        else:
            refs.append(
                _fresh_kind(turn, house, rng, refs) or replace(now, drills=WARM_UP_DRILLS).deal(house, rng, unasked)
            )
    return refs


def _climbing(done: float) -> int:
    """The first half is easy, and only the last fifth is hard."""
    easy, middling, hard = LEVELS
    return easy if done < 0.5 else middling if done < 0.8 else hard


def _own_trap(scope: Scope, house: House, rng: Random, asked: list[QuestionRef]) -> QuestionRef | None:
    """One for a game's own rules, if any of these games has one that has not come up yet."""
    sprung = {(ref.variant.slug, ref.skill) for ref in asked}
    for slug in () if scope.skill else rng.sample(scope.games, len(scope.games)):
        variant = variants()[slug].under(house)
        own = ((drill, skill) for drill in scope.drills or USUAL_DRILLS for skill in own_skills(variant, drill))
        if traps := [
            (drill, skill) for drill, skill in own if scope.level in skill.levels and (slug, skill) not in sprung
        ]:
            drill, trap = rng.choice(traps)
            return new_ref(variant, drill, scope.level, rng, trap.name, or_another=True)
    return None


def _fresh_kind(scope: Scope, house: House, rng: Random, asked: list[QuestionRef]) -> QuestionRef | None:
    """A kind of question that has not come up yet, if these games have one."""
    if fresh := tuple(drill for drill in WARM_UP_DRILLS if all(ref.drill != drill for ref in asked)):
        with suppress(NoQuestion):
            return replace(scope, drills=fresh).deal(house, rng)
    return None
