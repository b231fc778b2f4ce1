"""Reads a scored hand aloud: its name, the cards that play, and why it beats another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, zip_longest

from rulebook.engine.cards.card import Card, Rank, Suit, card_of
from rulebook.engine.words import ORDINALS, an, listed, lower_first, upper_first

from .high import high_score
from .low import Scale, low_score
from .scores import Category, category_of, ranks_of


@dataclass(frozen=True, slots=True)
class MadeHand:
    """One seat's hand for one share."""

    name: str
    cards: tuple[Card, ...]
    ranks: tuple[int, ...] = ()  # what each card plays as; a low ace is 1
    category: Category | None = None
    stand_ins: tuple[tuple[Card, str], ...] = ()  # each wild, and the card that it stands for

    @property
    def letters(self) -> str:
        return "".join(Rank.of(rank).letter for rank in self.ranks)

    @property
    def wilds_told(self) -> str:
        meanings = {meaning for _, meaning in self.stand_ins}
        if len(self.stand_ins) > 1 and len(meanings) == 1:
            return f"{listed(wild for wild, _ in self.stand_ins)} each stand for {meanings.pop()}"
        return listed(f"{wild} stands for {meaning}" for wild, meaning in self.stand_ins)


def dashed(ranks: Sequence[int]) -> str:
    return "-".join(Rank.of(rank).label for rank in ranks)


def read_high(naturals: Sequence[Card], wilds: Sequence[Card] = (), double_ace: bool = False) -> MadeHand:
    score = high_score(naturals, len(wilds), double_ace)
    category, ranks = category_of(score), ranks_of(score)
    suit = None
    if category.suited:
        suits = {suit: [card for card in naturals if card.suit is suit] for suit in reversed(Suit)}
        suit = next(suit for suit in suits if high_score(suits[suit], len(wilds), double_ace) == score)
        naturals = suits[suit]
    return cast(_high_name(category, ranks), ranks, category, naturals, wilds, suit)


def read_low(naturals: Sequence[Card], wilds: Sequence[Card] = (), scale: Scale = Scale.ACE_TO_FIVE) -> MadeHand:
    score = low_score(naturals, len(wilds), scale)
    category, ranks = category_of(score), ranks_of(score)
    if scale.strict and len(ranks) == len(set(ranks)) == 5 and not category.suited:
        naturals = _avoiding_a_flush(naturals, ranks)
    name = (
        f"{dashed(ranks)} low" if category is Category.HIGH_CARD else f"{_high_name(category, ranks)} ({dashed(ranks)})"
    )
    return cast(name if ranks else "No cards", ranks, category, naturals, wilds)


def _avoiding_a_flush(naturals: Sequence[Card], ranks: tuple[int, ...]) -> Sequence[Card]:
    choices = [sorted((card for card in naturals if card.rank is Rank.of(rank)), reverse=True) for rank in ranks]
    if not all(choices):
        return naturals
    unsuited = (five for five in product(*choices) if len({card.suit for card in five}) > 1)
    return next(unsuited, [cards[0] for cards in choices[1:]])  # failing that, a wild breaks the flush


def cast(
    name: str,
    ranks: tuple[int, ...],
    category: Category | None,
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
    return MadeHand(name, tuple(cards), ranks, category, tuple(stand_ins))


def _high_name(category: Category, values: tuple[int, ...]) -> str:
    if not values:
        return "No cards"
    top, *others = dict.fromkeys(map(Rank.of, values))
    match category:
        case Category.HIGH_CARD:
            return f"{upper_first(top.word)} high"
        case Category.PAIR:
            return f"Pair of {top.plural}"
        case Category.TWO_PAIR:
            return f"Two pair, {top.plural} and {others[0].plural}"
        case Category.FULL_HOUSE:
            return f"Full house, {top.plural} full of {others[0].plural}"
        case Category.STRAIGHT_FLUSH if top is Rank.ACE:
            return "Royal flush"
        case Category.STRAIGHT | Category.FLUSH | Category.STRAIGHT_FLUSH:
            return f"{upper_first(category.words)}, {top.word} high"
    return f"{upper_first(category.words.split()[0])} {top.plural}"


def _first_difference(better: MadeHand, worse: MadeHand) -> tuple[int, str]:
    """Where two hands part, and the words for it: "Q beats J"."""
    pairs = enumerate(zip_longest(better.ranks, worse.ranks))
    place, ranks = next((place, ranks) for place, ranks in pairs if ranks[0] != ranks[1])
    return place, " beats ".join(Rank.of(rank).label if rank else "a missing card" for rank in ranks)


def why_higher(better: MadeHand, worse: MadeHand) -> str:
    """One sentence on why a high hand beats another."""
    category = better.category or Category.HIGH_CARD
    if worse.category is not None and category is not worse.category:
        return f"{upper_first(category.phrase)} beats {worse.category.phrase}."
    place, beats = _first_difference(better, worse)
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        wheel = " The ace plays low in 5-4-3-2-A." if worse.ranks[-1] == 1 else ""
        return f"Both have {category.phrase}; the top card decides, and {beats}.{wheel}"
    if category in (Category.HIGH_CARD, Category.FLUSH):
        both = "Both have a flush" if category else "Neither has a pair"
        start = (
            f", starting {dashed(better.ranks[:place])}"
            if category
            else f", and both start {dashed(better.ranks[:place])}"
        )
        return f"{both}{start if place else ''}; the {ORDINALS[place] if place else 'top'} card decides, and {beats}."
    in_sets = sum(better.ranks.count(rank) > 1 for rank in better.ranks)
    if place >= in_sets:
        kicker = "kicker" if in_sets == 4 else f"{ORDINALS[place - in_sets]} kicker"
        return f"Both have {spoken(better)}; the {kicker} decides, and {beats}."
    if category is Category.TWO_PAIR:
        return f"Both have two pair; the {'second' if place else 'top'} pair decides, and {beats}."
    if category is Category.FULL_HOUSE:
        return f"Both have a full house; the {'pair decides' if place else 'three matching cards decide'}, and {beats}."
    return f"Both have {category.phrase}; its rank decides, and {beats}."


def why_lower(better: MadeHand, worse: MadeHand) -> str:
    """One sentence on why a low hand beats another."""
    if len(better.ranks) != len(worse.ranks):
        return "For low, more cards beat fewer."
    if worse.category and better.category is not worse.category:
        if worse.category in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH):
            return f"On this scale {worse.category.phrase} counts against a low."
        if not better.category:
            return f"For low, even high cards beat {worse.category.phrase}."
        return f"For low, {better.category.phrase} beats {worse.category.phrase}."
    place, beats = _first_difference(better, worse)
    if better.category and better.ranks.count(better.ranks[place]) > 1:
        return f"Both lows hold {better.category.phrase}; the lower one wins, and {beats}."
    if not place:
        return f"Lows compare from the top card down, and {beats}."
    return f"Both lows start {dashed(better.ranks[:place])}; the {ORDINALS[place]} card decides, and {beats}."


def spoken(made: MadeHand) -> str:
    """The hand's name as it reads after "has": "a pair of kings", "two pair, aces and sixes"."""
    name = made.name
    if name.startswith(("Pair", "Straight", "Flush", "Full", "Royal")):
        return f"a {lower_first(name)}"
    if "-" in name[:3] and name.split()[1].startswith(("low", "badugi")):
        return an(name)
    return lower_first(name) if name[1:2].islower() else name


def spoken_with_wilds(made: MadeHand) -> str:
    return f"{spoken(made)} ({made.wilds_told})" if made.stand_ins else spoken(made)
