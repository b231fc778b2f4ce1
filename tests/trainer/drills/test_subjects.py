"""Each example's cards are read out of its own text, and its claim is checked without the engine."""

import re
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests import brute
from trainer.drills.drills_for_each_game import SKILLS, SUBJECTS

EXAMPLES = {name: text for subject in SUBJECTS for name, text in subject.examples.items()}
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"
DECK = [rank + suit for rank in brute.RANKS for suit in "cdhs"]
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE = range(10)


def runs_of_cards(text):
    plain = str.maketrans("♣♦♥♠", "cdhs")
    return [run.replace("10", "T").translate(plain).split() for run in re.findall(rf"{CARD}(?: {CARD})*", text)]


def offsuit(ranks):
    return [rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)]


def high(cards, wild=""):
    natural = [card for card in cards if card[0] not in wild]
    return brute.high(natural, len(cards) - len(natural))


def ranks(cards):
    return "".join(card[0] for card in cards)


def door(card, ace_low=False):
    return brute.value(card, ace_low), "cdhs".index(card[1])


def unseen(*hands):
    return [card for card in DECK if not any(card in hand for hand in hands)]


def best_with_three_hidden(board, score, best):
    """Every three cards that could be hidden. For a low, in which suits play no part, every three ranks."""
    threes = combinations(unseen(board), 3)
    if score is brute.low:
        threes = {tuple(sorted(card[0] for card in three)): three for three in threes}.values()
    return best(score([*board, *hidden]) for hidden in threes)


def wins(ours, theirs, deals=2000):
    rng, rest = Random(1), unseen(ours, theirs)
    draws = (rng.sample(rest, 8) for _ in range(deals))
    return sum(high(ours + draw[:4]) > high(theirs + draw[4:]) for draw in draws) / deals


