"""Reads what is wild, as a dealer would call it: ranks, single cards, nicknames and the joker."""

import re
from typing import NamedTuple

from rulebook.engine.errors import InputError
from rulebook.engine.words import counted, quoted

from .card import COLOURS, DECK, JOKER, Card, Rank, Suit, card_of, of_ranks
from .parse_ranks_suits_jokers import (
    COUNTS,
    DASHES,
    PLURALS,
    RANK_MARKS,
    RANKS,
    TOKEN,
    TwoReadings,
    any_of,
    card_in,
    compiled,
    normalised,
    refuse_shared_suits,
    scan,
    unknown,
)

_NICKNAMES = {
    r"one[\s-]*eyed\s*jacks?": ("Jh", "Js"),
    r"suicide\s*kings?": ("Kh",),
    r"(?:man|king)\s*with\s*the\s*axe?": ("Kd",),
}
_RANK = rf"{any_of(RANKS)}(?:['’]?s)?\b"
_COLOURED = rf"(?P<colour>red|black)\s+(?P<rank>{any_of(RANKS)})(?:['’]?s)?\b"
_PLURAL = rf"(?P<plural>{any_of(PLURALS)}|{any_of(RANK_MARKS)}(?=['’]?s\b))(?:['’]?s)?\b(?!\s*of)"
_NAMED = compiled(rf"\b(?:{_COLOURED}|(?P<nickname>{'|'.join(_NICKNAMES)}))")
_COUNTED = compiled(rf"\b(?P<count>{any_of(COUNTS)}|both|[124])\s+(?P<group>{_NAMED.pattern}|{_PLURAL}|jokers?\b)")
_COLOUR_AND_MORE = compiled(rf"""
    \b(?P<first>{_COLOURED}) (?:,?\s+(?:and\s+|&\s+)?|,) (?P<next>{_RANK}) (?!\s*of|\s*with|[♣♦♥♠])
""")
_SPAN = compiled(rf"(?<![0-9a-z{DASHES}]) (?P<low>{_RANK}) \s?[{DASHES}]\s? (?P<high>{_RANK}) (?!\s?[{DASHES}])")
_OPEN_ENDED = compiled(rf"[0-9a-z][+{DASHES}](?![0-9a-z]) | \.\. | [<>]")
_ARTICLE = compiled(r"(?<![0-9a-z]) (?-i:a) \s+ (?!and\b|joker|bug) (?P<words>[a-z-]{3,})")
_FILLER = compiled(r"['’]s\b | \b(?:the|all|are|is|wilds?)\b | \ba\s+(?=joker|bug)")
_ADVICE = "Write ranks, such as 2 or K, or single cards, such as J♥."


class Wilds(NamedTuple):
    cards: frozenset[Card]
    ranks: tuple[Rank, ...] = ()  # those named whole, in the order given
    plurals: tuple[Rank, ...] = ()  # written like "Js", which could also have been a spade


def parse_wilds(text: str) -> Wilds:
    """ "Js" is the jack of spades only in a list that names another suit."""
    text = normalised(text)
    _refuse_doubtful(text)
    text = _COUNTED.sub(_without_count, text)
    cards = {card for found in _NAMED.finditer(text) for card in _named(found)}
    tokens = scan(TOKEN, _FILLER.sub(" ", _NAMED.sub(";", text)), "a rank or a card", _ADVICE)
    refuse_shared_suits(tokens)
    other_suits = any((card := card_in(found)) and card.suit is not Suit.SPADES for found in tokens)
    ranks, plurals = [], []
    for found in tokens:
        if found["blanks"] or found["suit_alone"]:
            raise unknown(found.string, found.start(), "a rank or a card", _ADVICE)
        if found["jk"] and found[0] != JOKER.code:
            ranks += [Rank.JACK, Rank.KING]
        elif not other_suits and found[0].lower() == f"{found['rank']}s".lower():
            plurals.append(RANKS[found["rank"].lower()])
            ranks.append(plurals[-1])
        elif card := card_in(found):
            cards.add(card)
        elif rank := found["plural"] or found["rank"]:
            ranks.append(RANKS[rank.lower()])
    return Wilds(of_ranks(ranks) | cards, tuple(dict.fromkeys(ranks)), tuple(dict.fromkeys(plurals)))


def _named(found: re.Match[str]) -> list[Card]:
    if found["colour"]:
        return [card_of(RANKS[found["rank"].lower()], suit) for suit in COLOURS[found["colour"].lower()]]
    codes = next(codes for name, codes in _NICKNAMES.items() if re.fullmatch(name, found["nickname"], re.IGNORECASE))
    return [card for card in DECK if card.code in codes]


def _size(found: re.Match[str]) -> int:
    if found["plural"]:
        return len(Suit)
    if found["colour"] or found["nickname"]:
        return len(_named(found))
    return 2 if found["group"].lower() == "jokers" else 1


def _without_count(found: re.Match[str]) -> str:
    """A number before some cards says how many they are, as in "the four deuces". Any other may be a rank.

    A digit is a rank, but is asked about where it could be that number.
    """
    word, group, size = found["count"].lower(), found["group"], _size(found)
    if word.isdigit() and int(word) != size:
        return found[0]
    if word == "1" or (word.isalpha() and COUNTS.get(word, 2) == size):
        return RANKS[found["plural"].lower()].plural if found["plural"] else group
    if word not in RANKS:
        raise InputError(f"{quoted(found[0])} does not say which cards. {_ADVICE}")
    rank = RANKS[word].plural
    readings = {f"{rank} as well": f"{rank} and {group}", f"just {counted(size, 'card')}": group}
    raise TwoReadings(found.string, found.span(), readings)


def _refuse_doubtful(text: str) -> None:
    if found := _OPEN_ENDED.search(text):
        raise unknown(text, found.start(), "a rank or a card", "Name each wild rank, as in 2 3 4.")
    if found := _ARTICLE.search(text):
        raise TwoReadings(text, found.span(), {"no aces": found["words"], "aces as well": f"aces, {found['words']}"})
    if found := _SPAN.search(text):
        raise InputError(f"{quoted(found[0])} could be two ranks, or all between them. Name each, with spaces between.")
    if found := _COLOUR_AND_MORE.search(text):
        first, colour, more = found["first"], found["colour"], found["next"]
        readings = {"all four suits": f"{more} and {first}", f"only the {colour} ones": f"{first} and {colour} {more}"}
        raise TwoReadings(text, found.span(), readings)
