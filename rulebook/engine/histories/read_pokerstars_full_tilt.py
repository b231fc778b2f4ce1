"""Reads one hand in PokerStars’ or Full Tilt’s text."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import dropwhile, takewhile
from typing import NamedTuple

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.errors import InputError
from rulebook.engine.money import read_amount
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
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

MAX_LINE = 400
MAX_SEATS = 10
HEADER = re.compile(r"^[ \t]*(?:PokerStars|Full ?Tilt)[A-Za-z. ]{0,30}#[0-9]", re.IGNORECASE | re.MULTILINE)
STREET = re.compile(r"\*\*\* ?(?:(?P<number>[3-7])(?:rd|th) STREET|RIVER|(?P<end>SHOW ?DOWN|SUMMARY)) ?\*\*\*", re.I)

_SUM = r"[$€£₹]?[0-9](?:[0-9,.]*[0-9])?[KM]?(?:[ ]?[$€£])?"
_NAME = r"(?:7 Card )?Stud(?: Hi| H/L| Hi/Lo)?|Razz"
_GAME = re.compile(rf"(?:[-–—] (?:Limit|FL) ({_NAME}) [-–—]|(?<!5 Card )\b({_NAME}) (?:Fixed )?Limit\b)", re.IGNORECASE)
_STAKES = re.compile(rf"(?<![^ (])({_SUM})/({_SUM})(?=[ )]|$)")
_SEAT = re.compile(rf"Seat [0-9]+: (.+) \(({_SUM})( in chips[^()]*)?\)")
_DEALT_TO = "Dealt to "
_CARDS = re.compile(r" \[([^\[\]]+)\](?: ?\[([^\[\]]+)\])?")
_ANTE_BACK = re.compile(rf"Ante of {_SUM} returned to (.+)")
_BOARD = re.compile(r"^ *(?:\*\*\* ?(?:RIVER|7TH STREET) ?\*\*\*|Board:?) *\[(\w+)\]", re.IGNORECASE | re.MULTILINE)
_RAKE = re.compile(rf"Total pot .*\| Rake ({_SUM})")
_CANCELLED = re.compile(r"Hand (?:#[0-9]+ has been )?cancell?ed")
_DOES = re.compile(
    rf"""(?:(?:antes|posts\ the\ ante)\ (?P<ante>{_SUM})
    |(?P<bet>brings[- ]in(?:\ low|\ hi|\ high)?(?:\ for)?|bets|calls|completes(?:\ it)?\ to|raises(?:\ \S+)?\ to)
        \ (?P<sum>{_SUM})
    |(?P<plain>folds|checks|mucks)(?:\ hand|\ \[.*\])?
    |shows\ \[(?P<shown>[^\]]+)\].*
    )(?:,?\ and\ is\ all[- ]in|\ \(disconnect\))?""",
    re.VERBOSE,
)
_WINS = re.compile(rf"collected ({_SUM}) from .*|(?:wins|ties for) [a-z #0-9]*pot[ #0-9]*\(({_SUM})\).*")
# Chat, comings and goings, the clock, and remarks on what the actions already show.
_ASIDE = re.compile(
    r"Table ['‘’]|Uncalled bet|Pair on board|Betting is capped|No low hand|The |Time has|[0-9]+ seconds|\*+ #"
    r"|.+? (?:said,|is |has |was |will |sits |stands |leaves |joins |adds |re-?buys|takes |finishe|wins |split |shows "
    r"|doesn.t show)"
)
_MULTIPLES = {"K": 1_000, "M": 1_000_000}


class _Said(NamedTuple):
    """An entry, before the seats and the smallest chip are known."""

    line: int
    verb: Verb
    name: str | None
    cards: tuple[Card, ...] = ()
    total: Decimal | None = None


class _RoomReader(HandReader):
    """Takes a hand's lines in turn, after its first."""

    def __init__(self, shared: str) -> None:
        self.stacks: dict[str, Decimal] = {}
        self.antes: dict[str, Decimal] = {}
        self.said: list[_Said] = []
        self.won: dict[str, Decimal] = defaultdict(Decimal)
        self.result_lines: dict[str | None, int] = {}
        self.rake: Decimal | None = None
        self.unread: list[int] = []
        self.stars = False  # PokerStars puts a colon before an action, and Full Tilt before chat
        self._shared = shared
        self._street = 0
        self._bets: dict[str, Decimal] = defaultdict(Decimal)
        self._held: dict[str, tuple[Card, ...]] = {}  # by each player still in
        self._river_due: list[str] = []

    def read(self, line: int, text: str) -> None:
        if None in self.result_lines:
            self._summary(line, text)
        elif found := STREET.match(text):
            self._begin(line, found)
        elif not self._street and (found := _SEAT.match(text)):
            if found[1] in self.stacks or len(self.stacks) == MAX_SEATS:
                raise HistoryError(line, f"{quoted(found[1])} has a seat already, or the table is full.")
            self.stacks[found[1]], self.stars = self.sum(found[2], line), bool(found[3])
        elif found := _ANTE_BACK.fullmatch(text):
            self.antes.pop(found[1], None)
        elif _CANCELLED.match(text):
            raise OtherGame(line, "The room cancelled this hand.")
        elif not (self._dealt(line, text) or self._played(line, text) or self._is_aside(text)):
            self.unread.append(line)

    def sum(self, text: str, line: int) -> Decimal:
        try:
            amount = read_amount(text.lstrip("₹").rstrip("KM"), "This amount")
        except InputError as error:
            raise HistoryError(line, str(error)) from None
        return self.amount(amount.value * _MULTIPLES.get(text[-1], 1), line)

    def _is_aside(self, text: str) -> bool:
        return bool(_ASIDE.match(text)) or (": " in text and not self.stars and not text.startswith("Seat "))

    def _summary(self, line: int, text: str) -> None:
        if STREET.match(text):
            raise HistoryError(line, "This belongs to another hand, whose first line is missing.")
        if found := _RAKE.fullmatch(text):
            self.rake, self.result_lines[None] = self.sum(found[1], line), line

    def _begin(self, line: int, found: re.Match[str]) -> None:
        self._deal_unseen(line)
        self._bets.clear()
        if found["end"]:
            if found["end"].upper() == "SUMMARY":
                self.result_lines[None] = line
            return
        if (street := int(found["number"] or 7)) != max(self._street + 1, 3):
            raise HistoryError(line, "This street is out of order.")
        self._street = street
        if street == 7 and self._shared:
            self.said.append(_Said(line, Verb.SHARE, None, read_cards(self._shared, line)))
        elif street == 7:
            self._river_due = list(self._held)

    def _deal_unseen(self, line: int) -> None:
        """A room says nothing of the last card of a player whose hand it hides."""
        self.said += [_Said(line, Verb.DEAL, name, (HIDDEN,)) for name in self._river_due if HIDDEN in self._held[name]]
        self._river_due = []

    def _dealt(self, line: int, text: str) -> bool:
        if not (self._street and text.startswith(_DEALT_TO)):
            return False
        names = (name for name in self.stacks if text.startswith(f"{name} [", len(_DEALT_TO)))
        name = max(names, key=len, default="")
        if not name or not (found := _CARDS.fullmatch(text, len(_DEALT_TO + name))):
            return False
        old, new = read_cards(found[1], line), read_cards(found[2] or "", line)
        if self._street == 3:
            new = (HIDDEN, HIDDEN, *old) if len(old + new) == 1 else old + new
            if len(new) != 3 or name in self._held:
                raise HistoryError(line, "Third street gives each player three cards, once.")
        elif name not in self._held:
            raise HistoryError(line, f"{name} is dealt a card, but is not in the hand.")
        elif len(new) != 1 or not set(self._held[name]) <= {*old, HIDDEN}:
            raise HistoryError(line, f"This should give the cards that {name} already has, and then one more.")
        elif self._street == 7 and self._shared:
            return True
        self._held[name] = self._held.get(name, ()) + new
        self._river_due = [other for other in self._river_due if other != name]
        self.said.append(_Said(line, Verb.DEAL, name, new))
        return True

    def _played(self, line: int, text: str) -> bool:
        """One name can begin another, so each that fits is tried."""
        for name in self.stacks:
            if text.startswith(name):
                rest, mark = text[len(name) :], ": " if self.stars else " "
                if rest.startswith(mark) and (found := _DOES.fullmatch(rest, len(mark))):
                    self._act(line, name, found)
                    return True
                if rest.startswith(" ") and (found := _WINS.fullmatch(rest, 1)):
                    self.won[name] += self.sum(found[1] or found[2], line)
                    self.result_lines.setdefault(name, line)
                    return True
        return False

    def _act(self, line: int, name: str, found: re.Match[str]) -> None:
        self._deal_unseen(line)
        if found["ante"]:
            self.antes[name] = self.sum(found["ante"], line)
        elif found["shown"]:
            self.said.append(_Said(line, Verb.SHOW, name, read_cards(found["shown"], line)))
        elif found["plain"] == "checks":
            self.said.append(_Said(line, Verb.CALL, name, total=self._bets[name]))
        elif found["plain"]:
            self._held.pop(name, None)
            self.said.append(_Said(line, Verb.FOLD if found["plain"] == "folds" else Verb.MUCK, name))
        else:
            words = found["bet"]
            self._bets[name] = self.sum(found["sum"], line) + (0 if words.endswith(" to") else self._bets[name])
            verb = Verb.BRING_IN if words.startswith("brings") else Verb.CALL if words == "calls" else Verb.RAISE
            self.said.append(_Said(line, verb, name, total=self._bets[name]))


