"""Slow, obvious rankings that share no code with the engine. Cards are two-letter strings."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "23456789TJQKA"
SHAPES = {(5,): 9, (4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1, (4,): 7, (3, 1): 3, (3,): 3,
          (2, 2): 2, (2, 1, 1): 1, (2, 1): 1, (2,): 1}  # fmt: skip


def value(card, ace_low=False):
    return 1 if ace_low and card[0] == "A" else RANKS.index(card[0]) + 2


def five(hand, ace_low=False, runs=True, wheel=True):
    """(category, ranks in order of weight) for up to five cards."""
    return _five("".join(sorted(card[0] for card in hand)), len({card[1] for card in hand}) == 1, ace_low, runs, wheel)


@cache
def _five(letters, flush, ace_low, runs, wheel):
    counts = Counter(value(letter, ace_low) for letter in letters)
    ranks = tuple(sorted(counts.elements(), key=lambda rank: (counts[rank], rank), reverse=True))
    category = SHAPES.get(tuple(sorted(counts.values(), reverse=True)), 0)
    if runs and len(counts) == 5:
        if wheel and ranks == (14, 5, 4, 3, 2):
            ranks = (5, 4, 3, 2, 1)
        straight = ranks[0] - ranks[4] == 4
        category = 8 if straight and flush else 5 if flush else 4 if straight else 0
    return category, ranks


def _hands(cards, wilds, suits):
    size = min(len(cards) + wilds, 5)
    used = min(wilds, size)
    for natural in combinations(cards, size - used):
        for ranks in combinations_with_replacement(RANKS, used):
            for suit in suits(natural):
                yield [*natural, *(rank + suit for rank in ranks)]


def high(cards, wilds=0):
    """A wild is tried as every rank in the hand's first suit. A copied card never makes a flush here."""
    return max(five(hand) for hand in _hands(cards, wilds, lambda natural: [natural[0][1] if natural else "s"]))


def low(cards, wilds=0, scale="ace-to-five"):
    """A wild is tried as every rank in a suit that breaks any flush."""
    rules = {"ace_low": scale != "deuce-to-seven", "runs": scale != "ace-to-five", "wheel": False}
    return min(five(hand, **rules) for hand in _hands(cards, wilds, lambda natural: "x"))


def eight_or_better(cards, wilds=0):
    best = low(cards, wilds)
    return best if best[0] == 0 and len(best[1]) == 5 and best[1][0] <= 8 else None


def badugi(cards):
    hands = [hand for size in (1, 2, 3, 4) for hand in combinations(cards, size)]
    fair = [hand for hand in hands if len({c[0] for c in hand}) == len({c[1] for c in hand}) == len(hand)]
    return min((-len(hand), sorted((value(card, True) for card in hand), reverse=True)) for hand in fair)


def plural(rank):
    return "Twos Threes Fours Fives Sixes Sevens Eights Nines Tens Jacks Queens Kings Aces".split()[RANKS.index(rank)]
