"""Deals stacked to tempt one particular mistake. About half are near misses, where the tempting answer is right."""

from . import declaring, forgotten_rules, high, in_play, low, opening, shares, wilds

__all__ = ["declaring", "forgotten_rules", "high", "in_play", "low", "opening", "shares", "wilds"]
