"""Scores many hands at once: from tables where a share has them, and otherwise one by one with its own scorer."""

from collections.abc import Iterable, Mapping
from itertools import permutations

import numpy as np

from rulebook.engine.cards.card import JOKERS, Rank, of_ranks
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant

from ..work_budget import BADUGI_LOOK_UP, LOOK_UP, ONE_BY_ONE, Work
from .card_bitmasks import NO_HAND, RANKS, Bools, Hands, Ints, Scores, bits_of, by_suit, size_of
from .fill_score_tables import BADUGI, MOST_CARDS, Ranking, badugi_tables, card_tables, place_of, poker_tables

_FAVOURED, _TRUMP = 1 << 28, 1 << 30  # beyond any score
_FOUR_CARD_FLUSH = 4


def scores_of(variant: Variant, hands: Hands, work: Work | None = None) -> Scores:
    """By share, and then by deal. They order hands as `Share.score` does."""
    scores = []
    for ranking in variant.derived(rankings):
        ranks, unsure = looked_up(ranking, hands)
        if unsure.any():
            ranks[unsure], ranked = _one_by_one(ranking, Hands(*(sets[unsure] for sets in hands)))
            if work:
                work.left -= ranked * ONE_BY_ONE * ranking.share.ways(variant)
        scores.append(with_conditions(ranking.share, hands, ranks))
    return np.array(scores)


def look_up_cost(variant: Variant) -> float:
    """Of one hand, for every share."""
    return sum(BADUGI_LOOK_UP if share.wants_suits else LOOK_UP for share in variant.shares)


def one_by_one_cost(variant: Variant, cards: int) -> float:
    """Of one hand of so many cards, for the shares that cannot look it up."""
    slow = (share for share in variant.shares if not _has_tables(share) or (is_poker(share) and cards > MOST_CARDS))
    return sum(ONE_BY_ONE * share.ways(variant) for share in slow)


