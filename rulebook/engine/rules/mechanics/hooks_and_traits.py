"""The hooks by which play calls a mechanic, the traits that it promises, and the questions that it answers.

Code outside this folder asks these questions, and never which kind it is talking to.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from enum import Enum, Flag, auto
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.table.events import Event, Triggered
from rulebook.engine.table.side_pots import Pot
from rulebook.engine.table.table import SeatCards, Table

from ..choices import Lot
from ..hand_shape import Moves
from .key_errors import unknown_marker, unknown_street
from .key_types import MarkerName, Setting, key

if TYPE_CHECKING:
    from ..hand_in_progress import Game
    from ..showdown_payouts import Award, Scores, Showdown
    from ..split_pot_and_odd_chips import Holdings
    from ..variant import Variant

_E = TypeVar("_E", bound=Event)


class Trait(Flag):
    """A promise that lets other code take a short cut. A mechanic that makes none is always treated with care."""

    AS_STACKED = auto()  # a seat ends with just the cards stacked for it, if none of them sets it off
    NO_FEES = auto()  # it adds nothing to what a hand can cost
    NO_CHOICES = auto()  # if nobody pays for anything optional, the deck alone decides what it does to the cards
    UP_CARDS_STAY = auto()  # it never takes an up card from a live hand
    KNOWN_SHAPE = auto()  # `moves`, `size_change` and `extra_up_cards` tell all that it does to sizes and faces
    IGNORES_FACES = auto()  # of a wild or a share: it treats up and down cards alike
    IGNORES_SUITS = auto()  # of a wild or a share: suits matter to it only in a flush


PLAIN = Trait.AS_STACKED | Trait.NO_FEES | Trait.NO_CHOICES | Trait.UP_CARDS_STAY | Trait.KNOWN_SHAPE


class NotableEvent(NamedTuple):
    """Something that makes a mechanic matter. It is counted in the figures, and shown in example hands."""

    key: str
    label: str
    happened: Callable[[Sequence[Event], Showdown], object]


class ForcedOutcome(Enum):
    """How an up card can have settled things before any showdown."""

    FOLDS = auto()
    REDEALS = auto()


class CommonEffect(Enum):
    """What rules of different kinds, or a question's wrong options, can have in common."""

    RANK_WILD = auto()
    PUT_OUT = auto()
    FREE_UP_CARD = auto()


class Rule(BaseModel):
    """A mechanic, or one step of a street. Its fields are its keys in a variant file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    group: ClassVar[str]
    effort: ClassVar[float] = 1  # roughly, the sentences that it takes to explain
    traits: ClassVar[Trait] = Trait(0)

    @property
    def difficulty(self) -> float:
        return self.effort

    def promises(self) -> Trait:
        return self.traits

    def rulings(self, variant: Variant) -> Iterable[str]:
        """The choices that this book makes where tables differ."""
        return ()

    def most_in_fees(self, variant: Variant) -> int:
        """The most that it can charge one player in a hand, leaving aside bids and matching the pot."""
        return 0

    def settings(self) -> dict[str, Setting]:
        """The fields that a table may set."""
        return {}

    def with_value(self, field: str, value: Any) -> Self:
        return self.model_validate({name: getattr(self, name) for name in self.model_fields_set} | {field: value})

    def with_settings(self, new_value: Callable[[str, Setting], str | None]) -> Self:
        """With each of its `settings` changed, wherever `new_value` gives one for that field."""
        rule = self
        for field, setting in self.settings().items():
            if (value := new_value(field, setting)) is not None:
                rule = rule.with_value(field, value)
        return rule


class Step(Rule):
    group = "step"
    effort = 0.5
    fixed_caption: ClassVar[str] = ""

    @cached_property
    def moves(self) -> Moves:
        return self.movement()

    def movement(self) -> Moves:
        """What it does to the cards. Read it as `moves`."""
        return Moves()

    def run(self, game: Game) -> None:
        raise NotImplementedError

    def describe(self, variant: Variant, street: str) -> str:
        """What happens, in words that a dealer could follow."""
        raise NotImplementedError

    def short_text(self, variant: Variant, street: str) -> str:
        """The least that a dealer must say about it, beyond the cards that its moves count."""
        return self.describe(variant, street)

    def pile_fault(self, variant: Variant, held: SeatCards, pile: Collection[Card]) -> str:
        """Why these cards may not be a seat's small pile, if it is the step that makes piles."""
        return ""

    def caption(self, variant: Variant, street: str) -> str:
        """A word or two for the picture of the deal."""
        return self.fixed_caption

    def notable_events(self, rule: str) -> list[NotableEvent]:
        return []

    def faults(self, variant: Variant, street: str) -> list[str]:
        return []


