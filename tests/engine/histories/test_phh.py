"""Reading and writing PHH."""

import tomllib
from random import Random

import pytest
from pokerkit import HandHistory

from rulebook.engine import play, variants
from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.histories.parsed_history import HistoryError, OtherGame
from rulebook.engine.histories.split_file_into_hands import replay_hand, split_hands
from rulebook.engine.histories.write_phh import CODES, write_phh
from rulebook.engine.money import read_money
from rulebook.engine.rules.choices import Wager
from rulebook.engine.table.events import Acted, Action, Dealt, Redealt
from rulebook.engine.table.house_rule_switches import House, Setup
from tests.histories import SPOT, THIRD, line_of, phh, replayed, told

CALLED = (*THIRD, "p1 pb", "p2 f", "p3 cc")
ALL_IN = (*THIRD, "p1 pb", "p2 f", "p3 cbr 5", "p1 cc", "d dh p1 4c5c6h??", "d dh p3 2s9hTdJs")


def stacks(record):
    return [seat.stack for seat in record.table.seats]


def test_a_hand_that_stops_at_a_turn_gives_the_choice_and_only_what_the_player_saw():
    (turn,) = replayed(SPOT).turns(2)
    assert turn.answer is None
    assert [tuple(wager) for wager in turn.then.choice.wagers] == [("call", 5), ("raise", 10), ("fold", 0)]
    assert [card.code for card in turn.then.seen.cards] == ["Kd", "7s", "Kh"]
    assert turn.then.seen.table.seats[0].cards[:2] == [HIDDEN, HIDDEN]


def test_a_hand_may_stop_after_any_action():
    for count in range(3, len(ALL_IN) + 1):
        assert told(phh(*ALL_IN[:count], stacks="[4, inf, inf]"))[0] == "Seat 3"


def test_a_fold_with_no_bet_to_face_is_among_the_options():
    *_, turn = replayed(phh(*CALLED, "d dh p1 4c", "d dh p3 2s", "p3 f")).turns(2)
    assert turn.answer in turn.then.choice.wagers
    assert turn.answer.action is Action.FOLD


@pytest.mark.parametrize(
    ("ending", "won"),
    [
        (("p1 sm 2c7c3c4c5c6hAd", "p3 sm -"), {"Seat 1": 9}),
        (("p3 sm", "p1 sm 2c7c3c4c5c6hAd"), {"Seat 1": 9}),
        (("p3 sm -", "p1 sm"), {"Seat 3": 9}),
        (("p3 sm -",), {}),
    ],
)
def test_only_known_hands_are_ranked_and_an_uncalled_bet_is_not_winnings(ending, won):
    assert told(phh(*ALL_IN, *ending, stacks="[4, 50, 50]"))[2] == won


def test_an_up_card_that_nobody_noted_may_be_left_unknown():
    assert told(phh("d dh p1 ??????", "d dh p2 ????Jd", "d dh p3 Kd7sKh", "p1 pb", "p2 f"))[1] == [None]


def test_one_player_may_ante_for_the_table():
    assert stacks(replayed(phh(*THIRD, "p1 pb", "p2 f", "p3 f", stacks="[9, 9, 9]", antes="[0, 0, 3]")).record) == [
        12,
        9,
        6,
    ]


@pytest.mark.parametrize(
    ("actions", "rule"),
    [
        ((*THIRD, "p1 cbr 5", "p2 cbr 10", "p3 cbr 15", "p1 cbr 20", "p2 cbr 25"), {"raises": "4"}),
        (
            (
                *CALLED[:2],
                "d dh p3 2d7sJh",
                "p1 pb",
                "p2 cc",
                "p3 cc",
                "d dh p1 4c",
                "d dh p2 Ac",
                "d dh p3 As",
                "p3 cc",
            ),
            {"equal-boards": "suit"},
        ),
    ],
)
def test_the_house_rules_are_those_that_explain_the_hand(actions, rule):
    assert replayed(phh(*actions)).record.variant.house.changes == rule


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("p1 pb", "p2 pb", "give Seat 1 the bring-in"),
        ("p2 cbr 5", "p2 cbr 7", "complete to 5"),
        ("p2 cbr 5", "p4 cc", "There is no p4"),
        ("p2 cbr 5", "p2 sd", "not an action of stud"),
        ("p2 cbr 5", "d dh p2 5s", "it is Seat 2’s turn"),
        ("Kd7sKh", "Kd3cKh", "3♣ is in this hand twice"),
        ("big_bet = 10", "big_bet = ten", "not valid PHH"),
        ("big_bet = 10", "big_bet = -1", "cannot be an amount"),
        pytest.param("actions = [", "actions = [" + '"p1 f",' * 500, "limit of 500", id="too many"),
        ("[1, 1, 1]", "[1, 1]", "a list of 3"),
        ('"F7S"', '"stud-9"', "not a game in this book"),
    ],
)
def test_a_fault_is_refused_at_its_line(old, new, fault):
    text = f"[1]\n{SPOT}\n[2]  # the next\n{SPOT.replace(old, new)}"
    with pytest.raises(HistoryError, match=fault) as refusal:
        replay_hand(split_hands(text)[1], variants())
    assert refusal.value.line == SPOT.count("\n") + 3 + line_of(SPOT, old)


