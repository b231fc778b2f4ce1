"""Reads the text of one hand: its cards and counts, its unseen cards, and where its brackets and slashes lie."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from rulebook.engine.errors import InputError
from rulebook.engine.words import an, counted, number, quoted

from .card import JOKER, Card, Rank, Suit, card_of
from .one_card_ranges import SYMBOL, bound, refuse_doubtful_ranges
from .parse_ranks_suits_jokers import (
    CARD_ADVICE,
    COUNTS,
    GAP,
    PLURALS,
    RANK_MARKS,
    RANK_WORDS,
    RANKS,
    SUIT_MARKS,
    SUIT_WORDS,
    SUITS,
    TOKEN,
    TwoReadings,
    any_of,
    card_in,
    compiled,
    is_bare,
    normalised,
    refuse_shared_suits,
    scan,
    unknown,
)

_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_ANY_SUIT = compiled(r"(?<![0-9tjqkax]) (?:(?:10|[2-9tjqka])x)+ (?![0-9a-z])")  # Kx, a king of whatever suit
# Two or more ranks alone, evenly spaced, with one suit before or after them all.
_BARE = rf"(?>{any_of(RANK_WORDS | RANK_MARKS)})"
_RUN = (
    rf"(?P<run>{_BARE} (?P<gap>[ ][–-][ ]?|[–-]|[ ]?,?[ ]?) {_BARE} (?:(?P=gap){_BARE})* (?:,?[ ](?:and|&)[ ]{_BARE})?)"
)
_SUIT_AFTER = compiled(rf"""
    (?<![0-9a-z]) (?<!{SYMBOL}) (?:{_RUN} | (?P<two>{_BARE}[ ](?:and|&)[ ]{_BARE}))
    (?P<link>,?[ ]?(?:all[ ])?(?:(?:of|in)[ ])?) (?P<suit>{any_of(SUITS)}|suited) (?:[ ]flush)? (?![0-9a-z])
""")
_SUIT_BEFORE = compiled(rf"""
    (?<![0-9a-z]) (?P<suit>{any_of(SUIT_WORDS)}|{SYMBOL}) (?P<link>[ ]?:?[ ]?) {_RUN} (?![0-9a-z])
