"""One rule of an outline, and the parts of a hand that rules belong to."""

from dataclasses import dataclass
from enum import Enum

from rulebook.engine.rules.mechanics.hooks_and_traits import Mechanic
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import sentences


class Phase(Enum):
    """In the order in which a table needs them. Each one's value is its title."""

    SET_UP = "Before the deal"
    WILDS = "Wild cards"
    EVENTS = "As the cards land"
    DEAL = "The hand, in order"
    BETTING = "Each round of betting"
    SHOWDOWN = "Who wins"
    RUNNING_OUT = "Running out"
    OWN_WORDS = "In our own words"


@dataclass(frozen=True, slots=True)
class Item:
    key: str  # the same at every table; a mechanic's rule has the key that its events cite
    phase: Phase
    heading: str
    words: str
    rulings: tuple[str, ...] = ()  # this book's choices about it, where tables differ
    during: str = ""  # the key of the street in the middle of which it is first needed
    then: str = ""  # the end of a street, which waits for the rules needed during it
    general: bool = False  # it is a rule of all stud, as it applies to this game
    replaced: bool = False  # its words are the table's own, which the engine does not apply
    absence: bool = False  # it only says that a rule of the parent game is gone

    @property
    def title(self) -> str:
        return self.heading or self.phase.value

    @property
    def lead_in(self) -> str:
        """Its heading, where that would add to its phase's title."""
        return "" if self.phase is Phase.WILDS else self.heading

    @property
    def text(self) -> str:
        return sentences(self.words, self.then)


def item_of(mechanic: Mechanic, variant: Variant, phase: Phase) -> Item:
    return Item(mechanic.key, phase, mechanic.heading(), mechanic.describe(variant), tuple(mechanic.rulings(variant)))


def when(condition: object, *rulings: str) -> tuple[str, ...]:
    return rulings if condition else ()
