"""Odds by walking every deal, with the slow rankings and rules of its own. Cards are two-letter strings."""

from fractions import Fraction
from functools import cache
from itertools import permutations

from rulebook.engine import parse_cards, variants
from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.odds.typed_position import position_from
from tests import brute

CARDS = [rank + suit for rank in brute.RANKS for suit in "cdhs"]


def held(text):
    return [HIDDEN if code == "x" else parse_cards(code)[0] for code in text.split()]


def position(slug, *hands, dead="", left=None):
    """With `left`, every other card is dead."""
    if left:
        dead = " ".join(card for card in CARDS if card not in " ".join([*hands, left]).split())
    return position_from(variants()[slug], map(held, hands), held(dead))


@cache
def _ranked(ranking, naturals, wilds, *more):
    return ranking(list(naturals), wilds, *more)


def _sorted(hand, wild):
    naturals = tuple(sorted(card for card in hand if card[0] not in wild and card not in wild))
    return naturals, len(hand) - len(naturals)


def high(hand, wild=()):
    return _ranked(brute.high, *_sorted(hand, wild))


def _lower_wins(low):
    return low and (-low[0], tuple(-rank for rank in low[1]))


def low(hand, wild=(), scale="ace-to-five"):
    return _lower_wins(_ranked(brute.low, *_sorted(hand, wild), scale))


def eight_low(hand):
    return _lower_wins(_ranked(brute.eight_or_better, *_sorted(hand, ())))


def badugi(hand):
    return _lower_wins(_badugi(tuple(sorted(hand))))


_badugi = cache(brute.badugi)


def hole(hand):
    return hand[:2] + hand[6:]


def spades(hand):
    return [card for card in hole(hand) if card[1] == "s"]


def split(*shares):
    """Each share is a score for each seat, or None. Gives each seat's part of the pot."""
    won = [scores for scores in shares if any(scores)]
    parts = [Fraction(0)] * len(shares[0])
    for scores in won:
        best = max(filter(None, scores))
        for seat, score in enumerate(scores):
            parts[seat] += Fraction(score == best, scores.count(best) * len(won))
    return parts


def mean(results):
    results = list(results)
    return [float(sum(column) / len(results)) for column in zip(*results, strict=True)]


def deals(hands, left):
    """Every way to fill each x, and to bring each hand to seven cards."""
    hands = [(hand.split() + ["x"] * 7)[:7] for hand in hands]
    for order in permutations(left.split(), sum(hand.count("x") for hand in hands)):
        cards = iter(order)
        yield [[next(cards) if card == "x" else card for card in hand] for hand in hands]


def branches(play, left):
    """Runs `play(draw)` for every order in which the cards can come. Yields each chance, with its result."""

    class Needed(Exception):
        pass

    def walk(drawn, chance):
        cards = list(drawn)

        def draw():
            if not cards:
                raise Needed
            return cards.pop(0)

        try:
            yield chance, play(draw)
        except Needed:
            rest = [card for card in left.split() if card not in drawn]
            for card in rest:
                yield from walk([*drawn, card], chance / len(rest))

    return walk([], 1.0)


def expected(play, left):
    """Each seat's equity among the deals that stand, and the chance of one that does not."""
    results = list(branches(play, left))
    void = sum(chance for chance, parts in results if parts is None)
    stood = [[chance * part / (1 - void) for part in parts] for chance, parts in results if parts]
    return [sum(column) for column in zip(*stood, strict=True)], void
