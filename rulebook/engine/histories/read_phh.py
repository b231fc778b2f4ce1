"""Reads one hand in the Poker Hand History format."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, read_money
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, SWITCHES, House
from rulebook.engine.table.stakes import Stakes, usual_bring_in
from rulebook.engine.words import quoted

from .parsed_history import (
    SLUGS,
    HandReader,
    HandText,
    History,
    HistoryAction,
    HistoryError,
    OtherGame,
    Verb,
    read_cards,
    tidy_names,
)

SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}
MAX_ACTIONS = 500
_OTHER_CODES = ("FT", "NT", "NS", "PO", "FO/8", "N2L1D", "F2L3D", "FB")
_ACTION = re.compile(
    r"d dh p(?P<to>[0-9]{1,2}) (?P<dealt>.+)|d db (?P<shared>.+)"
    r"|p(?P<by>[0-9]{1,2}) (?:(?P<plain>pb|cc|f)|cbr (?P<total>[0-9]{1,15}(?:\.[0-9]{1,9})?)|sm(?: (?P<shown>.+))?)",
    re.IGNORECASE,
)
_STRING_OR_COMMENT = re.compile(r"""#.*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'""")
_TOML_LINE = re.compile(r"at line (\d+)")
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def _loaded(text: str) -> dict[str, Any]:
    """A hand that is cut off among its actions ends with the last whole one."""
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        if not _TOML_LINE.search(str(error)):  # the fault is at the very end
            whole = max((found.end() for found in _STRING_OR_COMMENT.finditer(text)), default=0)
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads(text[:whole] + "\n]", parse_float=Decimal)
        raise


class _Fields(HandReader):
    """A hand's TOML, with the line on which each thing stands."""

    def __init__(self, passage: HandText) -> None:
        self.first, self.text = passage
        if not re.search(r"""[=\[]\s*["']""", self.text):  # a word processor has curled them all
            self.text = self.text.translate(_STRAIGHT_QUOTES)
        try:
            self.values: dict[str, Any] = _loaded(self.text)
        except (ValueError, ArithmeticError, RecursionError) as error:
            found = _TOML_LINE.search(str(error))
            line = self.first + (int(found[1]) - 1 if found else self.text.rstrip().count("\n"))
            raise HistoryError(line, "This is not valid PHH. Check its quotes, commas and brackets.") from None

    def _place(self, key: str) -> int:
        found = re.search(rf"""^[ \t]*["']?{key}["']?[ \t]*=""", self.text, re.MULTILINE)
        return found.end() if found else 0

    def line(self, key: str) -> int:
        return self.first + self.text.count("\n", 0, self._place(key))

    def fault(self, key: str, fault: str) -> HistoryError:
        return HistoryError(self.line(key), f"{key} {fault}.")

    def required(self, key: str) -> Any:
        if key not in self.values:
            raise HistoryError(self.first, f"The hand that starts here has no {key}, which PHH requires.")
        return self.values[key]

    def number(self, key: str, value: object) -> Decimal:
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise self.fault(key, f"must be in numbers, not {quoted(value)}")
        return self.amount(Decimal(value), self.line(key))

    def each(self, key: str, players: int, optional: bool = False) -> list[Any]:
        if optional and key not in self.values:
            return []
        if not isinstance(values := self.required(key), list) or len(values) != players:
            raise self.fault(key, f"must be a list of {players}, one for each player")
        return values

    def stacks(self, key: str, values: list[Any]) -> list[Decimal | None]:
        return [None if str(value) == "Infinity" else self.number(key, value) for value in values]

    def actions(self) -> list[tuple[int, str]]:
        """Each with its line, and without its comment."""
        actions = self.required("actions")
        if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
            raise self.fault("actions", "must be a list of actions, each in quotes")
        if len(actions) > MAX_ACTIONS:
            raise self.fault("actions", f"is over the limit of {MAX_ACTIONS} in one hand")
        strings = (s for s in _STRING_OR_COMMENT.finditer(self.text, self._place("actions")) if s[0][0] != "#")
        lines = (self.first + self.text.count("\n", 0, string.start()) for string in strings)
        placed = [(next(lines, self.first), " ".join(action.partition("#")[0].split())) for action in actions]
        return [(line, action) for line, action in placed if action]


