"""Cards as NumPy holds them: each has a number, and a set of them is one bit for each, with 13 bits to a suit."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rulebook.engine.cards.card import JOKER, SECOND_JOKER, Card, Rank, Suit, card_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Scores = NDArray[np.int32]  # greater wins

NO_HAND = -(1 << 30)  # the score of a hand that does not qualify
RANKS = len(Rank)
CARDS = (*(card_of(rank, suit) for suit in Suit for rank in Rank), JOKER, SECOND_JOKER)  # by number
NUMBERS = {card: number for number, card in enumerate(CARDS)}
_BITS = {card: 1 << number for card, number in NUMBERS.items()}


def numbers_of(cards: Iterable[Card]) -> Ints:
    return np.array([NUMBERS[card] for card in cards], np.int64)


def bits_of(cards: Iterable[Card]) -> int:
    return sum(map(_BITS.__getitem__, cards))


def cards_in(bits: int) -> list[Card]:
    cards = []
    while bits:
        cards.append(CARDS[(bits & -bits).bit_length() - 1])
        bits &= bits - 1
    return cards


def sets_of(numbers: Ints) -> Ints:
    """The set of the cards in each column."""
    sets: Ints = np.bitwise_or.reduce(1 << numbers)
    return sets


def by_suit(sets: Ints) -> list[Ints]:
    """The ranks that each set holds in each suit."""
    return [sets >> RANKS * suit & (1 << RANKS) - 1 for suit in range(len(Suit))]


def _nth_card(sets: Ints, nth: Ints) -> Ints:
    """The number of one card from each set, counting from 0 at its lowest."""
    number = np.zeros_like(sets)
    for step in (32, 16, 8, 4, 2, 1):
        number += step * (np.bitwise_count(sets & ((1 << number + step) - 1)) <= nth)
    return number


def any_card(sets: Ints, rng: np.random.Generator) -> Ints:
    """One card at random from each set, or card 0 from an empty one."""
    nth = (rng.random(len(sets)) * np.bitwise_count(sets)).astype(np.int64)
    return np.where(sets, _nth_card(sets, nth), 0)
