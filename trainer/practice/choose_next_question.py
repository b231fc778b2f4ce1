"""Chooses whatever a learner has left to the trainer: the level, the game, the drill and the skill."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from rulebook.engine.table.house_rule_switches import House
from rulebook.library.markdown_pages import book
from trainer.drills.drills_for_each_game import SKILLS
from trainer.drills.game_specific_questions import FIRST_QUESTIONS, with_own_idea
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.pick_skill_and_seed import NoQuestion
from trainer.progress import steps_up_and_down
from trainer.progress.running_totals import RECENT, Tally
from trainer.progress.skill_states import ENOUGH_ANSWERS, REVIEWABLE
from trainer.progress.steps_up_and_down import FIRST_LEVEL

from .chosen_options import Scope
from .drills_and_games_by_rung import (
    DRILLS_BY_RUNG,
    SELF_EVIDENT,
    TAUGHT,
    USUAL_DRILLS,
    first_games,
    games_at_rung,
)

USUAL_MISSES = 0.2  # a skill that has lately been missed more often than this is weak
RECENCY = 0.25  # the weight of a skill's latest answer, in its share of misses
MOST_FOR_WEAK_SKILLS = 0.25  # of the questions. Any more, and the rest could not make up four right in five.


def choose(scope: Scope, tally: Tally, house: House, rng: Random, first_level: int = FIRST_LEVEL) -> QuestionRef:
    """`first_level` is for someone who has never answered."""
    is_new = tally.answers < steps_up_and_down.FIRST_ANSWERS and not (scope.level or scope.drills or scope.skill)
    steps = steps_up_and_down.start(scope.level) if scope.level else tally.steps(first_level)
    rung, scope = steps_up_and_down.rung_of(steps), replace(scope, level=steps_up_and_down.level_of(steps))
    if scope.games or scope.every_game:
        if is_new:
            with suppress(NoQuestion):
                return _with_weak_skills(replace(scope, drills=TAUGHT), tally, house, rng)
        return _with_weak_skills(scope, tally, house, rng)
    own = games_at_rung(tally, rung)
    if scope.skill:
        return scope.deal(house, rng, own, book().best_known, tally.variants)
    if not scope.drills:
        games = first_games()[:1] if is_new and tally.answers < ENOUGH_ANSWERS else own
        drills = SELF_EVIDENT if is_new else DRILLS_BY_RUNG[rung]
        return _with_weak_skills(replace(scope, games=games, drills=drills), tally, house, rng)
    # A chosen drill must come up even if none of the learner's own games has it.
    for drill in rng.sample(scope.drills, len(scope.drills)):
        for games in (own, book().best_known, ()):
            with suppress(NoQuestion):
                return _with_weak_skills(replace(scope, games=games, drills=(drill,)), tally, house, rng)
    raise NoQuestion


def _with_weak_skills(scope: Scope, tally: Tally, house: House, rng: Random) -> QuestionRef:
    """A weak skill comes up more often, until it has had its share of the recent questions."""
    drills, asked = scope.drills or USUAL_DRILLS, Counter(skill for skill, _ in tally.recent)
    weakness = {} if scope.skill else _weakness(tally, drills)
    had_enough = {skill for skill in weakness if asked[skill] >= MOST_FOR_WEAK_SKILLS * RECENT}
    wanted = {skill: excess for skill, excess in weakness.items() if skill not in had_enough}
    if wanted and rng.random() < min(2 * sum(wanted.values()), MOST_FOR_WEAK_SKILLS):
        # A skill that keeps being missed comes well before one that has slipped once.
        weights = [(excess * tally.latest[skill].count("0")) ** 2 for skill, excess in wanted.items()]
        skill = rng.choices(list(wanted), weights)[0]
        with suppress(NoQuestion):
            return replace(scope, skill=skill).deal(house, rng, tally.variants)
    ref = scope.deal(house, rng)
    if not scope.skill:
        is_first = len(scope.games) == 1 and tally.of_game(ref.variant.slug).answers < FIRST_QUESTIONS
        ref = with_own_idea(ref, drills, rng, is_first)
    if ref.skill.name in had_enough:
        with suppress(NoQuestion):
            others = tuple(drill for drill in drills if drill != ref.drill)
            return replace(scope, drills=others).deal(house, rng) if others else ref
    return ref


def _weakness(tally: Tally, drills: tuple[str, ...]) -> dict[str, float]:
    """By how much each weak skill's share of misses is over the usual."""
    return {
        skill: excess
        for skill, latest in tally.latest.items()
        if (excess := _share_missed(latest) - USUAL_MISSES) > 0
        and skill in REVIEWABLE
        and not set(drills).isdisjoint(SKILLS[skill].drills)
    }


def _share_missed(latest: str) -> float:
    """Later answers weigh more, so one miss brings a skill back, and two right answers let it go again."""
    share = USUAL_MISSES / 2
    for mark in latest:
        share += RECENCY * ((mark == "0") - share)
    return share
