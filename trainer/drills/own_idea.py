"""Which questions are about what makes a game itself."""

from rulebook.engine.rules.variant import Variant

from .registry import skills_of
from .skill import Skill
from .tokens import QuestionRef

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
        return question.focus is None or any(question.spotlight in each.trigger_cards for each in variant.listeners)
    if ref.drill == "ruling":
        return True
    told = question.explain(question.right_answer)
    if ref.drill == "wild":
        return bool(told.lifted)
    if not variant.has_wilds:
        return True
    if question.is_showdown and told.hands:
        return any(hand.wins and hand.made and hand.made.stand_ins for hand in told.hands)
    view = told.view or question.view
    return any(seen.wild for seat in view.seats for seen in seat.cards) or any(spot.seen.wild for spot in view.centre)
