"""What people really bring: part of a hand, no suits, money, and cards that could not have been dealt."""

from itertools import product
from random import Random

import pytest

from rulebook.engine import play, variants
from rulebook.engine.errors import InputError
from rulebook.judge.reading.down_and_up_cards import read_board, read_hand
from rulebook.judge.rulings.text_and_json import ruling_for
from tests.games import sweep
from tests.judge.asking import KINGS_UP, SIX_LOW, TWO, judged, matches, refusal, said
from tests.stacking import codes

STUD = "seven-card-stud"


def laid(reading):
    """Down cards in brackets, and those that lie nobody knows how with a question mark."""
    shapes = {True: "{}", False: "({})", None: "{}?"}
    return " ".join(shapes[held.up].format("x" if held.unseen else held.face.code) for held in reading.cards)


@pytest.mark.parametrize(
    ("slug", "text", "read"),
    [
        (STUD, "As Kd 7c 8d", "(As) (Kd) 7c 8d"),
        (STUD, "xx 7c", "(x) (x) 7c"),
        (STUD, "xx xx 7c", "(x) (x) 7c"),
        (STUD, "????7c", "(x) (x) 7c"),
        (STUD, "(xx Kd) 7c", "(x) (Kd) 7c"),
        (STUD, "As xx 7c", "(As) (x) 7c"),
        (STUD, "(xx) 7c 8d 9h Ts (xx)", "(x) (x) 7c 8d 9h Ts (x)"),
        (STUD, "[As Kd] [7c]", "(As) (Kd) 7c"),
        (STUD, "As Kd 2c | 7c", "(As) (Kd) (2c) 7c"),
        (STUD, "As Kd 2c /", "(As) (Kd) (2c)"),
        ("baseball", "As Kd 4c 8d 9h Ts Jc 2c", "(As) (Kd) 4c 8d 9h Ts Jc (2c)"),
        ("kankakee", "As Kd joker 7c", "(As) (Kd) 7c"),
        ("juneau", "As Kd", "As? Kd?"),
    ],
)
def test_a_hand_so_far_is_read_as_it_was_dealt_unless_it_is_marked(slug, text, read):
    assert laid(read_hand(variants()[slug], text)) == read


def test_two_crosses_are_one_card_or_two_as_makes_a_whole_hand():
    for text in ("xx Kd 9h 9s 4c 3d Jh", "xx 9h 9s 4c 3d Jh", "9h 9s 4c 3d Jh xx"):
        assert len(read_hand(variants()[STUD], text).cards) == 7


def test_on_a_board_every_card_that_is_seen_is_up():
    assert laid(read_board(variants()[STUD], "XX 7c K")) == "(x) (x) 7c K"


