"""Says what to do at a choice and why, and afterwards whether what was done was a clear mistake."""

from .advice import MISTAKES, Advice, Mistake, Review
from .assumptions import merged
from .coach import Coach

__all__ = ["MISTAKES", "Advice", "Coach", "Mistake", "Review", "merged"]
