"""One form, which leads to a ruling, to who acts first or to the odds, and asks when the cards do not say which."""

import pytest

from rulebook.judge.odds.text_and_json import percents
from rulebook.web import heavy_work_gate
from tests.judge.asking import KINGS_UP, SIX_LOW, TWO
from tests.pages import words

FIVES = ["As Ah 7d 5h 2c", "Kc Jc 9c 3c 3d"]


def sent(client, variant, **fields):
    return client.get("/judge/", {"was": variant, "variant": variant, **fields}, follow=True)


def answered(client, response, label):
    return client.get(dict(response.context["answers"])[label], follow=True)


@pytest.mark.parametrize(
    ("hands", "path", "says"),
    [
        (TWO, "/judge/", "Seat 1 wins the pot"),
        ([KINGS_UP, "Ah Kh 8h 5h 2h"], "/judge/", "Seat 2 wins the pot"),
        (["Kc", "4d", "9s"], "/judge/", "Seat 2 brings it in"),
        (["x x Kc 9d", "x x 4d 4s"], "/judge/", "Seat 2 acts first"),
        (["As Ah 7d 5h 2c Td", "Kc Jc 9c 3c 3d 8s"], "/odds/", "Seat 1 is the favourite"),
        (["As Ah 7d 5h 2c Td 9d", "x x Kc Jc 9c 3c x"], "/odds/", "Share of the pot"),
        (["As Ah 7d 5h 2c", "(xc xc) 9c 3c 3d"], "/odds/", "45 holdings fit"),
        (["As Ah 7d 5h 2c"], "/odds/", "How this hand ends"),
    ],
)
def test_the_cards_say_what_is_asked(client, hands, path, says):
    response = sent(client, "seven-card-stud", hand=[*hands, "", ""], ask="winners")
    assert (response.request["PATH_INFO"], says in words(response)) == (path, True), words(response)


def test_five_cards_each_may_be_finished_or_not_and_one_tap_says_which(client):
    asked = sent(client, "seven-card-stud", hand=FIVES, name=["Ann", "Bo"], pot="12")
    assert "Is the hand finished" in words(asked)
    assert "Ann takes 12 chips" in words(answered(client, asked, "finished"))
    odds = answered(client, asked, "more to come")
    assert "Share of the pot" in words(odds)
    assert 'name="pot" value="12"' in client.get(odds.context["edit"]).text


def test_an_address_says_for_itself_whether_its_hands_are_finished(client):
    ask = {"variant": "seven-card-stud", "hand": FIVES}
    assert "Seat 1 wins the pot" in words(client.get("/judge/", ask))
    assert "Share of the pot" in words(client.get("/odds/", ask))


def test_a_short_hand_beside_a_whole_one_is_an_error_with_the_odds_a_tap_away(client):
    asked = sent(client, "razz", hand=[KINGS_UP, SIX_LOW[:-3]])
    assert "That is 6 cards" in words(asked)
    assert "Share of the pot" in words(answered(client, asked, "more to come: get the odds"))


@pytest.mark.parametrize("cards", [17, 20])
def test_what_is_wild_is_one_tap_for_a_ruling_and_for_the_odds(client, cards):
    hands = [hand[:cards] for hand in ("8h 8s Qd 5c 2d Jh Js", "Ac Ad 8c 9d Kc 4s 9h")]
    asked = sent(client, "follow-the-queen", hand=hands, wild=["", "2"])
    assert "so eights are wild" in words(answered(client, asked, "Work it out: nobody folded"))
    assert all(client.get(address, follow=True).status_code == 200 for _, address in asked.context["answers"][1:4])


def test_at_a_table_with_small_change_a_bare_pot_is_asked_about(client):
    asked = sent(client, "razz", hand=TWO, pot="85", chip="$0.05")
    assert "Seat 2 takes 85¢" in words(answered(client, asked, "85¢"))
    assert "Seat 2 takes $85" in words(answered(client, asked, "$85"))
    assert "Seat 2 takes $12" in words(sent(client, "razz", hand=TWO, pot="12", chip="$0.05"))


def test_the_json_splits_a_pot_by_the_chip_in_its_query_as_the_page_does(client):
    query = {
        "variant": "eight-or-better",
        "hand": ["KcKd9h9s4c3dJh", "Ac2d3h4s6cQdQh"],
        "pot": "$8.25",
        "chip": "$0.05",
    }
    assert client.get("/judge.json", query).json()["amounts"] == ["4.15", "4.10"]
    assert "$4.15" in words(client.get("/judge/", query, follow=True))


