"""Chooses games for an evening, and says why each is there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rulebook.catalogue.figures.summary import figures_for
from rulebook.catalogue.registry import catalogue, variants
from rulebook.engine.explain.reasons import SHOWDOWN_SWITCHES, switches_in
from rulebook.engine.rules.mechanics.base import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import STANDARD, House

GAMES_PLANNED = 5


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


@dataclass(frozen=True, eq=False)
class Idea:
    """Something that a game can bring to an evening."""

    phrase: str
    present: Callable[[Variant], object]


# The most striking first.
_IDEAS = (
    Idea("cards that nobody may look at", lambda variant: variant.no_peek),
    Idea("a say in your own up cards", lambda variant: variant.supplies),
    Idea("passing cards", lambda variant: any(stage.moves.passes for stage in variant.shape.stages)),
    Idea("swapping a card", lambda variant: any(stage.moves.swaps for stage in variant.shape.stages)),
    Idea("a pot that can ride", lambda variant: variant.shares_needed),
    Idea("cards that set things off", lambda variant: variant.has_events),
    Idea("a wild rank that moves", lambda variant: any(wild.moves for wild in variant.wilds)),
    Idea("wild cards", lambda variant: variant.has_wilds),
    Idea("the declare", lambda variant: variant.declares),
    Idea("a split pot", lambda variant: len(variant.shares) > 1 and not variant.shares_needed),
    Idea("playing for low", lambda variant: variant.low_share),
    Idea("a choice of what to keep or show", lambda variant: variant.has_card_choice),
    Idea("playing for second place", lambda variant: any(share.place > 1 for share in variant.shares)),
    Idea("four-card straights and flushes", lambda variant: variant.high.four_card),
    Idea("shared cards", lambda variant: variant.shape.shared),
    Idea("fewer cards", lambda variant: len(variant.faces) + variant.shape.shared + variant.joker < 7),
    Idea("more cards", lambda variant: len(variant.faces) > 7),
    Idea("the cardroom bring-in", lambda variant: variant.bring_in),
)


def _ideas(variant: Variant) -> list[Idea]:
    return [idea for idea in _IDEAS if idea.present(variant)]


def is_low_risk(variant: Variant) -> bool:
    """Whether a hand costs no more than five rounds of ordinary betting."""
    return variant.promises(Trait.NO_FEES) and not (variant.matches_pot or variant.no_peek or variant.declares)


def _misfit(variant: Variant, mood: str) -> float:
    if mood == "wild":
        return 0 if variant.has_wilds else 3 if variant.triggers else 6
    if mood == "classic":  # the classics are the games that others are variations of
        return 3 * (not catalogue().children[variant.slug]) + 1.5 * bool(variant.has_wilds or variant.supplies)
    return 0


def _kinship(one: Variant, other: Variant) -> int:
    """A point for one family, and another for a parent and its child, or for two of that family with one parent."""
    family = one.family == other.family
    close = other is one.parent or one is other.parent or (family and one.parent is other.parent)
    return int(family) + int(close)


def _best(
    players: int, experience: str, mood: str, others: Sequence[Variant], difficulty: float, rng: Random
) -> Variant | None:
    """The game nearest a difficulty that suits the table and least repeats the others."""
    seen = {idea for other in others for idea in _ideas(other)}

    def cost(variant: Variant) -> float:
        kin = sum(_kinship(variant, other) for other in others)
        stale = not set(_ideas(variant)) - seen
        too_hard = 10 * (variant.difficulty > EXPERIENCE[experience].hardest)
        return (
            abs(variant.difficulty - difficulty) + _misfit(variant, mood) + kin + stale + too_hard + 1.5 * rng.random()
        )

    fitting = [v for v in variants().values() if v.players >= players and (mood != "low-risk" or is_low_risk(v))]
    return min((variant for variant in fitting if variant not in others), key=cost, default=None)


def plan(players: int, experience: str, mood: str, rng: Random) -> list[Variant]:
    games: list[Variant] = []
    for place in range(GAMES_PLANNED):
        difficulty = EXPERIENCE[experience].hardest * place / (GAMES_PLANNED - 1)
        if game := _best(players, experience, mood, games, difficulty, rng):
            games.append(game)
    return sorted(games, key=lambda game: game.difficulty)


def substitute(
    games: Sequence[Variant], game: Variant | None, players: int, experience: str, mood: str, rng: Random
) -> Variant | None:
    """Another game as hard as this one or, for one that this server lacks, of middling difficulty."""
    difficulty = game.difficulty if game else EXPERIENCE[experience].hardest / 2
    return _best(players, experience, mood, games, difficulty, rng)


def reason(games: Sequence[Variant], place: int, players: int, house: House = STANDARD) -> str:
    game, seen = games[place], {idea for earlier in games[:place] for idea in _ideas(earlier)}
    fresh = next((idea for idea in _ideas(game) if idea not in seen), None)
    if not place:
        why = f"Starts the night with {fresh.phrase}." if fresh else "A plain game, to settle in."
    elif fresh:
        why = f"Adds {fresh.phrase}."
    else:
        why = "A twist on what the table already knows." if _ideas(game) else "A plain game, as a breather."
    as_measured = not house.changed_rules(switches_in(game, SHOWDOWN_SWITCHES))
    figures = figures_for(game, players) if as_measured and players <= game.players else None
    return f"{why} {figures.headline}".strip() if figures else why
