"""Ranges, against a list of every holding that is made here, card by card."""

from collections import Counter
from itertools import combinations, permutations, product
from math import comb

import numpy as np
import pytest

from rulebook.engine import variants
from rulebook.engine.errors import InputError
from rulebook.engine.odds.bulk.card_bitmasks import CARDS as BY_NUMBER
from rulebook.engine.odds.bulk.samplers import ByTheSteps, sampler_for
from rulebook.engine.odds.equity import odds, sampled
from rulebook.engine.odds.outs import outs
from rulebook.engine.odds.ranges import CardPattern, HandPattern, RangeError, drawn_together
from rulebook.engine.odds.typed_position import position_from, typed_position
from rulebook.engine.odds.work_budget import QUICK, Work
from tests.engine.odds.examiner import CARDS, held, high, low, mean, split

LOW = "A2345678"


def allowed(word):
    """A word is a card, some ranks, a suit, or x."""
    return [word] if word in CARDS else [card for card in CARDS if word == "x" or card[0] in word or card[1] == word]


def range_of(text):
    sides = [(side.removesuffix(" no pair").split(), side.endswith("no pair")) for side in text.split(" or ")]
    return tuple(
        HandPattern(
            tuple(CardPattern(frozenset(held(" ".join(allowed(word)))), 2 <= at < 6) for at, word in enumerate(words)),
            no_pair,
        )
        for words, no_pair in sides
    )


def at(slug, *hands, dead=""):
    return position_from(variants()[slug], map(range_of, hands), held(dead))


def every_holding(text, gone=""):
    """Each as its set of down cards, and its up cards."""
    found = set()
    for side in text.split(" or "):
        for cards in product(*map(allowed, side.removesuffix(" no pair").split())):
            paired = side.endswith("no pair") and len({card[0] for card in cards[:3]}) < 3
            if len(set(cards)) == len(cards) and not paired and set(cards).isdisjoint(gone.split()):
                found.add((frozenset(cards[:2] + cards[6:]), cards[2:6]))
    return found


def cards_of(holding):
    return [*holding[0], *holding[1]]


@pytest.mark.parametrize(
    "text",
    [
        "K x Kd",
        "h h 7h",
        f"{LOW} {LOW} 7d no pair",
        f"A2345 {LOW} 78 no pair",
        "A 2 3 or 4 5 6",
        "K x 7d or h h 7d or Kh Qh 7d",
        f"{LOW} {LOW} 7d Kd Qd Jd A2 no pair",
    ],
)
def test_the_holdings_that_fit_are_counted_once_each(text):
    fits = at("razz", "As 2h 9c", text).holdings[1]
    assert (fits.count, fits.listed is not None) == (len(every_holding(text, "As 2h 9c")), True)


def test_a_range_too_large_to_list_is_estimated():
    fits = at("razz", " ".join([LOW] * 7)).holdings[0]
    assert fits.listed is None
    assert fits.count == pytest.approx(comb(32, 3) * 29 * 28 * 27 * 26, rel=0.03)


def test_every_way_to_seat_clashing_ranges_is_equally_likely():
    texts, dead = ("A AK 2c or Kh Q 2c", "AK KQ 3c no pair", "AQ Ah 4c or K K 4c"), "Ac Kc Qc Qd"
    ways = [
        tuple(down for down, _ in seats)
        for seats in product(*(every_holding(text, dead) for text in texts))
        if len({card for seat in seats for card in seat[0]}) == 6
    ]
    drawn = drawn_together(at("razz", *texts, dead=dead).patterns, np.random.default_rng(1), 150_000)
    seats = [[frozenset(BY_NUMBER[number].code for number in hole) for hole in each.T.tolist()] for each in drawn]
    counts = Counter(zip(*seats, strict=True))
    assert set(counts) == set(ways)
    each = counts.total() / len(ways)
    assert sum((count - each) ** 2 / each for count in counts.values()) < len(ways) + 4 * (2 * len(ways)) ** 0.5


