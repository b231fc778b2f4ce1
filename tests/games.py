"""Sweeps a test over the games: a covering set by default, and the rest under --all."""

import pytest

from rulebook.engine import variants

COVERING = set(list(variants())[::5])


def sweep(name, which=lambda variant: True):
    """Parametrizes a test's `variant` or `slug`, over the games for which `which` holds."""
    cases = [
        pytest.param(slug if name == "slug" else variant, id=slug, marks=() if slug in COVERING else pytest.mark.slow)
        for slug, variant in variants().items()
        if which(variant)
    ]
    return pytest.mark.parametrize(name, cases)
