"""What every skill deals with: the register of skills, one seeded try at a question, and a stock of cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import compress
from random import Random
from typing import Any, TypeVar

from rulebook.engine.cards.card import DECK, Card
from rulebook.engine.players.quick_bot import QuickBot
from rulebook.engine.rules.mechanics.shares.high_low import Low
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import checking, run
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.table import Seat, Table

from .. import work_limit
from ..question import Question

LEVELS = {1: "Two plain hands", 2: "A few hands, some tricky", 3: "A full table of close ones"}
SHOWDOWN = Table([], shown_down=True)  # at which to read a hand by itself

Fits = Callable[[Variant], object]
_T = TypeVar("_T")


def has_high(variant: Variant) -> bool:
    return variant.high_share is not None


def has_low(variant: Variant) -> bool:
    return variant.low_share is not None


def low_of(variant: Variant) -> Low:
    assert variant.low_share
    return variant.low_share


class Unsuitable(Exception):
    """These cards do not make the question wanted. Another seed will be tried."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


class Betting(Enum):
    """How much of a hand's betting is played. The less there is, the quicker it is dealt."""

    SKIPPED = auto()  # nobody has a turn, for a question about the cards alone
    CHECKS = auto()
    BETS = auto()
    FOLDS = auto()  # as well as bets


class QuestionBuilder:
    """One try at one question. Everything that it does follows from its seed.

    A `reopened` one has been asked before, and its link's fingerprint will say whether it is still the same.
    """

    def __init__(
        self, variant: Variant, drill: str, level: int, seed: int, step: int = 0, reopened: bool = False
    ) -> None:
        self.reopened = reopened
        self.variant, self.drill, self.level, self.seed, self.step = variant, drill, level, seed, step
        self.rng = Random(f"question {seed}")
        full = variant.players
        self.players = min(self.pick({1: (2,), 2: (3, 4), 3: (max(full - 1, 2), full)}[level]), full)

    def pick(self, options: Sequence[_T]) -> _T:
        require(options)
        return self.rng.choice(options)

    def chance(self, probability: float = 0.5) -> bool:
        return self.rng.random() < probability

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        return self.rng.sample(items, len(items))

    def hand(self, at_least: int = 2, at_most: int = 8, betting: Betting = Betting.CHECKS) -> PlayedHand:
        """A hand played by bots."""
        players = min(max(self.players, at_least), at_most, self.variant.players)
        bots = [QuickBot(f"{self.seed} {seat}", folds=betting is Betting.FOLDS) for seat in range(players)]
        setup = cards_only(self.variant) if betting is Betting.SKIPPED else None
        habit = checking if betting is Betting.CHECKS else None
        return work_limit.counted(run(self.variant, bots, self.seed, setup, habit=habit))


def cards_only(variant: Variant) -> Setup:
    return replace(Setup.at(variant.house.stakes), betting=False)


def seat_with(cards: Sequence[Card], faces: Sequence[bool]) -> Seat:
    """One that has chips, and was dealt these cards each way up."""
    return Seat(1, list(cards), list(compress(cards, faces)))


@dataclass(frozen=True, slots=True, eq=False)
class Skill:
    name: str
    title: str
    drills: tuple[str, ...]
    fits: Sequence[Fits]  # a game's drill has the skill if all of these hold
    deal: Callable[[QuestionBuilder], Question]
    trap: bool = False  # its deals are stacked to tempt one particular mistake
    levels: Sequence[int] = tuple(LEVELS)  # at which it comes up unasked
    in_drill: Mapping[str, Fits] = field(default_factory=dict)  # what one of its drills needs as well
    # It is dealt only when named. Any skill that joined the others would change the hands that a seed gives, and so
    # every quiz link with a seed, and every past day's hand.
    by_name: bool = False
    tries: int = 60  # at a seed, before another skill is dealt in its place


SKILLS: dict[str, Skill] = {}

Deal = Callable[[QuestionBuilder], Question]


def skill(name: str, title: str, drills: str, *fits: Fits, **options: Any) -> Callable[[Deal], Deal]:
    """Registers a function that deals a question. Its name is stored with attempts, so it must never change."""

    def register(deal: Deal) -> Deal:
        SKILLS[name] = Skill(name, title, tuple(drills.split()), fits, deal, **options)
        return deal

    return register


Test = Callable[[Card], object]


class Stock:
    def __init__(self, builder: QuestionBuilder, cards: Iterable[Card] = DECK) -> None:
        self.cards = builder.shuffled(list(cards))

    def take(self, test: Test = lambda card: True) -> Card:
        card = next(filter(test, self.cards), None)
        if card is None:
            raise Unsuitable
        # The cards passed over go to the bottom, or the next ones taken would tend to fail this test.
        place = self.cards.index(card)
        self.cards = self.cards[place + 1 :] + self.cards[:place]
        return card

    def several(self, count: int, test: Test = lambda card: True) -> list[Card]:
        return [self.take(test) for _ in range(count)]

    def unpaired(self, count: int, test: Test) -> list[Card]:
        cards: list[Card] = []
        for _ in range(count):
            cards.append(self.take(lambda card: test(card) and all(card.rank is not held.rank for held in cards)))
        return cards