# The words that make the claim, and a check that is given each run of cards in the example.
CLAIMS = {
    "naming": ("kings full of fours", lambda hand: high(hand) == (FULL_HOUSE, (13, 13, 13, 4, 4))),
    "high-hands": ("beats one pair", lambda two, one: (high(two)[0], high(one)[0]) == (TWO_PAIR, PAIR)),
    "best-five": (
        "the four and the two are left out",
        lambda hand: set(map(brute.value, hand)) - set(high(hand)[1]) == {4, 2},
    ),
    "last-kicker": ("beats the same hand", lambda hand, last: high(hand) > high(hand[:4] + last)),
    "sixth-card": ("no better", lambda hand, six, two: high(hand + six) == high(hand + two)),
    "three-pairs": ("kings and nines, with a queen", lambda hand: high(hand) == (TWO_PAIR, (13, 13, 9, 9, 12))),
    "two-trips": ("nines full of fives", lambda hand: high(hand) == (FULL_HOUSE, (9, 9, 9, 5, 5))),
    "full-houses": ("beats threes full of aces", lambda hand: (QUADS,) > high(hand) > high(offsuit("333AA"))),
    "wheel": ("a straight, the lowest", lambda hand: (STRAIGHT,) < high(hand) < high(offsuit("23456"))),
    "wraparound": ("only ace high", lambda hand: high(hand) == (HIGH_CARD, (14, 13, 12, 3, 2))),
    "hidden-straight": ("from seven to jack", lambda hand: high(hand) == (STRAIGHT, (11, 10, 9, 8, 7))),
    "hidden-flush": ("five hearts", lambda hand: high(hand)[0] == FLUSH and "".join(hand).count("h") == 5),
    "flush-suits": ("ties", lambda hand: high(hand) == high([rank + "s" for rank in ranks(hand)])),
    "low-hands": (
        "a seven low, and beats any eight",
        lambda hand: (0, (7,)) < brute.low(hand) < brute.low(offsuit("8432A")),
    ),
    "best-low": ("plays as 8-6-4-2-A", lambda hand: brute.low(hand) == (0, (8, 6, 4, 2, 1))),
    "qualifying": ("none above eight", brute.eight_or_better),
    "top-down": ("loses to 7-6-5-4-2", lambda hand: brute.low(hand) > brute.low(offsuit("76542"))),
    "paired-lows": ("loses to any five different", lambda hand: brute.low(hand) > brute.low(offsuit("KQJT9"))),
    "four-low-ranks": ("has no low", lambda hand: not brute.eight_or_better(hand)),
    "nine-low": ("just misses", lambda hand: not brute.eight_or_better(hand) and brute.low(hand) < (0, (9, 5))),
    "straight-spoils": (
        "loses to K-Q-J-10-8",
        lambda hand: brute.low(hand, 0, "deuce-to-seven") > brute.low(offsuit("KQJT8"), 0, "deuce-to-seven"),
    ),
    "face-card": ("no face card", lambda jack, queen, king: ranks(jack + queen + king) == "JQK"),
    "king-showing": ("In Kings", lambda card: ranks(card) == "K"),
    "bring-in": ("the three", lambda doors: min(doors, key=door)[0] == "3"),
    "opener": ("acts before", lambda first, second: high(first) > high(second)),
    "bring-in-ace": ("the six brings", lambda doors: min(doors, key=door)[0] == "6" and "A" in ranks(doors)),
    "bring-in-suit": ("the club brings", lambda doors: min(doors, key=door)[1] == "c"),
    "razz-ace": ("the nine brings", lambda doors: max(doors, key=lambda card: door(card, True))[0] == "9"),
    "razz-suit": ("the spade brings", lambda doors: max(doors, key=lambda card: door(card, True))[1] == "s"),
    "four-flush": ("just king high", lambda board: (HIGH_CARD, (13,)) < high(board) < (HIGH_CARD, (14,))),
    "equal-boards": ("are level", lambda one, other: high(one) == high(other)),
    "paired-board": ("acts before", lambda first, second: brute.low(first) < brute.low(second)),
    "wild-board": (
        "a pair of kings, and acts before",
        lambda first, second: (PAIR, (13, 13)) == high(first, "2") > high(second, "2"),
    ),
    "split-pots": (
        "three sevens and 8-7-5-3-A",
        lambda hand: high(hand) == (TRIPS, (7, 7, 7, 14, 8)) and brute.low(hand) == (0, (8, 7, 5, 3, 1)),
    ),
    "scoop": ("both high and low", lambda hand: high(hand)[0] == STRAIGHT and brute.eight_or_better(hand)),
    "side-shares": ("highest spade", lambda card: card == ["As"]),
    "up-spade": ("showing cannot", lambda down, up: down[0][1] == up[0][1] == "s"),
    "hole-ace": ("in Black Mariah, but", lambda mariah, chicago: mariah + chicago == ["As", "2s"]),
    "badugi-size": ("beats", lambda four, three: brute.badugi(four) < brute.badugi(three)),
    "spoiled-natural": ("bars a hand", lambda three, nine: ranks(three + nine) == "39"),
    "spotting-wilds": ("the three and the nine", lambda hand: [r for r in ranks(hand) if r in "39"] == ["3", "9"]),
    "wild-hands": ("three kings", lambda hand: high(hand, "2") == (TRIPS, (13, 13, 13, 9, 5))),
    "moving-wilds": ("make sevens wild", lambda first, then: ranks(first + then) == "Q7"),
    "five-of-a-kind": ("beats a royal flush", lambda hand: high(hand, "2") > high([rank + "c" for rank in "AKQJT"])),
    "wild-ties": ("as good as a real 9-8-7-6-5", lambda hand: high(hand, "2") == high(offsuit("98765"))),
    "double-ace": ("a flush of A-K-9-7-4", lambda hand: high(hand, "2") == (FLUSH, (14, 13, 9, 7, 4))),
    "two-sevens": ("In Heinz 57", lambda pair: ranks(pair) == "77"),
    "last-card-queen": ("nothing is wild", lambda card: ranks(card) == "Q"),
    "good-matches-bad": ("eights are thrown away", lambda good, bad: ranks(good + bad) == "88"),
    "undercut": ("are wild until", lambda hole, last: door(last[0])[0] < door(hole[0])[0] == door(hole[1])[0]),
    "wild-by-half": (
        "7-6-5-4-3 for high and 6-5-4-3-A for low",
        lambda hand: high(hand, "K") == (STRAIGHT, (7, 6, 5, 4, 3)) and brute.low(hand[1:], 1) == (0, (6, 5, 4, 3, 1)),
    ),
    "open-pair": ("small or big", lambda board: len(board) == 2 and high(board)[0] == PAIR),
    "events": ("an extra card", lambda card: ranks(card) == "4"),
    "matching": ("18 in the pot, and you pay 18", lambda card: ranks(card) == "3"),
    "rolling": ("stop at", lambda lead, one, two, three: high(one + two) < high(lead) < high(one + two + three)),
    "mishap-exposed-bring-in": ("the lowest showing", lambda card: card == [min(DECK, key=door)]),
    "mishap-wrong-bring-in": ("pays before", lambda paid, owing: door(owing[0]) < door(paid[0])),
    "mishap-beaten": ("Your two pair", lambda board: high(board)[0] > TWO_PAIR),
    "mishap-dealer-calls": ("possible flush", lambda board: high(board)[0] == PAIR and "".join(board).count("h") == 3),
    "starting-hands": ("about two times in three", lambda kings, nines: abs(wins(kings, nines) - 2 / 3) < 0.04),
    "high-outs": ("nine cards", lambda hand: sum(high([*hand, card])[0] == FLUSH for card in unseen(hand)) == 9),
    "low-outs": (
        "a seven or better with any five, six or seven",
        lambda hand: ranks(c for c in unseen(hand) if brute.low([*hand, c]) < (0, (8,))) == "555566667777",
    ),
    "best-high": ("could be four kings", lambda board: best_with_three_hidden(board, high, max)[1][:4] == (13,) * 4),
    "best-low-board": ("an eight low at best", lambda board: best_with_three_hidden(board, brute.low, min)[1][0] == 8),
    "dead-card": ("need a nine", lambda card: ranks(card) == "9"),
    "dead-suit": ("two hearts", lambda dead: "".join(dead).count("h") == 2),
    "dead-lows": ("two cards of eight or lower", lambda dead: sum(brute.value(card, True) <= 8 for card in dead) == 2),
}
ANY_CARDS_WOULD_DO = {"wrong-way", "made-or-draw"}

