"""The coach's word on a hand history."""

import pytest
from django.test import Client

from trainer.models.hands import Hand
from trainer.models.learners import Learner

pytestmark = pytest.mark.django_db

HEAD = """variant = "FR"
antes = [1, 1]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [500, 500]
players = ["Ann", "Bo"]
"""
TO_FIFTH = [
    *("d dh p1 ????2c", "d dh p2 JdTs9h", "p2 pb", "p1 cbr 5", "p2 cc"),
    *("d dh p1 4d", "d dh p2 Kc", "p1 cbr 5", "p2 cc", "d dh p1 5s", "d dh p2 Ks", "p1 cbr 10"),
]


def asked(actions, **more):
    return Client(enforce_csrf_checks=True).post("/coach.json", {"history": f"{HEAD}actions = {actions}\n", **more})


def test_a_history_that_stops_at_a_turn_ends_with_advice_and_nothing_is_stored():
    response = asked(TO_FIFTH)
    reply = response.json()
    assert (reply["variant"], reply["you"], reply["paid"]) == ("razz", "Bo", [])
    assert [each["made"] for each in reply["choices"]] == ["bring-in", "call", "call", None]
    last = reply["choices"][-1]
    assert (last["best"], last["options"]["fold"]) == ("fold", {"cost": 0, "grade": "good"})
    assert set(last["options"]) == {"fold", "call", "raise"}
    assert last["options"]["call"]["grade"] in ("mistake", "blunder")
    assert "Ann bet with three low cards showing (5-4-2)" in last["reason"]
    assert not any("%" in each["reason"] for each in reply["choices"])
    assert (response.cookies, Hand.objects.count(), Learner.objects.count()) == ({}, 0, 0)


def test_a_finished_hand_names_who_was_paid():
    reply = asked([*TO_FIFTH, "p2 f"], you="bo").json()
    assert (reply["paid"], reply["choices"][-1]["made"]) == (["Ann"], "fold")


def test_cards_that_the_history_never_gives_are_not_pointed_at():
    (choice,) = asked(["d dh p1 ??????", "d dh p2 JdTsKh"]).json()["choices"] or [{"cards": []}]
    assert set(choice["cards"]) <= {"Jd", "Ts", "Kh"}


@pytest.mark.parametrize(
    ("actions", "more", "message"),
    [
        ([*TO_FIFTH, "p2 cbr 15"], {}, "Line 8:"),
        (TO_FIFTH, {"you": "Cy"}, "Nobody in this hand is called “Cy”"),
        (TO_FIFTH, {"you": "Ann"}, "does not give all of Ann’s hole cards"),
        (TO_FIFTH, {"history": "hello"}, "Line 1:"),
        (TO_FIFTH, {"history": ""}, "form field “history”"),
        ([*TO_FIFTH, *(f"p{2 - n % 2} cbr {20 + 10 * n}" for n in range(40))], {}, "limit of 15 turns"),
    ],
)
def test_a_bad_request_says_why(actions, more, message, monkeypatch):
    monkeypatch.setattr("trainer.replay.coach_json.MOST_TURNS", 15)
    response = asked(actions, **more)
    assert (response.status_code, message in response.json()["error"]) == (400, True), response.json()


def test_it_takes_only_a_post(client):
    assert client.get("/coach.json").status_code == 405
