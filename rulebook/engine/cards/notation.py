"""Reads cards and ranks as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulebook.engine.errors import InputError
from rulebook.engine.words import quoted

from .card import COLOURS, DECK, JOKER, Card, Rank, Suit, card_of, of_ranks

MAX_TEXT = 400

_SUIT_MARKS = {mark: suit for suit, marks in zip(Suit, ("c♣♧", "d♦♢", "h♥♡❤", "s♠♤"), strict=True) for mark in marks}
_SUIT_WORDS = {word: suit for suit in Suit for word in (suit.word, suit.plural)}
_SUITS = _SUIT_MARKS | _SUIT_WORDS
_RANK_MARKS = {mark.lower(): rank for rank in Rank for mark in (rank.letter, rank.label)}
_RANK_WORDS = {rank.word: rank for rank in Rank} | {"deuce": Rank.TWO, "trey": Rank.THREE}
_PLURALS = {rank.plural: rank for rank in Rank} | {"deuces": Rank.TWO, "treys": Rank.THREE}
_RANKS = _RANK_MARKS | _RANK_WORDS | _PLURALS
# Unicode's own playing cards: one row of sixteen for each suit, spades first, with a knight before the queen.
_PICTURES = {0x1F0A0: " x "} | {
    0x1F0A0 + 16 * (Suit.SPADES - card.suit) + card.low + (card.low > Rank.JACK): f" {card.label} " for card in DECK
}


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII | re.VERBOSE)


_GAP = r"[\s,;.+&·•、()\[\]{}<>\"'“”‘’–—-]"
# A rank is matched atomically, or "ace" would begin with A♣. In "K H6" the suit belongs to the six.
_TOKEN = _compiled(rf"""
    (?P<joker>jokers?|🃏) | (?P<jk>jk) | and\b
    | (?P<plural>{_any(_PLURALS)})\b (?!\s*of|\s*{_any(_SUIT_WORDS)})
    | (?P<rank>(?>{_any(_PLURALS)}(?=\s|of|{_any(_SUITS)})|{_any(_RANK_WORDS | _RANK_MARKS)}))
      (?: (?:\s+(?!{_any(_SUIT_MARKS)}{_any(_RANK_MARKS)}))? (?:of\s*)? (?!{_any(_RANK_WORDS)})
          (?P<suit>{_any(_SUITS)}) )?
    | (?P<suit_first>{_any(_SUITS)}) (?P<rank_last>{_any(_RANK_MARKS)})
    | (?P<blanks>x+|\?+) | (?P<slash>[/|\\]) | {_GAP}
""")
_RANK_ONLY = _compiled(rf"and\b|(?P<rank>{_any(_RANKS)})(?:['’]?s\b)?|{_GAP}|/")
_ANY_SUIT = _compiled(r"(?<![0-9tjqkax]) (?:(?:10|[2-9tjqka])x)+ (?![0-9a-z])")  # Kx, a king of whatever suit
_FILLER = _compiled(r"['’]s\b | \b(?:the|all|are|is|wilds?)\b")
_NICKNAMES = {
    _compiled(r"one[\s-]*eyed\s*jacks?"): ("Jh", "Js"),
    _compiled(r"suicide\s*kings?"): ("Kh",),
    _compiled(r"(?:man|king)\s*with\s*the\s*axe?"): ("Kd",),
}
_COLOURED = _compiled(rf"\b(?P<colour>red|black)\s+(?P<rank>{_any(_RANKS)})(?:['’]?s)?\b")
# Two or more ranks alone, evenly spaced, with one suit before or after them all.
_BARE = rf"(?>{_any(_RANK_WORDS | _RANK_MARKS)})"
_SYMBOL = _any(mark for mark in _SUIT_MARKS if not mark.isascii())
_RUN = rf"(?P<run>{_BARE} (?P<gap>[ ]?[,–-]?[ ]?) {_BARE} (?:(?P=gap){_BARE})* (?:,?[ ](?:and|&)[ ]{_BARE})?)"
_SUIT_AFTER = _compiled(rf"""
    (?<![0-9a-z]) (?<!{_SYMBOL}) (?:{_RUN} | (?P<two>{_BARE}[ ](?:and|&)[ ]{_BARE}))
    (?P<link>,?[ ]?(?:all[ ])?(?:(?:of|in)[ ])?) (?P<suit>{_any(_SUITS)}|suited) (?:[ ]flush)? (?![0-9a-z])
""")
_SUIT_BEFORE = _compiled(rf"""
    (?<![0-9a-z]) (?P<suit>{_any(_SUIT_WORDS)}|{_SYMBOL}) (?P<link>[ ]?:?[ ]?) {_RUN} (?![0-9a-z])
