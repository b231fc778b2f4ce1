"""One seat's hand in each of many deals, and what is wild in it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.mechanics.wilds.base import Wild
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, SeatCards, Table

from .arrays import CARDS, Ints, bits_of, cards_in

_DOWN, _UP, _SHARED = _PLACES = range(3)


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

    def only(self, deals: Ints) -> "Hands":
        return Hands(*(sets[deals] for sets in self))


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
