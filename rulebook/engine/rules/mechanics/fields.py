"""The kinds of value that a variant file can hold."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, StringConstraints

from rulebook.engine.cards.card import DECK, Card, Rank, Suit
from rulebook.engine.cards.notation import parse_cards, parse_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.words import an, did_you_mean, listed, quoted

MAX_AMOUNT = 1000


@dataclass(frozen=True, slots=True)
class Match:
    """The cards that set off a rule: whole ranks, or single cards."""

    cards: frozenset[Card]
    words: str  # "three", "jack or queen", "Q♠"

    @property
    def one(self) -> str:
        return f"the {self.words}" if len(self.cards) == 1 else an(self.words)


def _text(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _ranks(value: Any) -> tuple[Rank, ...]:
    ranks = value if isinstance(value, tuple) else parse_ranks(_text(value))
    if not ranks and not isinstance(value, tuple):
        raise InputError("Name at least one rank, such as 2, 10 or K.")
    return ranks


def _one_rank(value: Any) -> Rank:
    ranks = (value,) if isinstance(value, Rank) else _ranks(value)
    if len(ranks) > 1:
        raise InputError(f"Name one rank, not {quoted(value)}.")
    return ranks[0]


def _match(value: Any) -> Match:
    if isinstance(value, Match):
        return value
    try:
        cards = parse_cards(_text(value))  # first, so that "Qs" is the queen of spades and not queens
    except InputError:
        cards = ()
    if cards:
        return Match(frozenset(cards), listed(cards, "or"))
    ranks = _ranks(value)
    return Match(frozenset(card for card in DECK if card.rank in ranks), listed((rank.word for rank in ranks), "or"))


def _suit(value: Any) -> Suit:
    for suit in Suit:
        if value is suit or str(value).strip().lower() in (suit.plural, suit.word, suit.letter, suit.symbol):
            return suit
    raise InputError(f"{quoted(value)} is not a suit. {did_you_mean(value, (suit.plural for suit in Suit))}")


def _numbers(value: Any) -> Any:
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return [value] if isinstance(value, int) else value


def _cap(value: Any) -> Any:
    return None if isinstance(value, str) and value.strip().lower() in ("", "none") else value


def _word(value: Any) -> Any:
    return " ".join(value.lower().replace("’", "'").split()) if isinstance(value, str) else value


def any_of(ranks: tuple[Rank, ...]) -> str:
    """ "a king", "a jack, queen or king"."""
    return an(listed((rank.word for rank in ranks), "or"))


Ranks = Annotated[tuple[Rank, ...], PlainValidator(_ranks)]
OneRank = Annotated[Rank, PlainValidator(_one_rank)]
Cards = Annotated[Match, PlainValidator(_match)]
OneSuit = Annotated[Suit, PlainValidator(_suit)]
Count = Annotated[int, Field(ge=0, le=13)]
Fee = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Fees = Annotated[tuple[Fee, ...], BeforeValidator(_numbers), Field(min_length=1, max_length=8)]
Cap = Annotated[Annotated[int, Field(ge=1, le=100 * MAX_AMOUNT)] | None, BeforeValidator(_cap)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=600)]
ANY_CASE = BeforeValidator(_word)