@pytest.mark.parametrize(("slug", "ranking"), [("home-stud", high), ("lowball", low)])
def test_ranges_have_the_odds_that_every_deal_gives_however_they_are_dealt(slug, ranking):
    texts, left = ("A9 x 7c 4h 9d Jd", "AK AK 7d 5c 4c 26 or h h 7d 5c 4c 2s"), "As Ah Ks 2s 5h 6d 9h 3d"
    dead = " ".join(card for card in CARDS if card not in f"7c 4h 9d Jd 7d 5c 4c {left}".split())
    results = []
    for pair in product(*(every_holding(text, dead) for text in texts)):
        hands = list(map(cards_of, pair))
        if len({*hands[0], *hands[1]}) == 12:
            for last in permutations([card for card in left.split() if card not in hands[0] + hands[1]], 2):
                results.append(split([ranking([*hand, card]) for hand, card in zip(hands, last, strict=True)]))
    position, expected = at(slug, *texts, dead=dead), mean(results)[0]
    assert (odds(position).exact, odds(position).deals) == (True, len(results))
    assert odds(position).seats[0].equity == pytest.approx(expected)
    for sampler in (sampler_for(position, Work(QUICK)), ByTheSteps(position, Work(150_000))):
        found = sampled(sampler, 0)
        assert found.seats[0].equity == pytest.approx(expected, abs=1.5 * found.margin)


def test_ranges_that_nearly_always_clash_are_still_dealt():
    found = odds(at("seven-card-stud", *(f"TJQK TJQK {door}" for door in "2c 2d 2h 2s 3c 3d 3h".split())), QUICK)
    assert found.deals > 2000
    assert found.seats[0].equity == pytest.approx(found.seats[1].equity, abs=3 * found.margin)


@pytest.mark.parametrize(
    ("hands", "dead", "words"),
    [
        (("Ks Kh 2c", "K K 7d"), "Kd 3c", "No holding fits Seat 2’s range. K♦, K♥ and K♠ are already out."),
        (("As Ah 2c", "K K 7d no pair"), "", "always hold a pair"),
        (("As Ah 2c", "Kc Kd 7d no pair"), "", "always hold a pair"),
        (("As Ah 2c", "K K K K K"), "", "more such cards than the deck has"),
        (("K K 2c", "K K 3c", "K x 4c"), "", "Too few cards are left"),
        (("As Ah 2c", "K K 7d or K K 7d 8d"), "", "the same number"),
    ],
)
def test_a_range_that_cannot_be_dealt_is_refused_with_the_reason(hands, dead, words):
    with pytest.raises(RangeError, match=words):
        at("seven-card-stud", *hands, dead=dead)


def test_a_range_that_says_no_more_than_its_cards_is_still_counted_exactly():
    assert odds(at("razz", "As 2h 3d 4c no pair", "9c 8d 7h 5s or 9c 8d 7h 5s")).exact


def test_dead_cards_may_be_known_only_by_rank():
    hands, fours = ("As Ks 7s 9d 2s Jh", "Qc Qd 5h 6h 8c Td"), allowed("4")
    known = at("seven-card-stud", *hands)

    def with_fours(count):
        return typed_position(known.variant, known.table, dead_patterns=[frozenset(held(" ".join(fours)))] * count)

    each = [odds(at("seven-card-stud", *hands, dead=" ".join(two))).seats[0].equity for two in combinations(fours, 2)]
    assert odds(with_fours(2)).seats[0].equity == pytest.approx(sum(each) / len(each))
    for sampler in (sampler_for(with_fours(2), Work(QUICK)), ByTheSteps(with_fours(2), Work(100_000))):
        found = sampled(sampler, 0)
        assert found.seats[0].equity == pytest.approx(sum(each) / len(each), abs=1.5 * found.margin)
    assert "4s" not in [out.card.code for out in outs(with_fours(4))[0].cards]
    with pytest.raises(InputError, match="Too few cards"):
        with_fours(5)


def test_an_up_card_that_may_or_may_not_set_something_off_is_asked_about():
    with pytest.raises(RangeError, match="Say which card"):
        at("baseball", "As Ah 7c", f"x x {LOW}")
    assert sum(at("baseball", "As Ah 7c", "x x 4").owed[1]) == 1


def test_one_hand_alone_has_the_chance_of_each_kind_of_hand():
    hand = "As Ks 7s 7d 2s"
    rest = [card for card in CARDS if card not in hand.split()]
    flushes = sum(sum(card[1] == "s" for card in pair) > 0 for pair in combinations(rest, 2))
    found = odds(at("seven-card-stud", hand))
    assert found.exact
    assert found.hands(0, found.variant.shares[0])["a flush"] == pytest.approx(flushes / comb(47, 2))


def test_the_outs_of_one_hand_alone_are_the_cards_that_improve_it():
    (found,) = outs(at("seven-card-stud", "As Ks 7s 9d 2s Jh"))
    assert {out.card.code for out in found.cards if out.kind == "a flush"} == {f"{rank}s" for rank in "345689TJQ"}