""")
_ONE_RANK = compiled(rf"(?!and\b){_BARE}")
_OPENS_WITH_A_SUIT = compiled(rf"{GAP}*(?:{any_of(SUIT_WORDS)}|{SYMBOL})")
_COUNTED = compiled(rf"""
    (?<![0-9a-z]) (?P<count>{any_of(COUNTS)}|1[0-3]|[1-9]) \s+
    (?: (?P<rank>{any_of(PLURALS | RANK_MARKS)}|(?<=one\s){any_of(RANK_WORDS)}) (?P<s>['’]?s)?
        | (?P<suit>{any_of(SUIT_WORDS)}) | jokers? )
    (?![0-9a-z] | \s*(?:of\b|{any_of(SUIT_WORDS)}|{SYMBOL}))
""")
_ARTICLE = compiled(rf"(?<![0-9a-z]) (?-i:a) \s+ (?P<card>{any_of(RANK_WORDS)}|joker|bug)\b")
_ANY_SUIT_RUN_ON = compiled(
    r"(?<![0-9tjqkax]) (?P<run>(?:(?:10|[2-9tjqka])x){2,}+) (?P<rest>[1-9tjqka][0-9a-z♣♦♥♠]*)"  # AxKx7h
)
_TIMES = compiled(rf"(?<![0-9a-z]) (?:{any_of(RANK_MARKS)}x[2-4] | [2-4]x{any_of(RANK_MARKS)}) (?![0-9a-z])")  # Kx2
_KIND_OF_HAND = compiled(r"\b(?:pairs?|trips|low|straight|flush)\b")
_KIND_ADVICE = (
    "Write the cards, not the name of the hand. For the odds, a pair of kings is K K x, three low cards are "
    "8- 8- 8- no pair, and three hearts are xh xh xh."
)
_SEAT_ADVICE = f"{CARD_ADVICE} A player’s name needs a colon after it."


class Written(NamedTuple):
    """One thing in a hand's text: a card, a rank alone, one of a set of cards, or a run of x for unseen cards."""

    card: Card | None = None
    rank: Rank | None = None  # only without a card
    blanks: int = 0  # the length of the run
    pattern: str = ""  # "xh", "8-" or "T+"
    bracket: str = ""  # the one that is open: "(" or, for any other shape, "["
    part: int = 0  # how many slashes come before it
    slash_follows: bool = False


def parse_written(text: str, dead: bool = False) -> list[Written]:
    """Raises InputError unless every character is accounted for. Only among `dead` cards can a digit be a count."""
    text = normalised(text).strip()
    _refuse_doubtful_words(text, dead)
    text = _COUNTED.sub(lambda found: _counted_out(found, dead), text)
    text, shared = _spread_suits(_ANY_SUIT.sub(lambda found: re.sub("[xX]", " ", found[0]), text))
    tokens = scan(TOKEN, text, "a card", CARD_ADVICE if dead else _advice(text))
    if shared and any(map(is_bare, tokens)):
        raise InputError(f"It is not clear which ranks share the suit in {quoted(shared)}. Give each card its own.")
    refuse_shared_suits(tokens)
    refuse_doubtful_ranges(text, tokens)
    written: list[Written] = []
    opened: list[str] = []
    part = 0
    for place, found in enumerate(tokens):
        if found["slash"]:
            part += 1
            written[-1:] = [last._replace(slash_follows=True) for last in written[-1:]]
        elif found.lastgroup:
            bracket = "(" if "(" in opened else "[" if opened else ""
            written += [each._replace(bracket=bracket, part=part) for each in _things(tokens, place)]
        else:
            _follow_brackets(opened, found[0])
    if opened:
        raise InputError("A bracket is not closed. Brackets go round the down cards: (As Kd) 7c.")
    return written


def refuse_counted_suit(text: str) -> None:
    """Where cards may be known by suit alone, "two hearts" is a count as much as a card, unless others are so named."""
    found = next((each for each in _COUNTED.finditer(text) if each["suit"] and each["count"].isalpha()), None)
    if found and len(re.findall(any_of(SUIT_WORDS), text, re.IGNORECASE)) == 1:
        count, suit = COUNTS[found["count"].lower()], SUITS[found["suit"].lower()]
        if 1 < count <= len(Suit):
            card, cards = card_of(count, suit), " ".join([f"x{suit.letter}"] * count)
            raise TwoReadings(text, found.span(), {f"the {card.spoken}": card.code, counted(count, suit.word): cards})


def _things(tokens: Sequence[re.Match[str]], place: int) -> list[Written]:
    found = tokens[place]
    if found["plural"]:
        raise unknown(found.string, found.start(), "a card", "Write each card, such as Ks Kd or K K.")
    if found["jk"] and _means_ranks(tokens, place):
        return [Written(rank=Rank.JACK), Written(rank=Rank.KING)]
    if found["suit_alone"]:
        return [Written(pattern=f"x{SUITS[found['suit_alone'].lower()].letter}")]
    if is_bare(found):
        rank, mark = RANKS[found["rank"].lower()], bound(found)
        return [Written(pattern=rank.letter + mark) if mark else Written(rank=rank)]
    return [Written(card_in(found), blanks=len(found["blanks"] or ""))]


def _follow_brackets(opened: list[str], mark: str) -> None:
    closes = mark in _BRACKETS.values()
    if closes and opened and _BRACKETS[opened[-1]] == mark:
        opened.pop()
    elif closes or (mark in _BRACKETS and "(" in opened):
        raise InputError("The brackets do not pair up. They go round the down cards: (As Kd) 7c.")
    elif mark in _BRACKETS:
        opened.append(mark)


def _counted_out(found: re.Match[str], dead: bool) -> str:
    """Writes "two 8s" as "8;8;". The semicolons keep a suit that comes later from spreading to them."""
    count, word = COUNTS.get(found["count"].lower()) or int(found["count"]), found["count"].isalpha()
    if found["suit"]:
        return f"x{SUITS[found['suit'].lower()].letter};" * count if dead else found[0]
    rank = (found["rank"] or "").lower()
    several = found["s"] or rank in PLURALS or (not rank and found[0].lower().endswith("s"))
    if (word or dead) and (several or count == 1) and (word or count <= len(Suit)):
        return f"{RANKS[rank].letter if rank else 'joker'};" * count
    return found[0]


def _refuse_doubtful_words(text: str, dead: bool) -> None:
    if found := _ARTICLE.search(text):
        card = found["card"]
        raise TwoReadings(text, found.span(), {an(card): card, f"an ace and {an(card)}": f"ace, {card}"})
    if found := _ANY_SUIT_RUN_ON.search(text):
        cards = [*re.split("[xX]", found["run"])[:-1], found["rest"]]
        raise TwoReadings(
            text, found.span(), {"just those cards": " ".join(cards), "unseen ones too": " x ".join(cards)}
        )
    if dead and (found := _TIMES.search(text)):
        raise InputError(f"{quoted(found[0])} could be a count. Write each card, with spaces between, as in K K.")
    for place in range(len(text)):
        if found := _COUNTED.match(text, place):
            _refuse_doubtful_count(found, dead)


def _refuse_doubtful_count(found: re.Match[str], dead: bool) -> None:
    count, word = COUNTS.get(found["count"].lower()) or int(found["count"]), found["count"].isalpha()
    typed, text = (found["rank"] or "").lower(), found.string
    if found["suit"] and dead and not word and 1 < count <= Rank.TEN:
        suit = SUITS[found["suit"].lower()]
        several, one = f"{number(count)} {suit.plural}", f"{count} of {suit.plural}"
        raise TwoReadings(
            text, found.span(), {counted(count, "card"): several, f"the {card_of(count, suit).spoken}": one}
        )
    # "two 8" lacks the plural of a count, and the digit in "2 8s" may be a card.
    if typed in RANK_MARKS and 1 < count <= Rank.FOUR and (not found["s"] if word else dead and found["s"]):
        rank = RANKS[typed]
        other = card_of(rank, SUITS["s"]).spoken if found["s"] else rank.word
        both = f"{count}; {rank.label}{'♠' if found['s'] else ''}"
        several = f"{number(count)} {rank.plural}"
        readings = {counted(count, "card") + " of a rank": several, f"{an(number(count))} and {an(other)}": both}
        raise TwoReadings(text, found.span(), readings)


def _means_ranks(tokens: Sequence[re.Match[str]], place: int) -> bool:
    """The letters JK are a jack and a king among ranks alone, and the joker among cards with suits."""
    if any(map(is_bare, tokens[max(place - 1, 0) : place + 2])):
        return True
    return tokens[place][0] != JOKER.code and not any(found["suit"] or found["suit_first"] for found in tokens)


def _advice(text: str) -> str:
    if _KIND_OF_HAND.search(text):
        return _KIND_ADVICE
    first, *rest = text.split() or [""]
    may_be_a_name = rest and first.isalpha() and first.istitle() and len(first) > 2 and not TOKEN.fullmatch(first)
    return _SEAT_ADVICE if may_be_a_name else CARD_ADVICE


def _spread_suits(text: str) -> tuple[str, str]:
    """Writes “A K 9 of hearts” as “A♥ K♥ 9♥”. Also gives the last such phrase, or nothing if there is none."""
    spaced, phrases = " ".join(text.split()), []

    def spread(found: re.Match[str]) -> str:
        suit = found["suit"].lower()
        ranks = [RANKS[rank.lower()] for rank in _ONE_RANK.findall(found["run"] or found["two"])]
        # In "K 9h" and "♥K 9" the suit is one card's own, and "K9h" may be a slip.
        loose = (found["gap"] or suit.isascii()) if len(ranks) < 3 else (found["gap"] and not found["link"])
        if suit in SUIT_MARKS and loose:
            return found[0]
        if suit in ("s", "suited"):
            advice = "Name the suit in full, as in “A K Q of spades”, since “s” can also mean suited."
            advice = advice if suit == "s" else "Say which, as in “A K Q of spades”."
            raise InputError(f"{quoted(found[0])} has one suit for more than one rank. {advice}")
        if len(set(ranks)) < len(ranks):
            raise InputError(f"{quoted(found[0])} has a rank twice, so they cannot all be {SUITS[suit].plural}.")
        phrases.append(found[0])
        return " ".join(card_of(rank, SUITS[suit]).label for rank in ranks)

    spaced = (_SUIT_BEFORE if _OPENS_WITH_A_SUIT.match(spaced) else _SUIT_AFTER).sub(spread, spaced)
    return (spaced, phrases[-1]) if phrases else (text, "")


def marked_down(written: Sequence[Written]) -> list[bool]:
    """Square brackets round every card, or round all but those in round ones, only group them."""
    marks = ("(",) if all(each.bracket for each in written) else ("(", "[")
    return [each.bracket in marks for each in written]


def card_counts(written: Sequence[Written], holes: int, size: int | None) -> list[int]:
    """How many cards each thing stands for. "xx" is one, like any rank and suit, unless only two would fit."""
    wide = [each.blanks or 1 for each in written]
    narrow = [count if count % 2 else count // 2 for count in wide]
    groups = groupby(zip(marked_down(written), (each.part for each in written), strict=True))
    first_group = next((list(group) for _, group in groups), [])
    leading = len(list(takewhile(lambda each: each.blanks, written)))
    only_holes = leading == len(first_group) or len(first_group) == len(written)
    usual = narrow
    if only_holes and sum(narrow[:leading]) < holes and sum(wide[:leading]) <= holes:
        usual = wide[:leading] + narrow[leading:]
    return next((counts for counts in (usual, narrow, wide) if sum(counts) == size), usual)