""")
_ONE_RANK = _compiled(rf"(?!and\b){_BARE}")
_OPENS_WITH_A_SUIT = _compiled(rf"{_GAP}*(?:{_any(_SUIT_WORDS)}|{_SYMBOL})")
_WORD = re.compile(r"[^\s,;()\[\]{}]+")
_CARD_ADVICE = "Write a rank and a suit, such as As, 10h or K♦."
_SEAT_ADVICE = f"{_CARD_ADVICE} A player’s name needs a colon after it."


class Written(NamedTuple):
    """One thing in a seat's text: a card, a rank alone, or a run of x or ? that stands for unseen cards."""

    card: Card | None = None
    rank: Rank | None = None  # only without a card
    blanks: int = 0  # the length of the run
    bracketed: bool = False
    part: int = 0  # how many slashes come before it
    slash_follows: bool = False


class Wilds(NamedTuple):
    cards: frozenset[Card]
    plurals: tuple[Rank, ...]  # written like "Js", which could also have been a spade


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in `text`, in order. Raises InputError naming a card that is unknown or given twice."""
    cards: list[Card] = []
    for found in _scan(_TOKEN, text, "a card", _CARD_ADVICE):
        if card := _card(found):
            cards.append(card)
        elif found.lastgroup:
            raise _unknown(found.string, found.start(), "a card", _CARD_ADVICE)
    refuse_repeats(cards)
    return tuple(cards)


def parse_written(text: str) -> list[Written]:
    """Everything that a seat's text may hold, with the round brackets and slashes that say what is down."""
    text = _ANY_SUIT.sub(lambda found: re.sub("[xX]", " ", found[0]), _plain(text))
    text, shared = _spread_suits(text)
    tokens = _scan(_TOKEN, text, "a card", _SEAT_ADVICE if _may_open_with_a_name(text) else _CARD_ADVICE)
    if shared and any(map(_is_bare, tokens)):
        raise InputError(f"It is not clear which ranks share the suit in {quoted(shared)}. Give each card its own.")
    _refuse_shared_suits(tokens)
    written: list[Written] = []
    bracketed, part = False, 0
    for place, found in enumerate(tokens):
        if found[0] in ("(", ")"):
            if bracketed == (found[0] == "("):
                raise InputError("The round brackets do not pair up. They go round the down cards: (As Kd) 7c.")
            bracketed = not bracketed
        elif found["slash"]:
            part += 1
            written[-1:] = [last._replace(slash_follows=True) for last in written[-1:]]
        elif found["plural"]:
            raise _unknown(found.string, found.start(), "a card", "Write each card, such as Ks Kd or K K.")
        elif found["jk"] and _means_ranks(tokens, place):
            written += [Written(None, rank, 0, bracketed, part) for rank in (Rank.JACK, Rank.KING)]
        elif found.lastgroup:
            rank = _RANKS[found["rank"].lower()] if _is_bare(found) else None
            written.append(Written(_card(found), rank, len(found["blanks"] or ""), bracketed, part))
    if bracketed:
        raise InputError("A round bracket is not closed. They go round the down cards: (As Kd) 7c.")
    return written


def parse_ranks(text: str) -> tuple[Rank, ...]:
    """The ranks in `text`, such as "10 2 4", "QK" or "threes and nines", in order and once each."""
    found = _scan(_RANK_ONLY, text, "a rank", "Write ranks without suits, such as 2, 10 or K.")
    return tuple(dict.fromkeys(_RANKS[match["rank"].lower()] for match in found if match["rank"]))


def parse_wilds(text: str) -> Wilds:
    """Ranks, single cards and the joker. "Js" is the jack of spades only in a list that names another suit."""
    text, cards = _plain(text), set[Card]()
    for nickname, codes in _NICKNAMES.items():
        text, used = nickname.subn(" ", text)
        cards.update(card for card in DECK if used and card.code in codes)
    for found in _COLOURED.finditer(text):
        cards.update(card_of(_RANKS[found["rank"].lower()], suit) for suit in COLOURS[found["colour"].lower()])
    advice = "Write ranks, such as 2 or K, or single cards, such as J♥."
    tokens = _scan(_TOKEN, _FILLER.sub(" ", _COLOURED.sub(" ", text)), "a rank or a card", advice)
    other_suits = any((card := _card(found)) and card.suit is not Suit.SPADES for found in tokens)
    plurals = []
    for found in tokens:
        if found["blanks"]:
            raise _unknown(found.string, found.start(), "a rank or a card", advice)
        if found["jk"] and found[0] != JOKER.code:
            cards |= of_ranks([Rank.JACK, Rank.KING])
        elif not other_suits and found[0].lower() == f"{found['rank']}s".lower():
            plurals.append(_RANKS[found["rank"].lower()])
        elif card := _card(found):
            cards.add(card)
        elif rank := found["plural"] or found["rank"]:
            cards |= of_ranks([_RANKS[rank.lower()]])
    return Wilds(frozenset(cards) | of_ranks(plurals), tuple(dict.fromkeys(plurals)))