class RoutineStep(Step):
    """A step of which a dealer need say nothing, beyond what its moves tell."""

    def short_text(self, variant: Variant, street: str) -> str:
        return ""


class Mechanic(Rule):
    """One named entry of a variant file, such as `wild.fixed` or `share.low`."""

    fixed_heading: ClassVar[str] = ""

    name: str

    @cached_property
    def key(self) -> str:
        return f"{self.group}-{self.name}"

    @property
    def entry(self) -> str:
        """As a variant file names it."""
        return f"{self.group}.{self.name}"

    def heading(self) -> str:
        return self.fixed_heading

    def describe(self, variant: Variant) -> str:
        """The whole rule, in sentences that stand without their heading."""
        raise NotImplementedError

    def short_text(self, variant: Variant) -> str:
        """The least that a dealer must say about it before dealing."""
        return self.describe(variant)

    def absence(self, variant: Variant) -> str:
        """What to say of a child that does without it, where its own rules would not make that plain."""
        return ""

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return []

    def faults(self, variant: Variant) -> list[str]:
        """Why the mechanic cannot work in this variant."""
        return []

    def when_it_causes(self, kind: type[Event], label: str, times: int = 1) -> NotableEvent:
        return causing(self.key, kind, label, times)

    def at_the_end(self, name: str, label: str, happened: Callable[[Showdown], object]) -> NotableEvent:
        return NotableEvent(f"{self.key}:{name}", label, lambda _, showdown: happened(showdown))


def causing(rule: str, kind: type[Event], label: str, times: int = 1) -> NotableEvent:
    """Notes that a rule has caused some kind of event."""
    return NotableEvent(
        f"{rule}:{kind.__name__.lower()}",
        label,
        lambda events, _: sum(isinstance(event, kind) and event.rule == rule for event in events) >= times,
    )


def any_event(key: str, label: str, kind: type[_E], such_that: Callable[[_E], object]) -> NotableEvent:
    return NotableEvent(key, label, lambda events, _: any(such_that(e) for e in events if isinstance(e, kind)))


def group_of(rule: str) -> str:
    """The group of the mechanic with this key."""
    return rule.partition("-")[0]