def test_every_name_may_have_paid_though_the_last_have_folded(client):
    hands, names = [KINGS_UP, "", SIX_LOW, "", "", "", ""], list("ABCDEFG")
    assert "C takes 30 chips" in words(sent(client, "razz", hand=hands, name=names, paid=[10, 2, 10, 2, 2, 2, 2]))


def test_a_card_that_slipped_into_a_baseball_hand_is_moved_on_in_one_tap(client):
    hands = ["As Kd 4c 8d 7h Ts 2c Qc", "Qd Qh 5s 6s Jd 2d Ac", "Ad 5d 6d 7s Jh 8s"]
    asked = sent(client, "baseball", hand=hands, name=["Ann", "Bo", "Cy"])
    assert "Ann has 8 cards, and Cy only 6" in words(asked)
    ruling = answered(client, asked, "move Q♣ to Bo").context["ruling"]
    assert [seat.cards[0].code for seat in ruling.table.seats] == ["As", "Qc", "Ac"]


def test_two_fours_on_sixth_street_are_no_slip(client):
    assert "Share of the pot" in words(sent(client, "baseball", hand=["As Kd 4c 8d 4h Ts 2c Qc", "Ad 5d 6d 7s Jh 8s"]))


@pytest.mark.parametrize(
    ("variant", "ask"),
    [
        ("chicago", {"hand": ["As Kd 4c 8d 9h 2c", "Ks 9s 3d 3c"]}),
        ("baseball", {"hand": ["As Kd 7c", "Ks"]}),
        ("razz", {"hand": ["A29", "A23, 456"]}),
        ("razz", {"hand": ["A2398", "x x 764"], "dead": "3 hearts", "finished": "no"}),
        ("razz", {"up": ["As Kd 7c", "3c"]}),
        ("razz", {"hand": TWO, "paid": [60, 60], "folded": "1,50"}),
        ("home-stud", {"hand": TWO, "wild": "two jacks"}),
        ("follow-the-queen", {"hand": TWO, "wild": ["none", "red 7s and 9s"]}),
        ("follow-the-queen", {"hand": ["8h 8s Qd 5c 2d Jh Js", "Ac Ad 8c 9d Kc 4s 9h"], "wild": "2", "dealt": "Qd 8c"}),
    ],
)
def test_every_answer_to_a_question_settles_it(client, variant, ask):
    answers = sent(client, variant, **ask).context["answers"]
    assert {client.get(address, follow=True).status_code for _, address in answers} == {200}


def test_a_repeated_card_is_laid_at_both_its_seats(client):
    assert sent(client, "razz", hand=[KINGS_UP, SIX_LOW.replace("Ac", "Kc")]).context["refusal"].seats == (0, 1)


def test_only_a_game_with_a_joker_in_the_deck_has_its_key(client):
    keys = ["data-joker" in client.get("/judge/", {"variant": slug}).text for slug in ("stud-with-the-bug", "razz")]
    assert keys == [True, False]


def test_each_range_that_is_offered_in_words_has_odds(client):
    ranges = (
        client.get("/judge/", {"variant": "razz", "hand": ["A23", "x x 7h 9c"], "edit": 1})
        .context["seats"][1]["cards"]
        .ranges
    )
    assert list(ranges.values()) == [
        "x x 7h 9c", "7 x 7h 9c", "x x 7h 9c buried pair", "xh xh 7h 9c", "8- 8- 7h 9c no pair",
    ]  # fmt: skip
    tapped = client.get("/judge/cards.json", {"variant": "razz", "text": ranges["Three low cards"], "add": "2d"})
    assert tapped.json()["text"] == "8- 8- 7h 9c 2d no pair"


def test_shares_of_the_pot_add_up_to_a_hundred():
    assert percents([0.336, 0.336, 0.328], exact=False) == ["34%", "33%", "33%"]


def test_only_the_odds_wait_at_the_gate(client, monkeypatch):
    monkeypatch.setattr(heavy_work_gate, "_places", heavy_work_gate.BoundedSemaphore(0))
    ask = {"variant": "razz", "hand": FIVES}
    paths = ("/judge/", "/judge.json", "/odds/", "/odds.json")
    assert [client.get(path, ask).status_code for path in paths] == [200, 200, 503, 503]