@pytest.mark.parametrize(
    ("ask", "expected"),
    [
        ({"hand": ["A K 9 5 3", "2 2 4 6 7"]}, {"winners": {"high": [1]}}),
        ({"hand": ["Ah Kh 9h 5h 3", "2 2 4 6 7"]}, {"winners": {"high": [1]}}),
        ({"variant": "baseball", "hand": ["3 3 9 A K", "Q Q Q Q 9"]}, {"seats": [{"high": {"ranks": "AAAAK"}}, {}]}),
        ({"variant": "london-lowball", "hand": ["6 4 3 2 A K K", "7 4 3 2 A Q Q"]}, {"winners": {"low": [0]}}),
        ({"up": ["2", "3", "K", "K"]}, {"first": 0}),
        ({"up": ["2", "2c", "K"]}, {"first": 1}),
        ({"up": ["K 9", "K 9"]}, {"first": 0}),
        ({"hand": ["A K Q J T 3 2", "A K Q J T 4 2"], "pot": 10}, {"chips": [5, 5]}),
        ({"hand": ["As K Q J T 3 2", "A K Q J T 4 2"], "pot": 11}, {"chips": [6, 5]}),
        ({"hand": ["As Kd Qh Jc Tc", "Ad Kc Qs Jd Th"], "pot": 11}, {"chips": [6, 5]}),
        ({"hand": ["Ah Kd Qh Jc Tc", "Ad Kc Qs Jd Th"], "pot": 11, "odd-chip": "seat"}, {"chips": [6, 5]}),
        ({"variant": "chicago", "hand": ["As 2 3 4 9 9 J", "K K Q Q 7 7 8"]}, {"winners": {"high": [1], "spade": [0]}}),
        ({"wild": "Jh Js", "hand": ["J 9 7 4 2", "A A A K K"]}, {"winners": {"high": [1]}}),
        ({"hand": ["Ah Kh 9h 5h 3h x x", "(xx) Tc Td 4c 4d (Ts)"]}, {"winners": {"high": [1]}}),
        ({"variant": "eight-or-better", "hand": ["Kc Kd 9h 9s 4c", "Ac 2d 3h 4s 6c"]}, {"winners": {"low": [1]}}),
        ({"variant": "kankakee", "hand": ["joker Ac Ad 7s 6c", "Kc Kd Qh Qs 2c"]}, {"winners": {"high": [1]}}),
        ({"variant": "kankakee-no-joker", "shared": "9s", "hand": ["9s 9c 9d 2c 3d", "Ac Ad Kc Kd 4h"]},
         {"winners": {"high": [0]}}),
        ({"hand": ["joker joker Ac 7s 6c Qd 2h", "Jc Jd Jh 9s 4c 3d 8d"]}, {"winners": {"high": [0]}}),
        ({"variant": "chicago", "hand": ["joker 2c 7d 9h 4d 4c Jd", "3s 3d 8c Jh Qd 5c 2d"]},
         {"winners": {"high": [0], "spade": [1]}}),
        ({"wild": "J♠", "hand": ["Jh Ac Ad 7s 6c", "Js Kc Kd 7h 6d"]}, {"winners": {"high": [1]}}),
        ({"wild": "Js", "hand": ["Jh Ac Ad 7s 6c", "Js Kc Kd 7h 6d"]}, {"winners": {"high": [0]}}),
        ({"variant": "baseball", "up": ["Ks 5d 8h 2c Kd", "7c 7d Jh 5s"]}, {"first": 1}),
        ({"variant": "baseball", "up": ["Ks 4d 8h 2c Kd", "7c 7d Jh 5s"]}, {"first": 0}),
        ({"variant": "heritage-classic", "up": ["Ks 5d 8h 2c Kd", "7c 7d Jh 5s"]}, {"first": 0}),
        ({"up": ["(xx) Ks 5d 8h 2c Kd", "(xx) 7c 7d Jh 5s (x)"]}, {"first": 1}),
        ({"variant": "chicago", "hand": ["(2c 7d) Ks 9h 4d 4c Ah", "(Qs 3d 8c) Jh Jd 5c 2s"]},
         {"winners": {"spade": [1]}}),
        ({"variant": "chicago", "hand": ["(As) 2c 7d 9h 4d", "Tc Td Ts 4c 4h"]},
         {"winners": {"high": [1], "spade": [0]}}),
        ({"variant": "pai-gow-split", "up": ["Ks 5d 8h 2c Kd", "7c 7d Jh 5s"]}, {"first": 1}),
        ({"up": ["Ac Ad", "2c 3d", "Kc Kd"], "all-in": [0]}, {"first": 1}),
        ({"up": ["Ac Ad", "2c 3d", "Kc Kd"], "all-in": [0, 1]}, {"first": 2}),
        ({"variant": "eight-or-better", "hand": TWO, "declare": ["Hi", "hi-lo"], "pot": 10}, {"chips": [10, 0]}),
        ({"variant": "chicago", "hand": ["As 2c 7d Ks 9h 4d 4c", SIX_LOW], "declare": ["spades", "high"]},
         {"winners": {"high": [1], "spade": [0]}}),
    ],
)  # fmt: skip
def test_what_is_enough_to_rule_on_is_ruled_on(client, ask, expected):
    reply = judged(client, **{"variant": STUD} | ask)
    assert matches(reply, expected), reply


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        ({"up": ["2", "2h", "K"]}, "Suits decide who brings it in here, so give the suits of Seat 1’s cards."),
        ({"up": ["K 9", "K 9"], "equal-boards": "suit"}, "Suits decide who acts first"),
        ({"hand": ["A K Q J T 3 2", "A K Q J T 4 2"], "pot": 11}, "Suits decide who takes the odd chip"),
        ({"variant": "chicago", "hand": ["A 2 3 4 9 9 J", "K K Q Q 7 7 8"]}, "Suits decide who wins the spade"),
        ({"variant": "razzdugi", "hand": ["A 2 3 4 9 9 J", "A 2 3 5 7 7 8"]}, "Suits decide who wins the badugi"),
        ({"wild": "Jh Js", "hand": ["J 9 9 4 2", "A A K K 3"]}, "Suits decide who wins"),
        ({"hand": ["K K K 2 3", "K K 4 5 6"]}, "five kings"),
        ({"hand": ["Ah Kd Qh Jc Tc", "Ad Kc Qs Jd Th"], "pot": 11}, "decide the odd chip"),
        ({"variant": "heritage-classic", "hand": ["Ah Kd Qs Jc Tc", SIX_LOW]}, "can change what is wild"),
        ({"variant": "chicago", "hand": ["(Ks) 2c 7d 9h 4d", "Tc Td Ts 4c 4h"]}, "Give the rest of Seat 2’s hand"),
        ({"variant": "chicago", "hand": ["As 2c 7d 9h 4d", "(Ks 8c 8d) Tc Td 4c 4h"]}, "highest spade in the hole"),
        ({"variant": "football-points", "hand": ["Ah Kd Qs Jc Tc", SIX_LOW]}, "points"),
        ({"variant": "baseball-natural", "hand": ["Ah Kd Qs Jc Tc", SIX_LOW]}, "without"),
        ({"variant": "action-razz", "hand": ["Ah 2c 3c 4d 5d", SIX_LOW]}, "Give the rest of Seat 1’s hand"),
        ({"variant": "kings", "hand": ["Ah 2c 3c 4d 5d", SIX_LOW]}, "an up king bars a player from low"),
        ({"hand": ["(xx) Ks 9h 4d 4c (x)", SIX_LOW]}, "3 cards unseen"),
        ({"hand": ["Ah 2c 3c 4d 5d 7s", SIX_LOW]}, "or just the five that play"),
        ({"variant": "chicago", "hand": ["(2c 7d) Ks 9h 4d 4c As", "(Qs 3d 8c) Jh Jd 5c 2s"]}, "whether A♠ counts"),
        ({"variant": "baseball", "hand": ["(4c 2c 7d) Ks 9h 5d 5c As", SIX_LOW]}, "only an up four"),
        ({"variant": "football-wild", "hand": ["4c 8c 7d Ks 9h 5d 5c As", SIX_LOW]}, "only an up two"),
        ({"variant": "baseball", "up": ["Kc 9h", "5d"]}, "only an up four"),
        ({"variant": "six-youre-out", "hand": ["As 6c 6d 6h 2c 3d", "Kd 9c 9d 7h 5s Jd"]}, "was turned"),
        ({"up": ["(Kc)", "(4d)"]}, "No card is up"),
        ({"up": ["Kc x 9d", "4d 5d"]}, "cannot be unseen"),
        ({"up": ["(As Kd) As", "4d"]}, "twice"),
        ({"up": ["(As Kd) 7c", "As"]}, "twice"),
        ({"up": ["Kc", "", "4d"], "all-in": [1]}, "has no cards"),
        ({"up": ["Kc", "4d"], "all-in": ["Bo"]}, "index of a seat"),
        ({"up": ["Kc", "4d"], "all-in": [0, 1]}, "Everyone is all-in"),
        ({"hand": TWO, "pot": "8.30", "unit": "0.25"}, "smallest chip is 0.25"),
        ({"hand": TWO, "pot": "8", "unit": "0"}, "more than 0"),
        ({"hand": TWO, "paid": ["$8", "£8"]}, "one currency"),
        ({"hand": TWO, "pot": "-5"}, "chips or money"),
        ({"hand": TWO, "paid": [5, 5, 5]}, "more amounts"),
        ({"variant": "follow-the-queen-black-mariah", "wild": "queens", "hand": TWO}, "Queens are never wild"),
        ({"variant": "7 card stud high low", "hand": TWO}, "“eight-or-better”"),
        ({"variant": "Dirty Schultz", "hand": TWO}, "“change-the-diaper”"),
        ({"variant": "football", "hand": TWO}, "“football-wild”"),
    ],
)
def test_what_is_ambiguous_or_could_not_have_been_dealt_is_named(client, ask, named):
    assert named in refusal(client, **{"variant": STUD} | ask)


