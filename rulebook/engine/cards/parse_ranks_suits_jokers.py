"""Reads cards and ranks as people type them, and holds the words and marks that hands and wilds are written in."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from rulebook.engine.errors import InputError
from rulebook.engine.words import listed, quoted

from ..clean_and_limit_typed_text import plain_characters
from .card import DECK, JOKER, Card, Rank, Suit, card_of

CARD_ADVICE = "Write a rank and a suit, such as As, 10h or K♦."
DASHES = r"\-–—"  # for a character class

SUIT_MARKS = {mark: suit for suit, marks in zip(Suit, ("c♣♧", "d♦♢", "h♥♡❤", "s♠♤"), strict=True) for mark in marks}
SUIT_WORDS = {word: suit for suit in Suit for word in (suit.word, suit.plural)}
SUITS = SUIT_MARKS | SUIT_WORDS
RANK_MARKS = {mark.lower(): rank for rank in Rank for mark in (rank.letter, rank.label)}
RANK_WORDS = {rank.word: rank for rank in Rank} | {"deuce": Rank.TWO, "trey": Rank.THREE}
PLURALS = {rank.plural: rank for rank in Rank} | {"deuces": Rank.TWO, "treys": Rank.THREE}
RANKS = RANK_MARKS | RANK_WORDS | PLURALS
COUNTS = {"one": 1} | {rank.word: int(rank) for rank in Rank if rank <= Rank.TEN}
# Unicode's own playing cards: one row of sixteen for each suit, spades first, with a knight before the queen.
_PICTURES = {0x1F0A0: " x "} | {
    0x1F0A0 + 16 * (Suit.SPADES - card.suit) + card.low + (card.low > Rank.JACK): f" {card.label} " for card in DECK
}


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII | re.VERBOSE)


GAP = r"[\s,;.+&·•、()\[\]{}<>\"'“”‘’–—-]"
# A rank is matched atomically, or "ace" would begin with A♣. In "K H6" and "xh6" the suit belongs to the six.
TOKEN = compiled(rf"""
    (?P<joker>jokers?|bug\b|🃏) | (?P<jk>jk) | and\b | \bthe\b
    | (?P<plural>{any_of(PLURALS)})\b (?!\s*of|\s*{any_of(SUIT_WORDS)})
    | (?P<rank>(?>{any_of(PLURALS)}(?=\s|of|{any_of(SUITS)})|{any_of(RANK_WORDS | RANK_MARKS)}))
      (?: (?:\s+(?!{any_of(SUIT_MARKS)}{any_of(RANK_MARKS)}))? (?:of\s*)? (?!{any_of(RANK_WORDS)})
          (?P<suit>{any_of(SUITS)}) )?
    | (?P<suit_first>{any_of(SUITS)}) (?P<rank_last>{any_of(RANK_MARKS)})
    | (?: \* | x (?!(?:{any_of(SUIT_MARKS)}{any_of(RANK_MARKS)})+ (?![0-9a-z]|{any_of(SUIT_MARKS)})) )
      (?P<suit_alone>{any_of(SUIT_MARKS)})
    | (?P<blanks>x+|\?+|\*) | (?P<slash>[/|\\]) | {GAP}
""")
_RANK_ONLY = compiled(rf"and\b|(?P<rank>{any_of(RANKS)})(?:['’]?s\b)?|{GAP}|/")
_WORD = re.compile(r"[^\s,;()\[\]{}]+")


class TwoReadings(InputError):
    """Text that could mean more than one thing. It says how to write each, and `texts` has the whole text so mended."""

    def __init__(self, text: str, span: tuple[int, int], readings: Mapping[str, str]) -> None:
        start, end = span
        ways = listed((f"“{written}” for {meaning}" for meaning, written in readings.items()), "or")
        super().__init__(f"{quoted(text[start:end])} can be read in two ways. Write {ways}.")
        self.texts = {meaning: text[:start] + written + text[end:] for meaning, written in readings.items()}


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in `text`, in order. Raises InputError naming a card that is unknown or given twice."""
    cards: list[Card] = []
    for found in scan(TOKEN, text, "a card", CARD_ADVICE):
        if card := card_in(found):
            cards.append(card)
        elif found.lastgroup:
            raise unknown(found.string, found.start(), "a card", CARD_ADVICE)
    refuse_repeats(cards)
    return tuple(cards)


def parse_ranks(text: str) -> tuple[Rank, ...]:
    """The ranks in `text`, such as "10 2 4", "QK" or "threes and nines", in order and once each."""
    found = scan(_RANK_ONLY, text, "a rank", "Write ranks without suits, such as 2, 10 or K.")
    return tuple(dict.fromkeys(RANKS[match["rank"].lower()] for match in found if match["rank"]))


def names_a_suit(text: str) -> bool:
    return normalised(text).lower() in SUITS


def refuse_repeats(cards: Sequence[Card]) -> None:
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise InputError(f"The {card.spoken} ({card.code}) is given twice. A deck has only one.")


def card_in(found: re.Match[str]) -> Card | None:
    if found["joker"] or found["jk"]:
        return JOKER
    rank, suit = found["rank"] or found["rank_last"], found["suit"] or found["suit_first"]
    return card_of(RANKS[rank.lower()], SUITS[suit.lower()]) if suit else None


def is_bare(found: re.Match[str]) -> bool:
    return bool(found["rank"] and not found["suit"])


def refuse_shared_suits(tokens: Sequence[re.Match[str]]) -> None:
    """A suit that touches two ranks, and was not plainly meant for both, may be meant for one of them or for all."""
    for first, second in pairwise(found for found in tokens if found.lastgroup):
        joined = first.end() == second.start()
        trailing = is_bare(first) and second["suit"] and (joined or second["suit"].lower() in SUIT_WORDS)
        if trailing or (joined and first["suit_first"] and is_bare(second)):
            both = quoted(first.string[first.start() : second.end()])
            raise InputError(f"{both} has one suit for more than one rank. Give each card its own suit, or none.")


def normalised(text: str) -> str:
    return plain_characters(text).translate(_PICTURES)


def scan(pattern: re.Pattern[str], text: str, expected: str, advice: str) -> list[re.Match[str]]:
    text, at = normalised(text), 0
    matches = []
    while at < len(text):
        match = pattern.match(text, at)
        if not match:
            raise unknown(text, at, expected, advice)
        matches.append(match)
        at = match.end()
    return matches


def unknown(text: str, at: int, expected: str, advice: str) -> InputError:
    word = next((match[0] for match in _WORD.finditer(text) if match.end() > at), text[at:])
    foreign = next((char for char in word if char.isalpha() and not char.isascii()), None)
    cause = f": {quoted(foreign)} is {unicodedata.name(foreign, 'foreign').lower()}" if foreign else ""
    return InputError(f"{quoted(word)} is not {expected}{cause}. {advice}")


def says_none(text: str) -> bool:
    return text.strip().lower() in ("none", "no", "nothing", "-")
