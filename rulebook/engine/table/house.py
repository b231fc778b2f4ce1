"""What a table agrees before it plays: the switches, a variant's own amounts, and the stakes."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rulebook.engine.errors import InputError
from rulebook.engine.words import listed, quoted


@dataclass(frozen=True, slots=True)
class Switch:
    name: str
    title: str
    values: Mapping[str, str]  # each value with its rule as a sentence; the first is the default

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    @property
    def default(self) -> str:
        return next(iter(self.values))


SWITCHES = {
    switch.name: switch
    for switch in (
        Switch(
            "equal-boards",
            "Equal boards",
            {
                "seat": "Of equal boards, the one nearest the dealer’s left acts first.",
                "suit": "Of equal boards, the one with the highest card by suit acts first.",
            },
        ),
        Switch(
            "open-pair",
            "Open pair",
            {
                "on": "A pair showing on fourth street lets anyone make the big bet.",
                "off": "Fourth street takes the small bet, even with a pair showing.",
            },
        ),
        Switch(
            "raises",
            "Raises",
            {"3": "A round allows one bet and three raises.", "4": "A round allows one bet and four raises."},
        ),
        Switch(
            "heads-up-cap",
            "The cap on raises, heads up",
            {
                "lifted": "In cardroom games, raises are unlimited in a round that only two players begin with chips.",
                "holds": "The cap on raises holds even when only two players are left.",
            },
        ),
        Switch(
            "odd-chip",
            "Odd chip",
            {
                "seven-cards": "In a tie, the odd chip goes to the highest card held by suit for high, "
                "to the lowest (ace low) for low, and by seat in any other share.",
                "five-cards": "In a tie, the odd chip goes to the highest card by suit among the five played "
                "(ace low in a low), and by seat where the share is not a poker hand.",
                "seat": "In a tie, the odd chip goes to the player nearest the dealer’s left.",
            },
        ),
        Switch(
            "home-low",
            "Low scale in home games",
            {
                "ace-to-five": "Lows are ace-to-five: the ace is low, and straights and flushes are ignored.",
                "ace-to-six": "Lows are ace-to-six: the ace is low, and straights and flushes count against you.",
                "deuce-to-seven": (
                    "Lows are deuce-to-seven: the ace is high, and straights and flushes count against you."
                ),
            },
        ),
        Switch(
            "board-wilds",
            "Wilds on a board",
            {
                "count": "Wilds that everyone knows count as wild on a board.",
                "face-value": "On a board, wilds count only at face value.",
            },
        ),
        Switch(
            "double-ace-flush",
            "Double-ace flush",
            {
                "off": "A wild cannot copy a card in its own flush.",
                "on": "A wild can be a second ace in a flush.",
            },
        ),
        Switch(
            "both-ways-tie",
            "A tie when declaring both ways",
            {
                "loses": "A player who declares both ways and ties either half wins nothing.",
                "shares": "A player who declares both ways may tie a half, and shares it.",
            },
        ),
    )
}


@dataclass(frozen=True)
class House:
    """A table's house rules. `amounts` holds variants' own settings, such as ("linoleum.prices", "0,2")."""

    equal_boards: str = "seat"
    open_pair: str = "on"
    raises: str = "3"
    odd_chip: str = "seven-cards"
    home_low: str = "ace-to-five"
    board_wilds: str = "count"
    double_ace_flush: str = "off"
    both_ways_tie: str = "loses"
    heads_up_cap: str = "lifted"
    amounts: tuple[tuple[str, str], ...] = ()

    def __getitem__(self, switch: str) -> str:
        return str(getattr(self, SWITCHES[switch].attribute))

    def switched(self, switch: str, value: str) -> Self:
        values = SWITCHES[switch].values
        if value not in values:
            raise InputError(f"The house rule {switch} can be {listed(values, 'or')}, not {quoted(value)}.")
        return replace(self, **{SWITCHES[switch].attribute: value})  # type: ignore[arg-type]

    def rule(self, switch: str) -> str:
        return SWITCHES[switch].values[self[switch]]

    def changed_rules(self, among: Container[str] = SWITCHES) -> list[str]:
        """The sentence for each of these switches that is not at its standard value."""
        return [self.rule(name) for name in self.changes if name in among]

    @cached_property
    def changes(self) -> dict[str, str]:
        """Everything that differs from the standard rules, by its name in a URL."""
        switches = {name: self[name] for name, switch in SWITCHES.items() if self[name] != switch.default}
        return switches | dict(self.amounts)


STANDARD = House()
PRESETS = {
    "standard": STANDARD,
    "tournament": House(equal_boards="suit", open_pair="off", raises="4", heads_up_cap="holds", odd_chip="five-cards"),
}


@dataclass(frozen=True, slots=True)
class Stakes:
    ante: int = 1
    bring_in: int = 2
    small: int = 5
    big: int = 10


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything about a hand but its variant and its cards."""

    house: House | None = None  # None keeps the rules that the variant is already under
    stakes: Stakes = Stakes()
    stacks: tuple[int, ...] = (1000,) * 8
    pot: int = 0  # left in the middle by the hand before