@pytest.mark.parametrize(
    ("money", "chips", "amounts"),
    [
        ({"pot": "$8.25"}, [413, 412], ["4.13", "4.12"]),
        ({"pot": "$9.00"}, [5, 4], ["5", "4"]),
        ({"pot": "8,25 €"}, [413, 412], ["4.13", "4.12"]),
        ({"pot": "75c", "unit": ".25"}, [2, 1], ["0.50", "0.25"]),
        ({"pot": "1,025", "unit": "25"}, [21, 20], ["525", "500"]),
        ({"pot": "0.30", "unit": "0.1"}, [2, 1], ["0.20", "0.10"]),
        ({"paid": ["$1", "$1"], "folded": "$0.50 $ 0.25"}, [138, 137], ["1.38", "1.37"]),
    ],
)
def test_money_is_exact_and_chips_count_the_smallest_chip(client, money, chips, amounts):
    reply = judged(client, variant="eight-or-better", hand=TWO, **money)
    assert (reply["chips"], reply["amounts"]) == (chips, amounts)


def test_the_ruling_speaks_in_the_tables_money(client):
    reply = judged(client, variant="eight-or-better", hand=TWO, pot="$8.25")
    assert reply["ruling"] == "Seat 1 takes $4.13 and Seat 2 takes $4.12."
    assert "413" not in " ".join(reply["reasons"])


