"""The choices that players face. Each is a value that knows its seat, its options and its prompt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rulebook.engine.cards.card import Card
from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.table.events import Action
from rulebook.engine.words import Names, counted

A = TypeVar("A")


class IllegalAnswer(InputError):
    """An answer that its choice does not allow."""


@dataclass(slots=True)
class Choice(Generic[A]):
    """Each kind works out its `options` and its `prompt`, or else is given them as fields."""

    kind: ClassVar[str]

    rule: str  # the key of the rule that asks
    seat: int

    @property
    def options(self) -> Sequence[A]:
        """Every legal answer, bar some sizes of a spread-limit bet. The first is the one that does least."""
        raise NotImplementedError

    @property
    def prompt(self) -> str:
        raise NotImplementedError

    @property
    def least(self) -> A:
        return self.options[0]

    def checked(self, answer: Any) -> A:
        """The option that the answer names. Raises IllegalAnswer if there is none."""
        for option in self.options:
            if option == answer:
                return option
        raise self._refusal()

    def _refusal(self) -> IllegalAnswer:
        return IllegalAnswer(f"That is not one of the choices now. {self.prompt}")


class Wager(NamedTuple):
    action: Action
    total: int  # the player's whole bet in this round, once it is made


@dataclass(slots=True)
class WagerChoice(Choice[Wager]):
    """In spread limit a bet may come to any total in `span`. Of a wide one, the options hold only a few."""

    kind = "wager"

    wagers: tuple[Wager, ...]
    to_call: int
    span: range = range(0)
    money: Money = CHIPS

    @property
    def options(self) -> Sequence[Wager]:
        return self.wagers

    @property
    def prompt(self) -> str:
        if self.least.action is Action.BRING_IN:
            return "You have the bring-in."
        return f"It is {self.money.told(self.to_call)} to call." if self.to_call else "You may check or bet."

    @property
    def bets(self) -> list[Wager]:
        """The options that put the bet up, from the smallest."""
        return [wager for wager in self.wagers if wager.action.aggressive]

    def checked(self, answer: Any) -> Wager:
        for wager in self.wagers:
            if wager == answer:
                return wager
        match answer:
            case (action, int(total)) if total in self.span and action == self.bets[0].action:
                return self.bets[0]._replace(total=total)
        raise self._refusal()


class Offer(Enum):
    STAY_IN = auto()
    MORE_CARDS = auto()
    SCRAMBLE = auto()
    OTHER_WAY_UP = auto()
    SWAP = auto()
    MAKE_WILD = auto()


@dataclass(slots=True)
class OfferChoice(Choice[bool]):
    """Yes or no, at a price."""

    kind = "accepts"

    offer: Offer
    price: int
    prompt: str = field()

    @property
    def options(self) -> Sequence[bool]:
        return (True, False) if self.offer is Offer.STAY_IN else (False, True)


class Purpose(Enum):
    """Each value ends the sentence "Choose a card to …"."""

    DISCARD = "throw away"
    EXPOSE = "turn up"
    GIVE = "give up"
    SET_ASIDE = "set aside as your small pile"
    PASS = "pass on"
    SWAP = "swap"
    STACK = "go next in your stack"


@dataclass(slots=True)
class PlacesChoice(Choice[tuple[int, ...]]):
    """Some of a player's own cards, named by their places in the hand, since their owner may not have seen them."""

    kind = "select"

    purpose: Purpose
    places: tuple[int, ...]
    count: int
    question: str = ""  # where the purpose does not say enough
    allowed: tuple[tuple[int, ...], ...] = ()  # the only legal selections, where not all are

    @property
    def options(self) -> Sequence[tuple[int, ...]]:
        return self.allowed or [chosen[::-1] for chosen in combinations(self.places[::-1], self.count)]

    @property
    def least(self) -> tuple[int, ...]:
        return self.allowed[0] if self.allowed else self.places[len(self.places) - self.count :]

    @property
    def prompt(self) -> str:
        return self.question or f"Choose {counted(self.count, 'card')} to {self.purpose.value}."

    def allows(self, size: int) -> bool:
        return size == self.count

    def checked(self, answer: Any) -> tuple[int, ...]:
        """In any order. The options can be too many to list."""
        if not isinstance(answer, list | tuple):
            raise self._refusal()
        chosen = tuple(place for place in self.places if place in answer)
        if len(answer) != len(chosen) or not self.allows(len(chosen)) or (self.allowed and chosen not in self.allowed):
            raise self._refusal()
        return chosen


@dataclass(slots=True)
class DrawChoice(PlacesChoice):
    """Any number of cards up to `count`, or none, each at a price."""

    price: int = 0

    @property
    def options(self) -> Sequence[tuple[int, ...]]:
        return [chosen for size in range(self.count + 1) for chosen in combinations(self.places, size)]

    @property
    def least(self) -> tuple[int, ...]:
        return ()

    def allows(self, size: int) -> bool:
        return size <= self.count


class Lot(NamedTuple):
    """A card to be had at a price. None is the unseen top of the deck."""

    card: Card | None
    price: int


@dataclass(slots=True)
class LotChoice(Choice[Lot]):
    kind = "take"

    options: tuple[Lot, ...] = field()
    prompt: str = field()


class Target(NamedTuple):
    """Another seat's up card or, with no card, one of its down cards at random. With no seat, nothing is taken."""

    seat: int | None
    card: Card | None

    def label(self, names: Names) -> str:
        if self.seat is None:
            return "Take nothing"
        return f"Take {self.card or 'a down card'} from {names[self.seat]}"


@dataclass(slots=True)
class TargetChoice(Choice[Target]):
    kind = "target"
    prompt = "You may take one card from another player. Which?"

    options: tuple[Target, ...] = field()


@dataclass(slots=True)
class BidChoice(Choice[int]):
    kind = "bid"

    most: int
    out_loud: bool = False
    money: Money = CHIPS

    @property
    def options(self) -> Sequence[int]:
        return range(self.most + 1)

    @property
    def prompt(self) -> str:
        return f"{'Add to your bid' if self.out_loud else 'Bid in secret'}: from 0 to {self.money.told(self.most)}."

    def checked(self, answer: Any) -> int:
        if type(answer) is not int or not 0 <= answer <= self.most:
            raise self._refusal()
        return answer


@dataclass(slots=True)
class DeclareChoice(Choice[str]):
    kind = "declare"
    prompt = "Which way do you declare?"

    options: tuple[str, ...] = field()  # the names of shares, and BOTH
