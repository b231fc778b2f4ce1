"""Cuts a file into its hands, and replays each from whichever format it has."""

import re
from collections.abc import Mapping
from itertools import islice, pairwise

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant

from .check_each_action import Misfit
from .parsed_history import HandText, HistoryError, OtherGame
from .read_phh import read_phh
from .read_pokerstars_full_tilt import HEADER, STREET, read_room
from .replay_and_infer_rules import Replay, replay

MAX_BYTES = 5_000_000
MAX_HANDS = 2_000
MAX_HAND = 30_000  # characters
TOO_LARGE = f"That is over the limit of {MAX_BYTES // 1_000_000} MB. Split it into smaller files."

_TABLE = re.compile(r"""^[ \t]*\[["']?[0-9]+["']?\][ \t]*(?:#.*)?$""", re.MULTILINE)
_PHH = re.compile(r"^[ \t]*(?:variant|actions|starting_stacks)[ \t]*=", re.MULTILINE)
_CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)  # of a mail or a forum
_MAY_GO_ON = re.compile(r"[0-9,.\]] ?\Z")
# A one-line box drops a history's newlines, and may cut it short.
_SIGNS = re.compile(
    r"""(?:PokerStars|Full ?Tilt)[A-Za-z. ]{0,30}#[0-9]|variant ?= ?["'“]|(?:antes|stacks) ?= ?\[""",
    re.IGNORECASE,
)


def looks_like_history(text: str) -> bool:
    return bool(_SIGNS.search(text[:1000]))


def split_hands(text: str) -> list[HandText]:
    """Raises InputError if there are none, or too many."""
    if len(text) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    text = re.sub(r"\r\r?\n?", "\n", text).replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ")
    text = _QUOTING.sub("", text)
    if starts := [found.start() for found in islice(HEADER.finditer(text), MAX_HANDS + 1)]:
        headless = STREET.search(text, 0, starts[0])
        parts = [text[start:stop] for start, stop in pairwise([0, *starts, len(text)])]
        wanted = [bool(headless)] + [True] * len(starts)
    elif _PHH.search(text) or STREET.search(text):
        parts = _TABLE.split(text, MAX_HANDS + 1)
        wanted = [bool(_CONTENT.search(part)) for part in parts]
    else:
        raise HistoryError(1, "This is not a hand history from PokerStars or Full Tilt, in English, or in PHH.")
    if sum(wanted) > MAX_HANDS:
        raise InputError(f"That is over the limit of {MAX_HANDS:,} hands. Split it into smaller files.")
    passages, line = [], 1
    for part, is_a_hand in zip(parts, wanted, strict=True):
        if is_a_hand:
            passages.append(HandText(line, part))
        line += part.count("\n")
    return passages


def replay_hand(passage: HandText, games: Mapping[str, Variant]) -> Replay:
    """Raises HistoryError, which is an OtherGame if the hand is of a kind that cannot be replayed."""
    first, text = passage
    if len(text) > MAX_HAND:
        raise HistoryError(first, f"The hand that starts here is over the limit of {MAX_HAND:,} characters.")
    if _PHH.search(text) and not HEADER.match(text):
        return replay(read_phh(passage, games))
    try:
        return replay(read_room(passage, games))
    except OtherGame:
        raise
    except HistoryError as error:
        cut_short = error.line == first + text.count("\n") and _MAY_GO_ON.search(text[-2:])
        if cut_short or not isinstance(error, Misfit):  # the engine meets faults in their order, but a reader may not
            so_far = _replay_before(error.line, passage, games)
            if so_far and cut_short:
                return so_far
        raise


def _replay_before(line: int, passage: HandText, games: Mapping[str, Variant]) -> Replay | None:
    """A room's hand with that line left unread. A fault further up is the real one, so it is raised."""
    lines = passage.text.split("\n")[: line - passage.line]
    try:
        return replay(read_room(HandText(passage.line, "\n".join([*lines, "…"])), games))
    except HistoryError as error:
        if passage.line < error.line < line:
            raise
        return None


def replay_first(text: str, games: Mapping[str, Variant]) -> Replay:
    """The first hand of a kind that can be replayed. Raises InputError."""
    skipped = []
    for passage in split_hands(text):
        try:
            return replay_hand(passage, games)
        except OtherGame as other:
            skipped.append(other)
    raise skipped[0]