@pytest.mark.parametrize(
    ("hands", "paid", "chips"),
    [
        ([KINGS_UP, "", SIX_LOW], [60, 60], [120, 0, 0]),
        ([KINGS_UP, "", SIX_LOW], [60, "", 60], [120, 0, 0]),
        ([KINGS_UP, "", SIX_LOW], [10, 20, 60], [30, 0, 60]),
        ([KINGS_UP, SIX_LOW, "", ""], [60, 60, 20, ""], [140, 0]),
    ],
)
def test_no_chip_that_was_paid_goes_missing(client, hands, paid, chips):
    assert judged(client, variant=STUD, hand=hands, paid=paid)["chips"] == chips


@pytest.mark.parametrize(
    ("ask", "told"),
    [
        ({"hand": ["A2345", "23456"]}, "never make a flush"),
        ({"hand": ["Ah Kh 9h 5h 2h", SIX_LOW]}, "five cards that play"),
        ({"hand": TWO, "wild": "3s 9s"}, "“3s” and “9s” were read as all the threes and nines"),
        ({"hand": TWO, "wild": "Jh Js"}, "Given as wild: J♥ and J♠."),
        ({"up": ["Ks 4d 9h 2c Kd", "9c 9d 3h 5s"]}, "K♦ is a river that was dealt up by mistake"),
        ({"variant": "chicago", "hand": TWO}, "in the order dealt"),
        ({"variant": "eight-or-better", "hand": TWO, "declare": ["high", "low"]}, "played it with one"),
        ({"variant": "follow-the-queen-black-mariah", "up": ["Q", "9"], "wild": "9"}, "taken not to be Q♠"),
    ],
)
def test_the_ruling_says_how_anything_unusual_was_read(client, ask, told):
    assert told in said(client, **{"variant": STUD} | ask)


def test_nothing_is_said_of_suits_that_nobody_gave(client):
    reply = judged(client, variant="chicago", hand=["As 2 3 4 9 9 J", "K K Q Q 7 7 8"])
    assert "Seat 2 does not win the spade, whatever the missing suits are." in reply["reasons"]
    assert ("face down" in " ".join(reply["reasons"]), reply["seats"][1]["spade"]) == (False, None)


def test_a_pile_is_called_a_pile(client):
    reply = judged(client, variant="pai-gow-split", hand=["Kc Kd 4c 3d Jh / 9h 9s", "Ac 2d 3h 4s 6c / Qd Qh"])
    assert reply["ruling"] == "Seat 1 wins the five-card pile. Seat 2 wins the two-card pile."


def test_a_bring_in_needs_suits_just_when_some_suits_would_change_it():
    for doors in product(["2", "2c", "2h", "2s", "3"], repeat=3):
        ways = product(*([door] if len(door) == 2 else [door + suit for suit in "cdhs"] for door in doors))
        firsts = {way.index(min(way)) for way in ways if len(set(way)) == 3}  # these codes sort as the cards do
        try:
            first = {ruling_for(variants()[STUD], {"up": doors}).first}
        except InputError:
            first = set()
        assert first == (firsts if len(firsts) == 1 else set()), doors


@sweep("slug")
def test_the_judge_takes_any_hand_that_was_really_dealt_and_agrees_with_the_table(slug):
    variant = variants()[slug]
    for seed in range(8):
        hand = play(variant, players=Random(seed).randint(2, variant.players), seed=seed)
        table = hand.table
        if not table.shown_down:
            continue
        seats = [table.seats[seat] for seat in table.live]
        fields = {
            "hand": [
                f"{codes(c for c in seat.cards if c not in seat.pile)} / {codes(seat.pile)}"
                if seat.pile
                else f"{codes(seat.down)} / {codes(seat.up)}"
                for seat in seats
            ],
            "wild": [" ".join(rank.letter for rank in variant.wild_ranks(table)) or "none"],
            "shared": [codes(table.shared)],
            "declare": [seat.declared or "" for seat in seats],
        }
        winners = ruling_for(variant, fields).showdown.winners
        assert {name: tuple(table.live[seat] for seat in won) for name, won in winners.items()} == hand.showdown.winners
