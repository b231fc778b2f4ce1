"""The player itself."""

from ..quick_bot import QuickBot, quick_bots


class GoodBot(QuickBot):
    """Its luck depends only on its `stream` and on what it sees, so it plays the same in a resumed hand."""


def good_bots(players: int, seed: int) -> list[GoodBot]:
    """One for each seat."""
    return [GoodBot(bot.stream) for bot in quick_bots(players, seed)]
