"""Deals cards for many deals at once. Each row of the result is one card, and each column one deal."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import comb
from typing import NamedTuple

import numpy as np

from .card_bitmasks import Floats, Ints, any_card, sets_of

_REDRAWS = 4
_MOST_PAIRED = 1 << 14  # deals and choices that are compared at once


class LikelyHoles(NamedTuple):
    """Some of the hole cards that a seat may have."""

    holes: Ints  # one in each column
    chances: Floats


def shuffled(cards: Ints, count: int, rng: np.random.Generator, taken: Ints) -> Ints:
    """The top cards of a deck, shuffled anew for each column of `taken` and without the cards in it.

    It is a Fisher-Yates shuffle that stops once it has enough.
    """
    cards, deals = np.sort(cards), taken.shape[1]
    decks = np.repeat(cards.astype(np.int8), deals).reshape(len(cards), deals)
    flat, columns, left = decks.reshape(-1), np.arange(deals), len(cards)
    # The last card of a deck fills each gap. Going from the highest down, no card has moved before its turn.
    for places in np.sort(np.searchsorted(cards, taken), axis=0)[::-1]:
        left -= 1
        flat[places * deals + columns] = decks[left].copy()
    drawn = np.empty((count, deals), np.int64)
    for row in drawn:
        places = rng.integers(left, size=deals) * deals + columns
        left -= 1
        row[:] = flat.take(places)
        flat[places] = decks[left].copy()
    return drawn


def likely_holes(seats: Sequence[LikelyHoles], cards: Ints, rng: np.random.Generator, deals: int) -> list[Ints]:
    """Hole cards for each seat. A short list may have none that the earlier seats left, and then any card will do."""
    free, drawn = np.full(deals, (1 << cards).sum()), []
    for holes, chances in seats:
        sets, picks = sets_of(holes), rng.choice(len(chances), deals, p=chances)
        for _ in range(_REDRAWS):
            if not len(clashes := np.flatnonzero(sets[picks] & ~free)):
                break
            picks[clashes] = rng.choice(len(chances), len(clashes), p=chances)
        drawn.append(holes[:, picks])
        for row in drawn[-1]:
            if len(clashes := np.flatnonzero(free >> row & 1 == 0)):
                row[clashes] = any_card(free[clashes], rng)
            free &= ~(1 << row)
    return drawn


def every_set(cards: Ints, size: int) -> Ints:
    count = comb(len(cards), size)
    numbers = chain.from_iterable(combinations(cards.tolist(), size))
    return np.fromiter(numbers, np.int64, count * size).reshape(count, size).T


def every_deal(choices: Sequence[Ints], dealt: Ints | None = None) -> Iterator[Ints]:
    """Every way to take a column from each of the choices with no card twice, a batch at a time."""
    dealt = np.zeros((0, 1), np.int64) if dealt is None else dealt
    if not choices:
        yield dealt
        return
    first, *others = choices
    sets, step = sets_of(first), max(_MOST_PAIRED // first.shape[1], 1)
    for start in range(0, dealt.shape[1], step):
        some = dealt[:, start : start + step]
        old, new = np.nonzero(sets_of(some)[:, None] & sets == 0)
        for part in (slice(at, at + _MOST_PAIRED) for at in range(0, len(old), _MOST_PAIRED)):
            yield from every_deal(others, np.vstack([some[:, old[part]], first[:, new[part]]]))