def count_kinds(variant: Variant, share: Share, scores: Scores) -> Mapping[str, int]:
    """How many of the hands are of each kind, from the best down. Where a share has no kinds, they are under ""."""
    scores, counts = scores[scores != NO_HAND], {}
    if share.trumped_by:
        counts[share.trumped_by.words] = int(np.count_nonzero(scores == _TRUMP))
        scores = scores[scores != _TRUMP]
    if not is_poker(share):
        return counts | {"": len(scores)}
    if share.favours:
        scores = np.where(scores > _FAVOURED // 2, scores - _FAVOURED, scores)
    worst, *others = poker_tables(Ranking.of(variant, share)).kinds
    better = 0
    for least, name in reversed(others):
        counts[name] = int(np.count_nonzero(scores >= least)) - better
        better += counts[name]
    return counts | {worst.name: len(scores) - better}


def rankings(variant: Variant) -> list[Ranking]:
    return [Ranking.of(variant, share) for share in variant.shares]


def is_poker(share: Share) -> bool:
    return share.ranks_high or bool(share.as_low())


def _has_tables(share: Share) -> bool:
    tabled = is_poker(share) or share.wants_suits or not share.counts_cards or share.adds_up
    return tabled and share.most_down is None and (is_poker(share) or not share.pile)


def looked_up(ranking: Ranking, hands: Hands) -> tuple[Scores, Bools]:
    """The scores, and where they cannot be trusted."""
    share, held = ranking.share, hands.cards | hands.shared
    sure = np.zeros(len(held), bool)
    if not _has_tables(share):
        return np.zeros(len(held), np.int32), ~sure
    if is_poker(share):
        playing = held & ~hands.pile if share.pile == "large" else hands.pile if share.pile else held
        return _poker(ranking, playing, hands.wild)
    if share.wants_suits:
        return _badugi(ranking, held, hands.wild), sure
    if not share.counts_cards:
        return _by_card(ranking, hands, np.maximum, NO_HAND), sure
    totals = _by_card(ranking, hands, np.add, 0)
    return np.where(totals, totals, NO_HAND), sure


def _by_card(ranking: Ranking, hands: Hands, combine: np.ufunc, nothing: int) -> Scores:
    scores = np.full(len(hands.cards), nothing, np.int32)
    places = (hands.cards & ~hands.up, hands.up, hands.shared)
    for tables, cards in zip(card_tables(ranking, combine, nothing), places, strict=True):
        for table, ranks in zip(tables, by_suit(cards), strict=True):
            if table[-1] != nothing:  # some card of this suit scores here
                combine(scores, table.take(ranks), out=scores)
    return scores


def _poker(ranking: Ranking, held: Ints, wild: Ints) -> tuple[Scores, Bools]:
    variant, low = ranking.variant, ranking.share.as_low()
    unsure = np.bitwise_count(held) > MOST_CARDS
    if unsure.any():
        held = np.where(unsure, 0, held)
    suits, wilds = (by_suit(held & ~wild), size_of(held & wild)) if wild.any() else (by_suit(held), 0)
    tables = poker_tables(ranking)
    if low:
        scores = tables.by_ranks.take(place_of(suits, wilds))
        for ranks in suits if low.scale_in(variant).strict else ():
            unsure |= (tables.by_suit[0].take(ranks) == scores) & (scores != NO_HAND)
        return scores, unsure
    for ranks in suits if variant.high.four_card else ():
        unsure |= size_of(ranks) + wilds >= _FOUR_CARD_FLUSH  # its fifth card is of another suit
    if not variant.high.bug:
        return tables.high(suits, wilds), unsure
    # Unlike other wilds, a bug may be of no use, so the hand is tried with each number of them.
    bugs = size_of(held & bits_of(JOKERS))
    scores = tables.high(suits, wilds - bugs)
    for playing in range(1, bugs.max(initial=0) + 1):
        deals = np.flatnonzero(bugs >= playing)
        found = poker_tables(ranking, playing).high([each[deals] for each in suits], (wilds - bugs)[deals] + playing)
        scores[deals] = np.maximum(scores[deals], found)
    return scores, unsure


def _badugi(ranking: Ranking, held: Ints, wild: Ints) -> Scores:
    """In some order of the suits, the best badugi takes from each the best rank that it does not have yet."""
    table, best_rank = badugi_tables(ranking)
    row = np.minimum(size_of(held & wild), BADUGI) << RANKS
    scores = np.full(len(held), NO_HAND, np.int32)
    for suits in permutations(by_suit(held & ~wild)):
        taken = best_rank.take(suits[0])
        for ranks in suits[1:]:
            taken |= best_rank.take(ranks & ~taken)
        np.maximum(scores, table.take(row + taken), out=scores)
    return scores


def _one_by_one(ranking: Ranking, hands: Hands) -> tuple[Scores, int]:
    """The scores, and how many different hands were ranked for them."""
    _, deals, same = np.unique(np.array(hands), axis=1, return_index=True, return_inverse=True)
    scores = [ranking.score(ranking.share.playing(ranking.variant, hands.held(deal))) for deal in deals]
    return np.array(scores, np.int32).take(same), len(scores)


def with_conditions(share: Share, hands: Hands, scores: Scores) -> Scores:
    def count(ranks: Iterable[Rank], among: Ints) -> Ints:
        return size_of(among & bits_of(of_ranks(ranks)))

    if not share.conditions:
        return scores
    held = hands.cards | hands.shared
    if share.favours:
        scores[(scores != NO_HAND) & (count(share.favours, held) > 0)] += _FAVOURED
    if share.trumped_by:
        scores[count([share.trumped_by.rank], held) >= share.trumped_by.count] = _TRUMP
    if share.without or share.not_showing:
        scores[count(share.without, held) + count(share.not_showing, hands.up) > 0] = NO_HAND
    return scores
