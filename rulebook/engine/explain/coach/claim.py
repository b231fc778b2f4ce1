"""What any reason of the coach's is made of. Each subject's file declares its own claims, finds them and words them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.best_five_and_name import dashed
from rulebook.engine.table.events import Action
from rulebook.engine.words import counted, listed

from .spot import Spot

MOST_NAMED = 3  # cards or players; more are counted


class Kind(StrEnum):
    """Reviews store the values of its subclasses, so none may change, and no two may be alike."""


def _stored_kind(value: str) -> Kind:
    return {kind.value: kind for subject in Kind.__subclasses__() for kind in subject}[value]


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Annotated[Kind, PlainValidator(_stored_kind), PlainSerializer(str)]
    cards: tuple[Card, ...] = ()  # the table points at them
    good: bool = True  # for the player
    wilds: tuple[Card, ...] = ()  # among its cards
    seats: tuple[int, ...] = ()
    share: str = ""
    action: Action | None = None
    ranks: tuple[int, ...] = ()  # those that would help; of a bare high card, those held
    amounts: tuple[int, ...] = ()

    @property
    def naturals(self) -> list[Card]:
        return [card for card in self.cards if card not in self.wilds]

    def for_share(self, spot: Spot) -> str:
        return f" for {spot.share(self.share).aim}" if len(spot.variant.shares) > 1 else ""

    def as_high(self, spot: Spot) -> str:
        return spot.variant.high.read(self.naturals, self.wilds).phrase

    def as_low(self) -> str:
        ranks = dashed([card.rank for card in self.naturals]) if len(self.naturals) > 1 else listed(self.naturals)
        return listed(filter(None, (ranks, counted(len(self.wilds), "wild") if self.wilds else "")))


class Point(NamedTuple):
    """Some claims in a clause, which has no capital or full stop yet."""

    text: str
    good: bool | None  # whether it ends on something that speaks for the player's hand; None if it only sets the scene
    named: bool = False  # it opens with a player's name, which is spelt as given even at the start of a sentence
