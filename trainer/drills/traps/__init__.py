"""Deals stacked to tempt one particular mistake. About half are near misses, where the tempting answer is right."""

from . import declaring, high, low, opening, shares, wilds

__all__ = ["declaring", "high", "low", "opening", "shares", "wilds"]