def read_room(passage: HandText, games: Mapping[str, Variant]) -> History:
    first, (header, *lines) = passage.line, passage.text.split("\n")
    variant = _variant(header[:MAX_LINE], passage, games)
    if not (limits := _STAKES.findall(header[:MAX_LINE])):
        raise HistoryError(first, "This line should give the stakes, such as $2/$4.")
    reader = _RoomReader(board[1] if (board := _BOARD.search(passage.text)) else "")
    for line, text in enumerate(lines, first + 1):
        if text := text.strip():
            reader.read(line, text[:MAX_LINE])
    playing = {*reader.antes, *(said.name for said in reader.said if said.verb is Verb.DEAL)}
    seats = {name: seat for seat, name in enumerate(name for name in reader.stacks if name in playing)}
    _check_players(reader, seats, variant, first)
    small, big = (reader.sum(limit, first) for limit in limits[-1])
    sign = "".join(sorted(set(limits[-1][0]).intersection("$€£")))[:1]
    chips = reader.chips

    def entry(said: _Said) -> HistoryAction:
        verb = Verb.RAISE if said.verb is Verb.BRING_IN and said.total == small else said.verb
        seat = None if said.name is None else seats[said.name]
        return HistoryAction(said.line, verb, seat, said.cards, None if said.total is None else chips(said.total))

    entries = tuple(map(entry, reader.said))
    antes = tuple(chips(reader.antes.get(name, Decimal())) for name in seats)
    stacks = tuple(chips(reader.stacks[name]) for name in seats)
    bring_in = _bring_in(entries, [stack - ante for stack, ante in zip(stacks, antes, strict=True)], chips(small))
    stakes = Stakes(max(antes), bring_in, chips(small), chips(big))
    rules = replace(STANDARD, heads_up_cap="holds") if reader.stars else STANDARD
    return History(
        line=first,
        variant=variant,
        house=reader.staked(rules, stakes, sign, first),
        names=tidy_names(seats),
        antes=antes,
        stacks=stacks,
        entries=entries,
        winnings={seats[name]: chips(won) for name, won in reader.won.items() if won},
        result_lines={None if name is None else seats[name]: line for name, line in reader.result_lines.items()},
        rake=None if reader.rake is None else chips(reader.rake),
        unread=tuple(reader.unread),
    )


