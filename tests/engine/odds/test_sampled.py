"""Sampled odds: later events against rules written out here, the margin, and the budget."""

from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pokerkit
import pytest

from rulebook.engine.odds.bulk import pot_splitting
from rulebook.engine.odds.bulk.samplers import ByTheSteps, sampler_for
from rulebook.engine.odds.bulk.shuffling import shuffled
from rulebook.engine.odds.equity import odds
from rulebook.engine.odds.work_budget import QUICK, Work
from tests.engine.odds.examiner import CARDS, expected, high, position, split

BUDGET = 400_000


def agrees(at, play, left):
    equities, void = expected(play, left)
    result = odds(at, BUDGET)
    assert not result.exact
    assert result.margin < 0.03
    assert [seat.equity for seat in result.seats] == pytest.approx(equities, abs=1.5 * result.margin)
    assert result.void == pytest.approx(void, abs=0.025)
    return void


@pytest.mark.parametrize("slug", ["baseball", "baseball-rainout"])
def test_an_up_four_earns_a_card_and_a_rainout_is_left_out(slug):
    hands, left = ("Ah Ad 7c 8h 2d", "Kc Jc 7d 5c 9c"), "4c 4d Qs 3h Ks 6h 2c"

    def play(draw):
        cards = [hand.split() for hand in hands]
        for hand in cards:
            hand.append(draw())
            while hand[-1][0] == "4":
                hand.append(draw())
            if hand[-1] == "Qs" and slug == "baseball-rainout":
                return None
        return split([high([*hand, draw()], "39") for hand in cards])

    assert bool(agrees(position(slug, *hands, left=left), play, left)) == (slug == "baseball-rainout")


@pytest.mark.parametrize(("slug", "always"), [("follow-the-queen", ""), ("follow-the-queen-queens-wild", "Q")])
def test_a_later_queen_moves_the_wild_and_a_last_one_cancels_it(slug, always):
    hands, left = ("Ah Ad 7c 8h 2d", "Kc Kh 7d 5c 9c"), "Qc Qd Ks 5h 9d 3s"

    def play(draw):
        first, second = draw(), draw()
        wild = second[0] if first[0] == "Q" != second[0] else ""
        return split(
            [high([*hand.split(), up, draw()], wild + always) for hand, up in zip(hands, (first, second), strict=True)]
        )

    agrees(position(slug, *hands, left=left), play, left)


def test_a_pair_showing_turns_up_a_wild_rank():
    hands, left = ("Ah Ad 7c 8h 2d Tc", "Kc Kh 6d 5c 9c Js"), "7d 5h Ks Kd 6h 3s"

    def play(draw):
        wild, cards = "", [hand.split() for hand in hands]
        for hand in cards:
            hand.append(draw())
            if any(card[0] == hand[-1][0] for card in hand[2:-1]):
                wild = draw()[0]
        return split([high(hand, wild) for hand in cards])

    agrees(position("change-the-diaper", *hands, left=left), play, left)


def test_dead_cards_come_back_when_a_home_deck_is_empty():
    hands = ("Ah Ad 7c 8h 2d Tc", "Kc Kh 6d 5c 9c Js")
    dead = [card for card in CARDS if card not in " ".join([*hands, "3s"]).split()]
    wins = sum(high([*hands[1].split(), card]) > high([*hands[0].split(), "3s"]) for card in dead)
    result = odds(position("home-stud", *hands, left="3s"), BUDGET)
    assert result.seats[1].equity == pytest.approx(wins / len(dead), abs=1.5 * result.margin)


def test_the_margin_holds_the_exact_answer_nineteen_times_in_twenty():
    rng, misses = Random(1), 0
    for _ in range(100):
        cards = rng.sample(CARDS, 10)
        at = position("seven-card-stud", " ".join(cards[:5]), " ".join(cards[5:]))
        exact, sampled = odds(at), odds(at, 500)
        assert exact.exact
        assert not sampled.exact
        misses += abs(exact.seats[0].equity - sampled.seats[0].equity) > sampled.margin
    assert 1 <= misses <= 10


@pytest.mark.parametrize(("slug", "players"), [("seven-card-stud", 2), ("eight-or-better", 8), ("chicago-taxi", 7)])
def test_a_plainly_dealt_game_is_sampled_to_within_a_quarter_of_a_point(slug, players):
    assert 0 < odds(position(slug, *(f"x x {rank}c" for rank in "AKJ98752"[:players]))).margin <= 0.0025


@pytest.mark.parametrize("slug", ["razz", "baseball"])
def test_the_same_position_always_has_the_same_odds(slug):
    first, again = (odds(position(slug, "As 2h 7d", "x x Kc", "x x 5c"), QUICK) for _ in range(2))
    assert (first.seats, first.margin) == (again.seats, again.margin)


def test_less_budget_means_fewer_deals_and_none_still_means_one_batch():
    at = position("baseball", "As 2h 7d", "x x Kc")
    assert odds(at, 0).deals == ByTheSteps.fewest < odds(at, QUICK).deals < odds(at, 2 * QUICK).deals


@pytest.mark.parametrize(
    ("slug", "kinds"),
    [
        ("seven-card-stud", (pokerkit.StandardHighHand,)),
        ("razz", (pokerkit.RegularLowHand,)),
        ("eight-or-better", (pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand)),
    ],
)
def test_sampled_deals_are_won_by_the_hands_that_pokerkit_picks(slug, kinds):
    at = position(slug, "As 2h 7d", "x x 9c", "3s 4s 5d")
    deals = sampler_for(at, Work(0)).sample(np.random.default_rng(1), 60)
    parts = pot_splitting.split(at.variant, deals.scores).parts
    for deal in range(60):
        hands = ["".join(card.code for card in each.held(deal).cards) for each in deals.hands]
        assert len({hand[place : place + 2] for hand in hands for place in range(0, 14, 2)}) == 21
        made = [[kind.from_game_or_none(hand) for hand in hands] for kind in kinds]
        assert parts[:, deal] == pytest.approx([float(part) for part in split(*made)])


def test_a_shuffle_gives_each_order_of_the_cards_left_as_often_as_any_other():
    taken = np.tile([[9, 2], [4, 7]], 6000)
    drawn = shuffled(np.array([9, 1, 7, 2, 4]), 3, np.random.default_rng(1), taken)
    for column, left in enumerate([(1, 2, 7), (1, 4, 9)]):
        counts = Counter(map(tuple, drawn[:, column::2].T.tolist()))
        assert counts == pytest.approx(dict.fromkeys(permutations(left), 1000), abs=100)


def test_a_sample_that_one_seat_always_wins_still_has_a_margin():
    result = odds(position("seven-card-stud", "As Ks Qs Js Ts", "x x 2c 7d", "x x 3h 8d"), QUICK)
    assert result.seats[0].equity == 1
    assert result.margin == 3 / result.deals