@pytest.mark.parametrize("variant", ["NT", "anaconda"])
def test_other_games_are_skipped(variant):
    with pytest.raises(OtherGame):
        replayed(phh(*THIRD, variant=variant))


@pytest.mark.parametrize("end", ["", ",\n", ',\n  "p3 cbr 1'])
def test_a_file_cut_off_among_its_actions_ends_with_the_last_whole_one(end):
    assert told(SPOT[: SPOT.rindex('"') + 1] + end) == ("Seat 3", [None], {})


def test_a_stated_result_must_fit():
    folded = (*THIRD, "p1 pb", "p2 f", "p3 f")
    with pytest.raises(HistoryError, match=r"Line 15: .* pays Seat 1"):
        replayed(phh(*folded, more="winnings = [0, 3, 0]"))


def test_comments_curled_quotes_and_money_are_read():
    text = phh("# a note", *THIRD, "p1 pb # low", "p2 cbr 5.0", antes="[0.5, 0.5, 0.5]", more='currency = "USD"')
    replay = replayed(text.replace('"', "”"))
    assert replay.record.variant.money.told(replay.pot) == "$8.50"


@pytest.mark.parametrize("slug", ["follow-the-queen", "murder", "good-bad-ugly", "mississippi-stud", "no-peek"])
def test_any_game_of_bets_alone_is_read_by_its_slug(slug):
    for seed in range(12):
        hand = play(variants()[slug], 5, seed, folds=seed % 2)
        assert all(isinstance(answer, Wager) for answer in hand.answers)
        again = replayed(write_phh(hand, 0)).record
        assert (stacks(again), len(again.cuts(Redealt))) == (stacks(hand), len(hand.cuts(Redealt)))


def test_a_table_s_money_and_rules_survive_writing():
    house = House(betting="spread", odd_chip="seat", money=read_money("$0.25"))
    hand = play(variants()["razz"], 4, 3, setup=Setup(house))
    again = replayed(write_phh(hand, 1))
    assert (again.record.variant.house, stacks(again.record), again.seat_of()) == (house, stacks(hand), 1)


def pokerkit_differs(hand):
    """It has no half-bet rule, shares a river only among eight, and has its own ways with odd chips."""
    short_bet = False
    for event, table in hand.replay():
        short_bet |= isinstance(event, Acted) and event.action is not Action.CALL and table.seats[event.seat].all_in
    awards = hand.showdown.awards
    odd_pots = sum(award.pot.amount % 2 for award in awards if len(award.payments) > 1)
    return short_bet or hand.table.shared or odd_pots > 1 or any(award.odd_chips for award in awards)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("slug", CODES)
def test_pokerkit_replays_a_download_to_the_same_stacks_and_it_holds_no_unseen_card(slug):
    compared = 0
    for seed in range(24):
        rng = Random(seed)
        chips = tuple(rng.choice([18, 33, 500, 500]) for _ in range(rng.randint(2, 8)))
        hand = play(
            variants()[slug], len(chips), seed, folds=seed % 4, setup=Setup(House(open_pair="off"), stacks=chips)
        )
        text = write_phh(hand, 0)
        assert stacks(replayed(text).record) == stacks(hand)
        shown = hand.table.live if hand.table.shown_down else []
        cards = " ".join(action.split()[-1] for action in tomllib.loads(text)["actions"])
        for event in hand.events:
            if isinstance(event, Dealt):
                assert (event.card.code in cards) == (event.up or event.seat in (0, *shown))
        if not pokerkit_differs(hand):
            *_, state = HandHistory.loads(text)
            assert state.stacks == stacks(hand)
            compared += 1
    assert compared > 12
