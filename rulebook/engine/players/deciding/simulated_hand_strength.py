"""How well unfinished hands can expect to end, at a glance: from their own cards alone, with no thought of dead ones.

A finished hand is worth the part of all finished hands that it beats. An outlook is two averages over the ways that a
hand can end: of that worth, and of its fourth power, which is the chance of beating four hands and so favours draws.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebook.engine.cards.card import DECK, Rank, of_ranks
from rulebook.engine.odds.bulk.card_bitmasks import (
    NO_HAND,
    RANKS,
    DealtCard,
    Floats,
    Hands,
    Ints,
    Scores,
    bits_of,
    by_suit,
    hands_of,
    numbers_of,
    size_of,
)
from rulebook.engine.odds.bulk.fill_score_tables import HAND, MOST_CARDS, Ranking, averaged, place_of, poker_tables
from rulebook.engine.odds.bulk.look_up_scores import is_poker, looked_up, rankings, with_conditions
from rulebook.engine.odds.bulk.shuffling import shuffled
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Table

Outlook = NDArray[np.float32]  # by share, then by power, and then as the hands are laid out

_POWERS = np.array([1, 4])
_SAMPLE = 8192  # finished hands, against which any other is measured
_USUAL_FLUSH = 0b0101001001010  # K-J-8-5-3
_MOST_KEPT = 10  # games. The largest take 5 MB each.


def outlook_of(variant: Variant, hands: Hands) -> Outlook:
    flat = Hands(*(np.ravel(sets) for sets in hands))
    found = np.array([share.outlook(flat) for share in _measures(variant)], np.float32)
    return found.reshape(*found.shape[:2], *hands.cards.shape)


def boards_of(variant: Variant, hands: Hands) -> Hands:
    """As the other players see them."""
    private = any(wild.private for wild in variant.wilds)
    wild = hands.wild & bits_of(variant.fixed_wilds) if private else hands.wild
    return hands._replace(cards=hands.up, wild=wild)


@lru_cache(_MOST_KEPT)
def _measures(variant: Variant) -> list["_Measure"]:
    faces = max((stage.faces for stage in variant.shape.stages), key=len)[:MOST_CARDS]
    shared = min(variant.shape.shared, MOST_CARDS - len(faces))
    nothing = np.zeros((0, _SAMPLE), np.int64)
    drawn = shuffled(numbers_of(variant.deck), len(faces) + shared, np.random.default_rng(0), nothing)
    common = [*drawn[len(faces) :], *[len(DECK)] * variant.joker]
    hands = hands_of(variant, Table([]), list(map(DealtCard, drawn, faces)), common, _SAMPLE)
    moving = round(sum(wild.weight for wild in variant.wilds if wild.moves and not wild.personal))
    stand_ins = [rank for rank in Rank if rank >= Rank.SIX and rank not in variant.fixed_wild_ranks][:moving]
    hands = hands._replace(wild=hands.wild | bits_of(of_ranks(stand_ins)))
    return [(_Poker if is_poker(each.share) else _Measure)(each, hands) for each in variant.derived(rankings)]


class _Field(NamedTuple):
    """The finished hands against which any other is measured."""

    scores: bytes  # in order. As bytes, they can be the key of a cache.
    middling: bool  # the share goes to a place below the first, so a hand in the middle is worth most

    def worth(self, scores: Scores) -> Floats:
        """By hand, and then by power."""
        beaten = np.searchsorted(np.frombuffer(self.scores, np.int32), scores, "right") / _SAMPLE
        if self.middling:
            beaten = 1 - np.abs(2 * beaten - 1)
        worth: Floats = np.where(scores == NO_HAND, 0, beaten)[:, None] ** _POWERS
        return worth


@lru_cache(_MOST_KEPT)
def _outlook_by_ranks(ranking: Ranking, field: _Field, size: int, wild_rate: float) -> Outlook:
    """This is slow to count, and many games share it."""
    scores, which = np.unique(poker_tables(ranking).by_ranks, return_inverse=True)
    return averaged(field.worth(scores)[which], size, wild_rate).astype(np.float32)


class _Measure:
    """For any share. A hand keeps what it has, and each card still unknown may bring it an ordinary hand's luck."""

    def __init__(self, ranking: Ranking, finished: Hands) -> None:
        self.ranking = ranking
        self.size = min(int(size_of(finished.cards | finished.shared).max()), MOST_CARDS)
        scores = np.sort(looked_up(ranking, finished._replace(pile=self._pile(finished)))[0])
        self._field = _Field(scores.astype(np.int32).tobytes(), ranking.share.place > 1)
        self._usual = self._field.worth(scores).mean(axis=0)

    def _pile(self, hands: Hands) -> Ints:
        """Until it is sorted into piles, the whole hand stands for either."""
        return hands.cards if self.ranking.share.pile == "small" else np.zeros_like(hands.cards)

    def outlook(self, hands: Hands) -> Outlook:
        found = self._expected(hands).T
        if (share := self.ranking.share).not_showing or share.without:
            found = found * (with_conditions(share, hands, np.zeros(len(hands.cards), np.int32)) != NO_HAND)
        if share.favours:
            lacks = (hands.cards | hands.shared) & bits_of(of_ranks(share.favours)) == 0
            misses = 1 - len(share.favours) / RANKS
            found = found * (1 - lacks * misses ** self._unknown(hands))
        return found

    def _unknown(self, hands: Hands) -> Ints:
        return np.maximum(self.size - size_of(hands.cards | hands.shared), 0)

    def _expected(self, hands: Hands) -> Outlook:
        scores, which = np.unique(looked_up(self.ranking, hands)[0], return_inverse=True)
        now = self._field.worth(scores)[which]
        unknown = self._unknown(hands) / self.size
        expected: Outlook = (now + (1 - now) * self._usual * unknown[:, None]).astype(np.float32)
        return expected


