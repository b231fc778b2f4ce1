"""The drills on playing well, against brute force on the cards that they show."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import DECK as ENGINE_DECK
from tests import brute
from trainer.drills.drills_for_each_game import DRILLS, skills_of
from trainer.drills.pick_skill_and_seed import new_ref
from trainer.practice.drills_and_games_by_rung import USUAL_DRILLS

DECK = [rank + suit for rank in brute.RANKS for suit in "cdhs"]
SPOKEN = {card.spoken: card.code for card in ENGINE_DECK}
KINDS = ["Three of a kind", "A straight", "A flush", "A full house", "Four of a kind", "A straight flush"]
NONE = (-1,)
CARDROOM = ["seven-card-stud", "razz", "eight-or-better"]


def with_fives_and_tens_wild(cards):
    naturals = [card for card in cards if card[0] not in "5T"]
    return brute.high(naturals, len(cards) - len(naturals))


def turned(low):
    """A low as a score in which greater is better."""
    return (10 - low[0], *(-rank for rank in low[1])) if low else NONE


@cache
def low_of_ranks(ranks, qualified):
    return turned((brute.eight_or_better if qualified else brute.low)([rank + "x" for rank in ranks]))


def low(cards, qualified=False):
    return low_of_ranks(tuple(sorted(card[0] for card in cards)), qualified)


SHARES = {
    "seven-card-stud": {"high": brute.high},
    "woolworth": {"high": with_fives_and_tens_wild},
    "razz": {"low": low},
    "london-lowball": {"low": lambda cards: turned(brute.low(cards, 0, "ace-to-six"))},
    "eight-or-better": {"high": brute.high, "low": lambda cards: low(cards, qualified=True)},
}


@cache
def dealt(slug, drill, count, skill="", levels=(1, 2, 3)):
    rng = Random(7)
    return [new_ref(variants()[slug], drill, levels[n % len(levels)], rng, skill).question for n in range(count)]


def hands(view):
    return [[seen.card.code for seen in seat.cards if seen.card] for seat in view.seats]


def unseen(view):
    seen = {code for hand in hands(view) for code in hand} | {spot.seen.card.code for spot in view.centre}
    return [code for code in DECK if code not in seen]


def answer_of(question):
    return question.told(question.right_answer)


def leads(question):
    """Each choice's label, with the verdict's lead for it."""
    (part,) = question.parts
    return {label: question.explain({part.field: (value,)}).lead for value, label in part.options.items()}


def labels_in(text):
    return {rank.replace("10", "T") + "cdhs"["♣♦♥♠".index(suit)] for rank, suit in re.findall(r"(10|\w)([♣♦♥♠])", text)}


def part_won(own, rival):
    """Of one pot, from each player's scores for its shares."""
    parts = [(a > b) + (a == b) / 2 for a, b in zip(own, rival, strict=True) if (a, b) != (NONE, NONE)]
    return sum(parts) / len(parts)


def equity(slug, view, seat, deals=250):
    """Exact with one card to come, and otherwise sampled."""
    own, rival, cards, shares = hands(view)[seat], hands(view)[1 - seat], unseen(view), SHARES[slug].values()
    if len(own) == 6:
        mine, theirs = ({c: [score([*hand, c]) for score in shares] for c in cards} for hand in (own, rival))
        parts = [part_won(mine[a], theirs[b]) for a in cards for b in cards if a != b]
    else:
        rng, need = Random(1), 7 - len(own)
        draws = (rng.sample(cards, 2 * need) for _ in range(deals))
        parts = [part_won([s(own + d[:need]) for s in shares], [s(rival + d[need:]) for s in shares]) for d in draws]
    return sum(parts) / len(parts)


@pytest.mark.parametrize("slug", CARDROOM)
def test_the_favourite_is_well_ahead_by_about_the_figure_given(slug):
    for question in dealt(slug, "favourite", 12):
        found = equity(slug, question.view, int(question.right_answer["favourite"][0]))
        said = int(re.search(r"(\d+)% to", question.explain(question.right_answer).lead.text)[1]) / 100
        assert found > 0.52
        assert said == pytest.approx(found, abs=0.0051 if len(hands(question.view)[0]) == 6 else 0.11)


@pytest.mark.parametrize("slug", SHARES)
def test_the_outs_are_every_unseen_card_that_wins_and_the_verdict_shows_them(slug):
    for question in dealt(slug, "outs", 3 if slug == "woolworth" else 24):
        score = SHARES[slug].get("low" if "for low" in question.prompt else "high") or SHARES[slug]["low"]
        own, rival = hands(question.view)[question.focus], score(hands(question.view)[1 - question.focus])
        after = {card: score([*own, card]) for card in unseen(question.view)}
        outs = {card for card in after if after[card] > rival}
        assert score(own) < rival or score(own) == NONE
        assert rival == NONE or rival not in after.values()
        assert answer_of(question) == str(len(outs))
        for lead in leads(question).values():
            assert labels_in(lead.text) & set(after) == outs


