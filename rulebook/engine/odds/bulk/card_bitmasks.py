"""Hands in many deals at once, and what is wild in them. A set of cards is one bit for each, 13 bits to a suit."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebook.engine.cards.card import HIDDEN, JOKER, SECOND_JOKER, Card, Rank, Suit, card_of
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, SeatCards, Table

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Scores = NDArray[np.int32]  # greater wins

NO_HAND = -(1 << 30)  # the score of a hand that does not qualify
RANKS = len(Rank)
CARDS = (*(card_of(rank, suit) for suit in Suit for rank in Rank), JOKER, SECOND_JOKER)  # by number
NUMBERS = {card: number for number, card in enumerate(CARDS)}
_BITS = {card: 1 << number for card, number in NUMBERS.items()}
_DOWN, _UP, _SHARED = _PLACES = range(3)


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


def size_of(sets: Ints) -> Ints:
    return np.bitwise_count(sets).astype(np.int64)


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


class DealtCard(NamedTuple):
    number: Ints | int  # in each deal, or in all of them
    up: bool


class Hands(NamedTuple):
    """Each field has a set of cards for each deal."""

    cards: Ints  # the seat's own
    up: Ints
    shared: Ints
    wild: Ints  # whether or not they are held
    pile: Ints

    def held(self, deal: int) -> SeatCards:
        """As the ordinary scorers take it."""
        cards, up, shared, wild, pile = (int(sets[deal]) for sets in self)
        seat = Seat(cards=cards_in(cards), up=cards_in(up), pile=tuple(cards_in(pile)))
        return SeatCards(cards_in((cards | shared) & ~wild), cards_in((cards | shared) & wild), seat)


def sets_held(variant: Variant, table: Table, seat: Seat) -> tuple[int, ...]:
    """The fields of `Hands`, for one deal. A seat that is out holds nothing."""
    if not seat.live:
        return (0,) * len(Hands._fields)
    pile = () if HIDDEN in seat.pile else seat.pile
    return tuple(map(bits_of, (seat.cards, seat.up, table.shared, variant.wild_cards(table, seat), pile)))


def hands_of(
    variant: Variant, table: Table, cards: Sequence[DealtCard], shared: Sequence[Ints | int], deals: int
) -> Hands:
    """The hands that these cards make, in the order dealt. The table says what is wild for everyone."""
    wild: Ints | int = bits_of(variant.wild_cards(table))
    placed = [(number, _UP if up else _DOWN) for number, up in cards] + [(number, _SHARED) for number in shared]
    for personal in (each for each in variant.wilds if each.personal):
        wild_sets, after = _picking(personal)
        state: Ints | int = 0
        for number, place in placed:
            state = after[place].take(state * len(CARDS) + number)
        wild = wild | wild_sets[state]
    down, up, common = (_set_of([number for number, at in placed if at == place]) for place in _PLACES)
    return Hands(*(np.broadcast_to(sets, deals) for sets in (down | up, up, common, wild, 0)))


def _set_of(numbers: Sequence[Ints | int]) -> Ints | int:
    known: Ints | int = sum(1 << number for number in numbers if isinstance(number, int))
    return sum((1 << number for number in numbers if not isinstance(number, int)), known)


@lru_cache(16)
def _picking(wild: Wild) -> tuple[Ints, Ints]:
    """Each set of cards that a personal wild can pick, and which one follows each when a card is added.

    It depends on little of a hand, so its own rule is tried on one hand for each such state, with every further card.
    """
    hands: list[list[tuple[Card, int]]] = [[]]
    empty = Table([Seat()])
    states, picked, after = {wild.depends_on(empty, empty.seats[0]): 0}, [wild.cards(empty, empty.seats[0])], []
    for hand in hands:
        for place, card in product(_PLACES, CARDS):
            grown = hand if card in dict(hand) else [*hand, (card, place)]
            seat = Seat(cards=[c for c, at in grown if at != _SHARED], up=[c for c, at in grown if at == _UP])
            table = Table([seat], shared=[c for c, at in grown if at == _SHARED])
            if (state := wild.depends_on(table, seat)) not in states:
                states[state] = len(hands)
                hands.append(grown)
                picked.append(wild.cards(table, seat))
            after.append(states[state])
    by_place = np.array(after).reshape(len(hands), len(_PLACES), len(CARDS)).swapaxes(0, 1)
    return np.array([bits_of(cards) for cards in picked]), by_place.copy()
