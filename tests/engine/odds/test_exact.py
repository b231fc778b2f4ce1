"""Exact odds, against a walk through every deal of a small deck."""

from collections import Counter

import pytest

from rulebook.engine.odds.bulk.samplers import sampler_for
from rulebook.engine.odds.equity import odds
from rulebook.engine.odds.exact_heads_up import count_heads_up
from rulebook.engine.odds.work_budget import Work
from tests.brute import value
from tests.engine.odds.examiner import badugi, deals, eight_low, high, hole, low, mean, position, spades, split

HANDS = ("Ah 2d 7c 4h 9d", "Kc 3c 7d 5c 4c")
LEFT = "As 2s Ks 5h 6d 8c 7h Tc 3d"


def second_best(scores):
    places = sorted(set(scores), reverse=True)[:2]
    return [score == places[-1] or None for score in scores]


def heinz(hand):
    return (99,) if sum(card[0] == "7" for card in hand) >= 2 else high(hand, "57")


def lowest_spade(hand):
    return min(spades(hand), key=value, default="none")


RULES = {
    "home-stud": [high],
    "lowball": [low],
    "london-lowball": [lambda hand: low(hand, scale="ace-to-six")],
    "eight-or-better": [high, eight_low],
    "high-low-split": [high, low],
    "razzdugi": [low, badugi],
    "woolworth": [lambda hand: high(hand, "5T")],
    "heinz-57": [heinz],
    "deuces-wild": [lambda hand: high(hand, "2")],
    "kings-and-little-ones": [lambda hand: high(hand, "K" + min(hand, key=value)[0])],
    "razzdeucey": [low, lambda hand: low(hand, scale="deuce-to-seven")],
    "heritage-classic": [lambda hand: high(hand, min(hole(hand), key=value)[0])],
    "chicago": [high, lambda hand: max(map(value, spades(hand)), default=None)],
    "black-mariah": [high, lambda hand: max((20 - value(card, True) for card in spades(hand)), default=None)],
    "chicago-taxi": [
        lambda hand: high(hand, [lowest_spade(hand)]),
        lambda hand: max(map(value, spades(hand)), default=None),
    ],
}


def walked(slug, hands, left):
    return [split(*([share(hand) for hand in deal] for share in RULES[slug])) for deal in deals(hands, left)]


def counted(at):
    return count_heads_up(sampler_for(at, Work(0)))


@pytest.mark.parametrize("slug", RULES)
def test_two_known_hands_have_the_odds_that_every_deal_gives(slug):
    at, results = position(slug, *HANDS, left=LEFT), walked(slug, HANDS, LEFT)
    result = odds(at)
    assert (result.exact, result.margin) == (True, 0)
    assert [seat.equity for seat in result.seats] == pytest.approx(mean(results))
    assert [seat.scoop for seat in result.seats] == pytest.approx(
        mean([part == 1 for part in parts] for parts in results)
    )
    assert counted(at).equity == pytest.approx(mean(results))


@pytest.mark.parametrize("slug", ["home-stud", "eight-or-better", "chicago"])
@pytest.mark.parametrize(
    "hands",
    [
        ("Ah 2d 7c 4h", "Kc 3c 7d 5c 4c 9d"),
        ("Ah 2d 7c 4h 9d Jd", "x x 7d 5c 4c Kc"),
        ("Ah 2d 7c 4h 9d", "Kc 3c 7d 5c 4c Jd Qd"),
    ],
)
def test_hands_may_be_uneven_or_partly_unseen(slug, hands):
    at, results = position(slug, *hands, left=LEFT), mean(walked(slug, hands, LEFT))
    assert [seat.equity for seat in odds(at).seats] == pytest.approx(results)
    assert counted(at).equity == pytest.approx(results)


def test_each_half_is_the_part_of_it_that_a_seat_wins_and_a_low_may_go_to_nobody():
    every = list(deals(HANDS, LEFT))
    at = position("eight-or-better", *HANDS, left=LEFT)
    for place, (name, share) in enumerate({"high": high, "low": eight_low}.items()):
        parts = mean(split([share(hand) for hand in deal]) for deal in every)
        assert [seat.shares[name] for seat in odds(at).seats] == pytest.approx(parts)
        assert counted(at).shares[place] == pytest.approx(parts)
    assert 0 < sum(parts) < 1


