"""Sweeps a test over the games: a covering set by default, and the rest under --all."""

import pytest

from rulebook.engine import variants


def features(variant):
    """Each kind of mechanic that a game has."""
    return {type(rule) for rule in (*variant.mechanics, *(planned.step for planned in variant.plan))}


def covering(games):
    """The slugs of a few games that between them have every feature. Each adds the most that is still missing."""
    missing, chosen = {game.slug: features(game) for game in games}, set()
    while any(missing.values()):
        best = max(sorted(missing), key=lambda slug: len(missing[slug]))
        chosen.add(best)
        missing = {slug: found - missing[best] for slug, found in missing.items()}
    return chosen


COVERING = covering(variants().values())


def sweep(name, which=lambda variant: True):
    """Parametrizes a test's `variant` or `slug`, over the games for which `which` holds."""
    games = [variant for variant in variants().values() if which(variant)]
    quick = COVERING if len(games) == len(variants()) else covering(games)
    cases = [
        pytest.param(
            game.slug if name == "slug" else game,
            id=game.slug,
            marks=() if game.slug in quick else pytest.mark.more_games,
        )
        for game in games
    ]
    return pytest.mark.parametrize(name, cases)
