"""Chooses games for an evening."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import NamedTuple

from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import House
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.game_by_slug import games_named, variants
from rulebook.library.lineup_and_next_deal import Lineup
from rulebook.library.markdown_pages import book
from rulebook.library.models import Night

from .time_and_cost_estimates import cost_warnings
from .who_sits_out import MOST_SITTING_OUT, seats_short
from .why_chosen import ideas_among, new_ideas

_MOST_GAMES_PLANNED = 10
_SEATS_OF_MOST_GAMES = 7
_MOST_FAVOURED = 3
_MOST_REPEATED = 2


class Preference(NamedTuple):
    """An answer on the planner's form."""

    label: str
    about: str


EXPERIENCE = {
    "new": Preference("New to stud", "One idea at a time"),
    "some": Preference("Played a bit", "Ready for a twist"),
    "seasoned": Preference("Seasoned", "Anything goes"),
}
MOODS = {
    "classic": Preference("Classic", "The old favourites"),
    "wild": Preference("Wild", "Big hands, big swings"),
    "low-risk": Preference("Low-risk", "No fees or penalties"),
}
_HARDEST = {"new": 2.5, "some": 4.5, "seasoned": 7}  # the difficulty that the evening works up to


class Taste(NamedTuple):
    """What a table has shown of itself, as slugs."""

    liked: Collection[str] = ()
    disliked: Collection[str] = ()
    last_time: Collection[str] = ()
    time_before: Collection[str] = ()


def taste_of(favourites: Sequence[str], nights: Sequence[Night], today: date) -> Taste:
    """The nights come latest first. One from an earlier day counts as played, even if no hand of it was dealt here."""
    thumbs = Counter[str]()
    for night in nights:
        thumbs.update(night.thumbs)
    played = [night.lineup for night in nights if night.day < today or night.lineup.begun or night.lineup.over]
    liked = [*favourites, *(slug for slug, count in thumbs.items() if count > 0)]
    disliked = [slug for slug, count in thumbs.items() if count < 0 and slug not in favourites]
    return Taste(liked, disliked, *(lineup.every_slug for lineup in played[:2]))


def _distaste(variant: Variant, taste: Taste, taken: set[str]) -> float:
    """A few liked games come first. Of last time's, only liked ones return, and only a couple."""
    slug = variant.slug
    if slug in taste.disliked:
        return 30
    if slug in taste.last_time and (
        slug not in taste.liked or len(taken.intersection(taste.last_time)) >= _MOST_REPEATED
    ):
        return 9
    if slug in taste.liked:
        return -6 if len(taken.intersection(taste.liked)) < _MOST_FAVOURED else 0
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


def _likeness(one: Variant, other: Variant) -> int:
    """A point for one family, and another for a parent and its child, or for two of that family with one parent.

    Six more if both are plain stud with the same number of cards, which a table would take for one game.
    """
    family = one.family == other.family
    close = other is one.parent or one is other.parent or (family and one.parent is other.parent)
    twins = not (one.difficulty or other.difficulty) and len(one.faces) == len(other.faces)
    return family + close + 6 * twins


@dataclass(frozen=True)
class Planner:
    """Chooses for a line-up's players, experience, mood and length."""

    lineup: Lineup
    house: House
    taste: Taste
    rng: Random

    def plan(self) -> list[Variant]:
        """Three games for one hour, and another for each hour more."""
        count = min(2 + self.lineup.minutes // 60, _MOST_GAMES_PLANNED)
        games: list[Variant] = []
        for place in range(count):
            ranked = self._ranked(games, _HARDEST[self.lineup.experience] * place / (count - 1))
            if game := self._best(ranked, games):
                games.append(game)
        return sorted(games, key=lambda game: game.difficulty)

    def substitute(self, slug: str) -> Variant | None:
        """Another game as hard as this one or, for one that this server lacks, of middling difficulty."""
        games, old = games_named(self.lineup.slugs), variants().get(slug)
        ranked = self._ranked(games, old.difficulty if old else _HARDEST[self.lineup.experience] / 2)
        best = self._best(ranked, [game for game in games if game is not old])
        return best or next(iter(ranked), None)  # beside a costly game added by hand, every choice leaves a flag

    def _ranked(self, others: Sequence[Variant], difficulty: float) -> list[Variant]:
        """First the game nearest a difficulty that suits the table and least repeats the others."""
        players, experience, mood = self.lineup.players, self.lineup.experience, self.lineup.mood
        taken, seen = {other.slug for other in others}, ideas_among(others)
        chance = 3 if mood == "classic" else 1.5  # there are few classics, so luck has more say among them

        def unsuited(game: Variant) -> float:
            fresh = len(new_ideas(game, seen))
            cost = abs(game.difficulty - difficulty) + chance * self.rng.random() + (not fresh)
            cost += _misfit(game, mood) + _distaste(game, self.taste, taken)
            cost += 10 * (game.difficulty > _HARDEST[experience]) + 2 * seats_short(game, players)
            if experience == "new":  # one idea at a time, and no costly surprise
                cost += (2 if mood == "classic" else 7) * max(fresh - 1, 0) + 7 * game.matches_pot
            if experience == "new" and mood == "classic":  # stud's own deal, with nothing to decide but the bet
                cost += 12 * bool(game.no_peek or game.has_card_choice or game.supplies) + 3 * game.declares
            return cost + sum(_likeness(game, other) for other in others)

        # Nobody sits out unless the table is too large for most games.
        seats = max(players - MOST_SITTING_OUT, min(players, _SEATS_OF_MOST_GAMES))
        games = dict.fromkeys([*catalogue().variants.values(), *games_named(self.taste.liked)])
        left = (game for game in games if game.players >= seats and game.slug not in taken)
        return sorted(filter(is_low_risk, left) if mood == "low-risk" else left, key=unsuited)

    def _best(self, ranked: Sequence[Variant], beside: Sequence[Variant]) -> Variant | None:
        """On a low-risk night, the first that leaves no game flagged as costly at the table's stakes."""
        for variant in ranked:
            games = [game.under(self.house) for game in (*beside, variant)]
            if self.lineup.mood != "low-risk" or not any(cost_warnings(games, self.lineup.players)):
                return variant
        return None
