"""One reader for the judge and the odds, which accounts for every character and asks when text has two readings."""

import json
from pathlib import Path
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.errors import InputError
from rulebook.judge.odds.position_from_query import read_odds_case
from rulebook.judge.reading.refusals_and_questions import Query
from rulebook.judge.rulings.text_and_json import ruling_for
from tests.judge.asking import TWO, judged, matches, refusal

STUD = "seven-card-stud"
QUEEN_HANDS = ["8h 8s Qd 5c 2d Jh Js", "Ac Ad 8c 9d Kc 4s 9h"]

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "fixtures/reading.jsonl").read_text().splitlines()]


def near(actual, expected, within):
    if isinstance(expected, dict):
        return all(near(actual[key], part, within) for key, part in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(near(*pair, within) for pair in zip(actual, expected, strict=True))
    return abs(actual - expected) <= within


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_recorded_reading_comes_out_right(client, case):
    response = client.get(case["path"], case["ask"])
    reply, expect = response.json(), case["expect"]
    if "error" in expect or (case.get("or_asks") and "error" in reply):
        assert response.status_code == 400
        assert "error" in expect or any(word in reply["error"] for word in ("Write", "Put", "give"))
    elif "within" in case:
        assert "error" not in reply, reply
        assert near(reply | {"equity": [seat.get("equity") for seat in reply["seats"]]}, expect, case["within"]), reply
    else:
        assert matches(reply, expect), reply


def position(variant, **fields):
    """All that the odds of a query depend on."""
    fields = {name: [value] if isinstance(value, str) else value for name, value in fields.items()}
    found = read_odds_case(variants()[variant], Query(fields)).position
    return found.table, found.start, found.owed, found.ranges


@pytest.mark.parametrize(
    ("variant", "typed", "clean"),
    [
        ("chicago", {"hand": ["{2d 3d Ks} As Ad 7c 8h", "<Qs 9h> 9d 9c 4h 5d [Js]"]},
         {"hand": ["(2d 3d Ks) As Ad 7c 8h", "(Qs 9h) 9d 9c 4h 5d (Js)"]}),
        ("heritage-classic", {"hand": ["9h Ac Ad 4s [9c 9d 2h]", "[Kc Kd 5s] [Qc] [Qd] [7h] [5h]"]},
         {"hand": ["9h Ac Ad 4s (9c 9d 2h)", "Kc Kd 5s Qc Qd 7h 5h"]}),
        ("razz", {"up": ["[X X 6h]", "[Ks Kd 5d]"]}, {"up": ["x x 6h", "(Ks Kd) 5d"]}),
        ("razz", {"up": ["[2c 3c 6h]", "[Ks Kd 5d]"]}, {"up": ["2c 3c 6h", "Ks Kd 5d"]}),
        (STUD, {"up": ["Dealt to AK47 [As Ad 2c 3c 4c 9d] [Ah]", "Dealt to Bo [Ks 5d 6d 7h]"]},
         {"up": ["(As Ad) 2c 3c 4c 9d (Ah)", "Ks 5d 6d 7h"], "name": ["AK47", "Bo"]}),
        (STUD, {"hand": [f"Seat 4: Al showed [{TWO[0]}] and won (12) with two pair, Kings and Nines",
                         f"Bo shows [{TWO[1]}] a pair of Queens"]}, {"hand": TWO, "name": ["Al", "Bo"]}),
        (STUD, {"hand": ["three kings and two 9's", "the four deuces, A"]}, {"hand": ["K K K 9 9", "2 2 2 2 A"]}),
        (STUD, {"hand": ["two jokers two As K", "one king three 9s Q"]}, {"hand": ["joker joker A A K", "K 9 9 9 Q"]}),
        (STUD, {"hand": TWO, "wild": "both red nines, one suicide king"}, {"hand": TWO, "wild": "9h 9d Kh"}),
        (STUD, {"hand": TWO, "wild": "2 jacks, 1 suicide king"}, {"hand": TWO, "wild": "2 J Kh"}),
        ("chicago", {"hand": ["2s 3s - As Ad 7c 8h Ks", TWO[1]]}, {"hand": ["2s 3s As Ad 7c 8h Ks", TWO[1]]}),
        (STUD, {"hand": TWO, "wild": "all four treys"}, {"hand": TWO, "wild": "3"}),
        (STUD, {"hand": TWO, "paid": ["5,25", "5,25"], "folded": "1,50 2,25"},
         {"hand": TWO, "paid": ["5.25", "5.25"], "folded": ["1.50", "2.25"]}),
        (STUD, {"hand": TWO, "pot": "8.50", "unit": ".5", "currency": "£"},
         {"hand": TWO, "pot": "£8.50", "unit": "50p"}),
    ],
)  # fmt: skip
def test_each_way_of_writing_gets_the_ruling_of_the_plain_one(client, variant, typed, clean):
    reply = judged(client, variant=variant, **clean)
    assert "error" not in reply
    assert judged(client, variant=variant, **typed) == reply


@pytest.mark.parametrize(
    ("variant", "typed", "clean"),
    [
        ("chicago", ["[2c Qs Kh] [9h] [4d]", "[As Ks] [3c]"], ["2c Qs Kh 9h 4d", "(x x) As Ks 3c"]),
        ("razz", ["A29", "[8-][8-]7"], ["A29", "(8- 8-) 7"]),
        ("razz", ["A29", "8– 8– 7, No Pair"], ["A29", "(8- 8-) 7 no pair"]),
        ("razz", ["A29", "8 - 6 - 4"], ["A29", "8 6 4"]),
        (STUD, ["As Ad 7c", "x♥ *h 9h"], ["As Ad 7c", "(xh xh) 9h"]),
        (STUD, ["As ?? 7c", "? ? 6h"], ["(As *) 7c", "** 6h"]),
        (STUD, ["As Ad 7c", "KxQxJx"], ["As Ad 7c", "K Q J"]),
        (STUD, ["As Ad 7c", "xxh6"], ["As Ad 7c", "(x x) 6h"]),
        (STUD, ["As Ad 7c", "10+10+Ks"], ["As Ad 7c", "(T+ T+) Ks"]),
    ],
)
def test_each_way_of_writing_gets_the_odds_of_the_plain_one(variant, typed, clean):
    assert position(variant, hand=typed) == position(variant, hand=clean)


@pytest.mark.parametrize(
    ("path", "ask", "shown"),
    [
        ("judge", {"variant": "chicago", "hand": ["2d 3d [As Ad 7c 8h] Ks", TWO[1]]}, "never deals four cards down"),
        ("judge", {"up": ["Ts 4s [9d]", "Kc Kd 2c"]}, "never deals one card down"),
        ("judge", {"variant": "have-a-heart", "up": ["[6h Jc 4h 9d]", "[2c 3d]"]}, "If some are hole cards"),
        ("judge", {"up": ["As Kd 7c", "3c"]}, "write (As Kd) 7c"),
        ("judge", {"hand": ["two 8 9 4 A", TWO[1]]}, "“two eights”"),
        ("judge", {"hand": ["a king 9 4 3", TWO[1]]}, "“ace, king”"),
        ("judge", {"hand": ["8- 7 6 5 4", TWO[1]]}, "A range has odds"),
        ("judge", {"hand": TWO, "wild": "two jacks"}, "“twos and jacks”"),
        ("judge", {"hand": TWO, "wild": "the 2 one-eyed jacks"}, "“twos and one-eyed jacks”"),
        ("judge", {"hand": TWO, "wild": "all 4 deuces"}, "“deuces” for just four cards"),
        ("judge", {"hand": TWO, "wild": "2 red kings"}, "“red kings” for just two cards"),
        ("judge", {"hand": TWO, "wild": "2 jokers"}, "“jokers” for just two cards"),
        ("judge", {"variant": "chicago", "hand": ["2s 3s Ks - As Ad 7c 8h", TWO[1]]}, "“(2s 3s Ks) As Ad 7c 8h”"),
        ("judge", {"variant": "chicago", "hand": ["“2s 3s Ks” As Ad 7c 8h", TWO[1]]}, "“2s 3s Ks As Ad 7c 8h”"),
        ("odds", {"hand": ["As Ad 7c", "(TT+) 5"]}, "a range of pairs"),
        ("odds", {"hand": ["As Ad 7c", "88- 5"]}, "a range of pairs"),
        ("odds", {"hand": ["As Ad 7c", "KxQx5h"]}, "“K Q 5h” for just those cards or “K x Q x 5h”"),
        ("odds", {"hand": ["As Ad 7c", "x x Qs"], "dead": "Kx2"}, "could be a count"),
        ("odds", {"hand": ["As Ad 7c", "a pair of kings"]}, "a pair of kings is K K x"),
        ("odds", {"hand": ["As Ad 7c", "three low cards"]}, "8- 8- 8- no pair"),
        ("odds", {"hand": ["As Ad 7c", "(8 or lower) x 7"]}, "cannot go inside brackets"),
        ("judge", {"hand": TWO, "wild": "red 7s and 9s"}, "red 9s"),
        ("judge", {"hand": TWO, "wild": "2-5"}, "all between them"),
        ("judge", {"hand": TWO, "wild": "J Q hearts"}, "one suit for more than one rank"),
        ("judge", {"hand": TWO, "paid": [20, 20], "folded": "1,50"}, "“1.50” for one amount or “1 50”"),
        ("judge", {"hand": [TWO[0], "", TWO[1]], "paid": [5, 9, 8]}, "nobody still in paid more than 8 chips"),
        ("judge", {"hand": TWO, "pot": "85", "unit": "5c"}, "85¢ or $85"),
        ("judge", {"hand": TWO, "pot": "85", "unit": "0.05"}, "85¢ or $85"),
        ("judge", {"hand": TWO, "paid": ["50p", "50"]}, "50p or £50"),
        ("judge", {"variant": "razz", "hand": ["7-5-x-x-x", "7-x-x-x-x"]}, "give more of"),
        ("judge", {"variant": "razz", "hand": ["7-5-x-x-x", "7 5 4 2 A"]}, "give more of Seat 1’s low"),
        ("judge", {"variant": "eight-or-better", "hand": ["7-5-x-x-x", "7-6-x-x-x"]}, "not yet a hand"),
        ("odds", {"hand": ["As Ad 7c", "x x Qs"], "dead": "Kd 2 4s"}, "“two fours”"),
        ("odds", {"hand": ["As Ad 7c", "two hearts, 9h"]}, "“xh xh”"),
        ("odds", {"hand": ["As Ad 7c", "Kh Kd or Qs 9c"]}, "a whole hand on each side"),
        ("odds", {"hand": ["As Ad 7c", "(K or Q) x 9c"]}, "a whole hand on each side"),
        ("odds", {"variant": "razz", "hand": ["A29", "(A2)3; (45)6"]}, "“(A2)3 or (45)6”"),
        ("odds", {"variant": "razz", "hand": ["A29", "A-5 A-5 7"]}, "or one in between"),
        ("odds", {"variant": "razz", "hand": ["A29", "8-,8-,7"]}, "not a comma. Write “8- 8- 7”"),
        ("odds", {"variant": "razz", "hand": ["A29", "(8-, 8-) 7"]}, "not a comma. Write “(8- 8-) 7”"),
        ("odds", {"variant": "baseball", "hand": ["As Ad 7c 8c", "Kd 9c"]}, "“(x x) Kd 9c” for just the up cards"),
        ("odds", {"variant": "chicago", "hand": ["As Ad 7c/", "x x 9c"]}, "never deals three cards down"),
        ("odds", {"hand": ["As Ad 7c*", "x x 9c"]}, "x for any card"),
        ("judge", {"hand": TWO, "wild": "a one-eyed jack"}, "for aces as well"),
        ("odds", {"variant": "follow-the-queen", "hand": ["As Ad 7c", "x x 9c"]}, "say which is wild"),
        ("odds", {"hand": ["Ks Kd Kc", "(K+ K+) Kh"], "dead": "As Ad Ah"}, "K♠"),
    ],
)
def test_text_with_two_readings_is_asked_about_with_how_to_write_it(client, path, ask, shown):
    response = client.get(f"/{path}.json", {"variant": STUD} | ask)
    assert (response.status_code, shown in response.json()["error"]) == (400, True), response.json()


@pytest.mark.parametrize(
    ("ask", "winners"),
    [
        ({"variant": "razz", "hand": ["8xxxx", "7-6-5-x-x", "9-4-3-2-A"]}, [1]),
        ({"variant": "razz", "hand": ["8-6-4-xx", "8 6 5 2 A"]}, [0]),
        ({"variant": "razz", "hand": ["5-x-x-x-x", "A 2 3 4 5"]}, [0, 1]),
        ({"variant": "lowball", "home-low": "deuce-to-seven", "hand": ["7-6-x-x-x", "8 5 4 3 2"]}, [0]),
    ],
)
def test_a_low_named_by_its_top_cards_is_ruled_on_and_no_more_is_said_of_it(client, ask, winners):
    reply = judged(client, **ask)
    assert (reply["winners"]["low"], reply["seats"][0]["low"]) == (winners, None)
    assert reply["reasons"][0].startswith("Whatever the cards not named")
    assert 0 not in [hand.seat for hand in client.get("/judge/", ask).context["ruling"].hands]


def test_the_first_wild_moves_and_the_others_stay_for_the_judge_and_the_odds_alike(client):
    game, so_far = "follow-the-queen", [hand[:14] for hand in QUEEN_HANDS]
    ways = [["8 2"], ["8", "2"], ["from-hands", "2"], ["from-hands deuces"]]
    assert all(position(game, hand=so_far, wild=wild) == position(game, hand=so_far, wild="8 2") for wild in ways)
    assert position(game, hand=so_far, wild="2 8") != position(game, hand=so_far, wild="8 2")
    asks = [*({"wild": wild} for wild in ways), {"wild": ["from-dealt", "2"], "dealt": "Qd 8c"}]
    for ask in asks:
        assert judged(client, variant=game, hand=QUEEN_HANDS, **ask)["seats"][0]["high"]["ranks"] == "JJJJJ"
    assert "say which is wild" in refusal(client, variant=game, hand=QUEEN_HANDS, wild=["", "2"])


def test_a_hand_that_must_be_redealt_has_no_winners_and_pays_nothing(client):
    reply = judged(client, variant="follow-the-queen-black-mariah", hand=QUEEN_HANDS, dealt="Qd 8c Qs 5c", pot=10)
    assert (reply["redeal"], "winners" in reply, reply["chips"], reply["pots"]) == (True, False, [0, 0], [])


def test_a_repeated_card_is_named_before_the_form_asks_whether_the_hand_is_finished(client):
    ask = {"variant": STUD, "was": STUD, "ask": "winners", "hand": ["As Ad 7c 8d 9h", "Ks Kd As 4c 2h"]}
    page = client.get("/judge/", ask).content.decode()
    assert ("is given twice" in page, "Is the hand finished" in page) == (True, False)


def test_a_fee_can_leave_a_folded_player_with_the_most_paid(client):
    assert judged(client, variant="baseball", hand=TWO, paid=[5, 5], folded=8)["chips"] in ([18, 0], [0, 18])


def test_money_with_no_sign_is_not_called_chips(client):
    assert judged(client, variant=STUD, hand=TWO, pot="8.50", unit="0.50")["ruling"] == "Seat 1 takes 8.50."


@pytest.mark.parametrize(("dead", "outs"), [("three hearts", 6), ("", 9), ("two 9s", 9 - 2 / 4)])
def test_dead_cards_may_be_counted_by_suit_or_by_rank(client, dead, outs):
    """Four hearts wait for a fifth. Of two dead nines, half of one is a heart, on average."""
    reply = client.get("/odds.json", {"variant": STUD, "hand": "Ah Kh 5h 2h 7c Jd", "dead": dead}).json()
    left = 46 - {"three hearts": 3, "": 0, "two 9s": 2}[dead]
    assert reply["seats"][0]["hands"]["high"]["a flush"] == pytest.approx(outs / left, abs=0.006)


def test_unseen_cards_do_not_make_a_hand_short(client):
    reply = client.get("/odds.json", {"variant": "razz", "hand": ["A23", "x x x"]}).json()
    assert not any("uneven" in sentence for sentence in reply["assumes"])


def test_a_range_says_how_many_holdings_fit(client):
    """Three aces are out, and nines are the door card's rank. Each of the other eleven makes six pairs."""
    reply = client.get("/odds.json", {"variant": STUD, "hand": ["As Ad Ah", "(x x) 9h buried pair"]}).json()
    assert reply["seats"][1]["holdings"] == 6 * 11


GOOD_RULINGS = [
    ("chicago", {"hand": ["(2d 3d Ks) As Ad 7c 8h", "[Qs 9h Js] 9d 9c 4h 5d"], "pot": ["40"]}),
    ("razz", {"hand": ["8-6-4-3-A", "A2357"]}),
    ("home-stud", {"hand": ["9h 9d 9c Ks 5d Jc 7h", "two aces K Q 2"], "wild": ["one-eyed jacks and treys"]}),
    ("eight-or-better", {"hand": TWO, "paid": ["$12.50", "$12.50"], "folded": ["$1.50 $2"]}),
    (STUD, {"up": ["(Ac Ad) 2c 5d", "Kc 9d"]}),
    ("follow-the-queen", {"hand": QUEEN_HANDS, "dealt": ["Qd 8c 5c 9d"]}),
]
GOOD_ODDS = [
    ("razz", {"hand": ["A 2 9", "(8- 8-) 7 no pair"], "dead": ["4 4 K"]}),
    (STUD, {"hand": ["As Ad 7c", "(xh xh) 9h or (K K) 9h"], "dead": ["2c 3d"]}),
    ("chicago", {"hand": ["2c Qs Kh 9h", "(x x) As Ks"]}),
]
STRAY_MARKS = "!#%^_=~@`<>[]{}()\"'&:?"
STRAY_WORDS = ["maybe", "not", "pair", "suited", "offsuit", "low", "wild", "or", "of", "but", "red", "all", "down", "+"]


def outcome(slug, fields, odds):
    if odds:
        return position(slug, **fields)
    reply = ruling_for(variants()[slug], fields).as_json()
    return [reply.get(name) for name in ("first", "winners", "amounts", "seats")]


@pytest.mark.parametrize(
    ("slug", "fields", "odds"), [(*g, False) for g in GOOD_RULINGS] + [(*g, True) for g in GOOD_ODDS]
)
def test_a_stray_mark_or_word_never_changes_a_result_in_silence(slug, fields, odds):
    rng, expected, refused = Random(slug), outcome(slug, fields, odds), 0
    for _ in range(150):
        name = rng.choice(list(fields))
        place = rng.randrange(len(fields[name]))
        text = fields[name][place]
        if rng.random() < 0.5:
            at, stray = rng.randint(0, len(text)), rng.choice(STRAY_MARKS)
        else:
            at = rng.choice([0, len(text), *(at for at, char in enumerate(text) if char == " ")])
            stray = f" {rng.choice(STRAY_WORDS)} "
        spoilt = fields | {name: [*fields[name][:place], text[:at] + stray + text[at:], *fields[name][place + 1 :]]}
        try:
            assert outcome(slug, spoilt, odds) == expected, spoilt
        except InputError:
            refused += 1
    assert 0 < refused < 150
