"""Cards that were given by rank alone."""

from typing import Self

from .card import DECK, Card


class Unsuited(Card):
    """Stands in for a card whose suit nobody gave.

    It equals, and sorts as, the card that it is supposed to be, so that each suit can be tried. But it is written as
    a rank alone, and adds nothing to a hand's suit counters, so it never makes a flush.
    """

    supposed: Card

    def __new__(cls, supposed: Card) -> Self:
        card = int.__new__(cls, supposed - supposed.suit.bit)
        card.supposed, card.rank, card.suit, card.low = supposed, supposed.rank, supposed.suit, supposed.low
        card.code, card.label, card.spoken = card.rank.letter, card.rank.label, card.rank.word
        return card

    def __eq__(self, other: object) -> bool:
        return int(self.supposed) == getattr(other, "supposed", other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.supposed)

    def __lt__(self, other: int) -> bool:
        return int(self.supposed) < int(getattr(other, "supposed", other))

    def __gt__(self, other: int) -> bool:
        return int(self.supposed) > int(getattr(other, "supposed", other))


UNSUITED = {card: Unsuited(card) for card in DECK}
