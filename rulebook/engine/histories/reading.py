"""Cuts a file into its hands, and reads each in whichever format it has."""

import re
from collections.abc import Mapping

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant

from .history import History, HistoryError, OtherGame, Passage
from .phh import read_phh
from .replay import Replay, replay

MAX_BYTES = 5_000_000
MAX_HANDS = 2_000
MAX_HAND = 30_000  # characters
_TABLE = re.compile(r"""^[ \t]*\[["']?[0-9]+["']?\][ \t]*(?:#.*)?$""", re.MULTILINE)
_PHH = re.compile(r"^[ \t]*(?:variant|actions|starting_stacks)[ \t]*=", re.MULTILINE)
_CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)


def split_hands(text: str) -> list[Passage]:
    """Raises InputError if there are none, or too many."""
    if len(text) > MAX_BYTES:
        raise InputError(f"That is over the limit of {MAX_BYTES // 1_000_000} MB. Split it into smaller files.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    if not _PHH.search(text):
        raise HistoryError(1, "This is not a hand history from PokerStars or Full Tilt, or in PHH.")
    passages, line = [], 1
    for part in _TABLE.split(text, MAX_HANDS + 1):
        if _CONTENT.search(part):
            passages.append(Passage(line, part))
        line += part.count("\n")
    if len(passages) > MAX_HANDS:
        raise InputError(f"That is over the limit of {MAX_HANDS:,} hands. Split it into smaller files.")
    return passages


def read_hand(passage: Passage, games: Mapping[str, Variant]) -> History:
    """Raises HistoryError, which is an OtherGame if the hand is of a game that cannot be replayed."""
    if len(passage.text) > MAX_HAND:
        raise HistoryError(passage.line, f"The hand that starts here is over the limit of {MAX_HAND:,} characters.")
    return read_phh(passage, games)


def replay_first(text: str, games: Mapping[str, Variant]) -> Replay:
    """The first hand of a game that can be replayed. Raises InputError."""
    skipped = []
    for passage in split_hands(text):
        try:
            return replay(read_hand(passage, games))
        except OtherGame as other:
            skipped.append(other)
    raise skipped[0]
