"""Splits the pot of many deals at once, as the showdown does for one. There are no odd chips."""

from typing import NamedTuple

import numpy as np

from rulebook.engine.rules.variant import Variant

from .card_bitmasks import NO_HAND, Bools, Floats, Scores


class Split(NamedTuple):
    parts: Floats  # of the pot, by seat and then by deal. Where it rides, nobody has any.
    shares: Floats  # of each share, by share, seat and deal


def split(variant: Variant, scores: Scores, live: Bools | None = None, declared: Bools | None = None) -> Split:
    """`scores` is by share, seat and deal, and `live` by seat and deal. With no `live`, everyone is in.

    `declared` says, as `scores` is laid out, who plays for each share. With none, the cards speak.
    """
    if live is None:
        live = np.ones(scores.shape[1:], bool)
    else:
        scores = np.where(live, scores, NO_HAND)
    if variant.shares_needed:
        return _whole_or_nothing(variant, scores, live)
    winners, standing = (
        (_best(variant, scores), live) if declared is None else _declared(variant, scores, live, declared)
    )
    counts = winners.sum(axis=1, dtype=np.uint8, keepdims=True)
    shares = winners * (1 / np.maximum(counts, 1))
    won = (counts > 0).sum(axis=0, dtype=np.uint8)
    parts = shares.sum(axis=0) / np.maximum(won, 1) if len(shares) > 1 else shares[0]
    if not won.all():
        parts = np.where(won, parts, standing / np.maximum(standing.sum(axis=0), 1))
    return Split(parts, shares)


def _best(variant: Variant, scores: Scores) -> Bools:
    """Tied hands fill one place. With too few places to go round, the last one wins."""
    winners = []
    for share, each in zip(variant.shares, scores, strict=True):
        paid = each.max(axis=0)
        for _ in range(share.place - 1):
            below = np.where(each < paid, each, NO_HAND).max(axis=0)
            paid = np.where(below == NO_HAND, paid, below)
        winners.append((each == paid) & (paid != NO_HAND))
    return np.array(winners)


def _alone(winners: Bools) -> Bools:
    alone: Bools = winners & (winners.sum(axis=1, keepdims=True) == 1)
    return alone


def _whole_or_nothing(variant: Variant, scores: Scores, live: Bools) -> Split:
    winners = _alone(_best(variant, scores))
    takes = (winners.sum(axis=0) >= variant.shares_needed) | (live & (live.sum(axis=0) == 1))
    return Split((takes & (takes.cumsum(axis=0) == 1)).astype(float), winners.astype(float))


def _declared(variant: Variant, scores: Scores, live: Bools, declared: Bools) -> tuple[Bools, Bools]:
    """The winners, and who is left to share a pot that nobody wins. Going both ways and losing either loses both."""
    contested = live.sum(axis=0) > 1
    entered = np.where(declared | ~contested, scores, NO_HAND)
    winners, both_ways = _best(variant, entered), declared.all(axis=0) & live & contested
    if not both_ways.any():
        return winners, live
    made = both_ways & (winners if variant.house.both_ways_tie == "shares" else _alone(winners)).all(axis=0)
    failed = both_ways & ~made
    winners = np.where(made.any(axis=0), winners & ~failed, _best(variant, np.where(failed, NO_HAND, entered)))
    cards_speak = (failed == live).all(axis=0)
    return np.where(cards_speak, _best(variant, scores), winners), live & (cards_speak | ~failed)
