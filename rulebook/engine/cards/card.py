"""Ranks, suits and cards, with the jokers and those that are hidden or given by rank alone."""

from collections.abc import Container, Iterable, Set
from enum import IntEnum
from typing import Self

from pydantic_core import CoreSchema, core_schema

SUIT_BITS = 5
RANKS_SHIFT = 4 * SUIT_BITS
RANK_BASE = 5


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @classmethod
    def of(cls, value: int) -> "Rank":
        """The rank that plays as `value`, where a low ace is 1."""
        return _RANKS[value]

    @property
    def letter(self) -> str:
        return "23456789TJQKA"[self - 2]

    @property
    def label(self) -> str:
        """As printed on the card."""
        return "10" if self is Rank.TEN else self.letter

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else f"{self.word}s"


_RANKS: dict[int, Rank] = {1: Rank.ACE} | {int(rank): rank for rank in Rank}


class Suit(IntEnum):
    """From low to high, as used for the bring-in and the odd chip."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "cdhs"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def plural(self) -> str:
        return self.name.lower()

    @property
    def word(self) -> str:
        return self.plural[:-1]

    @property
    def bit(self) -> int:
        return 1 << SUIT_BITS * self


COLOURS = {"red": (Suit.DIAMONDS, Suit.HEARTS), "black": (Suit.CLUBS, Suit.SPADES)}


class Card(int):
    """A card is a number, chosen so that the sum of a hand counts its ranks and its suits.

    The low 20 bits hold four suit counters, and above them each rank has one base-5 digit.
    Cards therefore sort by rank (ace high) and then by suit.
    """

    rank: Rank
    suit: Suit
    low: int  # the rank with the ace as 1
    code: str  # Ts
    label: str  # 10♠
    spoken: str  # ten of spades

    def __new__(cls, rank: Rank, suit: Suit) -> Self:
        card = super().__new__(cls, RANK_BASE ** (rank - 2) << RANKS_SHIFT | suit.bit)
        card.rank, card.suit, card.low = rank, suit, 1 if rank is Rank.ACE else int(rank)
        card.code, card.label = rank.letter + suit.letter, rank.label + suit.symbol
        card.spoken = f"{rank.word} of {suit.plural}"
        return card

    def __repr__(self) -> str:
        return self.code

    def __str__(self) -> str:
        return self.label

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        """In stored JSON, a card is its code."""
        cards = {card.code: card for card in (*DECK, *JOKERS)}
        return core_schema.no_info_after_validator_function(
            cards.__getitem__,
            core_schema.literal_schema(list(cards)),
            serialization=core_schema.plain_serializer_function_ser_schema(repr),
        )


def _outsider(place: int, code: str, label: str, spoken: str) -> Card:
    """A card that is not one of the 52, so nothing reads its rank or suit."""
    card = int.__new__(Card, RANK_BASE ** (len(Rank) + place) << RANKS_SHIFT)
    card.rank, card.suit, card.low = Rank.ACE, Suit.SPADES, 1
    card.code, card.label, card.spoken = code, label, spoken
    return card


DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
JOKER = _outsider(0, "Jk", "the joker", "joker")
HIDDEN = _outsider(1, "??", "a hidden card", "hidden card")  # stands in for a card that someone may not see
SECOND_JOKER = _outsider(2, "JK", "the second joker", "second joker")
JOKERS = frozenset({JOKER, SECOND_JOKER})


def card_of(rank: int, suit: int) -> Card:
    return DECK[(Rank.of(rank) - 2) * 4 + suit]


_OF_RANK = {rank: frozenset(card for card in DECK if card.rank is rank) for rank in Rank}


def of_ranks(ranks: Iterable[Rank]) -> frozenset[Card]:
    return frozenset[Card]().union(*map(_OF_RANK.__getitem__, ranks))


def of_suits(suits: Container[Suit]) -> frozenset[Card]:
    return frozenset(card for card in DECK if card.suit in suits)


def whole_ranks(cards: Set[Card]) -> list[Rank]:
    """The ranks of which all four cards are here, from the twos up."""
    return [rank for rank, four in _OF_RANK.items() if four <= cards]


def grouped(cards: Set[Card]) -> list[str]:
    """Some cards in the fewest words: "threes", "nines", "hearts", "K♥"."""
    ranks = whole_ranks(cards)
    rest = cards - of_ranks(ranks)
    suits = [suit for suit in Suit if rest and of_suits([suit]) <= cards]
    jokers = ["both jokers"] if cards >= JOKERS else []
    rest -= of_suits(suits) | (JOKERS if jokers else set())
    return [*(r.plural for r in ranks), *(s.plural for s in suits), *(card.label for card in sorted(rest)), *jokers]


def rank_counts(pattern: int) -> dict[int, int]:
    """How many cards of each rank held, from the top down, given a hand's sum shifted by RANKS_SHIFT."""
    counts = {}
    rank = 2
    while pattern:
        pattern, count = divmod(pattern, RANK_BASE)
        if count:
            counts[rank] = count
        rank += 1
    return dict(reversed(counts.items()))


def shown(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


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