def _variant(header: str, passage: HandText, games: Mapping[str, Variant]) -> Variant:
    if not HEADER.match(header):
        raise HistoryError(passage.line, "This hand has lost its first line, which names the room, game and stakes.")
    if not (named := _GAME.findall(header)):
        raise OtherGame(passage.line, "This hand is not of limit stud, razz or eight or better.")
    name = "".join(named[-1]).lower()
    return games[SLUGS["F7S/8" if "/" in name else "F7S" if "stud" in name else "FR"]]


def _check_players(reader: _RoomReader, seats: Mapping[str, int], variant: Variant, first: int) -> None:
    acts = [(said.line, said.name) for said in reader.said] + [(at, name) for name, at in reader.result_lines.items()]
    faults = [(line, f"{name} was not dealt in.") for line, name in acts if name is not None and name not in seats]
    if not reader.said:
        faults.append((first, "The hand that starts here stops before any card is dealt."))
    elif not 2 <= len(seats) <= variant.players or not all(reader.stacks[name] for name in seats):
        faults.append((first, f"The hand that starts here must have from 2 to {variant.players} players with chips."))
    if faults:
        raise HistoryError(*faults[0]).or_unread(reader.unread)


def _bring_in(entries: Sequence[HistoryAction], all_in: Sequence[int], small: int) -> int:
    """No room states it. If its payer was all-in, it is the most that anyone called."""
    bets = dropwhile(lambda entry: entry.verb is Verb.DEAL, entries)
    paid = takewhile(lambda entry: entry.verb in (Verb.BRING_IN, Verb.CALL, Verb.FOLD), bets)
    totals = [(entry.total, all_in[entry.seat]) for entry in paid if entry.total and entry.seat is not None]
    in_full = (total for total, most in totals if total < most)
    return min(next(in_full, 0) or max(totals, default=(usual_bring_in(small),))[0], small)
