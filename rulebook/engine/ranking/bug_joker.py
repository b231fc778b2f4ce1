"""Ranks high hands that hold the bug: a joker that is an ace, or else any card of a straight or a flush."""

from collections.abc import Sequence
from typing import cast

from rulebook.engine.cards.card import JOKERS, Card, Rank, Suit, card_of

from .best_five_and_name import MadeHand, read_high_score
from .high import flush_score, high_score, straight_score
from .scores import Category, category_of, pack, ranks_of

_ACE = cast(Card, card_of(Rank.ACE, Suit.CLUBS) - Suit.CLUBS.bit)  # adds an ace to a hand's sum, and no suit


def bug_score(naturals: Sequence[Card], wilds: Sequence[Card], double_ace: bool, only_an_ace: bool) -> int:
    """The jokers among the `wilds` are bugs. On a board they are `only_an_ace`."""
    bugs = sum(card in JOKERS for card in wilds)
    if sum(card.rank is Rank.ACE for card in naturals) + len(wilds) >= 5:
        return pack(Category.FIVE_OF_A_KIND, [Rank.ACE] * 5)
    as_aces = high_score([*naturals, *[_ACE] * bugs], len(wilds) - bugs, double_ace)
    if only_an_ace:
        return as_aces
    flushes = (flush_score([c for c in naturals if c.suit is suit], len(wilds), double_ace) for suit in Suit)
    return max(as_aces, straight_score(naturals, len(wilds)), *flushes)


def read_bug(naturals: Sequence[Card], wilds: Sequence[Card], double_ace: bool, only_an_ace: bool) -> MadeHand:
    score = bug_score(naturals, wilds, double_ace, only_an_ace)
    bugs, others = [card for card in wilds if card in JOKERS], [card for card in wilds if card not in JOKERS]
    if only_an_ace and category_of(score).suited:
        return read_high_score(score, naturals, others, double_ace)
    # Wilds are handed to the missing ranks in order, so each bug must stand where an ace is missing, if one is.
    held, in_order = [int(card.rank) for card in naturals], []
    for rank in map(Rank.of, ranks_of(score)):
        if rank in held:
            held.remove(rank)
        else:
            in_order.append((bugs if bugs and (rank is Rank.ACE or not others) else others).pop(0))
    return read_high_score(score, naturals, in_order + others + bugs, double_ace)
