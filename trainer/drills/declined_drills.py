"""The rules that each drill relies on. It is not offered for a game in which words replace one of them."""

from rulebook.engine.explain.outline.declining import BRING_IN, HANDS, ODDS, OPENER, PLAY, SHOWDOWN, Matter, declined
from rulebook.engine.rules.variant import Variant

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
