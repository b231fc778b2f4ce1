import json
from pathlib import Path

import pytest

from tests.judge.asking import KINGS_UP, SIX_LOW, TWO, judged, matches

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = [
    json.loads(line)
    for name in ("faults.jsonl", "notation.jsonl")
    for line in (FIXTURES / name).read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_known_faults_and_notations_come_out_right(client, case):
    response = client.get("/judge.json", case["ask"])
    if "error" in case["expect"]:
        assert response.status_code == 400
        assert all(word in response.json()["error"] for word in case["expect"]["error"])
    else:
        assert matches(response.json(), case["expect"])


def test_every_recorded_hand_comes_out_as_it_was_played(client, shared):
    for case in shared("cases/recorded-hands.jsonl"):
        assert matches(judged(client, **case["ask"]), case["expect"]), case


def test_a_seat_has_an_entry_for_each_share_or_null(client):
    reply = judged(client, variant="eight-or-better", hand=TWO, pot="101")
    assert (reply["winners"], reply["chips"], reply["seats"][0]["low"]) == ({"high": [0], "low": [1]}, [51, 50], None)
    expected = {"category": "two-pair", "ranks": "KK99J", "name": "Two pair, kings and nines"}
    assert matches(reply["seats"][0]["high"], expected | {"cards": ["Kd", "Kc", "9s", "9h", "Jh"]})


@pytest.mark.parametrize(
    ("ask", "winners"),
    [
        ({"variant": "chicago", "hand": ["5s Kd 9h 9s 4c 3d Jh", "Ac 2d As 4s 6c Qd Qh"]}, {"spade": [0]}),
        ({"variant": "chicago", "hand": ["5s Kd Jh / 9h 9s 4c 3d", "Ac 2d / Qh 4s 6c Qd / As"]}, {"spade": [1]}),
        ({"variant": "heritage-classic", "hand": ["Kc 9d 9h 9s 4c 3d Jh", "Ac 2d 3h 4s 6c Qd Qh"]}, {"high": [0]}),
        ({"variant": "follow-the-queen", "wild": "twos", "hand": TWO}, {"high": [1]}),
        ({"variant": "follow-the-queen", "wild": "None", "hand": TWO}, {"high": [0]}),
        ({"variant": "high-low-split", "hand": TWO, "declare": ["Low", "hi"]}, {"high": [1], "low": [0]}),
        ({"variant": "high-low-split", "hand": TWO}, {"high": [0], "low": [1]}),
        ({"variant": "kings", "hand": ["Ah 2c Kd 3s 4d 5h 9c", SIX_LOW]}, {"high": [0], "low": [1]}),
        (
            {"variant": "pai-gow-split", "hand": ["Kc Kd 4c 3d Jh / 9h 9s", "Ac 2d 3h 4s 6c / Qd Qh"]},
            {"five": [0], "two": [1]},
        ),
        ({"variant": "kankakee", "hand": ["Kc Kd 9h 8s 4c 3d", "Ac 2d 3h 4s 9c Qd"]}, {"high": [1]}),
        (
            {"variant": "kankakee-no-joker", "shared": "5s", "hand": ["Kc Kd 9h 8s 4c 3d", "Ac 2d 3h 4s 9c Qd"]},
            {"high": [1]},
        ),
        ({"variant": "baseball", "hand": [f"{KINGS_UP} 2c", SIX_LOW]}, {"high": [0]}),
        ({"variant": "good-bad-ugly-high-low", "wild": "none", "hand": ["Ac 2d 3h 4s", KINGS_UP]}, {"low": [1]}),
        (
            {
                "variant": "lowball",
                "home-low": "deuce-to-seven",
                "hand": ["5c 4d 3s 2c Ad Kh Ks", "Qc 9d 7h 5s 2h Kc Kd"],
            },
            {"low": [1]},
        ),
        ({"variant": "Razz", "hand": [KINGS_UP, "", SIX_LOW, ""]}, {"low": [2]}),
    ],
)
def test_the_judge_takes_what_each_variant_needs(client, ask, winners):
    assert matches(judged(client, **ask), {"winners": winners})


@pytest.mark.parametrize(
    ("ask", "first"),
    [
        ({"variant": "home-stud", "up": ["2c", "Kd", "Ks"]}, 1),
        ({"variant": "seven-card-stud", "up": ["Kc 9d", "Ks 9h"], "preset": "tournament"}, 1),
        ({"variant": "seven-card-stud", "up": ["Kc 9d", "Ks 9h"], "preset": "tournament", "equal-boards": "seat"}, 0),
        ({"variant": "seven-card-stud", "up": ["Kc 9d 2c 3c", "Ks Th 2d 3d"], "shared": "9s"}, 1),
        ({"variant": "kankakee-no-joker", "up": ["Kc", "9h"], "shared": "9s"}, 1),
        ({"variant": "kankakee", "up": ["", ""]}, 0),
        ({"variant": "baseball", "up": ["Kc", "4d 9h"]}, 1),
        ({"variant": "mississippi-stud", "up": ["Kc Kd Kh 2c 3d", "5c 6d 7h 8s 9c"]}, 1),
        ({"variant": "juneau", "up": ["", "5c", "4d 4h"]}, 2),
    ],
)
def test_who_acts_first(client, ask, first):
    assert judged(client, **ask)["first"] == first


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        ({"variant": "", "hand": TWO}, "Name the variant"),
        ({"variant": "raz", "hand": TWO}, "“razz”"),
        ({}, "Give each player’s hand"),
        ({"hand": TWO, "up": ["2c", "3c"]}, "not both"),
        ({"hand": [KINGS_UP, ""]}, "Seat 2 has no cards"),
        ({"hand": [KINGS_UP, "Ac 2d 3h"]}, "Seat 2: That is 3 cards, and a hand of Razz has 7"),
        ({"hand": TWO, "shared": "5s"}, "has 6, besides what is shared"),
        ({"hand": [KINGS_UP, "Ac 2d 3h 4s 6c Qd Kc"]}, "king of clubs (Kc) is given twice"),
        ({"hand": [KINGS_UP, "Ac 2d 3h 4s 6c Qd Zh"], "name": ["Ann", "Bo"]}, "Bo: “Zh” is not a card"),
        ({"up": ["2c 3c", "4c"]}, "Seat 1 shows 2 and Seat 2 shows 1"),
        ({"up": ["2c 3c 4c 5c 6c", "7c"]}, "Seat 1 shows 4 and Seat 2 shows 1"),
        ({"up": ["2c 3c 4c 5c 6c 8c", "7c"]}, "That is 6 up cards"),
        ({"up": [f"{rank}c" for rank in "23456789T"]}, "at most 8 players"),
        ({"hand": TWO, "pot": "1.505"}, "chips or money"),
        ({"hand": TWO, "pot": "9" * 11}, "1,000,000,000"),
        ({"hand": TWO, "pot": 5, "paid": [1, 1]}, "not both"),
        ({"hand": TWO, "paid": [1]}, "each of the 2 hands"),
        ({"hand": TWO, "declare": ["low", "low"]}, "the cards speak"),
        ({"hand": TWO, "raises": "9"}, "3 or 4"),
        ({"hand": TWO, "name": "x" * 30}, "limit of 24"),
        ({"hand": TWO, "note": "x" * 5000}, "too long"),
        ({"variant": "follow-the-queen", "hand": TWO}, "say which is wild"),
        ({"variant": "kankakee-no-joker", "up": ["2c", "3c"]}, "shared card"),
        ({"variant": "pai-gow-split", "hand": TWO}, "slash"),
        ({"variant": "chicago", "hand": ["Kc Kd 9h 9s / 4c 3d Jh", SIX_LOW]}, "4 down cards"),
        ({"variant": "high-low-split", "hand": TWO, "declare": ["low", "up"]}, "high, low or both"),
        ({"variant": "kings", "hand": ["Ah 2c Kd 3s 4d 5h 9c", SIX_LOW], "declare": ["low", "low"]}, "shows K♦"),
    ],
)
def test_a_bad_query_is_a_400_that_names_the_cause(client, ask, named):
    response = client.get("/judge.json", {"variant": "razz"} | ask)
    assert (response.status_code, named in response.json()["error"]) == (400, True), response.json()


