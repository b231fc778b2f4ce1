"""The array code gives what the ordinary scorers and the showdown give, hand for hand."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import JOKER, Rank, of_ranks
from rulebook.engine.odds.bulk.card_bitmasks import NO_HAND, DealtCard, bits_of, hands_of, numbers_of
from rulebook.engine.odds.bulk.look_up_scores import count_kinds, scores_of
from rulebook.engine.odds.bulk.pot_splitting import split
from rulebook.engine.odds.outs import kind_of_hand
from rulebook.engine.rules.mechanics.shares.high_low import High
from rulebook.engine.rules.mechanics.shares.single_card_points_badugi import OneCardShare
from rulebook.engine.rules.mechanics.wilds.jokers import Jokers
from rulebook.engine.rules.mechanics.wilds.low_hole_and_personal import Personal
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.engine.table.table import BOTH, Seat, Table
from tests.games import sweep

POT = 840**2
MANY_WILDS = of_ranks([Rank.TWO, Rank.SEVEN, Rank.TEN, Rank.KING])


def changed(slug, **more):
    game = variants()[slug]
    return game.with_spec(replace(game.spec, **more))


def agrees(variant, size, wild=frozenset(), shared=0, count=200):
    """Half the hands come from few suits or few ranks, so that the rare kinds turn up."""
    rng, table = Random(size), Table([], stated_wild=wild, shown_down=True)
    decks = [variant.deck, variant.deck, *(variant.deck[cut] + variant.deck_jokers for cut in np.s_[:52:2, :20])]
    dealt = [rng.sample(list(dict.fromkeys(decks[deal % 4])), size + shared) for deal in range(count)]
    rows, faces = np.array([numbers_of(cards) for cards in dealt]).T, [2 <= place < 6 for place in range(size)]
    common = [*rows[size:], *numbers_of([JOKER] * variant.joker).tolist()]
    hands = hands_of(variant, table, list(map(DealtCard, rows, faces)), common, count)
    piles = [tuple(cards[: variant.small_pile]) for cards in dealt]
    scores = scores_of(variant, hands._replace(pile=np.array([bits_of(pile) for pile in piles])))
    held = [
        variant.cards_of(
            replace(table, shared=cards[size:] + [JOKER] * variant.joker),
            Seat(cards=cards[:size], up=cards[2 : min(size, 6)], pile=pile),
        )
        for cards, pile in zip(dealt, piles, strict=True)
    ]
    for share, ours in zip(variant.shares, scores, strict=True):
        theirs = [share.score(variant, each) for each in held]
        assert [score is None for score in theirs] == list(ours == NO_HAND)
        orders = (
            np.unique(each, return_inverse=True)[1] for each in (ours, [-(1 << 60) if s is None else s for s in theirs])
        )
        assert list(next(orders)) == list(next(orders))
        kinds = Counter(
            kind_of_hand(variant, share, each) for each, s in zip(held, theirs, strict=True) if s is not None
        )
        assert +Counter(count_kinds(variant, share, ours)) == kinds


@sweep("slug")
def test_every_game_orders_and_names_hands_as_its_scorer_does(slug):
    variant = variants()[slug]
    agrees(variant, len(variant.faces), shared=variant.shape.shared)


RANKINGS = ["double-qualifier", "razzdugi", "razzbadeucey", "london-lowball", "soko", "stud-with-the-bug"]


@pytest.mark.parametrize("slug", RANKINGS)
@pytest.mark.parametrize("wild", [frozenset(), MANY_WILDS], ids=["natural", "wild"])
def test_each_ranking_holds_for_hands_of_any_size(slug, wild):
    for size in (3, 5, 7, 8, 9):
        agrees(variants()[slug], size, wild, count=80)


@pytest.mark.slow
@pytest.mark.parametrize("slug", RANKINGS)
def test_each_ranking_holds_for_many_hands(slug):
    for wild in (frozenset(), MANY_WILDS):
        agrees(variants()[slug], 7, wild, count=4000)


def test_two_bugs_and_a_double_ace_flush_are_looked_up():
    agrees(changed("home-stud", wilds=(Jokers(name="bugs", count=2, plays="bug"),)), 7, of_ranks([Rank.TWO]), count=800)
    agrees(variants()["dr-pepper"].under(replace(STANDARD, double_ace_flush="on")), 7, count=800)


@pytest.mark.parametrize("among", ["down", "up", "all", "door"])
@pytest.mark.parametrize("pick", ["lowest", "highest"])
def test_a_personal_wild_is_picked_as_its_rule_picks_it(among, pick):
    agrees(changed("home-stud", wilds=(Personal(name="own", among=among, pick=pick),)), 6, shared=1)


def test_a_limit_on_down_cards_and_a_card_in_any_place_are_honoured():
    shares = (High(name="high", most_down=1), OneCardShare(name="card", card="3c", face="any"))
    agrees(changed("home-stud", shares=shares), 7, shared=1)


@pytest.mark.parametrize("tie", ["shares", "loses"])
@pytest.mark.parametrize(
    "slug", ["double-qualifier", "second-hand-high-low", "high-low-split", "kings", "royal-chicago", "mariah"]
)
def test_a_pot_is_split_as_the_showdown_splits_it(slug, tie):
    variant, rng = variants()[slug].under(replace(STANDARD, both_ways_tie=tie)), Random(1)
    names = [share.name for share in variant.shares]
    for _ in range(150):
        cards = rng.sample(variant.deck[rng.choice([0, 20]) :][:32], 28)
        seats = [
            Seat(cards=cards[seat::4], up=cards[seat::4][2:6], live=not seat or rng.random() < 0.7) for seat in range(4)
        ]
        for seat in seats if variant.declares else ():
            seat.declared = rng.choice([*names, BOTH])
        table = Table(seats, dead_money=POT)
        dealt = [[DealtCard(int(numbers_of([card])[0]), card in seat.up) for card in seat.cards] for seat in seats]
        scores = np.stack([scores_of(variant, hands_of(variant, table, each, [], 1)) for each in dealt], axis=1)
        declared = np.array([[[seat.declared in (None, BOTH, name)] for seat in seats] for name in names])
        parts = split(
            variant, scores, np.array([[seat.live] for seat in seats]), declared if variant.declares else None
        )
        assert parts.parts[:, 0] * POT == pytest.approx(settle(variant, table).chips)
