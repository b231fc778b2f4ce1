"""The kinds of value that a variant file can hold."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, StringConstraints

from rulebook.engine.cards.card import COLOURS, DECK, JOKERS, Card, Rank, Suit, of_ranks, of_suits
from rulebook.engine.cards.parse_ranks_suits_jokers import parse_cards, parse_ranks
from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.errors import InputError
from rulebook.engine.words import an, counted, did_you_mean, listed, quoted

MAX_AMOUNT = 1000
MAX_CAP = 100_000
IN_CHIPS = object()  # among a number's annotations, says that it counts smallest chips
_FEES, _CAPS = range(MAX_AMOUNT + 1), range(1, MAX_CAP + 1)


def key(label: str, description: str, **limits: Any) -> Any:
    """What a form and the manual say of a key."""
    return Field(title=label, description=description, **limits)


@dataclass(frozen=True)
class Setting:
    """A field that a table may set for itself."""

    label: str
    held: object
    hint: str  # as in "It must be …"
    choices: tuple[str, ...] = ()
    counts: range = range(0)  # the numbers of chips that it may hold, if it is an amount of them
    or_none: bool = False

    @property
    def value(self) -> str:
        """As in a link: "0,2", "none"."""
        return ",".join(map(str, self.held)) if isinstance(self.held, tuple) else str(self.held).lower()

    @classmethod
    def fee(cls, label: str, value: int) -> "Setting":
        return cls(label, value, f"a whole number from 0 to {MAX_AMOUNT}", counts=_FEES)

    @classmethod
    def fees(cls, label: str, values: tuple[int, ...]) -> "Setting":
        return cls(label, values, f"{counted(len(values), 'whole number')} from 0 to {MAX_AMOUNT}", counts=_FEES)

    @classmethod
    def cap(cls, value: int | None) -> "Setting":
        hint = f"a whole number from 1 to {MAX_CAP}, or none"
        return cls("Cap on matching the pot", value, hint, counts=_CAPS, or_none=True)


@dataclass(frozen=True, slots=True)
class Match:
    """The cards that set off a rule: whole ranks, single cards, a suit, or any card that pairs a board."""

    cards: frozenset[Card]
    words: str  # "three", "jack or queen", "Q♠"
    written: str  # as in a file
    pair: bool = False

    @property
    def most(self) -> int:
        """How many times it can be met while the deck goes round once."""
        return len(DECK) // 2 if self.pair else len(self.cards)

    @property
    def one(self) -> str:
        return f"the {self.words}" if len(self.cards) == 1 else an(self.words)


def _text(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _any_ranks(value: Any) -> tuple[Rank, ...]:
    return value if isinstance(value, tuple) else parse_ranks(_text(value))


def _labels(ranks: tuple[Rank, ...]) -> str:
    return " ".join(rank.label for rank in ranks)


def _ranks(value: Any) -> tuple[Rank, ...]:
    if not (ranks := _any_ranks(value)):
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
    word = str(_word(_text(value)))
    if word in ("pair", "a pair", "open pair", "an open pair"):
        return Match(frozenset(), "pair", "pair", pair=True)
    if word in COLOURS:
        return Match(of_suits(COLOURS[word]), f"{word} card", word)
    for suit in Suit:
        if word in (suit.word, suit.plural, suit.symbol):
            return Match(of_suits([suit]), suit.word, suit.plural)
    try:
        cards = parse_cards(_text(value))  # first, so that "Qs" is the queen of spades and not queens
    except InputError:
        cards = ()
    if cards:
        return Match(frozenset(cards), listed(cards, "or"), _codes(cards))
    ranks = _ranks(value)
    return Match(of_ranks(ranks), listed((rank.word for rank in ranks), "or"), _labels(ranks))


def _any_cards(value: Any) -> tuple[Card, ...]:
    cards = value if isinstance(value, tuple) else parse_cards(_text(value))
    if not JOKERS.isdisjoint(cards):
        raise InputError("Name cards other than the joker, which has a kind of wild of its own.")
    return cards


def _one_card(value: Any) -> Card:
    cards = (value,) if isinstance(value, Card) else _any_cards(value)
    if len(cards) != 1:
        raise InputError(f"Name one card, such as Qs or 10h, not {quoted(value)}.")
    return cards[0]


def _codes(cards: tuple[Card, ...]) -> str:
    return " ".join(card.code for card in cards)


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


Ranks = Annotated[tuple[Rank, ...], PlainValidator(_ranks), PlainSerializer(_labels)]
AnyRanks = Annotated[tuple[Rank, ...], PlainValidator(_any_ranks), PlainSerializer(_labels)]
OneRank = Annotated[Rank, PlainValidator(_one_rank), PlainSerializer(lambda rank: rank.label)]
Cards = Annotated[Match, PlainValidator(_match), PlainSerializer(lambda match: match.written)]
SingleCards = Annotated[tuple[Card, ...], PlainValidator(_any_cards), PlainSerializer(_codes)]
OneCard = Annotated[Card, PlainValidator(_one_card), PlainSerializer(lambda card: card.code)]
OneSuit = Annotated[Suit, PlainValidator(_suit), PlainSerializer(lambda suit: suit.plural)]
Count = Annotated[int, Field(ge=0, le=13)]
Fee = Annotated[int, Field(ge=0, le=MAX_AMOUNT), IN_CHIPS]
Fees = Annotated[tuple[Fee, ...], BeforeValidator(_numbers), Field(min_length=1, max_length=8)]
Cap = Annotated[Annotated[int, Field(ge=1, le=MAX_CAP), IN_CHIPS] | None, BeforeValidator(_cap)]
_ON_ONE_LINE = AfterValidator(lambda text: one_line(text) or "?")  # it never refuses, so a saved game always opens
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), _ON_ONE_LINE]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=600), _ON_ONE_LINE]
ANY_CASE = BeforeValidator(_word)
Several = Annotated[int, Field(ge=1, le=13)]
MarkerName = Annotated[Title, key("Marker", "The marker’s name")]
PotCap = Annotated[Cap, key("Cap", "The most that matching the pot can cost")]
