"""Chooses games for an evening."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from random import Random
from typing import NamedTuple

from rulebook.engine.rules.mechanics.base import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.library.game_by_slug import games_named, variants
from rulebook.library.listed_games import catalogue
from rulebook.library.markdown_pages import book
from rulebook.library.models import Night

from . import cost_estimates
from .who_deals import MOST_SITTING_OUT, seats_short
from .why_chosen import new_ideas

USUAL_MINUTES = 180
_MOST_GAMES_PLANNED = 10
_SEATS_OF_MOST_GAMES = 7
_MOST_FAVOURED = 3
_MOST_REPEATED = 2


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


class Taste(NamedTuple):
    """What a table has shown of itself, as slugs."""

    liked: Collection[str] = ()
    disliked: Collection[str] = ()
    last_time: Collection[str] = ()
    time_before: Collection[str] = ()


NO_TASTE = Taste()


def taste_of(favourites: Sequence[str], nights: Sequence[Night], today: date) -> Taste:
    """The nights come latest first. One from an earlier day counts as played, even if no hand of it was dealt here."""
    thumbs = Counter[str]()
    for night in nights:
        thumbs.update(night.thumbs)
    played = [night.lineup for night in nights if night.day < today or night.lineup.begun or night.lineup.over]
    liked = [*favourites, *(slug for slug, count in thumbs.items() if count > 0)]
    disliked = [slug for slug, count in thumbs.items() if count < 0 and slug not in favourites]
    return Taste(liked, disliked, *(lineup.every_slug for lineup in played[:2]))


def _distaste(variant: Variant, taste: Taste, others: Sequence[Variant]) -> float:
    """A few liked games come first. Of last time's, only liked ones return, and only a couple."""
    slug, slugs = variant.slug, [other.slug for other in others]
    if slug in taste.disliked:
        return 30
    if slug in taste.last_time and (
        slug not in taste.liked or sum(other in taste.last_time for other in slugs) >= _MOST_REPEATED
    ):
        return 9
    if slug in taste.liked:
        return -6 if sum(other in taste.liked for other in slugs) < _MOST_FAVOURED else 0
    return 1.5 * (slug in taste.time_before)


def is_low_risk(variant: Variant) -> bool:
    """Whether a hand costs no more than five rounds of ordinary betting."""
    return variant.promises(Trait.NO_FEES) and not (variant.matches_pot or variant.no_peek or variant.declares)


def _misfit(variant: Variant, mood: str) -> float:
    if mood == "wild":
        return 0 if variant.has_wilds else 5 if variant.triggers else 8
    if mood == "classic" and variant.slug not in book().best_known:  # next come the games that others vary
        return 2 if catalogue().children.get(variant.slug) else 5
    return 0


def _kinship(one: Variant, other: Variant) -> int:
    """A point for one family, and another for a parent and its child, or for two of that family with one parent."""
    family = one.family == other.family
    close = other is one.parent or one is other.parent or (family and one.parent is other.parent)
    return int(family) + int(close)


def _plain_twins(one: Variant, other: Variant) -> bool:
    """Whether both are plain stud with the same number of cards, which a table would take for one game."""
    return not (one.difficulty or other.difficulty) and len(one.faces) == len(other.faces)


def _ranked(
    players: int, experience: str, mood: str, others: Sequence[Variant], difficulty: float, rng: Random, taste: Taste
) -> list[Variant]:
    """First the game nearest a difficulty that suits the table and least repeats the others."""

    chance = 3 if mood == "classic" else 1.5  # there are few classics, so luck has more say among them

    def cost(variant: Variant) -> float:
        kin = sum(_kinship(variant, other) for other in others)
        fresh = len(new_ideas(variant, others))
        too_hard = 10 * (variant.difficulty > EXPERIENCE[experience].hardest)
        unsuited = _misfit(variant, mood) + too_hard + 2 * seats_short(variant, players)
        if experience == "new":  # one idea at a time, and no costly surprise
            unsuited += (2 if mood == "classic" else 7) * max(fresh - 1, 0) + 7 * variant.matches_pot
        if experience == "new" and mood == "classic":  # stud's own deal, with nothing to decide but the bet
            unsuited += 12 * bool(variant.no_peek or variant.has_card_choice or variant.supplies)
            unsuited += 3 * variant.declares
        unsuited += 6 * any(_plain_twins(variant, other) for other in others)
        unsuited += _distaste(variant, taste, others)
        return abs(variant.difficulty - difficulty) + unsuited + kin + (not fresh) + chance * rng.random()

    # Nobody sits out unless the table is too large for most games.
    seats = max(players - MOST_SITTING_OUT, min(players, _SEATS_OF_MOST_GAMES))
    games = dict.fromkeys([*variants().values(), *games_named(taste.liked)])
    fitting = [v for v in games if v.players >= seats and (mood != "low-risk" or is_low_risk(v))]
    taken = {other.slug for other in others}
    return sorted((variant for variant in fitting if variant.slug not in taken), key=cost)


def _best(
    ranked: Sequence[Variant], beside: Sequence[Variant], players: int, mood: str, house: House
) -> Variant | None:
    """On a low-risk night, the first that leaves no game flagged as costly at the table's stakes."""

    def flags(variant: Variant) -> bool:
        games = [game.under(house) for game in (*beside, variant)]
        return any(cost_estimates.warnings(games, [cost_estimates.swing(game, players) for game in games]))

    return next((variant for variant in ranked if mood != "low-risk" or not flags(variant)), None)


def plan(
    players: int,
    experience: str,
    mood: str,
    rng: Random,
    minutes: int = USUAL_MINUTES,
    house: House = STANDARD,
    taste: Taste = NO_TASTE,
) -> list[Variant]:
    """Three games for one hour, and another for each hour more."""
    count = min(2 + minutes // 60, _MOST_GAMES_PLANNED)
    games: list[Variant] = []
    for place in range(count):
        difficulty = EXPERIENCE[experience].hardest * place / (count - 1)
        ranked = _ranked(players, experience, mood, games, difficulty, rng, taste)
        if game := _best(ranked, games, players, mood, house):
            games.append(game)
    return sorted(games, key=lambda game: game.difficulty)


def substitute(
    games: Sequence[Variant],
    game: Variant | None,
    players: int,
    experience: str,
    mood: str,
    rng: Random,
    house: House,
    taste: Taste = NO_TASTE,
) -> Variant | None:
    """Another game as hard as this one or, for one that this server lacks, of middling difficulty."""
    difficulty = game.difficulty if game else EXPERIENCE[experience].hardest / 2
    ranked = _ranked(players, experience, mood, games, difficulty, rng, taste)
    best = _best(ranked, [other for other in games if other is not game], players, mood, house)
    return best or next(iter(ranked), None)  # where a costly game has been added by hand, every choice leaves a flag
