"""Says why each game is in a line-up, in a sentence that is true of it and said of no other."""

from collections.abc import Iterator, Sequence

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed

from .ideas import ideas_in, new_ideas


def reasons(games: Sequence[Variant], newcomers: bool = False) -> list[str]:
    """Newcomers are told every new idea in a game, and others the most striking."""
    said: list[str] = []
    for place in range(len(games)):
        said.append(next(reason for reason in _true_of(games, place, newcomers) if reason not in said))
    return said


def _true_of(games: Sequence[Variant], place: int, newcomers: bool) -> Iterator[str]:
    """The best first. The last gives the game's number, so it is never taken."""
    game, earlier = games[place], games[:place]
    phrases = [idea.phrase for idea in new_ideas(game, earlier)]
    fresh = phrases if newcomers else phrases[:1]
    if not earlier:
        yield f"Starts the night with {listed(fresh)}." if fresh else "A game to settle in with."
        return
    if fresh:
        yield f"Adds {listed(fresh)}."
    if any(other is game.parent for other in earlier):
        yield f"Builds on {game.parent and game.parent.name}, which you will have played by then."
    others = [*earlier, *games[place + 1 :]]
    if len(others) > 1:
        if all(game.difficulty < other.difficulty for other in others):
            yield "The quickest of these games to explain."
        if all(game.wildness > other.wildness for other in others):
            yield "The wildest game of the night."
        if all(game.difficulty > other.difficulty for other in others):
            yield "The most to take in, for a table that has warmed up."
    last = earlier[-1]
    if back := [idea.phrase for idea in ideas_in(game) if idea not in ideas_in(last)]:
        yield f"After {last.name}, it brings back {back[0]}."
    if gone := [idea.phrase for idea in ideas_in(last) if idea not in ideas_in(game)]:
        yield f"After {last.name}, a rest from {gone[0]}."
    if kept := [idea.phrase for idea in ideas_in(game) if idea in ideas_in(last)]:
        yield f"Carries on from {last.name} with {kept[0]}."
    yield f"Game {place + 1} keeps things simple."
