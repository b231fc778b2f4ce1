"""One player for every game."""

from .bot import GoodBot, good_bots

__all__ = ["GoodBot", "good_bots"]
