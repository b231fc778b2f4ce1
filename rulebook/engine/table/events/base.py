"""What all events have in common."""

from dataclasses import dataclass
from typing import ClassVar, TypeVar, dataclass_transform

from rulebook.engine.money import Money
from rulebook.engine.words import Names

from ..table import Table
from ..you_or_name import does

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def event(kind: type[_T]) -> type[_T]:
    """A dataclass that only the type checker freezes. One frozen at run time is three times as slow to make."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


@event
class Event:
    heading: ClassVar[str] = ""  # what to call the part of the hand that it belongs to, where that is not a street
    sentence: ClassVar[str] = ""  # what `tell` says, if that is always the same

    rule: str  # the key of the variant's mechanic that caused it, or a section of the common rules

    def apply(self, table: Table) -> None:
        """Changes the table. An event that only marks a moment changes nothing."""

    def tell(self, names: Names, money: Money) -> str:
        """A sentence for onlookers, or nothing where the event is not worth one."""
        return self.sentence


@event
class Deed(Event):
    """Something that one player does."""

    seat: int

    def deed(self, names: Names, money: Money) -> str:
        """As words that follow their name."""
        raise NotImplementedError

    def tell(self, names: Names, money: Money) -> str:
        return f"{does(names[self.seat], self.deed(names, money))}."


@event
class Noted(Event):
    """Something worth saying that moves nothing, such as a choice not to pay."""

    text: str
    seat: int | None = None

    def tell(self, names: Names, money: Money) -> str:
        return self.text if self.seat is None else does(names[self.seat], self.text)


def muck(table: Table, seat: int) -> None:
    player = table.seats[seat]
    table.dead += player.cards
    table.seen_dead.update(player.up)
    player.cards, player.up, player.pile, player.live = [], [], (), False
    if table.leader == seat:
        table.leader = None
