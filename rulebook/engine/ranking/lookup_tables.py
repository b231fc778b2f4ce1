"""Tables of scores by rank pattern: how many cards of each rank a hand holds, one base-5 digit for each."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from operator import itemgetter

from rulebook.engine.cards.card import RANK_BASE, Rank

HALF: int = RANK_BASE**6  # splits a pattern between the sevens and the eights

_UNITS = [RANK_BASE**place for place in range(len(Rank))]


def score_all(score: Callable[[int], int], wilds: int, copies: int) -> dict[int, int]:
    """Every pattern that makes up to seven cards with the wilds, and has up to so many `copies` of a rank.

    Up to five cards are ranked one by one. A larger hand is as good as the best hand within it, which is far quicker.
    """
    level = {0: score(0)}
    known = dict(level)
    for size in range(wilds + 1, 8):
        worst_first = sorted(level.items(), key=itemgetter(1))
        level = {key + unit: best for key, best in worst_first for unit in _UNITS if key // unit % RANK_BASE < copies}
        if size <= 5:
            level = {pattern: score(pattern) for pattern in level}
        known |= level
    return known


def _columns() -> list[int]:
    """Numbers the patterns of the low ranks from the fewest cards up, so that no row of a grid has a gap."""
    sizes = [0]
    while len(sizes) < HALF:
        sizes = [size + count for count in range(RANK_BASE) for size in sizes]
    places = {half: place for place, half in enumerate(sorted(range(HALF), key=sizes.__getitem__))}
    return [places[half] for half in range(HALF)]


COLUMNS = _columns()


def as_grid(scores: Mapping[int, int]) -> dict[int, list[int]]:
    """The same scores, at `grid[pattern // HALF][COLUMNS[pattern % HALF]]`.

    That is a tenth of the size of one big dictionary, and quicker to read because it stays in the processor's cache.
    """
    rows: dict[int, dict[int, int]] = defaultdict(dict)
    for pattern, score in scores.items():
        rows[pattern // HALF][COLUMNS[pattern % HALF]] = score
    return {half: [row[column] for column in range(len(row))] for half, row in rows.items()}
