"""Poker, with no Django."""

from .cards.parse_ranks_suits_jokers import parse_cards
from .loading.slugs_parents_and_folders import variants
from .play_one_hand import play
from .ranking.high import high_score
from .ranking.low import low_score

__all__ = ["high_score", "low_score", "parse_cards", "play", "variants"]
