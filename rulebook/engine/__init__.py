"""Poker, with no Django."""

from .hand import play
from .high import high_score
from .loading import variants
from .low import low_score
from .notation import parse_cards

__all__ = ["high_score", "low_score", "parse_cards", "play", "variants"]
