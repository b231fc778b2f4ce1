"""The reader behind entry by touch."""

import re

import pytest


def tapped(client, text, variant="chicago", **edit):
    return client.get("/judge/cards.json", {"variant": variant, "text": text, **edit}).json()


@pytest.mark.parametrize(
    ("text", "edit", "written"),
    [
        ("", {"add": "Th"}, "10h"),
        ("As", {"add": "K"}, "As K"),
        ("As", {"add": "x"}, "As x"),
        ("As Kd 7c", {"add": "2c", "place": 0}, "2c Kd 7c"),
        ("As Kd 7c", {"remove": 2}, "As Kd"),
        ("As Kd 7c 8d", {"remove": 0}, "(Kd) 7c 8d"),
        ("(Kd) 7c 8d", {"add": "Qs"}, "(Kd) 7c 8d (Qs)"),
        ("(Kd) 7c 8d (Qs)", {"add": "2c"}, "(Kd) 7c 8d (Qs) 2c"),
        ("As Kd 7c", {"turn": 1}, "(As) Kd 7c"),
        ("(As) Kd 7c", {"turn": 1}, "As Kd 7c"),
        ("As", {"turn": 0}, "/ As"),
        ("Kc Kd 4c 3d Jh", {"add": "9h", "variant": "pai-gow-split"}, "Kc Kd 4c 3d Jh / 9h"),
        ("Kc Kd 4c 3d Jh / 9h", {"turn": 0, "variant": "pai-gow-split"}, "Kd 4c 3d Jh / Kc 9h"),
        ("As 6c", {"turn": 0, "variant": "six-youre-out"}, "(As) 6c"),
        ("Qd 5c", {"add": "8c", "place": 1, "kind": "dealt"}, "Qd 8c 5c"),
    ],
)
def test_a_tap_edits_the_text_and_the_other_cards_stay_as_they_lay(client, text, edit, written):
    assert tapped(client, text, **edit)["text"] == written


@pytest.mark.parametrize(
    ("text", "ask", "full"),
    [
        ("As Kd 7c 8d 9h Ts", {}, False),
        ("As Kd 7c 8d 9h Ts 2c", {}, True),
        ("As Kd 4c 8d 9h Ts 2c", {}, False),
        ("As Kd 4c 8d 9h Ts 2c 3c", {}, True),
        ("4s Kd 7c 8d 9h Ts 2c", {}, True),
        ("7c", {"kind": "board"}, False),
        ("7c", {"kind": "board", "like": 1}, True),
        ("4c", {"kind": "board", "like": 1}, False),
    ],
)
def test_a_baseball_seat_waits_only_for_the_cards_that_its_fours_earn(client, text, ask, full):
    assert tapped(client, text, "baseball", **ask)["state"]["full"] == full


def test_typed_cards_are_drawn_as_the_judge_reads_them(client):
    html = tapped(client, "ace of spades, H6 K")["html"]
    assert re.findall(r'data-card="(\w+)" data-face="(\w+)"', html) == [("As", "down"), ("6h", "down"), ("K", "up")]


def test_text_that_cannot_be_read_is_named_and_left_alone(client):
    reply = tapped(client, "As Zh", add="Kd")
    assert (reply["text"], "“Zh” is not a card" in reply["error"]) == ("As Zh", True)
