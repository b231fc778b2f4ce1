"""Estimates how long a hand takes, and shares an evening out among its games."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulebook.engine.analysis.hand_length_and_cost import HandLength
from rulebook.engine.rules.variant import Variant
from rulebook.library.figures.by_the_numbers_section import pace_for

# The steps are measured. Their seconds are assumed, for friends who talk. A deal includes its shuffle and antes.
SECONDS = HandLength(deals=45, cards=1.5, bets=4, choices=8, shown=8)
_SECONDS_TO_EXPLAIN = 30  # for a plain game, and again for each point of difficulty
_STILL_IN = 0.75  # of the players, on average over a hand


@dataclass
class Spell:
    """The part of an evening that one game has."""

    hands: int
    hand_seconds: float
    explaining: float

    @property
    def seconds(self) -> float:
        return self.explaining + self.hands * self.hand_seconds


def _guessed(game: Variant, seated: int) -> HandLength:
    """From its deal alone, for a game that has not been measured."""
    active, cards = _STILL_IN * seated, len(game.faces)
    rounds = cards if game.no_peek else len(game.shape.bets)
    choices = active * (game.has_card_choice + game.declares + len(game.supplies) * sum(game.faces))
    return HandLength(deals=1, cards=active * cards, bets=active * rounds, choices=choices, shown=2)


def hand_seconds(game: Variant, players: int) -> float:
    seated = min(players, game.players)
    pace = pace_for(game, seated)
    steps = pace.steps if pace else _guessed(game, seated)
    return sum(count * seconds for count, seconds in zip(steps, SECONDS, strict=True))


def spells(games: Sequence[Variant], players: int, minutes: int) -> dict[str, Spell]:
    """By slug. Each gets one hand, and then about an equal share of the time. With no time, each goes once round."""
    first = 1 if minutes else players
    shared = {
        game.slug: Spell(first, hand_seconds(game, players), _SECONDS_TO_EXPLAIN * (1 + game.difficulty))
        for game in games
    }
    left = 60 * minutes - sum(spell.seconds for spell in shared.values())
    while fitting := [spell for spell in shared.values() if spell.hand_seconds <= left]:
        shortest = min(fitting, key=lambda spell: spell.seconds)
        shortest.hands += 1
        left -= shortest.hand_seconds
    return shared


def duration(minutes: float) -> str:
    """To the nearest five minutes, which is as much as an estimate deserves."""
    hours, rest = divmod(5 * max(round(minutes / 5), 1), 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} hour{'s' if hours > 1 else ''}"
