"""A street: some steps, usually a card and then a bet."""

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from operator import and_
from typing import Annotated, Any, Literal, Self

from pydantic import PlainSerializer, PlainValidator

from rulebook.engine.words import ORDINALS, sentences, upper_first

from ..variant import Variant
from .hooks_and_traits import PLAIN, Mechanic, NotableEvent, Step, Trait
from .key_types import ANY_CASE, Count, Fee, Setting, Title, key
from .kinds import kind_of, read_step
from .steps.bet_discard_expose import Bet, Discard, Expose, TurnMarker
from .steps.deal_and_burn import Deal, ShareCard
from .steps.declare import Declare
from .steps.no_peek import Peek, Roll
from .steps.two_piles import Arrange

MAX_STEPS = 16


def _written(step: Step) -> dict[str, Any]:
    return {"kind": kind_of(step)} | step.model_dump(mode="json", exclude_defaults=True)


AnyStep = Annotated[Step, PlainValidator(read_step), PlainSerializer(_written)]


class Street(Mechanic):
    """It lists its `steps`, or else uses the short keys after that, which run in this order."""

    group = "street"

    after: Annotated[str | None, key("After", "The street that it follows. A child’s new street needs this.")] = None
    title: Annotated[Title | None, key("Title", "Its heading, if that is not its name")] = None
    steps: Annotated[
        tuple[AnyStep, ...], key("Steps", "Its steps in any order, in place of the short keys", max_length=MAX_STEPS)
    ] = ()
    down: Annotated[Count, key("Down cards", "How many cards each player gets face down")] = 0
    up: Annotated[Count, key("Up cards", "How many cards each player gets face up")] = 0
    flip_fee: Annotated[Fee | None, key("Flip fee", "The price of taking the street’s one card the other way up")] = (
        None
    )
    shared: Annotated[
        Literal["joker", "card"] | None, ANY_CASE, key("Shared card", "One card in every hand and on every board")
    ] = None
    discard: Annotated[Count, key("Discard", "How many down cards each player throws away")] = 0
    expose: Annotated[Count, key("Expose", "How many down cards each player turns up")] = 0
    turn: Annotated[Title | None, key("Turn", "The name of a marker, laid face down at the start, to turn now")] = None
    roll: Annotated[
        Literal["all", "keep one"] | None, ANY_CASE, key("Roll", "No-peek turning, as the `roll` step does it")
    ] = None
    peek: Annotated[bool, key("Peek", "Whether no-peek players now look at their down cards")] = False
    arrange: Annotated[Count, key("Arrange", "How many cards each player sets aside as a small pile")] = 0
    declare: Annotated[bool, key("Declare", "Whether players declare, which needs exactly two shares")] = False
    bet: Annotated[Literal["small", "big"] | None, ANY_CASE, key("Bet", "The limit of its betting round")] = None

    @cached_property
    def plan(self) -> tuple[Step, ...]:
        """Its steps, however they were written."""
        return self.steps or self._short_steps()

    def _short_steps(self) -> tuple[Step, ...]:
        steps = (
            Deal(down=self.down, up=self.up, flip_fee=self.flip_fee) if self.down or self.up else None,
            ShareCard(card=self.shared) if self.shared else None,
            Discard(cards=self.discard) if self.discard else None,
            Expose(cards=self.expose) if self.expose else None,
            TurnMarker(marker=self.turn) if self.turn else None,
            Roll(cards=self.roll) if self.roll else None,
            Peek() if self.peek else None,
            Arrange(cards=self.arrange) if self.arrange else None,
            Declare() if self.declare else None,
            Bet(limit=self.bet) if self.bet else None,
        )
        return tuple(step for step in steps if step)

    @property
    def difficulty(self) -> float:
        return sum(step.difficulty for step in self.plan)

    def promises(self) -> Trait:
        return reduce(and_, (step.promises() for step in self.plan), PLAIN)

    @property
    def numbered(self) -> bool:
        """Whether it goes by the number of its card, as fourth street does."""
        return self.name in ORDINALS and not self.title

    def heading(self) -> str:
        return self.title or upper_first(f"{self.name} street" if self.numbered else self.name.replace("-", " "))

    def describe(self, variant: Variant) -> str:
        return sentences(*(step.describe(variant, self.name) for step in self.plan))

    def short_text(self, variant: Variant) -> str:
        return sentences(*(step.short_text(variant, self.name) for step in self.plan))

    def rulings(self, variant: Variant) -> Iterable[str]:
        return [ruling for step in self.plan for ruling in step.rulings(variant)]

    def settings(self) -> dict[str, Setting]:
        return {field: setting for step in self.plan for field, setting in step.settings().items()}

    def with_settings(self, new_value: Callable[[str, Setting], str | None]) -> Self:
        """Two of its steps may each have a fee."""
        if self.steps:
            return self.with_value("steps", tuple(step.with_settings(new_value) for step in self.steps))
        return super().with_settings(new_value)

    def most_in_fees(self, variant: Variant) -> int:
        return sum(step.most_in_fees(variant) for step in self.plan)

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [notable for step in self.plan for notable in step.notable_events(self.key)]

    def faults(self, variant: Variant) -> list[str]:
        if not self.plan:
            return ["it does nothing. Give it cards, a bet or another step."]
        if self.steps and self._short_steps():
            return ["it has both steps and short keys, such as up or bet. Use one way or the other."]
        if self.flip_fee is not None and not (self.down or self.up):
            return ["flip_fee needs a street that deals exactly one card from the deck."]
        return [fault for step in self.plan for fault in step.faults(variant, self.name)]
