"""Ranks high hands of any size. Wilds are a budget, spent on the best kind of hand that they can reach."""

from collections.abc import Collection, Iterable
from functools import partial
from math import floor

from .cards import DECK, RANKS_SHIFT, SUIT_BITS, Card, Rank, Suit, rank_counts
from .scores import Category, Memo, pack

_DOWNWARD = tuple(range(Rank.ACE, 1, -1))
_RUNS = tuple((run, {Rank.of(rank) for rank in run}) for run in (range(top, top - 5, -1) for top in range(14, 4, -1)))
_EVERY_SUIT = sum(suit.bit for suit in Suit)
_SUIT_BITS = {suit.bit << SUIT_BITS - 1: suit.bit for suit in Suit}
# Adding this to a hand's sum carries into a suit counter's top bit just when that suit and the wilds make five.
_FLUSH_BIAS = tuple((11 + min(wilds, 5)) * _EVERY_SUIT for wilds in range(len(DECK) + 2))
_FLUSH_CARRY = 16 * _EVERY_SUIT


def high_score(cards: Collection[Card], wilds: int = 0, double_ace: bool = False) -> int:
    """Scores the best five of the natural `cards` and some `wilds`. Greater wins.

    With `double_ace`, a wild in a flush may copy the ace.
    """
    tally = floor(sum(cards, 0.0))  # exact below 2**53, and sum() adds int subclasses fastest into a float
    flushes = tally + _FLUSH_BIAS[wilds] & _FLUSH_CARRY
    if not flushes:
        return _UNSUITED[wilds][tally >> RANKS_SHIFT]
    best = _UNSUITED[wilds][tally >> RANKS_SHIFT]
    while flushes:
        carry = flushes & -flushes
        flushes ^= carry
        suit_bit, suited = _SUIT_BITS[carry], 0
        for card in cards:
            if card & suit_bit:
                suited += card
        score = _SUITED[suited >> RANKS_SHIFT, wilds, double_ace]
        if score > best:
            best = score
    return best


def _straight(held: Iterable[int], wilds: int) -> range | None:
    return next((run for run, ranks in _RUNS if len(ranks.difference(held)) <= wilds), None)


def _suited(key: tuple[int, int, bool]) -> int:
    pattern, wilds, double_ace = key
    held = rank_counts(pattern)
    if run := _straight(held, wilds):
        return pack(Category.STRAIGHT_FLUSH, run)
    fillers = [Rank.ACE] * wilds if double_ace else [rank for rank in _DOWNWARD if rank not in held][:wilds]
    return pack(Category.FLUSH, sorted([*held, *fillers], reverse=True))


def _unsuited(wilds: int, pattern: int) -> int:
    counts = rank_counts(pattern)
    if not counts and not wilds:
        return 0
    # Wilds do most good on the longest set; with no natural card to join, or five of them, they are aces.
    top = max(counts, key=counts.__getitem__) if counts else Rank.ACE
    size = min(counts.get(top, 0) + wilds, 5)
    if size == 5:
        top = next(rank for rank in _DOWNWARD if counts.get(rank, 0) + wilds >= 5)
        return pack(Category.FIVE_OF_A_KIND, [top] * 5)
    kickers = [rank for rank in counts if rank != top]
    pair = next((rank for rank in kickers if counts[rank] >= 2), None)
    if size == 4:
        return pack(Category.FOUR_OF_A_KIND, [top] * 4 + kickers)
    if size == 3 and pair:
        return pack(Category.FULL_HOUSE, [top] * 3 + [pair] * 2)
    if len(counts) + wilds >= 5 and (run := _straight(counts, wilds)):
        return pack(Category.STRAIGHT, run)
    if size == 2 and pair:
        return pack(Category.TWO_PAIR, [top, top, pair, pair] + [rank for rank in kickers if rank != pair])
    return pack((Category.HIGH_CARD, Category.PAIR, Category.THREE_OF_A_KIND)[size - 1], [top] * size + kickers)


# There are 76,155 rank patterns of up to seven natural cards, so ordinary hands never fill the first memo.
_UNSUITED = tuple(Memo(partial(_unsuited, wilds), 30_000 if wilds else 85_000) for wilds in range(len(DECK) + 2))
_SUITED = Memo(_suited, 30_000)
