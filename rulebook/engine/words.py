"""Small pieces of English that rules and rulings share."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process, utils

Names = Sequence[str]

SEAT_NAMES: Names = tuple(f"Seat {number}" for number in range(1, 9))
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def seats_named(seats: Iterable[int], names: Names) -> str:
    return listed(names[seat] for seat in seats)


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, counted(count, "time"))


def an(word: str) -> str:
    return f"{'an' if word[0] in 'aeiou8A' else 'a'} {word}"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def quoted(text: object) -> str:
    """Someone's own text in quotes, cut short enough to sit in a message."""
    text = str(text)
    return f"“{text if len(text) <= 40 else text[:40] + '…'}”"


def nearest(word: object, valid: Iterable[str]) -> str:
    match = process.extractOne(str(word)[:80], list(valid), scorer=fuzz.ratio, processor=utils.default_process)
    return match[0] if match else ""


def did_you_mean(word: object, valid: Iterable[str]) -> str:
    return f"Did you mean {quoted(meant)}?" if (meant := nearest(word, valid)) else ""


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
