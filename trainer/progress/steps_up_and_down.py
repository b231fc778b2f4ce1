"""How hard a learner's questions should be.

It is a staircase: one step up for a right answer and four down for a miss, so it comes to rest where four answers
in five are right. Every ten steps make a rung.
"""

from trainer.drills.toolkit.question_builder import LEVELS

STEPS = 10
TOP_RUNG = max(LEVELS) + 1  # the levels are rungs, and there is one more at each end
FIRST_ANSWERS = 10  # a right one among these counts double, so that an expert is not kept waiting
FIRST_LEVEL = 1  # for someone who has never answered
HIGHEST_FIRST_LEVEL = 2  # if they begin with one game's drill, or choose a harder level
SEASONED = 50  # answers before the top rung opens

_DOWN = 4


def start(level: int) -> int:
    """Far enough up a rung that one miss is not the end of it."""
    return level * STEPS + STEPS // 2


def rung_of(steps: int) -> int:
    return steps // STEPS


def level_of(steps: int) -> int:
    return min(max(rung_of(steps), min(LEVELS)), max(LEVELS))


def moved(steps: int, level: int, right: bool, answers: int, sore_spot: bool) -> int:
    """After one more answer. Getting an easier level right shows nothing, and nor does missing a harder one.

    A miss on a `sore_spot`, one bad skill among good ones, counts half. Or that skill alone would sink the level.
    """
    if level < level_of(steps) if right else level > level_of(steps):
        return steps
    up, down = 2 if answers < FIRST_ANSWERS else 1, _DOWN // 2 if sore_spot else _DOWN
    highest = TOP_RUNG if answers >= SEASONED else max(LEVELS)
    return min(max(steps + (up if right else -down), 0), (highest + 1) * STEPS - 1)