def test_chips_are_read_as_people_type_them(client):
    reply = judged(client, variant="razz", hand=TWO, paid=[" 1,000 ", "$1000"], folded=["10, 20", "5 chips"])
    assert reply["chips"] == [0, 2035]


def test_a_ruling_says_what_each_wild_stands_for_and_which_switch_decided_it(client):
    hands = ["Ah 5c 9h 6h 3h Jd 8s", "Ad Kd Qd 9d 8d 3c 4s"]
    reasons = " ".join(judged(client, variant="woolworth", hand=hands, **{"double-ace-flush": "on"})["reasons"])
    assert "5♣ stands for A♥" in reasons
    assert "House rule: A wild can be a second ace in a flush." in reasons
    assert "House rule" not in " ".join(judged(client, variant="woolworth", hand=TWO)["reasons"])


def test_a_turned_six_has_folded_its_holder(client):
    reply = judged(client, variant="six-youre-out", hand=["As / 6c 6d 6h 2c 3d", "Ks / Qc Jd 9h 8c 7d"], pot=10)
    assert (reply["chips"], "must fold" in reply["reasons"][0]) == ([0, 10], True)
    assert judged(client, variant="six-youre-out", up=["6c 6d", "2h", "Ah"])["first"] == 2


def test_an_up_queen_of_spades_is_ruled_a_redeal(client):
    reply = judged(client, variant="follow-the-queen-black-mariah", up=["Qs", "9h"], wild="none")
    assert (reply["ruling"], reply["redeal"]) == ("The hand must be dealt again.", True)


