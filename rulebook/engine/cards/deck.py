"""The undealt cards, shuffled or stacked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random

from .card import DECK, Card

Stacking = Mapping[int | None, Sequence[Card]]
Shuffle = Callable[[Iterable[Card]], list[Card]]


def shuffled(rng: Random, cards: Iterable[Card]) -> list[Card]:
    random = rng.random  # the one method whose sequence Python promises to keep
    return sorted(cards, key=lambda _: random())


class Deck:
    """`stacking` lists the cards that each seat will be dealt, and under None those for the centre.

    Whatever it does not settle, burns included, comes from the shuffled remainder.
    """

    def __init__(self, rng: Random | Shuffle, stacking: Stacking | None = None, cards: Iterable[Card] = DECK) -> None:
        self.shuffled: Shuffle = partial(shuffled, rng) if isinstance(rng, Random) else rng
        self._stacked = {seat: list(reversed(pile)) for seat, pile in (stacking or {}).items()}
        reserved = {card for pile in self._stacked.values() for card in pile}
        self._loose: list[Card] = []
        self.shuffle_in([card for card in cards if card not in reserved] if reserved else cards)

    def __len__(self) -> int:
        return len(self._loose) + (sum(map(len, self._stacked.values())) if self._stacked else 0)

    def __bool__(self) -> bool:
        return bool(self._loose) or any(self._stacked.values())

    @property
    def cards(self) -> list[Card]:
        return self._loose + [card for cards in self._stacked.values() for card in cards]

    def shuffle_in(self, cards: Iterable[Card]) -> None:
        self._loose = self.shuffled([*self._loose, *cards])

    def draw(self, seat: int | None) -> Card:
        stacked = self._stacked.get(seat)
        return stacked.pop() if stacked else self.burn()

    def burn(self) -> Card:
        return self._loose.pop() if self._loose else max(self._stacked.values(), key=len).pop(0)
