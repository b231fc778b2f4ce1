"""Reads cards, ranks and chips as people type them."""

import re
import unicodedata

from rulebook.engine.errors import InputError
from rulebook.engine.words import quoted

from .card import DECK, JOKER, Card, Rank, Suit, card_of

MAX_TEXT = 400
MAX_CHIPS = 1_000_000_000

_SUITS = {mark: suit for suit, marks in zip(Suit, ("c♣♧", "d♦♢", "h♥♡❤", "s♠♤"), strict=True) for mark in marks} | {
    word: suit for suit in Suit for word in (suit.word, suit.plural)
}
_RANKS = {word: rank for rank in Rank for word in (rank.letter.lower(), rank.label.lower(), rank.word, rank.plural)} | {
    "deuce": Rank.TWO,
    "deuces": Rank.TWO,
}
# Unicode's own playing cards: one row of sixteen for each suit, spades first, with a knight before the queen.
_PICTURES = {
    0x1F0A0 + 16 * (Suit.SPADES - card.suit) + card.low + (card.low > Rank.JACK): f" {card.code} " for card in DECK
}
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_SUIT = "|".join(sorted(_SUITS, key=len, reverse=True))
_GAP = r"[\s,;.+&·•、()\[\]{}<>\"'“”‘’–—-]"
_CARD = re.compile(
    rf"(?P<joker>joker|jk|🃏)|(?P<rank>{_RANK})\s*(?:of\s*)?(?P<suit>{_SUIT})"
    rf"|(?P<leading_suit>[♣♧♦♢♥♡❤♠♤])(?P<trailing_rank>10|[2-9tjqka])|{_GAP}|and\b",
    re.IGNORECASE | re.ASCII,
)
_RANK_ONLY = re.compile(rf"and\b|(?P<rank>{_RANK})(?:['’]?s\b)?|{_GAP}|/", re.IGNORECASE | re.ASCII)
_CHIPS = re.compile(r"[$£€]?\s*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,15})(?:\.00?)?(?:\s*chips?)?")
_WORD = re.compile(r"[^\s,;()\[\]{}]+")


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in `text`, in order. Raises InputError naming a card that is unknown or given twice."""
    cards: list[Card] = []
    for found in _scan(_CARD, text, "a card", "Write a rank and a suit, such as As, 10h or K♦."):
        rank, suit = found["rank"] or found["trailing_rank"], found["suit"] or found["leading_suit"]
        if found["joker"]:
            cards.append(JOKER)
        elif rank:
            cards.append(card_of(_RANKS[rank.lower()], _SUITS[suit.lower()]))
    refuse_repeats(cards)
    return tuple(cards)


def parse_ranks(text: str) -> tuple[Rank, ...]:
    """The ranks in `text`, such as "10 2 4", "QK" or "threes and nines", in order and once each."""
    found = _scan(_RANK_ONLY, text, "a rank", "Write ranks without suits, such as 2, 10 or K.")
    return tuple(dict.fromkeys(_RANKS[match["rank"].lower()] for match in found if match["rank"]))


def read_chips(text: str, what: str) -> int:
    match = _CHIPS.fullmatch(text.strip())
    if not match or (amount := int(match[1].replace(",", ""))) > MAX_CHIPS:
        raise InputError(f"{what} must be a whole number of chips from 0 to {MAX_CHIPS:,}, not {quoted(text)}.")
    return amount


def refuse_repeats(cards: list[Card]) -> None:
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise InputError(f"The {card.spoken} ({card.code}) is given twice. A deck has only one.")


def _scan(pattern: re.Pattern[str], text: str, expected: str, advice: str) -> list[re.Match[str]]:
    if len(text) > MAX_TEXT:
        raise InputError(f"That is too long: the limit is {MAX_TEXT} characters.")
    # Phones add invisible marks (emoji selectors, direction marks) and full-width forms; neither changes a card.
    text = unicodedata.normalize("NFKC", text).translate(_PICTURES)
    text = "".join(char for char in text if char not in "\ufe0e\ufe0f" and unicodedata.category(char) != "Cf")
    matches, at = [], 0
    while at < len(text):
        match = pattern.match(text, at)
        if not match:
            raise InputError(f"{_unknown(text, at, expected)} {advice}")
        matches.append(match)
        at = match.end()
    return matches


def _unknown(text: str, at: int, expected: str) -> str:
    word = next((match[0] for match in _WORD.finditer(text) if match.end() > at), text[at:])
    foreign = next((char for char in word if char.isalpha() and not char.isascii()), None)
    if foreign:
        return f"{quoted(word)} is not {expected}: {quoted(foreign)} is {unicodedata.name(foreign, 'foreign').lower()}."
    return f"{quoted(word)} is not {expected}."