def test_failing_both_ways_in_the_main_pot_is_not_said_of_the_side_pot(client):
    hands = ["Ac Ad Ah Kc Kd 9s 9h", "2c 3d 4h 5s 6c Qd Jh", "8c 7d 4s 3s 2h Qs Js"]
    reply = judged(client, variant="high-low-split", hand=hands, declare=["high", "both", "low"], paid=[10, 50, 50])
    assert (reply["chips"], "wins nothing from the main pot" in " ".join(reply["reasons"])) == ([15, 80, 15], True)


def test_tied_players_with_different_cards_each_have_their_own_hand_named(client):
    reply = judged(client, variant="heinz-57", hand=["7s 7d 9d 9h 2c Jh Kc", "7c 7h Ks 4d 6c 9s Qs"])
    assert reply["reasons"][0] == "Seat 1 and Seat 2 split the pot, each with two sevens."
    names = [seat["high"]["name"] for seat in reply["seats"]]
    assert names == ["Two sevens (with four nines)", "Two sevens (with a straight flush, king high)"]


@pytest.mark.parametrize(
    ("money", "takes"),
    [
        ({"pot": "85¢"}, ("43¢", "42¢")),
        ({"pot": "250c", "unit": "25c"}, ("$1.25", "$1.25")),
        ({"pot": "85c", "currency": "€"}, ("€0.43", "€0.42")),
        ({"pot": "85", "unit": "0.05", "currency": "chips"}, ("42.50", "42.50")),
        ({"pot": "150", "unit": "0.5"}, ("75.00", "75.00")),
    ],
)
def test_a_pot_is_paid_in_the_money_that_it_was_given_in(client, money, takes):
    ruling = judged(client, variant="eight-or-better", hand=TWO, **money)["ruling"]
    assert ruling == "Seat 1 takes {} and Seat 2 takes {}.".format(*takes)


@pytest.mark.parametrize("field", ["dead", "shared", "marker", "dealt", "folded"])
def test_none_is_as_good_as_a_blank(client, field):
    ask = {"variant": "eight-or-better", "hand": TWO}
    assert judged(client, **ask, **{field: "None"})["winners"] == {"high": [0], "low": [1]}
