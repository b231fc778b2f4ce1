"""What some cards lack, to make a kind of high hand that they do not make."""

from collections import Counter
from collections.abc import Sequence

from rulebook.engine.cards.card import Card, Rank, Suit, card_of
from rulebook.engine.words import an, counted, listed, number, upper_first

from .scores import Category, FourCard, Kind

_ALIKE: dict[Kind, int] = {
    Category.PAIR: 2,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
    Category.FIVE_OF_A_KIND: 5,
}
_LADDER = (Rank.ACE, *sorted(Rank))


def lacking(kind: Kind, naturals: Sequence[Card], wilds: int = 0, bugs: int = 0) -> str:
    """`kind` must beat the best that the cards make. The `bugs` among the wilds can match no rank but the ace."""
    size = 4 if isinstance(kind, FourCard) else 5
    if kind is Category.STRAIGHT_FLUSH:
        needs, has = "five in a row, in one suit", _nearest_run(naturals, wilds, size, list(Suit))
    elif kind is Category.STRAIGHT or kind is FourCard.STRAIGHT:
        needs, has = f"{number(size)} ranks in a row", _nearest_run(naturals, wilds, size, [None])
    elif kind is Category.FLUSH or kind is FourCard.FLUSH:
        suit, count = Counter(card.suit for card in naturals).most_common(1)[0]
        needs, has = f"{number(size)} of one suit", f"The most here is {_held(count, suit.word, suit.plural, wilds)}"
    else:
        needs, has = _matching(kind, naturals, wilds, bugs)
    return f"{upper_first(kind.phrase)} needs {needs}. {has}."


def _held(count: int, word: str, plural: str, wilds: int) -> str:
    cards = an(word) if count == 1 else f"{number(count)} {plural}"
    return f"{cards} and {counted(wilds, 'wild')}" if wilds else cards


def _matching(kind: Kind, naturals: Sequence[Card], wilds: int, bugs: int) -> tuple[str, str]:
    counts = Counter(card.rank for card in naturals)
    helpers = {rank: wilds if rank is Rank.ACE else wilds - bugs for rank in counts}
    rank = max(counts, key=lambda rank: (counts[rank] + helpers[rank], rank))
    most, held = counts[rank] + helpers[rank], _held(counts[rank], rank.word, rank.plural, helpers[rank])
    if kind is Category.TWO_PAIR:
        needs, first = "two of one rank and two of another", 2
    elif kind is Category.FULL_HOUSE:
        needs, first = "three of one rank and two of another", 3
    else:
        needs, first = f"{number(_ALIKE[kind])} of one rank", _ALIKE[kind]
    if most == 1:
        return needs, "No two cards here match"
    return needs, f"The most here is {held}" if most < first else f"Apart from {held}, no two cards here match"


def _nearest_run(naturals: Sequence[Card], wilds: int, size: int, suits: Sequence[Suit | None]) -> str:
    """None, in place of a suit, lets any card count."""
    held = {(card.rank, suit) for card in naturals for suit in (card.suit, None)}
    runs = [(_LADDER[low : low + size], suit) for low in reversed(range(len(_LADDER) - size + 1)) for suit in suits]
    run, suit = max(runs, key=lambda each: sum((rank, each[1]) in held for rank in each[0]))
    missing = (an(rank.word) if suit is None else card_of(rank, suit).label for rank in run if (rank, suit) not in held)
    short = f", with only {counted(wilds, 'wild')} to fill in" if wilds else ""
    return f"The nearest, {'-'.join(rank.label for rank in run)}, lacks {listed(missing)}{short}"