class _Poker(_Measure):
    """For a high or a low share. What the ranks can expect is counted, and the chance of a flush is added to that."""

    def __init__(self, ranking: Ranking, finished: Hands) -> None:
        super().__init__(ranking, finished)
        wild_rate = float(size_of(finished.cards & finished.wild).sum() / size_of(finished.cards).sum())
        self._by_ranks = _outlook_by_ranks(ranking, self._field, self.size, wild_rate)
        self._flush = self._field.worth(poker_tables(ranking).by_suit[:1, _USUAL_FLUSH]).astype(np.float32)
        sizes = range(MOST_CARDS + 1)
        self._fills = np.array([self._fill(held, suited, wild_rate) for held in sizes for suited in sizes], np.float32)

    def _fill(self, held: int, suited: int, wild_rate: float) -> float:
        """The chance of a flush."""
        coming = max(self.size - held, 0)
        each = wild_rate + (1 - wild_rate) * (RANKS - suited - 0.5) / (len(DECK) - held)
        hits = range(max(HAND - suited, 0), coming + 1)
        return sum(comb(coming, hit) * each**hit * (1 - each) ** (coming - hit) for hit in hits)

    def _expected(self, hands: Hands) -> Outlook:
        held = hands.cards | hands.shared
        while (over := np.bitwise_count(held) > MOST_CARDS).any():
            held = held & held - over
        suits, wilds = by_suit(held & ~hands.wild), size_of(held & hands.wild)
        expected = self._by_ranks.take(place_of(suits, wilds), axis=0)
        if self.ranking.share.ranks_high:
            suited = np.maximum.reduce([np.bitwise_count(ranks) for ranks in suits]) + wilds
            fills = self._fills.take(size_of(held) * (MOST_CARDS + 1) + suited)
            expected += fills[:, None] * np.maximum(self._flush - expected, 0)
        return expected
