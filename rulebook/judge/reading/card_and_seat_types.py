"""A card, a hand and a seat, as far as each was given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rulebook.engine.cards.brackets_counts_and_unseen import Written
from rulebook.engine.cards.card import JOKER, UNSUITED, Card, Rank, Suit, card_of

PLAYED = 5
NO_PAIR, BURIED_PAIR = "no pair", "buried pair"


@dataclass(frozen=True, slots=True)
class TypedCard:
    """A card as far as it was given: in full, by rank alone, as one of a range, or not at all."""

    card: Card | None = None
    rank: Rank | None = None  # None for an unseen card, and for the joker
    up: bool | None = None  # None where neither the text nor the deal says
    aside: bool = False  # in the small pile
    pattern: str = ""  # what an unseen card is known to be, such as "8-" or "xh"

    @property
    def unseen(self) -> bool:
        return self.card is None and self.rank is None

    @property
    def unsuited(self) -> bool:
        return self.card is None and self.rank is not None

    @property
    def may_be(self) -> list[Card]:
        """The card itself or, for a rank alone, each of its suits."""
        if self.card:
            return [self.card]
        return [card_of(self.rank, suit) for suit in Suit] if self.rank else []

    @property
    def face(self) -> Card:
        """The card, or for a rank alone a stand-in with no suit. An unseen card has none."""
        return self.card or UNSUITED[self.may_be[0]]

    @property
    def shown(self) -> Card | None:
        return None if self.unseen else self.face

    @property
    def code(self) -> str:
        """As it is typed."""
        if self.card is JOKER:
            return "joker"
        return f"{self.rank.label}{self.card.suit.letter if self.card else ''}" if self.rank else self.pattern or "x"

    def matches(self, other: "TypedCard") -> bool:
        return not set(self.may_be).isdisjoint(other.may_be)

    def __str__(self) -> str:
        return "an unseen card" if self.unseen else self.face.label


@dataclass(frozen=True, slots=True)
class TypedCards:
    cards: tuple[TypedCard, ...] = ()
    marked: bool = False  # brackets or a slash said which cards are down
    printed: bool = False  # every card is in square brackets, as card rooms print them
    condition: str = ""  # NO_PAIR or BURIED_PAIR

    @property
    def seen(self) -> list[TypedCard]:
        return [held for held in self.cards if not held.unseen]

    @property
    def up(self) -> list[TypedCard]:
        return [held for held in self.cards if held.up]

    @property
    def down(self) -> list[TypedCard]:
        return [held for held in self.cards if held.up is False]

    @property
    def lacks_suits(self) -> bool:
        return any(held.unsuited for held in self.cards)

    def facing(self, faces: Iterable[bool | None]) -> "TypedCards":
        return replace(self, cards=tuple(replace(held, up=up) for held, up in zip(self.cards, faces, strict=False)))


def written_plainly(cards: Iterable[TypedCard]) -> str:
    return " ".join(held.code for held in cards)


def written_with_brackets(cards: Sequence[TypedCard]) -> str:
    if not any(held.up is False for held in cards):
        return f"/ {written_plainly(cards)}"
    groups = groupby(cards, lambda held: held.up is False)
    return " ".join(f"({written_plainly(group)})" if down else written_plainly(group) for down, group in groups)


@dataclass(frozen=True, slots=True)
class TypedSeat:
    name: str
    reading: TypedCards
    live: bool = True
    either: tuple[TypedCards, ...] = ()  # the alternatives, if it has any; `reading` has what they share
    partial: bool = False  # only the cards that play were given
    named_low: bool = False  # and of those only the top ones
    exposed: int | None = None  # the place of a river that came up by mistake, and is held as a down card
    all_in: bool = False
    declared: str | None = None
    paid: int = 0

    @property
    def is_range(self) -> bool:
        return bool(self.either or self.reading.condition) or any(held.pattern for held in self.reading.cards)


def typed_card(written: Written, up: bool | None, aside: bool = False) -> TypedCard:
    rank = written.card.rank if written.card and written.card is not JOKER else written.rank
    return TypedCard(written.card, rank, up, aside, written.pattern)
