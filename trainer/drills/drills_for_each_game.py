"""The drills and subjects, and which of the drills and skills each variant has."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from rulebook.engine.explain.outline.refusals_for_reworded_rules import (
    BRING_IN,
    HANDS,
    ODDS,
    OPENER,
    PLAY,
    SHOWDOWN,
    Matter,
    declined,
)
from rulebook.engine.rules.variant import Variant

from .question_builder import SKILLS, Skill

# Each adds its skills. Their order within a drill decides the hands that a seed gives.
from .skills import (  # noqa: F401
    best_hand_a_board_can_hold,
    call_or_fold,
    count_the_outs,
    deal_a_whole_hand,
    hand_out_the_chips,
    mishaps_in_later_cards,
    mishaps_in_showdown,
    mishaps_in_third_street,
    name_a_hand_or_pick_five,
    remember_folded_cards,
    what_a_card_costs,
    what_can_i_bet,
    what_happens_now,
    what_is_wild,
    what_would_you_do,
    who_acts_first,
    who_has_the_low,
    who_is_the_favourite,
    who_wins,
)
from .traps import (  # noqa: F401
    bring_in_and_opener,
    declaring,
    high_hands,
    low_hands,
    own_showdown_rules,
    own_wilds_events_and_prices,
    split_pots,
    wild_cards,
)

__all__ = ["DRILLS", "SKILLS", "SUBJECTS", "drills_of", "skills_of"]


class Drill(NamedTuple):
    name: str
    title: str
    about: str
    unasked: bool = True  # whether it comes up in a mix, sprint or quiz that does not name it
    playing: bool = False  # it trains a player's judgement, and not a dealer's calls
    first_look: bool = False  # the table of its explanation is shown first, and taken away before the question


def _playing(name: str, title: str, about: str) -> Drill:
    """The usual mix is of a dealer's calls, so these come up only when chosen."""
    return Drill(name, title, about, unasked=False, playing=True)


DRILLS = {
    drill.name: drill
    for drill in (
        Drill("winners", "Who wins?", "Read a showdown, ties and all."),
        Drill("first", "Who acts first?", "Find the bring-in or the best board."),
        Drill("low", "Who has the low?", "See which hands make a low, and which is best."),
        Drill("hand", "Read one hand", "Name it, or pick the five cards that play."),
        Drill("wild", "What is wild?", "Keep track of the wild cards."),
        Drill("ruling", "What happens now?", "Events, prices and whose turn it is."),
        Drill("bet", "What can I bet?", "Limits, raises and the cap."),
        Drill("pot", "Hand out the chips", "Halves, odd chips and side pots."),
        Drill("deal", "Deal a whole hand", "Be the dealer, from the first card to the last."),
        Drill("mishap", "Something went wrong", "Rule on an exposed card, a wrong bring-in and more.", unasked=False),
        _playing("favourite", "Who is the favourite?", "Weigh two hands with cards to come."),
        _playing("outs", "Count the outs", "Find every last card that wins."),
        _playing("call", "Call or fold?", "Set the price against the chance."),
        _playing("board", "Read a board", "Name the best hand that it can hold."),
        _playing("dead", "Which cards are dead?", "Remember what was folded.")._replace(first_look=True),
        _playing("decide", "What would you do?", "Fold, call or raise, and hear the coach’s reasons."),
    )
}


class Subject(NamedTuple):
    """A heading on the map of skills."""

    slug: str
    title: str
    examples: dict[str, str]  # by the name of the skill, in teaching order


_SUBJECTS_FILE = Path(__file__).with_name("subjects.toml")
SUBJECTS = tuple(Subject(**subject) for subject in tomllib.loads(_SUBJECTS_FILE.read_text("utf-8"))["subjects"])


def skills_of(variant: Variant, drill: str) -> tuple[Skill, ...]:
    return variant.derived(_skills_of, drill) if drill in DRILLS else ()


def _skills_of(variant: Variant, drill: str) -> tuple[Skill, ...]:
    fitting = tuple(skill for skill in SKILLS.values() if drill in skill.drills and skill.fits(variant, drill))
    fitting = tuple(skill for skill in fitting if not declined_drill(variant, drill, skill.name))
    return fitting if any(not skill.trap for skill in fitting) else ()


def drills_of(variant: Variant) -> list[Drill]:
    return [drill for drill in DRILLS.values() if skills_of(variant, drill.name)]


_ANY_TABLE = Matter.CARDS | Matter.WILDS  # every question shows cards, and marks the wild ones

# A drill that is not here relies on every rule.
_OF_DRILLS = {
    "winners": SHOWDOWN | Matter.TIES,
    "first": BRING_IN | OPENER,
    "low": Matter.LOW_HANDS,
    "hand": HANDS,
    "wild": Matter.WILDS,
    "ruling": Matter.DEALING | Matter.EVENTS,
    "bet": BRING_IN | Matter.BETS,
    "pot": SHOWDOWN | Matter.TIES | Matter.SIDE_POTS,
    "favourite": ODDS,
    "outs": ODDS,
    "call": ODDS | Matter.BETS,
    "board": HANDS,
    "dead": Matter.CARDS,
}
# In the place of their drill's
_OF_SKILLS = {
    "bring-in": BRING_IN,
    "opener": OPENER,
    "halves": SHOWDOWN | Matter.TIES,
    "rolling": HANDS | OPENER | Matter.EVENTS,
    "debts": PLAY,
}


def declined_drill(variant: Variant, drill: str, skill: str = "") -> str:
    needs = _OF_SKILLS.get(skill) or _OF_DRILLS.get(drill, PLAY)
    return declined(variant, _ANY_TABLE | needs, "this kind of question")
