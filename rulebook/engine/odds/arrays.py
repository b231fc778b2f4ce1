"""Cards as NumPy holds them: each has a number, and a set of them is one bit for each."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rulebook.engine.cards.card import DECK, JOKER, SECOND_JOKER, Card

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

CARDS = (*DECK, JOKER, SECOND_JOKER)  # by number
NUMBERS = {card: number for number, card in enumerate(CARDS)}


def numbers_of(cards: Iterable[Card]) -> Ints:
    return np.array([NUMBERS[card] for card in cards], np.int64)


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)


def cards_in(bits: int) -> list[Card]:
    return [card for number, card in enumerate(CARDS) if bits >> number & 1]


def nth_card(sets: Ints, nth: Ints) -> Ints:
    """The number of one card from each set, counting from 0 at its lowest."""
    number = np.zeros_like(sets)
    for step in (32, 16, 8, 4, 2, 1):
        number += step * (np.bitwise_count(sets & ((1 << number + step) - 1)) <= nth)
    return number
