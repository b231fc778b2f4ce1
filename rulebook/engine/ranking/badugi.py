"""Finds the best badugi: up to four low cards, all of different ranks and suits."""

from collections.abc import Collection
from itertools import combinations
from operator import attrgetter

from rulebook.engine.cards.card import Card, Suit


def best_badugi(
    cards: Collection[Card], wilds: int = 0, ace_low: bool = True
) -> tuple[tuple[Card, ...], tuple[int, ...]]:
    """The natural cards of the best badugi, and all its ranks from the top down, the wilds' included."""
    wilds, value, bottom = min(wilds, 4), attrgetter("low" if ace_low else "rank"), 1 if ace_low else 2
    if len(cards) > 16:  # the three other cards can block only three of a suit
        cards = [card for suit in Suit for card in sorted((c for c in cards if c.suit is suit), key=value)[:4]]
    # One bit for the suit and one for the rank: a sum keeps all its bits only if no two cards share either.
    bits = [1 << card.suit | 8 << card.low for card in cards]
    for size in range(4 - wilds, 0, -1):
        hands = [
            (hand, _with_lowest_missing([int(value(card)) for card in hand], wilds, bottom))
            for hand, total in zip(combinations(cards, size), map(sum, combinations(bits, size)), strict=True)
            if total.bit_count() == 2 * size
        ]
        if hands:
            return min(hands, key=lambda hand: hand[1])
    return (), _with_lowest_missing([], wilds, bottom)


def _with_lowest_missing(values: list[int], wilds: int, bottom: int) -> tuple[int, ...]:
    return tuple(sorted(values + [value for value in range(bottom, 9) if value not in values][:wilds], reverse=True))
