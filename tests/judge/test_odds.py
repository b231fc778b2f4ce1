"""/odds.json and /odds/, as people ask them."""

import json
from pathlib import Path

import pytest

from rulebook.engine.odds.equity import odds
from rulebook.judge.odds.text_and_json import percent, rounded_parts

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "fixtures/odds.jsonl").read_text().splitlines()]
SIXTH = ["As Ah 7d 5h 2c Td", "Kc Jc 9c 3c 3d 8s"]


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr("rulebook.judge.odds.text_and_json.odds", lambda position: odds(position, 30_000))


@pytest.fixture
def ask(client):
    def asking(variant, *hands, status=200, **more):
        response = client.get("/odds.json", {"variant": variant, "hand": hands, **more})
        assert response.status_code == status, response.json()
        return response.json()

    return asking


@pytest.fixture
def show(client):
    def showing(variant, *hands, status=200, **more):
        response = client.get("/odds/", {"variant": variant, "hand": hands, **more}, follow=True)
        assert response.status_code == status
        return response.content.decode()

    return showing


def equities(reply):
    return [seat["equity"] for seat in reply["seats"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["ask"]["variant"])
def test_it_gives_the_recorded_odds_exactly(client, case):
    reply = client.get("/odds.json", case["ask"]).json()
    assert (reply["exact"], reply["margin"], equities(reply)) == (True, 0, case["expect"]["equity"])


def test_a_sampled_reply_is_always_the_same_and_has_no_more_digits_than_it_supports(ask, small_budget):
    reply = ask("razz", "As 2h 3d", "xx Kc", "x x 5c")
    assert reply == ask("razz", "A♠ 2♥ 3♦", "(?? ??) Kc", "x x / 5c")
    assert not reply["exact"]
    assert reply["margin"] > 0
    assert all(equity == round(equity, 4) for equity in equities(reply))
    assert sum(equities(reply)) == pytest.approx(1)


def test_only_a_certainty_is_printed_as_all_or_nothing():
    assert [percent(chance, True) for chance in (0, 0.0004, 0.5604, 0.9996, 1)] == [
        "0%",
        "<0.1%",
        "56.0%",
        ">99.9%",
        "100%",
    ]
    assert [percent(chance, False) for chance in (0, 0.004, 0.5604, 0.996, 1)] == ["none", "<1%", "56%", ">99%", "all"]
    assert rounded_parts([1 / 3] * 3, 3) == [0.334, 0.333, 0.333]


def test_a_stated_wild_plays_as_it_does_in_a_game_that_has_it(ask):
    assert equities(ask("home-stud", *SIXTH, wild="5 10")) == equities(ask("woolworth", *SIXTH))
    assert equities(ask("home-stud", *SIXTH, wild="Jc")) != equities(ask("home-stud", *SIXTH, wild="J"))


def test_house_rules_apply(ask):
    hands = ("As 2h 3d 4c 5s Kd", "7h 5d 4h 3c 2c Qd")
    assert equities(ask("lowball", *hands))[0] > 0.9
    assert equities(ask("lowball", *hands, **{"home-low": "deuce-to-seven"}))[0] < 0.1


def test_ranks_alone_will_do_where_suits_cannot_matter(ask):
    assert equities(ask("razz", "A234K", "98752")) == [0.563835, 0.436165]
    assert ask("seven-card-stud", "A234K", "98752")["seats"][0]["holdings"] == 4**5


def test_an_empty_seat_keeps_its_place(ask):
    first, second = equities(ask("seven-card-stud", *SIXTH))
    assert equities(ask("seven-card-stud", SIXTH[0], "", SIXTH[1], "")) == [first, 0, second]


def test_the_wild_that_follows_a_queen_comes_from_the_hands_or_the_dealing_order_or_is_stated(ask):
    hands = ("As Ah Qd 5h 2c Td", "Kc Jc 9c 3c 3d 8s")
    nines = equities(ask("home-stud", *hands, wild="9"))
    assert equities(ask("follow-the-queen", *hands, wild="from-hands")) == nines
    assert equities(ask("follow-the-queen", *hands, wild="9")) == nines
    assert equities(ask("follow-the-queen", *hands, wild="none")) == equities(ask("home-stud", *hands))
    folded = ask("follow-the-queen", *hands, dealt="Qd Js 9c 5h 3c 2c 3d Td 8s")
    assert equities(folded) == equities(ask("home-stud", *hands, wild="J", dead="Js"))
    assert (
        "say which rank is wild" in ask("follow-the-queen", *hands, dead="Js", wild="from-hands", status=400)["error"]
    )


def test_a_last_queen_cancels_the_wild_and_an_earlier_one_waits(ask, show, small_budget):
    hands = ("As Ah Qd 5h 2c Td", "Kc Jc 9c 3c 3d Qs")
    assert equities(ask("follow-the-queen", *hands, wild="from-hands")) == equities(ask("home-stud", *hands))
    assert "A queen is waiting for the next up card." in show(
        "follow-the-queen", "As Ah 7d", "Kc Jc Qs", wild="from-hands"
    )


def test_a_stated_wild_rank_is_replaced_by_a_later_queen(ask, small_budget):
    hands = ("Kc Kh Kd 3c 2d", "9s 9h 9d 5h Qs")
    assert equities(ask("follow-the-queen", *hands, wild="9"))[1] < 0.3
    assert equities(ask("home-stud", *hands, wild="9"))[1] > 0.7


def test_wilds_that_run_in_sequence_come_from_the_hands_or_are_stated(ask):
    hands = ("As Ah 4d 2h 7c Td", "Kc Jc 9c 3c 3d 8s")
    threes = equities(ask("home-stud", *hands, wild="3"))
    assert equities(ask("sequence", *hands, wild="from-hands")) == equities(ask("sequence", *hands, wild="3")) == threes
    assert "say which rank is wild" in ask("sequence", *hands, dead="4s", wild="from-hands", status=400)["error"]


def test_the_number_of_players_sets_a_countdown(ask):
    assert equities(ask("countdown", *SIXTH)) == equities(ask("deuces-wild", *SIXTH))


def test_a_joker_in_the_deck_is_one_more_card_to_come(ask):
    assert ask("stud-with-the-bug", *SIXTH)["deals"] == ask("home-stud", *SIXTH, wild="joker")["deals"] == 41 * 40


def test_a_swap_that_costs_something_is_turned_down(ask):
    reply = ask("stud-with-a-twist", *SIXTH)
    assert equities(reply) == equities(ask("home-stud", *SIXTH))
    assert any("turns down anything optional" in sentence for sentence in reply["assumes"])


def test_a_bonus_card_is_not_taken_for_the_next_street_and_one_still_due_is_dealt(ask, small_budget):
    assert ask("baseball", "As Ah 4d 5h 2c", "Kc Jc 8c 7c")["street"] == "fourth"
    reply = ask("baseball", "As Ah 4d", "Kc Jc 8c")
    assert reply["street"] == "third"
    assert "Seat 1 one card" in reply["assumes"][-1]


def test_a_shared_card_is_in_every_hand(ask):
    hands = ("As Ah 7d 5h 2c", "Kc Jc 9c 3c 3d")
    assert equities(ask("kankakee-no-joker", *hands, shared="4c"))[1] > 0.95
    assert equities(ask("kankakee-no-joker", *hands, shared="Ad"))[0] > 0.75


def test_a_marker_may_be_given_as_a_card_a_rank_or_the_wild(ask, small_budget):
    hands = ("As Ah 7d 7c 2c Td", "Kc Kh 9c 3c 2d 8s")
    by_rank = ask("change-the-diaper", *hands, marker="K")
    assert by_rank == ask("change-the-diaper", *hands, wild="kings")
    assert equities(by_rank)[1] == pytest.approx(equities(ask("change-the-diaper", *hands, marker="Ks"))[1], abs=0.12)
    assert "also given as nines" in ask("change-the-diaper", *hands, marker="Ks", wild="9", status=400)["error"]


def test_cards_lost_to_a_marker_are_not_replaced(ask, small_budget):
    reply = ask("good-bad-ugly", "(As Ah) 7d 5h", "(Kc Jc) 9c 3c 8s", marker="4d 2h")
    assert reply["street"] == "fifth"
    assert not any("uneven" in sentence for sentence in reply["assumes"])


def test_the_chance_of_a_redeal_is_given(ask, show, small_budget):
    hands = ("As Ah 7d 5h 2c", "Kc Jc 9c 3c 3d")
    assert ask("follow-the-queen-black-mariah", *hands, wild="none")["redeal"] == pytest.approx(2 / 42, abs=0.03)
    assert "of deals from here are dealt again" in show("follow-the-queen-black-mariah", *hands, wild="none")


@pytest.mark.parametrize(
    ("variant", "hands", "more", "cause"),
    [
        ("seven-card-stud", ["", ""], {}, "Give each player’s hand"),
        ("seven-card-stud", ["As Ah 7d", "As Kd 2c"], {}, "given twice"),
        ("seven-card-stud", ["As Ah 7d", "Ks Kd 2c"], {"dead": "7d"}, "given twice"),
        ("seven-card-stud", ["As Ah 7d", "Ks Kd zz"], {}, "Seat 2: “zz” is not a card"),
        ("seven-card-stud", ["As Ah 7d", "Ks Kd 2c"], {"dead": "zz"}, "Dead cards: “zz”"),
        ("seven-card-stud", ["As Ah 7d 2c 3c 4c 5c 6c", "Ks Kd"], {}, "at most 7"),
        ("seven-card-stud", ["x x x"] * 9, {}, "at most 8 players"),
        ("seven-card-stud", ["x x x x x x x"] * 8, {}, "One deck does not have enough"),
        ("seven-card-stud", SIXTH, {"dead": "x " * 60}, "One deck does not have enough"),
        ("seven-card-stud", SIXTH, {"street": "ninth"}, "no street named"),
        ("seven-card-stud", SIXTH, {"street": "third"}, "too many cards"),
        ("seven-card-stud", SIXTH, {"marker": "2d"}, "has none"),
        ("seven-card-stud", SIXTH, {"dealt": "7d 9c"}, "No wild follows a card"),
        ("stud", SIXTH, {}, "Did you mean"),
        ("chicago", ["(As Ah 7d 5h) 2c", "Ks Kd 2d"], {}, "never deals four cards down"),
        ("follow-the-queen", SIXTH, {"wild": "Q"}, "never wild"),
        ("follow-the-queen-black-mariah", ["As Ah Qs", "Ks Kd 2d"], {"wild": "none"}, "dealt again"),
        ("change-the-diaper", ["As Ah 7d 7c", "Ks Kd 2d 3d"], {}, "say which card"),
        ("good-bad-ugly", ["As Ah Kc 4c", "Kd Ks 5d 2c"], {}, "The Good has been turned"),
        ("good-bad-ugly", SIXTH, {"marker": "4d 2h 6h"}, "no longer holds 2♣"),
        ("good-bad-ugly", SIXTH, {"marker": "4d Qh 8h"}, "Seat 2 is out"),
        ("cowboys", ["(As Ah 2d 2h) Kd 5h 2c Td", "(Kc Jc 4s) 9c 3c 3d 8s"], {}, "say which street"),
        ("night-baseball", SIXTH, {}, "whose turn it is"),
        ("auction", SIXTH, {}, "choices decide the cards"),
        ("linoleum", ["As Ah 7d", "Ks Kd 2d"], {}, "on sixth street"),
        ("boston", ["(As Ah 7d 2c)", "(Ks Kd 2d 3d)"], {}, "no odds yet"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(ask, variant, hands, more, cause):
    assert cause in ask(variant, *hands, status=400, **more)["error"]


def test_the_page_shows_each_half_the_scoop_the_outs_and_what_it_assumes(show):
    page = show("eight-or-better", *SIXTH, name=["<Ann>", "Bo"])
    for words in (
        "&lt;Ann&gt; is the favourite",
        "66.2%",
        "Scoop",
        "Bo has 21 outs for the high",
        "Any low",
        "Nobody folds",
    ):
        assert words in page
    assert "<Ann>" not in page


def test_only_house_rules_that_bear_on_the_odds_are_listed(show):
    assert "<strong>House rules.</strong>" not in show("razz", *SIXTH, raises=4, **{"home-low": "ace-to-six"})
    assert "<strong>House rules.</strong>" in show("lowball", *SIXTH, **{"home-low": "ace-to-six"})


def test_a_refusal_keeps_what_was_typed(show):
    page = show("razz", "As 2h zz", "Kc Kd 4h", dead="9s", name=["Ann"], status=400)
    for value in ("As 2h zz", "Kc Kd 4h", "9s", "Ann"):
        assert f'value="{value}"' in page


def test_the_form_is_sent_on_to_a_tidy_address(client):
    form = {"was": "razz", "variant": "razz", "hand": [*SIXTH, "", ""], "name": [""] * 4, "dead": "", "wild": ""}
    assert client.get("/odds/", form).url.startswith(
        "/odds/?variant=razz&hand=As+Ah+7d+5h+2c+Td&hand=Kc+Jc+9c+3c+3d+8s&preset="
    )


def test_a_game_without_odds_says_so_before_any_card_is_entered(show):
    assert "Night Baseball has no odds here" in show("night-baseball")


def test_the_judge_links_to_the_odds_with_its_cards(client, small_budget):
    ruling = client.get("/judge/", {"variant": "razz", "up": ["2c 7d", "Kc 4h"]})
    assert "Fourth street" in client.get(ruling.context["odds_link"]).content.decode()


def test_a_finished_hand_can_be_wound_back_a_street(client):
    page = client.get("/odds/", {"variant": "razz", "hand": [f"{SIXTH[0]} 4d", f"{SIXTH[1]} Qd"]})
    assert page.context["report"].headline == "Seat 1 wins"
    assert page.context["earlier"] == "/odds/?variant=razz&hand=As+Ah+7d+5h+2c+10d&hand=Kc+Jc+9c+3c+3d+8s"


def test_the_page_says_what_changes_the_figures_before_it_gives_them(client, small_budget):
    def before_the_bars(variant, *hands):
        return client.get("/odds/", {"variant": variant, "hand": hands}).text.split('class="plain chances"')[0]

    assert "put an x first for each down card" in before_the_bars("chicago", "Ks 2d 5c 9h", "As 7d 8d")
    assert "put an x first" not in before_the_bars("chicago", "Ks 2d 5c 9h", "x x As 7d")
    riding = before_the_bars("mariah", "As 2d 5c", "Kh Kd Kc")
    assert "<h1>This hand is likely to be dealt again" in riding
    assert "Share of the pot, if this deal stands" in riding


def test_holding_a_spade_is_not_called_a_chance_to_win(client):
    page = client.get("/odds/", {"variant": "chicago", "hand": ["As 2d 5c 9h 9d 3c", "Ks Kd Kc 8h 7d 2c"]}).text
    assert '<th scope="row">Has any spade down</th><td>100%</td><td>100%</td>' in page


def bars(client, variant, *hands):
    context = client.get("/odds/", {"variant": variant, "hand": hands}).context
    figures = [{bar.label: bar.figure for bar in parts} for _, parts in context["bars"]]
    return figures, context["report"].precision


def test_a_sample_does_not_call_the_impossible_unlikely(client, small_budget):
    """With three cards to come, four above an eight can make no low."""
    figures, precision = bars(client, "eight-or-better", "Ks Kd Qh Jc", "As 2h 3d 9c", "7c 6d 5h Tc")
    assert figures[0]["Low"] == "none"
    assert "A figure of “none” is true of those deals" in precision


def test_a_counted_certainty_settles_a_sampled_scoop(client):
    """The wheel is a low already, and the kings can make none, so they can never take the whole pot."""
    figures, precision = bars(client, "eight-or-better", "Ks Kd Qh Jc Td", "As 2h 3d 4c 5s")
    assert (figures[0]["Low"], figures[0]["Scoop"], figures[1]["Low"]) == ("0%", "0%", "100%")
    assert "“none”" not in precision


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("(8- 8-) 7 no pair", "two cards of eight or lower down and a seven up, with no pair in the first three"),
        ("xh xh 9h", "two hearts down and 9♥ up"),
        ("T+ x 8-", "a ten or higher and any card down, and an eight or lower up"),
        ("x x 9h buried pair", "any two cards down and 9♥ up, with a buried pair"),
        ("(K K) 9h or (A xc) 9h", "two kings down and 9♥ up; or an ace and a club down, and 9♥ up"),
    ],
)
def test_a_range_is_said_back_in_words(ask, small_budget, hand, words):
    reply = ask("seven-card-stud", "As 2d 3c", hand)
    assert f"Seat 2 has {words}: {reply['seats'][1]['holdings']:,} holdings fit." in reply["assumes"]


def test_nobody_is_the_favourite_where_the_sampled_figures_shown_are_equal(client):
    text = client.get("/odds/", {"variant": "razz", "hand": ["As 4d 5c", "A23 or 456"]}).text
    assert text.count(">50%<") == 2
    assert "It is too close to call" in text
