"""What a table agrees before it plays: the switches, a variant's own amounts, and the stakes."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.words import listed, quoted, sentences

from .stakes import USUAL_STAKES, Stakes

BETTING, STAKES, CHIP = "betting", "stakes", "chip"  # their names in a URL


@dataclass(frozen=True, slots=True)
class Switch:
    name: str
    title: str
    values: Mapping[str, str]  # each value with its rule as a sentence; the first is the default
    exceptions: str = ""  # said after that sentence, where it stands for all of a table's games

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
                "seat": "If two players show the same ranks, the one nearest the dealer’s left acts first.",
                "suit": "If two players show the same ranks, the one with the highest card by suit acts first.",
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
                "lifted": "In games with a bring-in, raises are unlimited if just two start the round with chips.",
                "holds": "The cap on raises holds even when only two players are left.",
            },
        ),
        Switch(
            BETTING,
            "Betting",
            {
                "fixed": "Betting is fixed limit: each street has its own size of bet.",
                "spread": "Betting is spread limit: on any street, anything from the small bet to the big.",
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
            "Games with a low of their own, such as Razz and Eight or Better, keep it.",
        ),
        Switch(
            "board-wilds",
            "Wilds on a board",
            {
                "count": "A face-up card that everyone knows is wild counts as wild in deciding who acts first.",
                "face-value": "On a board, wilds count only at face value.",
            },
        ),
        Switch(
            "double-ace-flush",
            "Double-ace flush",
            {
                "off": "In a flush, a wild cannot stand for a card that is already in that flush.",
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
    """A table's house rules. Beside each switch is the module of `engine/rules/` in which it takes effect."""

    equal_boards: str = "seat"  # who_acts_first
    open_pair: str = "on"  # betting_round
    raises: str = "3"  # betting_round
    odd_chip: str = "seven-cards"  # split_pot_and_odd_chips
    home_low: str = "ace-to-five"  # mechanics/shares/high_low
    board_wilds: str = "count"  # who_acts_first
    double_ace_flush: str = "off"  # variant, which passes it to ranking/high
    both_ways_tie: str = "loses"  # showdown_payouts
    heads_up_cap: str = "lifted"  # betting_round
    amounts: tuple[tuple[str, str], ...] = ()  # variants' own fees and caps, such as ("linoleum.prices", "0,2")
    betting: str = "fixed"  # betting_round
    stakes: Stakes = USUAL_STAKES
    money: Money = CHIPS

    def __getitem__(self, switch: str) -> str:
        return str(getattr(self, SWITCHES[switch].attribute))

    def switched(self, switch: str, value: str) -> Self:
        values = SWITCHES[switch].values
        if value not in values:
            raise InputError(f"The house rule {switch} can be {listed(values, 'or')}, not {quoted(value)}.")
        return replace(self, **{SWITCHES[switch].attribute: value})  # type: ignore[arg-type]

    def switched_otherwise(self, switch: str) -> list[Self]:
        """These rules, with one switch at each of its other values."""
        return [self.switched(switch, value) for value in SWITCHES[switch].values if value != self[switch]]

    def rule(self, switch: str) -> str:
        return SWITCHES[switch].values[self[switch]]

    def changed_rules(self, among: Container[str] = SWITCHES) -> list[str]:
        """The sentence for each of these switches that is not at its standard value."""
        return [sentences(self.rule(name), SWITCHES[name].exceptions) for name in self.changes if name in among]

    @cached_property
    def changes(self) -> dict[str, str]:
        """Everything that differs from the standard rules, by its name in a URL."""
        switches = {name: self[name] for name, switch in SWITCHES.items() if self[name] != switch.default}
        stakes = {} if self.stakes == USUAL_STAKES else {STAKES: self.stakes.written}
        chip = {} if self.money == CHIPS else {CHIP: self.money.written}
        return switches | stakes | chip | dict(self.amounts)

    @property
    def spread(self) -> bool:
        return self.betting == "spread"

    @property
    def sets_stakes(self) -> bool:
        """Whether the table has said what it plays for."""
        return self != self.at_stakes_of(STANDARD)

    def at_stakes_of(self, other: "House") -> Self:
        return replace(self, betting=other.betting, stakes=other.stakes, money=other.money)

    @property
    def bring_in(self) -> int:
        """In spread limit it is the least bet."""
        return self.stakes.small if self.spread else self.stakes.bring_in

    @property
    def limits(self) -> str:
        """ "$4/$8 fixed limit", "5¢ to 25¢ spread limit"."""
        small, big = self.money.spoken(self.stakes.small), self.money.spoken(self.stakes.big)
        return f"{small} to {big} spread limit" if self.spread else f"{small}/{big} fixed limit"

    def bet_size(self, big: bool) -> str:
        """As in "Bet …": "50¢ at a time", "from 1 to 5 chips"."""
        money, stakes = self.money, self.stakes
        if self.spread:
            return f"from {money.spoken(stakes.small)} to {money.told(stakes.big)}"
        return f"{money.told(stakes.big if big else stakes.small)} at a time"

    def stakes_told(self, bring_in: bool = True) -> str:
        """The stakes in full. A game with no bring-in leaves that out."""
        told = self.money.told
        ante = f"an ante of {told(self.stakes.ante)}" if self.stakes.ante else "no ante"
        forced = f"{ante} and a bring-in of {told(self.bring_in)}" if bring_in else ante
        chip = "" if self.money == CHIPS else f"The smallest chip is {self.money.spoken(1)}."
        return sentences(f"The stakes are {self.limits}, with {forced}.", chip)


STANDARD = House()
PRESETS = {
    "standard": STANDARD,
    "tournament": House(equal_boards="suit", open_pair="off", raises="4", heads_up_cap="holds", odd_chip="five-cards"),
}


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything about a hand but its variant and its cards."""

    house: House | None = None  # None keeps the rules that the variant is already under
    stakes: Stakes = USUAL_STAKES
    stacks: tuple[int, ...] = (1000,) * 8
    pot: int = 0  # left in the middle by the hand before
    betting: bool = True  # without it each round opens and closes with no turns, for when only the cards matter

    @classmethod
    def at(cls, stakes: Stakes) -> Self:
        """With a hundred big bets each."""
        return cls(stakes=stakes, stacks=(100 * stakes.big,) * 8)
