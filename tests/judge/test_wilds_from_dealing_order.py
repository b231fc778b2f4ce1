"""Working out the wild rank from the up cards."""

import pytest

from rulebook.engine import play, variants
from rulebook.engine.errors import InputError
from rulebook.engine.table.events import Dealt
from rulebook.judge.rulings.text_and_json import ruling_for
from tests.judge.asking import judged, refusal
from tests.pages import words
from tests.stacking import codes

QUEEN = "follow-the-queen"
HANDS = ["8h 8s Qd 5c 2d Jh Js", "Ac Ad 8c 9d Kc 4s 9h"]
HEADS_UP = "Qd 8c 5c 9d 2d Kc Jh 4s"


@pytest.mark.parametrize(
    ("dealt", "wild", "winner", "last_step"),
    [
        (HEADS_UP, ["8"], 0, "After Q♦ came 8♣, so eights are wild."),
        ("Qd 8c", ["8"], 0, "After Q♦ came 8♣, so eights are wild."),
        ("Qd 8c 7s 5c 9d Qh 2d Kc Jh 4s", ["2"], 0, "After Q♥ came 2♦, so twos are wild."),
        ("Qd 8c Qs Qh 5c 9d 2d Kc Jh 4s", ["5"], 0, "After Q♥ came 5♣, so fives are wild."),
        ("Q 8 Q 9", ["9"], 1, "After a queen came 9, so nines are wild."),
        (f"{HEADS_UP} Qh", [], 1, "The last up card of the hand was Q♥, which cancels any earlier rank."),
    ],
)
def test_the_card_after_the_latest_queen_is_wild_even_if_her_holder_folded(client, dealt, wild, winner, last_step):
    reply = judged(client, variant=QUEEN, hand=HANDS, dealt=dealt)
    assert (reply["wild"], reply["winners"]["high"], reply["chain"][-1]) == (wild, [winner], last_step)


def test_the_old_rank_stays_wild_while_a_queen_waits_for_the_next_street(client):
    reply = judged(client, variant=QUEEN, up=["Qd 5c", "8c Qh"], wild="from-hands")
    assert (reply["wild"], reply["first"], "waiting" in reply["chain"][-1]) == (["8"], 1, True)


def test_in_chase_the_queen_the_card_must_follow_in_the_same_hand(client):
    assert judged(client, variant="chase-the-queen", hand=HANDS, wild="from-hands")["wild"] == ["5"]
    folded_queen = "Qd 8c 7s 5c 9d Qh 2d Kc 6h Jh 4s"
    assert judged(client, variant="chase-the-queen", hand=HANDS, dealt=folded_queen)["wild"] == ["6"]


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        ({}, "or give the up cards in dealing order"),
        ({"dealt": "8c 5c"}, "leave out Q♦"),
        ({"dealt": "Qd 8c Qh"}, "it takes all of them"),
        ({"dealt": "Qd 8h"}, "one of Seat 1’s down cards"),
        ({"dealt": "Qd 8c Qd"}, "twice"),
        ({"dealt": HEADS_UP, "wild": "9"}, "make eights wild, but the wild rank is also given as nines"),
        ({"dealt": HEADS_UP, "wild": "none"}, "also given as none"),
        ({"wild": "from-hands", "hand": [HANDS[0], "", HANDS[1]]}, "Seat 2 has folded"),
        ({"wild": "from-hands", "hand": ["8h 8s Qd 5c 2d", HANDS[1]]}, "Not all of Seat 1’s up cards"),
        ({"variant": "baseball", "dealt": HEADS_UP}, "No wild follows a card"),
        ({"variant": "chase-the-queen", "dealt": "Qd 5c 8c 9d 2d Kc Jh 4s"}, "do not fit the hands"),
        ({"variant": "chase-the-queen", "dealt": "Qd 8c 7s 7d 5c 9d Qh Ts 2d Kc 6h Jh 4s"}, "which of the folded"),
    ],
)
def test_the_judge_never_guesses_the_order_of_the_deal(client, ask, named):
    assert named in refusal(client, **{"variant": QUEEN, "hand": HANDS} | ask)


def test_a_folded_players_queen_of_spades_still_forces_the_redeal(client):
    assert judged(client, variant="follow-the-queen-black-mariah", hand=HANDS, dealt="Qd 8c Qs 5c")["redeal"]


def test_the_page_shows_the_chain(client):
    page = words(client.get("/judge/", {"variant": QUEEN, "hand": HANDS, "dealt": "Qd 8c Qh 5c"}))
    assert all(step in page for step in ("made eights wild for a time", "so fives are wild"))


@pytest.mark.parametrize("slug", [QUEEN, "follow-the-queen-queens-wild", "chase-the-queen"])
def test_the_up_cards_of_a_real_deal_give_its_wild_rank(slug):
    variant, ruled = variants()[slug], 0
    for seed in range(60):
        hand = play(variant, players=5, seed=seed)
        if not hand.table.shown_down:
            continue
        dealt = codes(event.card for event in hand.events if isinstance(event, Dealt) and event.up)
        hands = [codes(hand.table.seats[seat].cards) for seat in hand.table.live]
        try:
            chain = ruling_for(variant, {"hand": hands, "dealt": [dealt]}).case.wilds.followed
        except InputError as error:
            assert "which of the folded" in str(error)  # noqa: PT017
            continue
        assert {*chain.ranks, *variant.fixed_wild_ranks} == variant.wild_ranks(hand.table)
        ruled += 1
    assert ruled > 20
