"""Why one hand beats another: a sentence, and the cards on which it turns."""

from itertools import zip_longest
from typing import NamedTuple

from rulebook.engine.cards.card import Card, Rank
from rulebook.engine.words import ORDINALS, an, upper_first

from .best_five_and_name import MadeHand, dashed
from .scores import Category, FourCard

_RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)


class Contrast(NamedTuple):
    text: str
    cards: tuple[Card, ...] = ()


def _parting(better: MadeHand, worse: MadeHand) -> tuple[int, str, tuple[Card, ...]]:
    """The first place at which two hands differ, with "Q beats J" and the cards that play there."""
    pairs = enumerate(zip_longest(better.ranks, worse.ranks))
    place, ranks = next((place, ranks) for place, ranks in pairs if ranks[0] != ranks[1])
    beats = " beats ".join(Rank.of(rank).label if rank else "a missing card" for rank in ranks)
    return place, beats, _playing_as(better, ranks[0], place) + _playing_as(worse, ranks[1], place)


def _playing_as(made: MadeHand, rank: int | None, start: int) -> tuple[Card, ...]:
    return tuple(card for card, each in zip(made.cards[start:], made.ranks[start:], strict=True) if each == rank)


def _matched(made: MadeHand) -> tuple[Card, ...]:
    """The cards that make a pair or the like, unless that is all five."""
    cards = tuple(card for card, rank in zip(made.cards, made.ranks, strict=True) if made.ranks.count(rank) > 1)
    return cards if len(cards) < 5 else ()


def _level_so_far(ranks: tuple[int, ...]) -> str:
    return f"{an(Rank.of(ranks[0]).word)} on top" if len(ranks) == 1 else f"{dashed(ranks)} on top"


def why_higher(better: MadeHand, worse: MadeHand) -> Contrast:
    category = better.category or Category.HIGH_CARD
    if worse.category is not None and category is not worse.category:
        beaten = worse.category.phrase if worse.category else "a hand with only a high card"
        here = "In this game " if FourCard in (type(category), type(worse.category)) else ""
        cards = better.cards[:4] if isinstance(category, FourCard) else _matched(better)
        return Contrast(upper_first(f"{here}{category.phrase} beats {beaten}."), cards)
    place, beats, cards = _parting(better, worse)
    in_sets = sum(better.ranks.count(rank) > 1 for rank in better.ranks)
    both, decider, wheel = f"Both have {category.phrase}", "its rank decides", ""
    if isinstance(category, FourCard):
        decider = f"the {ORDINALS[place] if place else 'top'} card decides"
        both += f" with {_level_so_far(better.ranks[:place])}" if place else ""
        wheel = " The ace plays low in 4-3-2-A." if 1 in worse.ranks and not place else ""
    elif category in _RUNS:
        decider = "the top card decides"
        wheel = " The ace plays low in 5-4-3-2-A." if worse.ranks[-1] == 1 else ""
    elif category in (Category.HIGH_CARD, Category.FLUSH):
        decider = f"the {ORDINALS[place] if place else 'top'} card decides"
        if place:
            both = f"Both {'flushes ' if category else ''}have {_level_so_far(better.ranks[:place])}"
        elif not category:
            both = "Neither has a pair"
    elif place >= in_sets:
        both = f"Both have {better.phrase}"
        decider = "the kicker decides" if in_sets == 4 else f"the {ORDINALS[place - in_sets]} kicker decides"
    elif category is Category.TWO_PAIR:
        decider = f"the {'second' if place else 'top'} pair decides"
    elif category is Category.FULL_HOUSE:
        decider = "the pair decides" if place else "the three matching cards decide"
    return Contrast(f"{both}, so {decider}: {beats}.{wheel}", cards)


def why_lower(better: MadeHand, worse: MadeHand, hands: str = "lows") -> Contrast:
    """`hands` is what to call them."""
    if len(better.ranks) != len(worse.ranks):
        return Contrast("For low, more cards beat fewer.")
    if worse.category and better.category is not worse.category:
        if worse.category in _RUNS or worse.category.suited:
            return Contrast(f"On this scale {worse.category.phrase} counts against a low.")
        if not better.category:
            return Contrast(f"For low, any unpaired cards beat {worse.category.phrase}.", _matched(worse))
        return Contrast(f"For low, {better.category.phrase} beats {worse.category.phrase}.", _matched(worse))
    place, beats, cards = _parting(better, worse)
    if better.category and better.ranks.count(better.ranks[place]) > 1:
        return Contrast(f"Both {hands} hold {better.category.phrase}, and the lower wins: {beats}.", cards)
    if not place:
        return Contrast(f"{upper_first(hands)} compare from the top card down: {beats}.", cards)
    if better.category and len(set(better.ranks[:place])) < place:
        return Contrast(f"Both {hands} hold {dashed(better.ranks[:place])}, so the next card decides: {beats}.", cards)
    level = _level_so_far(better.ranks[:place])
    return Contrast(f"Both {hands} have {level}, so the {ORDINALS[place]} card decides: {beats}.", cards)
