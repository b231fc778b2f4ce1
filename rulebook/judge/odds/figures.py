"""Chances as they are printed, with no more digits than they support."""

from collections.abc import Sequence
from math import ceil, floor

EXACT_PLACES = 6
SAMPLED_PLACES = 3
NEVER_SEEN, ALWAYS_SEEN = "none", "all"
_STEPS: int = 10**SAMPLED_PLACES


def percent(chance: float, exact: bool) -> str:
    """Only what is certain, or impossible, reads as 100% or 0%. A sample says only what it saw."""
    step = 0.1 if exact else 1
    if chance in (0, 1):
        return f"{chance:.0%}" if exact else ALWAYS_SEEN if chance else NEVER_SEEN
    if not step <= chance * 100 <= 100 - step:
        return f"<{step}%" if chance < 0.5 else f">{100 - step}%"
    return f"{chance:.{1 if exact else 0}%}"


def rounded(chance: float, exact: bool) -> float:
    return round(chance, EXACT_PLACES if exact else SAMPLED_PLACES)


def rounded_parts(parts: Sequence[float], exact: bool) -> list[float]:
    """Parts of one pot. Sampled ones still add up to 1: those that rounding down costs most are rounded up."""
    if exact:
        return [rounded(part, exact) for part in parts]
    counts = [floor(part * _STEPS) for part in parts]
    for seat in sorted(range(len(parts)), key=lambda seat: counts[seat] - parts[seat] * _STEPS)[: _STEPS - sum(counts)]:
        counts[seat] += 1
    return [count / _STEPS for count in counts]


def widened(margin: float) -> float:
    """A margin is rounded up, never down."""
    return ceil(margin * _STEPS) / _STEPS
