"""Wilds that depend on the rest of a hand, or that last until a card comes up."""

import pytest

from rulebook.engine.errors import InputError
from rulebook.engine.loading.unplayable_rules import faults_in
from rulebook.engine.table.events import Action
from rulebook.judge.rulings.text_and_json import ruling_for
from rulebook.judge.rulings.trial_hands import disagreements
from tests.own_files import ours
from tests.stacking import stacked

BOTH = ours('wild.conditional = { ranks = "5 10", hand = "holds each", of = "5 10" }')
WITH_A_THREE = ours('wild.conditional = { ranks = "2", of = "3" }')
NO_FACES = ours('wild.conditional = { ranks = "2", hand = "holds none", of = "J Q K" }')
UNTIL = ours('wild.until = { ranks = "2", until = "Q" }')
NINES = "9c 9d 9h 4s 6s 8d Jd"


@pytest.mark.parametrize(
    ("game", "cards", "best"),
    [
        (BOTH, "5c Ad Ah 7s Th Kc 3d", "AAAAK"),
        (BOTH, "5c Ad Ah 7s 5h Kc 3d", "AA55K"),
        (WITH_A_THREE, "2c Ad Ah 7s Th Kc 3d", "AAAKT"),
        (WITH_A_THREE, "2c Ad Ah 7s Th Kc 2d", "AA22K"),
        (NO_FACES, "2c Ad Ah 7s Th 8c 3d", "AAAT8"),
        (NO_FACES, "2c Ad Ah 7s Th 8c Kd", "AAKT8"),
    ],
)
def test_the_rest_of_the_hand_decides_in_play_and_for_the_judge(game, cards, best):
    hand = stacked(game, cards, NINES)
    assert hand.ranks(0) == best
    winner = 0 if best.startswith("AAA") else 1
    assert hand.winners["high"] == [winner]
    assert ruling_for(game, {"hand": [cards, NINES]}).showdown.winners["high"] == (winner,)


def test_a_conditional_wild_counts_at_face_value_on_a_board():
    hand = stacked(WITH_A_THREE, "7c 8c 2c 3d", "9c 9d 4h 4s", house={"board_wilds": "count"})
    assert hand.openers[:2] == [1, 1]


def test_five_cards_are_too_few_for_the_judge_to_tell():
    with pytest.raises(InputError, match="Five cards are not enough"):
        ruling_for(WITH_A_THREE, {"hand": ["2c Ad Ah Th Kc", NINES]})


def test_an_up_queen_ends_it_and_a_down_one_does_not():
    ended, lasting = (stacked(UNTIL, cards, NINES) for cards in ("2c Ad Ah 7s Qh 8c 3d", "2c Ad Ah 7s 3d 8c Qh"))
    assert ([ended.wild_ranks(street) for street in (4, 5)], ended.ranks(0)) == (["2", ""], "AAQ87")
    assert lasting.ranks(0) == "AAAQ8"


def test_it_stays_ended_once_the_queen_is_folded():
    wagers = {0: [Action.BET], 1: [Action.CALL], 2: [Action.FOLD]}
    hand = stacked(UNTIL, "2c Ad Ah 7s 3d 8c Kh", NINES, "4c 5c Qc", wager=wagers)
    assert (hand.table.live, hand.ranks(0)) == ([0, 1], "AAK87")


@pytest.mark.parametrize(
    ("more", "winner"), [({}, 0), ({"dead": ["Qc"]}, 1), ({"dead": ["Q"]}, 1), ({"wild": ["none"]}, 1)]
)
def test_the_judge_can_be_told_of_a_queen_that_has_gone(more, winner):
    ruling = ruling_for(UNTIL, {"hand": ["2c Ad Ah 7s 3d 8c Qh", NINES], **more})
    assert ruling.showdown.winners["high"] == (winner,)


@pytest.mark.parametrize("game", [BOTH, NO_FACES, UNTIL])
def test_the_judge_agrees_with_the_engine(game):
    assert faults_in(game) == disagreements(game) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('conditional = { ranks = "2", of = "pair" }', "not a pair"),
        ('conditional = { ranks = "2", hand = "holds none", of = "2 3" }', "never be wild"),
        ('conditional = { ranks = "2", hand = "holds each", of = "hearts" }', "at most 4"),
    ],
)
def test_a_condition_that_cannot_work_is_refused(entry, fault):
    assert fault in faults_in(ours(f"wild.{entry}"))[0]
