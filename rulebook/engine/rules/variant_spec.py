"""A variant's rules as data, with everything that it inherits and nothing of any table's house rules."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from rulebook.engine.money import read_money

from .mechanics.dealing_order import Order
from .mechanics.hooks_and_traits import Mechanic, Trigger, UpCardSource
from .mechanics.key_types import ANY_CASE, key
from .mechanics.kinds import kind_of
from .mechanics.shares.rules_of_every_share import Share
from .mechanics.streets import Street
from .mechanics.wilds.what_is_wild import Wild

Opener = Literal["high board", "low board", "dealer's left"]
BringIn = Literal["low card", "high card"]
Chip = Annotated[str, BeforeValidator(lambda text: read_money(str(text)).written)]


class Settings(BaseModel):
    """The keys of a variant file that hold one value, and that a child inherits."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    players: Annotated[int, key("Players", "The most who can play", ge=2, le=8)] = 7
    bring_in: Annotated[
        Literal[BringIn, False], ANY_CASE, key("Bring-in", "The door card that must open. It makes a cardroom game.")
    ] = False
    opener: Annotated[Opener, ANY_CASE, key("Opener", "Who opens each round that has no bring-in")] = "high board"
    order: Annotated[Order, ANY_CASE, key("Order", "Who gets up cards first, after the first round")] = "dealer's left"
    burns: Annotated[bool, key("Burns", "Whether the dealer burns cards, and runs out as a cardroom does")] = False
    open_pair: Annotated[
        bool, key("Open pair", "Whether a pair showing on the street named `fourth` allows the big bet")
    ] = False
    last_out: Annotated[
        bool, key("Last one out", "Whether a side pot whose players are all put out goes to the last of them")
    ] = False
    chip: Annotated[
        Chip | None,
        key("Smallest chip", 'What its fees and caps count, such as `"$0.05"`. Without it, each table’s own'),
    ] = None


@dataclass(frozen=True, slots=True)
class Spec:
    settings: Settings
    streets: tuple[Street, ...] = ()
    supplies: tuple[UpCardSource, ...] = ()  # at most one
    wilds: tuple[Wild, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    shares: tuple[Share, ...] = ()
    rulings: tuple[tuple[str, str], ...] = ()  # by name, so that a child can replace or remove one
    instead: tuple[tuple[str, str], ...] = ()  # words in the place of a rule, by its key in the outline; blank drops it

    @property
    def entries(self) -> tuple[Mechanic, ...]:
        return (*self.streets, *self.supplies, *self.wilds, *self.triggers, *self.shares)

    def written(self) -> dict[str, Any]:
        """The keys of a file that has these rules and no parent."""
        keys = self.settings.model_dump(mode="json", exclude_defaults=True)
        for entry in self.entries:
            kind = kind_of(entry)
            values = entry.model_dump(mode="json", exclude_defaults=True, exclude={"name", "after"})
            keys.setdefault(entry.group, {})[entry.name] = {"kind": kind, **values} if kind else values
        words = {"ruling": dict(self.rulings), "instead": dict(self.instead)}
        return keys | {group: entries for group, entries in words.items() if entries}
