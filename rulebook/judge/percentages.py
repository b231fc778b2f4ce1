"""Chances as they are printed, with no more digits than they support."""

from collections.abc import Sequence
from math import ceil, floor

EXACT_PLACES = 6
SAMPLED_PLACES = 4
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


def rounded_parts(parts: Sequence[float], places: int) -> list[float]:
    """Parts of one pot, which still add up to the whole: those that rounding down costs most are rounded up."""
    steps = 10**places
    counts = [floor(part * steps) for part in parts]
    short = round(sum(parts) * steps) - sum(counts)
    for seat in sorted(range(len(parts)), key=lambda seat: counts[seat] - parts[seat] * steps)[:short]:
        counts[seat] += 1
    return [count / steps for count in counts]


def percents(parts: Sequence[float], exact: bool) -> list[str]:
    """Parts of one pot, which add up to 100%. One that is nearly all or nothing says so."""
    shown = rounded_parts(parts, 3 if exact else 2)
    return [percent(part if each in (0, 1) else each, exact) for part, each in zip(parts, shown, strict=True)]


def widened(margin: float) -> float:
    """A margin is rounded up, never down."""
    return ceil(margin * _STEPS) / _STEPS
