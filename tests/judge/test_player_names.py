"""A name typed before a seat's cards."""

import pytest
from django.urls import reverse

from tests.judge.asking import KINGS_UP, SIX_LOW, TWO, judged, refusal
from tests.pages import links, words

GAME = {"variant": "eight-or-better"}


@pytest.mark.parametrize("joint", [": ", ":", " : ", "： ", " = ", " has ", " - "])
@pytest.mark.parametrize("name", ["Bob", "José", "Max"])
def test_a_name_before_a_hand_is_that_seats_name(client, name, joint):
    clean = judged(client, **GAME, hand=TWO, name=["", name])
    assert judged(client, **GAME, hand=[KINGS_UP, name + joint + SIX_LOW]) == clean
    assert clean["ruling"] == f"Seat 1 wins the high. {name} wins the low."


@pytest.mark.parametrize("name", ["Jack", "AJ", "A", "C", "2", "Seat 3", "Mary Ann"])
def test_a_name_that_looks_like_a_rank_is_no_card(client, name):
    reply = judged(client, **GAME, up=["Kd", f"{name}: 3c"])
    assert (reply["ruling"], reply["bring_in"]) == (f"{name} brings it in.", True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("JD: 3c", "could be a name or part of the hand"),
        ("As Zz: 3c", "could be a name or part of the hand"),
        ("A2: 3", "could be a name or part of the hand"),
        ("C: 3", "could be a name or part of the hand"),
        ("hole: 3c", "round brackets"),
        ("Kill card: 3c", "not a card, or a player’s name"),
        ("Bob 3c", "needs a colon"),
        ("Kss - 3c - 4c", "“Kss” is not a card"),
        ("B" * 25 + ": 3c", "limit of 24"),
    ],
)
def test_what_may_not_be_a_name_is_refused_at_its_seat(client, typed, cause):
    error = refusal(client, **GAME, up=["Kd", typed])
    assert error.startswith("Seat 2: ")
    assert cause in error
    assert client.get("/judge/", GAME | {"up": ["Kd", typed]}).status_code == 400


def test_a_seat_cannot_have_two_names(client):
    assert "both “Ann” and “Bob”" in refusal(client, **GAME, up=["Bob: Kd", "3c"], name=["Ann"])
    assert judged(client, **GAME, up=["bob: 2d", "3c"], name=["Bob"])["ruling"] == "Bob brings it in."


def test_a_suit_before_a_colon_is_a_suit_and_makes_a_flush(client):
    for flush in ("hearts: A K 9 5 2", "♥: AK952", "Bob: AK952 of hearts"):
        reply = judged(client, variant="seven-card-stud", hand=[flush, "Tc Jd Qs Kc Ad"])
        assert (reply["winners"], reply["seats"][0]["high"]["category"]) == ({"high": [0]}, "flush")


def test_the_page_keeps_such_a_name_for_the_next_hand(client):
    page = client.get("/judge/", GAME | {"hand": [f"Ann: {KINGS_UP}", f"Bob: {SIX_LOW}"]})
    assert "Ann wins the high. Bob wins the low." in words(page)
    assert any(link.endswith("name=Ann&name=Bob") and "hand=" not in link for link in links(page))


def test_a_tap_leaves_the_name_in_its_field(client):
    reply = client.get(reverse("judge-cards"), GAME | {"text": "Bob: As Kd", "add": "7c"}).json()
    assert (reply["text"], reply["state"]["used"], reply["error"]) == ("Bob: As Kd 7c", "As Kd 7c", "")


def test_the_odds_read_names_and_suits_as_the_judge_does(client):
    typed = {"hand": ["Ann: As Ah 7d 5h 2c Td", "Bob: K J 9 3 clubs 3d 8s"]}
    clean = {"hand": ["As Ah 7d 5h 2c Td", "Kc Jc 9c 3c 3d 8s"], "name": ["Ann", "Bob"]}
    first, second = (client.get("/odds.json", {"variant": "seven-card-stud"} | ask).json() for ask in (typed, clean))
    assert first == second
    assert [seat["name"] for seat in first["seats"]] == ["Ann", "Bob"]
