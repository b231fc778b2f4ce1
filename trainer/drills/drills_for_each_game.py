"""The drills and subjects, and which drills and skills each game has."""

import tomllib
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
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

from . import skills, traps
from .toolkit.question_builder import SKILLS, Skill

# Importing a file registers its skills. They go by name, and their order within a drill decides the hands of a seed.
for _package in (skills, traps):
    for _module in walk_packages(_package.__path__, f"{_package.__name__}."):
        import_module(_module.name)

__all__ = ["DRILLS", "SKILLS", "SUBJECTS", "drills_of", "skills_of"]


class Drill(NamedTuple):
    name: str
    title: str
    about: str
    # To take in a question, and more for each live hand, once for each share that it is read for
    seconds: tuple[float, float]
    needs: Matter = PLAY  # the rules that it relies on. A game in which words replace one of them does not have it.
    playing: bool = False  # it trains a player's judgement, and not a dealer's calls
    first_look: bool = False  # the table of its explanation is shown first, and taken away before the question


DRILLS = {
    drill.name: drill
    for drill in (
        Drill("winners", "Who wins?", "Read a showdown, ties and all.", (2, 1.5), SHOWDOWN | Matter.TIES),
        Drill("first", "Who acts first?", "Find the bring-in or the best board.", (1.5, 0.5), BRING_IN | OPENER),
        Drill("low", "Who has the low?", "See which hands make a low, and which is best.", (2, 1.5), Matter.LOW_HANDS),
        Drill("hand", "Read one hand", "Name it, or pick the five cards that play.", (6, 0), HANDS),
        Drill("wild", "What is wild?", "Keep track of the wild cards.", (3, 1), Matter.WILDS),
        Drill(
            "ruling",
            "What happens now?",
            "Events, prices and whose turn it is.",
            (8, 0),
            Matter.DEALING | Matter.EVENTS,
        ),
        Drill("bet", "What can I bet?", "Limits, raises and the cap.", (8, 0), BRING_IN | Matter.BETS),
        Drill(
            "pot",
            "Hand out the chips",
            "Halves, odd chips and side pots.",
            (6, 4),
            SHOWDOWN | Matter.TIES | Matter.SIDE_POTS,
        ),
        Drill("deal", "Deal a whole hand", "Be the dealer, from the first card to the last.", (4, 1)),
        Drill("mishap", "Something went wrong", "Rule on an exposed card, a wrong bring-in and more.", (20, 0)),
        Drill("favourite", "Who is the favourite?", "Weigh two hands with cards to come.", (8, 0), ODDS, playing=True),
        Drill("outs", "Count the outs", "Find every last card that wins.", (20, 0), ODDS, playing=True),
        Drill("call", "Call or fold?", "Set the price against the chance.", (25, 0), ODDS | Matter.BETS, playing=True),
        Drill("board", "Read a board", "Name the best hand that it can hold.", (15, 0), HANDS, playing=True),
        Drill(
            "dead",
            "Which cards are dead?",
            "Remember what was folded.",
            (6, 0),
            Matter.CARDS,
            playing=True,
            first_look=True,
        ),
        Drill(
            "decide", "What would you do?", "Fold, call or raise, and hear the coach’s reasons.", (20, 0), playing=True
        ),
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
    own = (skill for skill in SKILLS.values() if drill in skill.drills)
    suited = (skill for skill in own if all(fits(variant) for fits in (*skill.fits, skill.in_drill.get(drill, bool))))
    fitting = tuple(skill for skill in suited if not declined_drill(variant, drill, skill.name))
    return fitting if any(not skill.trap for skill in fitting) else ()


def drills_of(variant: Variant) -> list[Drill]:
    return [drill for drill in DRILLS.values() if skills_of(variant, drill.name)]


_ANY_TABLE = Matter.CARDS | Matter.WILDS  # every question shows cards, and marks the wild ones

# What these skills need, in the place of what their drill does
_OF_SKILLS = {
    "bring-in": BRING_IN,
    "opener": OPENER,
    "halves": SHOWDOWN | Matter.TIES,
    "rolling": HANDS | OPENER | Matter.EVENTS,
    "debts": PLAY,
}


def declined_drill(variant: Variant, drill: str, skill: str = "") -> str:
    needs = _OF_SKILLS.get(skill) or DRILLS[drill].needs
    return declined(variant, _ANY_TABLE | needs, "this kind of question")
