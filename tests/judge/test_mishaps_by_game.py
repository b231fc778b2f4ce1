"""Each game's mishaps are true of its own deal. What is expected here was worked out from the games' rules."""

import re

import pytest
from django.test import Client

from rulebook.engine import variants
from rulebook.library.which_mishaps_apply import mishaps, mishaps_of
from tests.builder.building import save
from tests.games import sweep
from tests.own_files import DR_PEPPER
from tests.pages import words


def whole(mishap):
    return "\n\n".join(filter(None, (mishap.ruling, mishap.detail, mishap.differences)))


def said(slug):
    return {
        each.anchor: " ".join(whole(each).split()) for part in mishaps_of(variants()[slug]) for each in part.mishaps
    }


@pytest.mark.parametrize(
    ("slug", "anchor", "true", "false"),
    [
        ("anaconda", "hole-card-exposed", "next card from the deck", "door card"),
        ("anaconda", "too-many-cards", "ends with more than five cards", "seven"),
        ("baseball", "too-many-cards", "gets a four face up is dealt an extra card", "more than seven"),
        ("baseball", "river-face-up", "sets nothing off", "everyone’s face up"),
        ("chicago", "river-face-up", "next card from the deck", "everyone’s face up"),
        ("five-card-stud", "hole-card-exposed", "door card", "third card"),
        ("five-card-stud", "who-shows-first", "final round", "river"),
        ("eight-card-stud", "too-many-cards", "more than eight cards", "seven"),
        ("oxford-stud", "too-many-cards", "more than four cards", "seven"),
        ("kankakee", "hole-card-exposed", "next card from the deck", "door card"),
        ("auction", "hole-card-exposed", "next card from the deck", "door card"),
        ("roll-your-own", "river-face-up", "next card from the deck", "all-in"),
        ("good-bad-ugly", "too-few-cards", "is live", "may be ruled"),
        ("night-baseball", "stray-joker", "when it is turned", "dead"),
        ("stud-with-the-bug", "stray-joker", "has one joker", "counts as nothing"),
        ("stud-with-the-bug", "missing-card", "53 cards", "52"),
        ("razz", "wrong-bring-in", "highest door card", "lowest"),
        ("home-stud", "card-dealt-early", "deal the round again", "burn"),
        ("super-stud", "burn", "burns no cards", "right places"),
        ("high-low-split", "miscalled-hand", "A declare does bind", "wild"),
        ("b", "short-bet", "is 10 chips", "5"),
    ],
)
def test_a_ruling_fits_the_deal(slug, anchor, true, false):
    text = said(slug)[anchor]
    assert (true in text, false in text) == (True, False), text


@pytest.mark.parametrize(
    ("slug", "can", "cannot"),
    [
        ("seven-card-stud", "wrong-bring-in river-face-up-heads-up", "peeked wrong-declare fee-unpaid wrong-wild"),
        ("anaconda", "wrong-pass missed-discard turned-early", "card-dealt-early burn river-face-up wrong-bring-in"),
        ("no-peek", "peeked turned-too-many", "cards-shown who-shows-first river-face-up"),
        ("juneau", "peeked who-shows-first wrong-declare", "both-hole-cards-exposed"),
        ("mississippi-stud", "burn both-hole-cards-exposed", "river-face-up river-face-up-all-in"),
        ("wall-street", "chose-out-of-turn fee-unpaid", "river-face-up short-bring-in"),
        ("b", "duplicate-card", "up-cards-picked-up called-when-beaten dealer-calls wrong-opener"),
    ],
)
def test_only_what_can_happen_in_a_game_is_listed(slug, can, cannot):
    assert set(said(slug)) & {*can.split(), *cannot.split()} == set(can.split())


@sweep("variant")
def test_a_games_mishaps_are_whole_and_speak_only_of_what_it_has(variant):
    found = [each for part in mishaps_of(variant) for each in part.mishaps]
    anchors, text = [each.anchor for each in found], " ".join(whole(each) for each in found)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r"\(#([\w-]+)\)", text)) <= set(anchors) <= set(mishaps())
    assert all(each.authority or each.ruling.startswith("**Ruling:**") for each in found)
    assert not re.search(r"[{}@]", text)
    assert ("bring-in" in text) == bool(variant.bring_in)
    assert variant.has_wilds or "wild" not in text


def test_a_deal_of_unknown_shape_gets_only_the_remedies_that_suit_any(monkeypatch):
    monkeypatch.setitem(vars(variants()["razz"]), "shape_known", False)
    found = said("razz")
    assert "more cards than the game gave it" in found["too-many-cards"]
    assert "next card from the deck" in found["hole-card-exposed"]
    assert "river-face-up-heads-up" not in found


def test_amounts_are_in_the_tables_money_and_follow_its_rules(client):
    table = {"game": "razz", "chip": "$0.05", "stakes": "1,2,5,10"}
    fixed = words(client.get("/mishaps/", table))
    assert "pay the bring-in of 10¢ or bet 25¢" in fixed
    assert "A full bet or raise is 25¢ or 50¢" in fixed
    spread = words(client.get("/mishaps/", {**table, "betting": "spread"}))
    assert ("bet from 25¢ to 50¢" in spread, "A full bet or raise" in spread) == (True, False)


def test_with_no_ante_nothing_speaks_of_one(client):
    page = words(client.get("/mishaps/", {"game": "razz", "stakes": "0,2,5,10"}))
    assert not re.search(r"\bante[sd]?\b", page.partition("Leave the cards")[2])


def test_a_tables_own_game_has_mishaps_and_its_name_stays_text(client, own_variants):
    own_variants(our_pepper=DR_PEPPER.replace("Dr Pepper", "Our <img> Pepper"))
    html = client.get("/mishaps/", {"game": "our-pepper"}).text
    assert ("Our &lt;img&gt; Pepper" in html, "<img>" in html, 'id="wrong-bring-in"' in html) == (True, False, False)


def test_a_saved_game_has_its_own_mishaps_for_anyone_with_its_link(client, db):
    response = Client().get("/mishaps/", {"game": save(client)})
    assert "These fit Dear Baseball" in words(response)
    assert "more cards than the game gave it" in response.text
    assert "noindex" in response["X-Robots-Tag"]


def test_an_unknown_game_gets_no_rulings_but_a_guess_and_the_menu(client):
    response = client.get("/mishaps/", {"game": "basebal"})
    assert (response.status_code, 'class="mishap"' in response.text) == (404, False)
    assert "There is no game called “basebal”. Did you mean" in words(response)
    assert '<option value="baseball"' in response.text
