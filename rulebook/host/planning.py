"""Chooses games for an evening."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rulebook.engine.rules.mechanics.base import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import STANDARD, House
from rulebook.library.games import variants
from rulebook.library.registry import catalogue

from . import costs
from .ideas import new_ideas
from .seating import MOST_SITTING_OUT, seats_short

USUAL_MINUTES = 180
_MOST_GAMES_PLANNED = 10
_SEATS_OF_MOST_GAMES = 7


class Experience(NamedTuple):
    label: str
    about: str
    hardest: float  # the difficulty that the evening works up to


class Mood(NamedTuple):
    label: str
    about: str


EXPERIENCE = {
    "new": Experience("New to stud", "One idea at a time", 2.5),
    "some": Experience("Played a bit", "Ready for a twist", 4.5),
    "seasoned": Experience("Seasoned", "Anything goes", 7),
}
MOODS = {
    "classic": Mood("Classic", "The old favourites"),
    "wild": Mood("Wild", "Big hands, big swings"),
    "low-risk": Mood("Low-risk", "No fees or penalties"),
}


def is_low_risk(variant: Variant) -> bool:
    """Whether a hand costs no more than five rounds of ordinary betting."""
    return variant.promises(Trait.NO_FEES) and not (variant.matches_pot or variant.no_peek or variant.declares)


def _misfit(variant: Variant, mood: str) -> float:
    if mood == "wild":
        return 0 if variant.has_wilds else 5 if variant.triggers else 8
    if mood == "classic":  # the classics are the games that others are variations of
        return 3 * (not catalogue().children[variant.slug]) + 1.5 * bool(variant.has_wilds or variant.supplies)
    return 0


def _kinship(one: Variant, other: Variant) -> int:
    """A point for one family, and another for a parent and its child, or for two of that family with one parent."""
    family = one.family == other.family
    close = other is one.parent or one is other.parent or (family and one.parent is other.parent)
    return int(family) + int(close)


def _ranked(
    players: int, experience: str, mood: str, others: Sequence[Variant], difficulty: float, rng: Random
) -> list[Variant]:
    """First the game nearest a difficulty that suits the table and least repeats the others."""

    def cost(variant: Variant) -> float:
        kin = sum(_kinship(variant, other) for other in others)
        fresh = len(new_ideas(variant, others))
        too_hard = 10 * (variant.difficulty > EXPERIENCE[experience].hardest)
        unsuited = _misfit(variant, mood) + too_hard + 2 * seats_short(variant, players)
        if experience == "new":  # one idea at a time, and no costly surprise
            unsuited += 7 * (max(fresh - 1, 0) + variant.matches_pot)
        return abs(variant.difficulty - difficulty) + unsuited + kin + (not fresh) + 1.5 * rng.random()

    # Nobody sits out unless the table is too large for most games.
    seats = max(players - MOST_SITTING_OUT, min(players, _SEATS_OF_MOST_GAMES))
    fitting = [v for v in variants().values() if v.players >= seats and (mood != "low-risk" or is_low_risk(v))]
    return sorted((variant for variant in fitting if variant not in others), key=cost)


def _best(
    ranked: Sequence[Variant], beside: Sequence[Variant], players: int, mood: str, house: House
) -> Variant | None:
    """On a low-risk night, the first that leaves no game flagged as costly at the table's stakes."""

    def flags(variant: Variant) -> bool:
        games = [game.under(house) for game in (*beside, variant)]
        return any(costs.warnings(games, [costs.swing(game, players) for game in games]))

    return next((variant for variant in ranked if mood != "low-risk" or not flags(variant)), None)


def plan(
    players: int, experience: str, mood: str, rng: Random, minutes: int = USUAL_MINUTES, house: House = STANDARD
) -> list[Variant]:
    """Three games for one hour, and another for each hour more."""
    count = min(2 + minutes // 60, _MOST_GAMES_PLANNED)
    games: list[Variant] = []
    for place in range(count):
        difficulty = EXPERIENCE[experience].hardest * place / (count - 1)
        if game := _best(_ranked(players, experience, mood, games, difficulty, rng), games, players, mood, house):
            games.append(game)
    return sorted(games, key=lambda game: game.difficulty)


def substitute(
    games: Sequence[Variant], game: Variant | None, players: int, experience: str, mood: str, rng: Random, house: House
) -> Variant | None:
    """Another game as hard as this one or, for one that this server lacks, of middling difficulty."""
    difficulty = game.difficulty if game else EXPERIENCE[experience].hardest / 2
    ranked = _ranked(players, experience, mood, games, difficulty, rng)
    best = _best(ranked, [other for other in games if other is not game], players, mood, house)
    return best or next(iter(ranked), None)  # where a costly game has been added by hand, every choice leaves a flag