def test_the_second_best_hand_wins_among_three_and_the_worse_of_two():
    for hands in (HANDS, ("Ah 2d 7c 4h 9d 9h", "Kc 3c 7d 5c 4c Jh", "Qs Qd 6h 8h 2h 3h")):
        results = mean(split(second_best([high(hand) for hand in deal])) for deal in deals(hands, LEFT))
        at = position("second-hand-high", *hands, left=LEFT)
        assert [seat.equity for seat in odds(at).seats] == pytest.approx(results)
    assert counted(position("second-hand-high", *HANDS, left=LEFT)).equity == pytest.approx(
        mean(walked("home-stud", HANDS, LEFT))[::-1]
    )


def test_the_hands_that_a_seat_ends_with_are_counted_by_kind():
    names = {0: "high card", 1: "a pair", 2: "two pair", 3: "three of a kind", 4: "a straight", 5: "a flush"}
    every = [deal[1] for deal in deals(HANDS, LEFT)]
    result = odds(position("eight-or-better", *HANDS, left=LEFT))
    highs, lows = ({k: c for k, c in result.hands(1, share).items() if c} for share in result.variant.shares)
    kinds = Counter(names[high(hand)[0]] for hand in every)
    assert highs == pytest.approx({kind: count / len(every) for kind, count in kinds.items()})
    assert list(highs) == [kind for kind in reversed(names.values()) if kind in kinds]
    assert sum(lows.values()) == pytest.approx(sum(bool(eight_low(hand)) for hand in every) / len(every))


EIGHT = (
    "Ac Ad 2c 3d 4h 9s", "Kc Kd 2d 3h 4s 9c", "Qc Qd 2h 3s 4c 9d", "Jc Jd 2s 3c 4d 9h",
    "Tc Td 5c 6d 7h Ah", "8c 8d 5d 6h 7s Kh", "Th Ts 5h 6s 7c Qh", "8h 8s 5s 6c 7d Jh",
)  # fmt: skip


def test_eight_players_share_one_last_card():
    results = mean(split([high([*hand.split(), card]) for hand in EIGHT]) for card in ("As", "Ks", "Qs", "Js"))
    result = odds(position("seven-card-stud", *EIGHT))
    assert (result.exact, result.deals) == (True, 4)
    assert [seat.equity for seat in result.seats] == pytest.approx(results)


def test_seven_players_get_their_own_last_cards_unless_an_eighth_has_folded():
    assert sampler_for(position("seven-card-stud", *EIGHT[:7]), Work(0)).shared == 0
    assert sampler_for(position("seven-card-stud", *EIGHT[:7], dead="x x 5s"), Work(0)).shared == 1


def test_a_pot_that_rides_is_left_out_and_its_chance_is_given():
    hands = ("Ah 2d 7c 4h 9d Jd", "Kc 3c 7d 5c 4c Qd")
    results = walked("chicago", hands, LEFT)
    taken = [
        parts for parts, deal in zip(results, deals(hands, LEFT), strict=True) if 1 in parts and any(map(spades, deal))
    ]
    result = odds(position("mariah", *hands, left=LEFT))
    assert result.exact
    assert [seat.equity for seat in result.seats] == pytest.approx(mean(taken))
    assert result.void == pytest.approx(1 - len(taken) / len(results))


def test_a_shared_joker_is_in_every_hand():
    hands = ("Ah 2d 7c 4h", "Kc 3c 7d 5c")
    every = {
        tuple(tuple(sorted(hand[:6])) for hand in deal) for deal in deals([f"{hand} x x Jk" for hand in hands], LEFT)
    }
    results = mean(split([high([*hand, "Jk"], ["Jk"]) for hand in deal]) for deal in every)
    assert [seat.equity for seat in odds(position("kankakee", *hands, left=LEFT)).seats] == pytest.approx(results)


@pytest.mark.parametrize("slug", ["seven-card-stud", "razzdugi", "chicago-taxi"])
def test_fourth_street_is_exact_with_a_whole_deck(slug):
    assert odds(position(slug, "As Ah 7d 4h", "Kc Qc 9c 3c")).exact


@pytest.mark.parametrize("slug", ["baseball", "follow-the-queen", "baseball-rainout", "twister", "linoleum"])
def test_a_game_of_events_is_exact_once_only_down_cards_are_left(slug):
    assert odds(position(slug, "As Ah 7d 5h 2c Td", "Kc Jc 9c 2d 8s 6s")).deals == 40 * 39
