"""The marks that make a card a range, as in 8-, T+ and xh, and the stray ones that only look as if they did."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulebook.engine.errors import InputError
from rulebook.engine.words import quoted

from .card import Card, Rank, card_of, of_ranks, of_suits
from .parse_ranks_suits_jokers import DASHES, RANK_MARKS, RANKS, SUIT_MARKS, SUITS, any_of, compiled, is_bare, unknown

SYMBOL = any_of(mark for mark in SUIT_MARKS if not mark.isascii())
_END = r"[\s)\]}>]|$"
_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"
_RANGE_DASH = re.compile(rf"[{DASHES}](?={_END})")
_DASH_AND_COMMA = compiled(rf"(?<=[02-9tjqka]) [{DASHES}] [,;] \s*")
# Marks that seem to qualify a card, and make no range or unseen card where they stand.
_STRAY = compiled(rf"""
    [{DASHES}] (?![\w\s()\[\]{{}}>*?]|{SYMBOL}|$)                                 # 8-.
    | [,;.&/|'"‘’“”(\[{{<+] [{DASHES}+]                                           # 8'-
    | (?:[x*]|{any_of(RANK_MARKS)}{any_of(SUIT_MARKS)}) [{DASHES}+] (?={_END})    # As+
    | \s [{DASHES}+] (?=\s*(?:[)\]}}>]|$))                                        # (8 -)
    | \.\.                                                                        # A..5
    | (?<=[^?\s(\[,]) \? (?!\?) | (?<!\?) \? (?=[\w(\[])                          # 7c?
    | (?<!\?)(?<!\?\s) \? (?!\s?\?) {_OUTSIDE_BRACKETS}                           # 7c ?
""")
# Among cards that have spaces between them, one star that touches a card may be a footnote.
_FOOTNOTE = compiled(
    rf"(?: (?<=[\w)\]]) \* (?!\*) | (?<!\*) \* (?=[\w(\[]) ) (?!{any_of(SUIT_MARKS)}) {_OUTSIDE_BRACKETS}"
)
_PAIR_AND_BOUND = compiled(rf"(?P<rank>{any_of(RANK_MARKS)}) (?P=rank) (?:\+|{_RANGE_DASH.pattern})")  # TT+
_RANGE_ADVICE = "Write 8- for an eight or lower, T+ for a ten or higher, x for any card, and spaces between cards."


def cards_fitting(pattern: str) -> frozenset[Card]:
    """The ace is low in "8-", and high in "T+"."""
    if pattern[0] == "x":
        return of_suits([SUITS[pattern[1]]])
    edge = RANKS[pattern[0].lower()]
    if pattern[1] == "+":
        return of_ranks(rank for rank in Rank if rank >= edge)
    return of_ranks(Rank.of(value) for value in range(1, card_of(edge, 0).low + 1))


def bound(rank: re.Match[str]) -> str:
    """The mark after a rank that makes it a range, if there is one."""
    if _RANGE_DASH.match(rank.string, rank.end()):
        return "-"
    return "+" if rank.string.startswith("+", rank.end()) else ""


def refuse_doubtful_ranges(text: str, tokens: Sequence[re.Match[str]]) -> None:
    """A dash or a plus either parts two cards or makes a range, and within one word it cannot do both."""
    if (mended := _DASH_AND_COMMA.sub("- ", text)) != text:
        raise InputError(f"A dash makes a range only with a space after it, not a comma. Write {quoted(mended)}.")
    if stray := _STRAY.search(text) or (" " in text and _FOOTNOTE.search(text)):
        raise unknown(text, stray.end() - 1, "clear", _RANGE_ADVICE)
    if pair := _PAIR_AND_BOUND.search(text):
        raise InputError(
            f"{quoted(pair[0])} could be a range of pairs, or two separate cards. For pairs, write each hand, as in "
            "(K K) x or (Q Q) x. For two cards, put a space between them."
        )
    things = [found for found in tokens if found.lastgroup]
    for first, second in pairwise(things):
        between = text[first.end() : second.start()]
        mixed_dashes = _RANGE_DASH.fullmatch(between) and is_bare(second) and bound(second)
        mixed_pluses = between == "+" and is_bare(first) and is_bare(second) and not bound(second)
        shared_suit = not between and is_bare(first) and second["suit_alone"]
        torn_suit = not between and first["blanks"] and second["suit_first"] and any(e["suit_alone"] for e in things)
        if mixed_dashes or mixed_pluses or shared_suit or torn_suit:
            raise unknown(text, first.start(), "clear", _RANGE_ADVICE)