# Each is given the numbers in the example.
SUMS = {
    "quarter": lambda pot, each: each * 4 == pot,
    "limits": lambda small, big, fourth, fifth: (fourth, fifth) == (small, big),
    "completing": lambda bring_in, small, right, wrong: (right, wrong) == (small, small + bring_in),
    "raise-cap": lambda bet, *raises: raises == (2 * bet, 3 * bet, 4 * bet),
    "halves": lambda pot, high, low: high + low == pot and high == low + 1,
    "side-pots": lambda ours, theirs, won: ours < theirs and won == 3 * ours,
    "pot-odds": lambda cost, pot: Fraction(cost, pot + cost) == Fraction(1, 8),
}


def test_every_skill_is_in_exactly_one_subject():
    assert sorted(name for subject in SUBJECTS for name in subject.examples) == sorted(SKILLS)
    assert len({subject.slug for subject in SUBJECTS}) == len({subject.title for subject in SUBJECTS}) == len(SUBJECTS)


def test_a_subject_teaches_its_plain_skills_before_its_traps():
    for subject in SUBJECTS:
        assert not SKILLS[next(iter(subject.examples))].trap, subject.slug


@pytest.mark.parametrize(("name", "text"), EXAMPLES.items(), ids=list(EXAMPLES))
def test_an_example_fits_two_lines_and_says_more_than_the_title(name, text):
    cards = re.findall(CARD, text)
    assert len(set(cards)) == len(cards) <= 7
    assert len(re.sub(CARD, "card", text)) <= 85
    assert SKILLS[name].title.lower() not in text.lower()


def test_every_example_with_cards_has_its_claim_checked():
    assert {name for name, text in EXAMPLES.items() if re.search(CARD, text)} == CLAIMS.keys() | ANY_CARDS_WOULD_DO


@pytest.mark.parametrize("name", CLAIMS)
def test_what_an_example_says_of_its_cards_is_true(name):
    words, holds = CLAIMS[name]
    assert words in EXAMPLES[name]
    assert holds(*runs_of_cards(EXAMPLES[name]))


@pytest.mark.parametrize("name", SUMS)
def test_an_example_adds_up(name):
    assert SUMS[name](*map(int, re.findall(r"\d+", EXAMPLES[name])))