def read_phh(passage: HandText, games: Mapping[str, Variant]) -> History:
    fields = _Fields(passage)
    variant = _variant(fields, games)
    listed = fields.required("starting_stacks")
    if not isinstance(listed, list) or not 2 <= (players := len(listed)) <= variant.players:
        raise fields.fault("starting_stacks", f"must list from 2 to {variant.players} players for {variant.name}")
    stacks = fields.stacks("starting_stacks", listed)
    antes = [fields.number("antes", value) for value in fields.each("antes", players)]
    if 0 in stacks:
        raise fields.fault("starting_stacks", "must all be above 0")
    keys = ("small_bet", "big_bet", "bring_in") if variant.bring_in else ("small_bet", "big_bet")
    bets = [fields.number(key, fields.required(key)) for key in keys]
    winnings = [fields.number("winnings", value) for value in fields.each("winnings", players, optional=True)]
    finishing = fields.stacks("finishing_stacks", fields.each("finishing_stacks", players, optional=True))
    actions = [(line, _matched(action, line)) for line, action in fields.actions()]
    for line, found in actions:
        fields.amount(Decimal(found["total"] or 0), line)
    chips = fields.chips
    small, big, *bring_in = map(chips, bets)
    stakes = Stakes(chips(max(antes)), bring_in[0] if bring_in else usual_bring_in(small), small, big)
    sign = SIGNS.get(str(fields.values.get("currency")).upper(), "")
    result = "finishing_stacks" if finishing and None not in (*stacks, *finishing) else "winnings"
    you = fields.values.get("_you")
    return History(
        line=passage.line,
        variant=variant,
        house=_with_chip(fields, fields.staked(_house(fields), stakes, sign, fields.line(keys[-1]))),
        names=tidy_names(fields.each("players", players, optional=True) or [""] * players),
        antes=tuple(map(chips, antes)),
        stacks=tuple(None if stack is None else chips(stack) for stack in stacks),
        entries=tuple(_entry(found, line, players, fields) for line, found in actions),
        winnings={seat: chips(amount) for seat, amount in enumerate(winnings) if amount},
        finishing_stacks=() if result == "winnings" else tuple(chips(stack or Decimal()) for stack in finishing),
        result_lines={None: fields.line(result)} if any(winnings) or result != "winnings" else {},
        you=you - 1 if type(you) is int and 0 < you <= players else None,
    )


def _variant(fields: _Fields, games: Mapping[str, Variant]) -> Variant:
    code, line = str(fields.required("variant")).strip(), fields.line("variant")
    if (variant := games.get(SLUGS.get(code.upper(), code.lower()))) is None:
        error = OtherGame if code.upper() in _OTHER_CODES else HistoryError
        raise error(line, f"{quoted(code)} is not a game in this book. Use {', '.join(SLUGS)} or a game’s slug.")
    if variant.declares or variant.has_card_choice or (variant.supplies and not variant.promises(Trait.NO_CHOICES)):
        raise OtherGame(line, f"{variant.name} has choices other than bets, and PHH cannot record them.")
    return variant


def _house(fields: _Fields) -> House:
    """Our own field, `_house_rules`, names the switches that are not standard."""
    house, rules = STANDARD, fields.values.get("_house_rules", {})
    if not isinstance(rules, dict) or not rules.keys() <= SWITCHES.keys():
        raise fields.fault("_house_rules", 'must name house rules, as in { raises = "4" }')
    try:
        for switch, value in rules.items():
            house = house.switched(switch, str(value))
    except InputError as error:
        raise HistoryError(fields.line("_house_rules"), str(error)) from None
    return house


def _with_chip(fields: _Fields, house: House) -> House:
    """Our own field, `_chip`, says what one chip is worth, where every amount is in whole chips."""
    if "_chip" not in fields.values or house.money != CHIPS:
        return house
    try:
        return replace(house, money=read_money(str(fields.values["_chip"])))
    except InputError as error:
        raise HistoryError(fields.line("_chip"), str(error)) from None


def _matched(action: str, line: int) -> re.Match[str]:
    if not (found := _ACTION.fullmatch(action)):
        raise HistoryError(line, f"{quoted(action)} is not an action of stud, such as “p3 cbr 4” or “d dh p1 AsAh7d”.")
    return found


def _entry(found: re.Match[str], line: int, players: int, fields: _Fields) -> HistoryAction:
    if found["shared"]:
        return HistoryAction(line, Verb.SHARE, None, read_cards(found["shared"], line))
    if not 0 <= (seat := int(found["to"] or found["by"]) - 1) < players:
        raise HistoryError(line, f"There is no p{seat + 1}, since the hand has {players} players.")
    if found["dealt"]:
        return HistoryAction(line, Verb.DEAL, seat, read_cards(found["dealt"], line))
    if found["plain"]:
        return HistoryAction(line, Verb(found["plain"].lower()), seat)
    if found["total"]:
        return HistoryAction(line, Verb.RAISE, seat, total=fields.chips(Decimal(found["total"])))
    if found["shown"]:
        return HistoryAction(line, Verb.SHOW, seat, () if found["shown"] == "-" else read_cards(found["shown"], line))
    return HistoryAction(line, Verb.MUCK, seat)