def names_a_suit(text: str) -> bool:
    return _plain(text).lower() in _SUITS


def refuse_repeats(cards: Sequence[Card]) -> None:
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise InputError(f"The {card.spoken} ({card.code}) is given twice. A deck has only one.")


def _card(found: re.Match[str]) -> Card | None:
    if found["joker"] or found["jk"]:
        return JOKER
    rank, suit = found["rank"] or found["rank_last"], found["suit"] or found["suit_first"]
    return card_of(_RANKS[rank.lower()], _SUITS[suit.lower()]) if suit else None


def _is_bare(found: re.Match[str]) -> bool:
    return bool(found["rank"] and not found["suit"])


def _means_ranks(tokens: Sequence[re.Match[str]], place: int) -> bool:
    """The letters JK are a jack and a king among ranks alone, and the joker among cards with suits."""
    if any(map(_is_bare, tokens[max(place - 1, 0) : place + 2])):
        return True
    return tokens[place][0] != JOKER.code and not any(found["suit"] or found["suit_first"] for found in tokens)


def _may_open_with_a_name(text: str) -> bool:
    first, *rest = text.split() or [""]
    return bool(rest) and first.isalpha() and first.istitle() and len(first) > 2 and not _TOKEN.fullmatch(first)


def _spread_suits(text: str) -> tuple[str, str]:
    """Writes “A K 9 of hearts” as “A♥ K♥ 9♥”. Also gives the last such phrase, or nothing if there is none."""
    spaced, phrases = " ".join(text.split()), []

    def spread(found: re.Match[str]) -> str:
        suit = found["suit"].lower()
        ranks = [_RANKS[rank.lower()] for rank in _ONE_RANK.findall(found["run"] or found["two"])]
        # In "K 9h" and "♥K 9" the suit is one card's own, and "K9h" may be a slip.
        if suit in _SUIT_MARKS and ((found["gap"] and not found["link"]) or (len(ranks) < 3 and _is_loose(found))):
            return found[0]
        if suit in ("s", "suited"):
            advice = "Name the suit in full, as in “A K Q of spades”, since “s” can also mean suited."
            advice = advice if suit == "s" else "Say which, as in “A K Q of spades”."
            raise InputError(f"{quoted(found[0])} has one suit for more than one rank. {advice}")
        if len(set(ranks)) < len(ranks):
            raise InputError(f"{quoted(found[0])} has a rank twice, so they cannot all be {_SUITS[suit].plural}.")
        phrases.append(found[0])
        return " ".join(card_of(rank, _SUITS[suit]).label for rank in ranks)

    spaced = (_SUIT_BEFORE if _OPENS_WITH_A_SUIT.match(spaced) else _SUIT_AFTER).sub(spread, spaced)
    return (spaced, phrases[-1]) if phrases else (text, "")


def _is_loose(found: re.Match[str]) -> bool:
    return bool(found["gap"]) or found["suit"].isascii()


def _refuse_shared_suits(tokens: Sequence[re.Match[str]]) -> None:
    """A suit that touches two ranks, and was not plainly meant for both, may be meant for one of them or for all."""
    for first, second in pairwise(found for found in tokens if found.lastgroup):
        joined = first.end() == second.start()
        trailing = _is_bare(first) and second["suit"] and (joined or second["suit"].lower() in _SUIT_WORDS)
        if trailing or (joined and first["suit_first"] and _is_bare(second)):
            both = quoted(first.string[first.start() : second.end()])
            raise InputError(f"{both} has one suit for more than one rank. Give each card its own suit, or none.")


def _plain(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InputError(f"That is too long: the limit is {MAX_TEXT} characters.")
    # Phones add invisible marks (emoji selectors, direction marks) and full-width forms; neither changes a card.
    text = unicodedata.normalize("NFKC", text).translate(_PICTURES)
    return "".join(char for char in text if char not in "\ufe0e\ufe0f" and unicodedata.category(char) != "Cf")


def _scan(pattern: re.Pattern[str], text: str, expected: str, advice: str) -> list[re.Match[str]]:
    text, at = _plain(text), 0
    matches = []
    while at < len(text):
        match = pattern.match(text, at)
        if not match:
            raise _unknown(text, at, expected, advice)
        matches.append(match)
        at = match.end()
    return matches


def _unknown(text: str, at: int, expected: str, advice: str) -> InputError:
    word = next((match[0] for match in _WORD.finditer(text) if match.end() > at), text[at:])
    foreign = next((char for char in word if char.isalpha() and not char.isascii()), None)
    cause = f": {quoted(foreign)} is {unicodedata.name(foreign, 'foreign').lower()}" if foreign else ""
    return InputError(f"{quoted(word)} is not {expected}{cause}. {advice}")