@pytest.mark.parametrize("slug", CARDROOM)
def test_a_call_is_right_when_it_clearly_gains_chips(slug):
    for question in dealt(slug, "call", 18):
        bet, pot = map(int, re.search(r"bets (\d+), making the pot (\d+)", question.facts[0]).groups())
        chance, needed = equity(slug, question.view, question.focus), bet / (pot + bet)
        assert (pot, question.view.seats[1 - question.focus].all_in) == (question.view.pot, True)
        assert answer_of(question) == ("Call" if chance > needed else "Fold")
        assert max(chance / needed, needed / chance) >= 1.5
        for lead in leads(question).values():
            printed = [int(each) / 100 for each in re.findall(r"(\d+)%", lead.text)]
            assert printed == pytest.approx([needed, chance], abs=0.0051)


def test_the_best_high_of_a_board_is_the_best_of_any_two_unseen_cards():
    for question in dealt("seven-card-stud", "board", 18):
        board, live = hands(question.view)[question.focus], unseen(question.view)
        best = max(brute.high([*board, *holes])[0] for holes in combinations(live, 2))
        assert answer_of(question) == KINDS[best - 3]


def test_a_board_is_said_to_lack_only_what_it_lacks():
    for question in dealt("seven-card-stud", "board", 150):
        board = hands(question.view)[question.focus]

        def run(three):
            values = [{brute.value(card, ace_low) for card in three} for ace_low in (False, True)]
            return any(len(each) == 3 and max(each) - min(each) < 5 for each in values)

        suited = [three for three in combinations(board, 3) if len({card[1] for card in three}) == 1]
        has = {
            "a pair showing.": len({card[0] for card in board}) < 4,
            "three up cards of one suit.": bool(suited),
            "three up cards within a run of five.": any(map(run, combinations(board, 3))),
            "three up cards of one suit within a run of five.": any(map(run, suited)),
        }
        for lead in leads(question).values():
            assert not has.get(lead.text.partition(" needs ")[2])
            if "shows elsewhere" in lead.text:
                assert labels_in(lead.text).isdisjoint([*board, *unseen(question.view)])


@pytest.mark.parametrize("slug", ["razz", "eight-or-better"])
def test_the_best_low_of_a_board_is_the_best_of_any_two_unseen_cards(slug):
    words = {5: "A five", 6: "A six", 7: "A seven", 8: "An eight", 9: "A nine", 10: "A ten"}
    for question in dealt(slug, "board", 30, "best-low-board"):
        board = hands(question.view)[question.focus]
        best = max(SHARES[slug]["low"]([*board, *holes]) for holes in combinations(unseen(question.view), 2))
        assert answer_of(question) == ("No low" if best == NONE else f"{words[-best[1]]} low")


@pytest.mark.parametrize("slug", ["eight-or-better", "baseball", "follow-the-queen"])
def test_the_dead_cards_are_those_shown_first_and_gone_from_the_question(slug):
    counts = {"clubs": "c", "diamonds": "d", "hearts": "h", "spades": "s", "ace to eight": "A2345678"}
    for question in dealt(slug, "dead", 90):
        views = (question.explain(question.right_answer).view, question.view)
        before, after = ([code for hand in hands(view) for code in hand] for view in views)
        folded, labels = set(before) - set(after), question.parts[0].options.values()
        assert len(before) == len(set(before))
        assert len(folded) == sum(not seat.live for seat in question.view.seats) >= 3
        if letters := next((letters for words, letters in counts.items() if words in question.prompt), ""):
            assert answer_of(question) == list(labels)[sum(bool(set(code) & set(letters)) for code in folded)]
        else:
            (seen,) = {SPOKEN[label.lower()] for label in labels} & set(before)
            assert seen == SPOKEN[answer_of(question).lower()]
            assert seen in folded


@pytest.mark.parametrize(
    ("slug", "drill", "count"),
    [
        ("seven-card-stud", "favourite", 60),
        ("eight-or-better", "outs", 160),
        ("seven-card-stud", "call", 60),
        ("razz", "call", 60),
        ("eight-or-better", "board", 160),
        ("eight-or-better", "dead", 160),
    ],
)
def test_neither_place_nor_length_gives_the_answer_away(slug, drill, count):
    questions = dealt(slug, drill, count)
    fair = 1 / len(questions[0].parts[0].options)
    places = Counter(question.parts[0].right for question in questions)
    assert max(places.values()) / count < 1.45 * fair
    for pick in (min, max):
        hits = sum(pick(q.parts[0].options.values(), key=len) == answer_of(q) for q in questions)
        assert hits / count < 1.45 * fair


def test_odds_are_asked_about_only_where_the_cards_in_view_decide_them():
    def offering(drill):
        return {slug for slug, variant in variants().items() if skills_of(variant, drill)}

    unplain = {"baseball", "follow-the-queen", "high-low-split", "chicago", "second-hand-high", "auction", "heinz-57"}
    for drill in ("favourite", "outs", "call", "board"):
        assert set(CARDROOM) <= offering(drill)
        assert not offering(drill) & unplain
    assert {"woolworth", "razzdeucey"} <= offering("outs") - offering("board")
    assert not offering("favourite") & {"stud-with-the-bug", "mariah", "countdown", "five-card-stud"}
    assert not offering("dead") & {"night-baseball", "auction", "wall-street"}


def test_the_usual_mix_keeps_to_a_dealers_calls():
    assert not any(DRILLS[name].playing for name in USUAL_DRILLS)
