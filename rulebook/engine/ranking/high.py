"""Ranks high hands of any size. Wilds are a budget, spent on the best kind of hand that they can reach."""

from collections.abc import Collection, Iterable
from functools import partial
from math import floor

from rulebook.engine.cards.card import DECK, RANKS_SHIFT, SUIT_BITS, Card, Rank, Suit, rank_counts

from .lookup_tables import COLUMNS, HALF, as_grid, score_all
from .scores import Category, pack

_DOWNWARD = tuple(range(Rank.ACE, 1, -1))
_RUNS = tuple((run, {Rank.of(rank) for rank in run}) for run in (range(top, top - 5, -1) for top in range(14, 4, -1)))
_EVERY_SUIT = sum(suit.bit for suit in Suit)
_OF_SUIT = {suit.bit << SUIT_BITS - 1: frozenset(card for card in DECK if card.suit is suit) for suit in Suit}
_WILD_COUNTS = range(len(DECK) + 2)
# Adding this to a hand's sum carries into a suit counter's top bit just when that suit and the wilds make five.
# It is a float because sum() adds int subclasses fastest into one, and a hand's sum is exact below 2**53.
_FLUSH_BIAS = tuple(float((11 + min(wilds, 5)) * _EVERY_SUIT) for wilds in _WILD_COUNTS)
_FLUSH_CARRY = 16 * _EVERY_SUIT


def high_score(cards: Collection[Card], wilds: int = 0, double_ace: bool = False) -> int:
    """Scores the best five of the natural `cards` and some `wilds`. Greater wins.

    With `double_ace`, a wild in a flush may copy the ace.
    """
    tally = floor(sum(cards, _FLUSH_BIAS[wilds]))
    pattern = tally >> RANKS_SHIFT
    try:
        best = _UNSUITED[wilds][pattern // HALF][COLUMNS[pattern % HALF]]
    except LookupError:
        best = _unsuited(wilds, pattern)
    flushes = tally & _FLUSH_CARRY
    while flushes:
        carry = flushes & -flushes
        flushes ^= carry
        suited = sum(filter(_OF_SUIT[carry].__contains__, cards)) >> RANKS_SHIFT
        score = (None if double_ace else _SUITED[wilds].get(suited)) or _suited(wilds, suited, double_ace)
        if score > best:
            best = score
    return best


def flush_score(suited: Collection[Card], wilds: int, double_ace: bool = False) -> int:
    """The flush or straight flush that cards of one suit make with the wilds, or 0 if they are too few."""
    return _suited(wilds, sum(suited) >> RANKS_SHIFT, double_ace) if len(suited) + wilds >= 5 else 0


def straight_score(cards: Iterable[Card], wilds: int) -> int:
    """The best straight, whatever else the cards make, or 0 if there is none."""
    run = _straight({card.rank for card in cards}, wilds)
    return pack(Category.STRAIGHT, run) if run else 0


def _straight(held: Iterable[int], wilds: int) -> range | None:
    return next((run for run, ranks in _RUNS if len(ranks.difference(held)) <= wilds), None)


def _suited(wilds: int, pattern: int, double_ace: bool = False) -> int:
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


# Ordinary hands, of up to seven cards with up to three wilds, are looked up. Others are ranked as they come.
_UNSUITED = [as_grid(score_all(partial(_unsuited, wilds), wilds, copies=4)) for wilds in range(4)]
_SUITED = [score_all(partial(_suited, wilds), wilds, copies=1) if wilds < 4 else {} for wilds in _WILD_COUNTS]
