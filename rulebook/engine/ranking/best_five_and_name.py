"""Reads a scored hand aloud: its name, and the cards that play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from rulebook.engine.cards.card import JOKERS, Card, Rank, Suit, card_of
from rulebook.engine.words import an, listed, number, upper_first

from .high import flush_score, high_score
from .low import Scale, low_score
from .scores import Category, Kind, category_of, ranks_of


@dataclass(frozen=True, slots=True)
class MadeHand:
    """One seat's hand for one share."""

    phrase: str  # as it reads after "has": "a pair of kings"
    name: str  # as a label: "Pair of kings"
    cards: tuple[Card, ...]
    ranks: tuple[int, ...] = ()  # what each card plays as; a low ace is 1
    category: Kind | None = None
    stand_ins: tuple[tuple[Card, str], ...] = ()  # each wild, and the card that it stands for
    trumps: bool = False  # real cards win for it, whatever its best five are

    @property
    def letters(self) -> str:
        return "".join(Rank.of(rank).letter for rank in self.ranks)

    @property
    def phrase_with_wilds(self) -> str:
        return f"{self.phrase} ({self.wilds_told})" if self.wilds_told and not self.trumps else self.phrase

    @property
    def wilds_told(self) -> str:
        """What the wilds stand for, leaving out any that only plays as itself."""
        changed = [(wild, meaning) for wild, meaning in self.stand_ins if meaning not in _itself(wild)]
        if len(changed) > 1 and len({meaning for _, meaning in changed}) == 1:
            return f"{listed(wild for wild, _ in changed)} each stand for {changed[0][1]}"
        return listed(f"{wild} stands for {meaning}" for wild, meaning in changed)


def _itself(card: Card) -> tuple[str, ...]:
    return () if card in JOKERS else (card.label, an(card.rank.word))


def dashed(ranks: Sequence[int]) -> str:
    return "-".join(Rank.of(rank).label for rank in ranks)


def read_high(naturals: Sequence[Card], wilds: Sequence[Card] = (), double_ace: bool = False) -> MadeHand:
    return read_high_score(high_score(naturals, len(wilds), double_ace), naturals, wilds, double_ace)


def read_high_score(score: int, naturals: Sequence[Card], wilds: Sequence[Card], double_ace: bool) -> MadeHand:
    category, ranks = category_of(score), ranks_of(score)
    suit = None
    if category.suited:
        suits = {suit: [card for card in naturals if card.suit is suit] for suit in reversed(Suit)}
        suit = next(suit for suit in suits if flush_score(suits[suit], len(wilds), double_ace) == score)
        naturals = suits[suit]
    return cast(*_high_names(category, ranks), ranks, category, naturals, wilds, suit)


def read_low(naturals: Sequence[Card], wilds: Sequence[Card] = (), scale: Scale = Scale.ACE_TO_FIVE) -> MadeHand:
    score = low_score(naturals, len(wilds), scale)
    category, ranks = category_of(score), ranks_of(score)
    if scale.strict and len(ranks) == len(set(ranks)) == 5 and not category.suited:
        naturals = _avoiding_a_flush(naturals, ranks)
    phrase, name = _high_names(category, ranks)
    if category is not Category.HIGH_CARD:
        phrase, name = f"{phrase} ({dashed(ranks)})", f"{name} ({dashed(ranks)})"
    elif ranks:
        name = f"{dashed(ranks)} low"
        phrase = an(name) if len(ranks) > 1 else an(Rank.of(ranks[0]).word)
    return cast(phrase, name, ranks, category, naturals, wilds)


def _avoiding_a_flush(naturals: Sequence[Card], ranks: tuple[int, ...]) -> Sequence[Card]:
    choices = [sorted((card for card in naturals if card.rank is Rank.of(rank)), reverse=True) for rank in ranks]
    if not all(choices):
        return naturals
    unsuited = (five for five in product(*choices) if len({card.suit for card in five}) > 1)
    return next(unsuited, [cards[0] for cards in choices[1:]])  # failing that, a wild breaks the flush


def cast(
    phrase: str,
    name: str,
    ranks: tuple[int, ...],
    category: Kind | None,
    naturals: Sequence[Card],
    wilds: Sequence[Card],
    suit: Suit | None = None,
) -> MadeHand:
    """Gives each rank a natural card where there is one, the highest suit first, and a wild where there is not."""
    unused, spare = sorted(naturals, reverse=True), list(wilds)
    cards, stand_ins = [], []
    for rank in map(Rank.of, ranks):
        card = next((card for card in unused if card.rank is rank), None)
        if card is None:
            card = spare.pop(0)
            stand_ins.append((card, an(rank.word) if suit is None else card_of(rank, suit).label))
        else:
            unused.remove(card)
        cards.append(card)
    return MadeHand(phrase, name, tuple(cards), ranks, category, tuple(stand_ins))


def _high_names(category: Category, values: tuple[int, ...]) -> tuple[str, str]:
    words = _high_words(category, values) if values else "no cards"
    return an(words) if category.takes_article else words, upper_first(words)


def _high_words(category: Category, values: tuple[int, ...]) -> str:
    top, *others = dict.fromkeys(map(Rank.of, values))
    match category:
        case Category.HIGH_CARD:
            return f"{top.word} high"
        case Category.PAIR:
            return f"pair of {top.plural}"
        case Category.TWO_PAIR:
            return f"two pair, {top.plural} and {others[0].plural}"
        case Category.FULL_HOUSE:
            return f"full house, {top.plural} full of {others[0].plural}"
        case Category.STRAIGHT_FLUSH if top is Rank.ACE:
            return "royal flush"
        case Category.STRAIGHT | Category.FLUSH | Category.STRAIGHT_FLUSH:
            return f"{category.words}, {top.word} high"
    return f"{number(values.count(values[0]))} {top.plural}"