class Listener(Mechanic):
    """A mechanic that reacts to play."""

    common_effect: ClassVar[CommonEffect | None] = None  # its only effect, where other kinds have the same

    @property
    def matches_pot(self) -> bool:
        return False

    @property
    def shares_needed(self) -> int:
        """How many shares one player must win, if it leaves the pot unpaid otherwise."""
        return 0

    @property
    def trigger_cards(self) -> frozenset[Card]:
        """The cards that set it off by landing face up."""
        return frozenset()

    @property
    def trigger_words(self) -> str:
        """Those cards as they follow "an up", if it is a trigger that is named for them."""
        return ""

    @property
    def extra_up_cards(self) -> int:
        """The most that it can add to one board."""
        return 0

    @property
    def lays_marker(self) -> str:
        """The marker that it lays face up during play."""
        return ""

    @property
    def reads_marker(self) -> str:
        """The marker on whose rank it depends."""
        return ""

    @property
    def discards_marker(self) -> str:
        """The marker whose rank it takes out of every hand."""
        return ""

    @property
    def pot_cap(self) -> int | None:
        return None

    @property
    def debt_street(self) -> str:
        """The street on which betting and then losing costs the pot."""
        return ""

    def bettors(self, events: Iterable[Event]) -> set[int]:
        """Those who would owe it something if they lost."""
        return set()

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        """The least and the most by which it can change the size of a hand: any hand, or one with these up cards."""
        return 0, 0

    def forced_outcome(self, card: Card) -> ForcedOutcome | None:
        """What this card, face up in a hand, is sure to have done."""
        return None

    def effects(self, money: Money) -> tuple[str, ...]:
        """Each thing that it can do when set off, as a short sentence without its full stop."""
        return (f"The player {deed}",) if (deed := self.deed(money)) else ()

    def effect_key(self, effect: int) -> Hashable:
        """Equal for any two effects that a player could not tell apart, so that a question offers only one of them."""
        return self.common_effect or (type(self), effect)

    def deed(self, money: Money) -> str:
        """Its first effect as words that follow a name, if that falls on the player who got the card."""
        return ""

    def assumed(self, variant: Variant) -> str:
        """What must be taken on trust of it by someone who is shown only the players' cards."""
        return ""

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        """A card has joined a hand, or been turned up in it."""

    def on_marker(self, game: Game, marker: str, card: Card) -> None:
        """A face-down marker has been turned."""

    def after_cards(self, game: Game) -> None:
        """A street's cards are all out, and its betting is next."""

    def at_showdown(self, game: Game) -> None:
        """The hands have been shown, and the pot is not yet paid."""

    def after_payout(self, game: Game, showdown: Showdown) -> None:
        """The pot has been paid."""

    def announce(self, game: Game, seat: int | None, card: Card, effect: int = 0) -> None:
        deed = "" if effect else self.deed(game.money)
        game.emit(Triggered(self.key, seat, card, effect, self.effects(game.money)[effect], deed))

    def announced(self, events: Iterable[Event]) -> list[Card]:
        """The cards that have set it off."""
        return [event.card for event in events if isinstance(event, Triggered) and event.rule == self.key]


class MarkerReader(Listener):
    """A wild or a trigger that depends on a marker's rank."""

    marker: MarkerName

    @property
    def reads_marker(self) -> str:
        return self.marker

    def heading(self) -> str:
        return f"The {self.marker}"

    def faults(self, variant: Variant) -> list[str]:
        return unknown_marker("marker", self.marker, variant.every_marker)


class Trigger(Listener):
    group = "trigger"

    def award(self, variant: Variant, table: Table, holdings: Holdings, scores: Scores, pot: Pot) -> Award:
        """Settles one pot, if it has `shares_needed`."""
        raise NotImplementedError


class UpCardSource(Mechanic):
    """A way of getting up cards other than being dealt them."""

    group = "supply"
    effort = 3
    verb: ClassVar[str]  # what a player can do, for the picture of the deal
    how: ClassVar[str]  # as in "Each player … an up card"
    follows_order: ClassVar[bool] = True  # as opposed to setting an order of its own

    start: Annotated[str | None, key("First street", "The street from which it applies. Earlier cards are dealt.")] = (
        None
    )

    @property
    def takes_bids(self) -> bool:
        return False

    @property
    def ranks_low_boards(self) -> bool:
        return False

    @property
    def may_stay_down(self) -> bool:
        """Whether a player can end up with a down card in place of the up card."""
        return False

    @property
    def push_fees(self) -> tuple[int, ...]:
        """What each push in a round costs, where cards are pushed."""
        return ()

    @property
    def stalls(self) -> tuple[str, ...]:
        """What to call each place in the centre, where cards lie there for sale."""
        return ()

    def lots(self, variant: Variant, table: Table) -> list[Lot]:
        """What is for sale now."""
        return []

    def hand_out(self, game: Game, last: bool) -> None:
        """Gives every live seat one up card. `last` says that no more rounds like it follow."""
        raise NotImplementedError

    def display(self, variant: Variant, table: Table) -> list[tuple[str, Card | None]]:
        """The cards on offer, each with its label. None is the unseen top of the deck."""
        return [("On offer", card) for card in table.centre]

    def rounds(self, variant: Variant) -> int:
        return sum(stage.moves.up for stage in variant.shape.stages if variant.supply_on(stage.street))

    def faults(self, variant: Variant) -> list[str]:
        if self.start and (faults := unknown_street("start", self.start, [each.name for each in variant.streets])):
            return faults
        return [] if self.rounds(variant) else ["no street gives an up card, so it would never be used."]
