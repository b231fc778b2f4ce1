"""What a history says happened, in one form for PHH and the card rooms' text. Nothing here has been checked."""

import re
import tomllib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from rulebook.engine.cards.card import DECK, HIDDEN, JOKERS, Card
from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.errors import InputError
from rulebook.engine.money import CENT, Money
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.words import SEAT_NAMES, listed, quoted

SLUGS: Mapping[str, str] = tomllib.loads(Path(__file__).with_name("codes.toml").read_text(encoding="utf-8"))
MAX_AMOUNT = 10**12
MAX_NAME = 60
_CARDS = {card.code.lower(): card for card in (*DECK, HIDDEN)} | {card.code: card for card in JOKERS}
_CARD = re.compile(r"10\S|\S\S?")


class HistoryError(InputError):
    def __init__(self, line: int, fault: str) -> None:
        super().__init__(f"Line {line}: {fault}")
        self.line = line

    def or_unread(self, unread: Sequence[int]) -> "HistoryError":
        """An earlier line that could not be read is the likelier cause."""
        earlier = [line for line in unread if line < self.line]
        fault = "This cannot be read, and the hand does not add up without it."
        return HistoryError(earlier[-1], fault) if earlier else self


class OtherGame(HistoryError):
    """The hand may be sound, but its game cannot be replayed."""


class HandText(NamedTuple):
    """One hand's part of a file."""

    line: int  # the number of its first
    text: str


class Verb(StrEnum):
    """Each value is PHH's word."""

    DEAL = "dh"
    SHARE = "db"
    BRING_IN = "pb"
    RAISE = "cbr"  # or complete, or bet
    CALL = "cc"  # or check
    FOLD = "f"
    SHOW = "sm"
    MUCK = "muck"  # which PHH writes as a show of no cards


class HistoryAction(NamedTuple):
    """One action."""

    line: int
    verb: Verb
    seat: int | None  # None for a shared card
    cards: tuple[Card, ...] = ()  # with HIDDEN for each that is unknown
    total: int | None = None  # the player's whole bet in this round, where the history gives it


@dataclass(frozen=True, slots=True)
class History:
    """Amounts count the smallest chip of its house's money."""

    line: int
    variant: Variant
    house: House  # its stakes and money, and the rules to try first
    names: tuple[str, ...]
    antes: tuple[int, ...]
    stacks: tuple[int | None, ...]  # None where it is unknown
    entries: tuple[HistoryAction, ...]
    winnings: Mapping[int, int] = field(default_factory=dict)  # after the rake, without any bet that went uncalled
    finishing_stacks: tuple[int, ...] = ()
    result_lines: Mapping[int | None, int] = field(default_factory=dict)  # by winner, and under None for the whole
    rake: int | None = None
    unread: tuple[int, ...] = ()  # lines that were not understood, which matters only if the hand does not add up
    you: int | None = None  # whose hand it is, if the history says

    def seat_to_follow(self, name: str, known: Container[int]) -> int:
        """The named player or else the first whose hole cards are dealt in view, if their cards are `known`."""
        names = self.names
        if wanted := one_line(name):
            folded = [seat for seat, each in enumerate(names) if wanted.casefold() in (each.casefold(), f"p{seat + 1}")]
            if not (seats := [seat for seat, each in enumerate(names) if each == wanted] or folded):
                raise InputError(f"Nobody in this hand is called {quoted(wanted)}. The players are {listed(names)}.")
        else:
            deals = [entry for entry in self.entries if entry.verb is Verb.DEAL]
            first = {entry.seat: entry.cards for entry in reversed(deals)}
            seats = sorted(range(len(names)), key=lambda seat: HIDDEN in first.get(seat, [HIDDEN]))
            seats = seats if self.you is None else [self.you]
        for seat in seats:
            if seat in known:
                return seat
        whose = f"{names[seats[0]]}’s" if len(seats) == 1 else "any player’s"
        raise HistoryError(self.line, f"The hand that starts here does not give all of {whose} hole cards.")


def read_cards(text: str, line: int) -> tuple[Card, ...]:
    """Histories are written by programs, or after their pattern, so each card is a rank and a suit."""
    try:
        return tuple(_CARDS.get(code) or _CARDS[code.lower().replace("10", "t")] for code in _CARD.findall(text))
    except KeyError:
        raise HistoryError(line, f"{quoted(text)} is not a run of cards, such as AsTh7d.") from None


class HandReader:
    """What the formats share. Amounts can be counted in chips only once all are read, since any may have cents."""

    unit = Decimal(1)

    def amount(self, amount: Decimal, line: int) -> Decimal:
        if not (amount.is_finite() and 0 <= amount <= MAX_AMOUNT and amount == round(amount, 2)):
            rule = f"It must be from 0 to {MAX_AMOUNT:,}, with two decimals at most."
            raise HistoryError(line, f"{quoted(amount)} cannot be an amount. {rule}")
        if amount % 1:
            self.unit = CENT
        return amount

    def chips(self, amount: Decimal) -> int:
        return int(amount / self.unit)

    def staked(self, house: House, stakes: Stakes, sign: str, line: int) -> House:
        """The check is looser than a table's own, since tournaments play for millions of chips."""
        if not 0 < stakes.bring_in <= stakes.small <= stakes.big:
            fault = "The bring-in, the small bet and the big bet must be above 0, and rise in that order."
            raise HistoryError(line, fault)
        return replace(house, stakes=stakes, money=Money(self.unit, sign))


def tidy_names(names: Iterable[object]) -> tuple[str, ...]:
    return tuple(one_line(str(name))[:MAX_NAME] or SEAT_NAMES[seat] for seat, name in enumerate(names))
