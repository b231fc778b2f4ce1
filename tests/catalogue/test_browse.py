import re
from functools import cache

import pytest
from django.test import Client

from rulebook.engine import variants
from rulebook.library.markdown_pages import book
from tests.pages import HTMX, games_listed, links, words


def found(client, **query):
    """Those that seat everyone."""
    response = client.get("/variants/", query)
    return games_listed(response)[: -response.context.get("count_sitting_out", 0) or None]


def test_the_home_page_has_a_door_for_each_kind_of_visitor(client):
    doors = ["/learn/", "/play/", "/tonight/", "/train/next/", "/judge/", "/build/"]
    assert links(client.get("/"))[:6] == doors


def test_the_catalogue_lists_every_game_once_by_family(client):
    response = client.get("/variants/")
    assert sorted(games_listed(response)) == sorted(variants())
    assert words(response).index("Cardroom") < words(response).index("Pay for your cards")


def test_the_best_known_lead_and_the_families_are_folded_unless_filtered(client):
    plain, filtered = client.get("/variants/"), client.get("/variants/?wilds=yes")
    assert games_listed(plain)[:3] == ["seven-card-stud", "razz", "eight-or-better"]
    assert ('class="fold">' in plain.text, 'class="fold" open' in plain.text) == (True, False)
    assert ('class="fold">' in filtered.text, 'class="fold" open' in filtered.text) == (False, True)


def test_htmx_gets_a_fragment_and_both_forms_vary(client):
    page, fragment = client.get("/variants/?q=razz"), client.get("/variants/?q=razz", headers=HTMX)
    assert ("<html" in page.text, "<html" in fragment.text) == (True, False)
    assert all("HX-Request" in response["Vary"] for response in (page, fragment))


def test_eight_players_lists_only_the_games_that_seat_eight(client):
    cardroom = (
        "seven-card-stud razz eight-or-better high-low-regular deuce-to-seven-razz london-lowball action-razz razzdugi"
    )
    cardroom += " razzdeucey razzbadeucey double-qualifier oxford-stud"
    shorter = {slug for slug, variant in variants().items() if variant.family == "Shorter and longer studs"}
    home = {"kankakee", "kankakee-no-joker", *shorter - {"eight-card-stud"}}
    assert set(found(client, players=8)) == {*cardroom.split(), *home}
    assert found(client, players=9) == []


def test_filters_combine_with_each_other_and_with_search(client):
    assert set(found(client, declare="yes", **{"no-peek": "yes"})) == {"juneau", "six-youre-out"}
    assert found(client, wilds="no", **{"match-pot": "yes"}) == ["guillotine"]
    assert found(client, q="chicago", wilds="yes") == ["chicago-taxi"]


def test_each_option_shows_how_many_games_it_would_leave(client):
    assert "Wild cards Any (21) Yes (2) No (19)" in words(client.get("/variants/?players=8"))


def test_an_empty_result_says_which_filter_to_loosen(client):
    response = client.get("/variants/?no-peek=yes&split=yes&wilds=yes")
    assert "Drop “No-peek” to see" in words(response)
    assert "/variants/?wilds=yes&split=yes" in links(response)


def test_games_that_are_a_seat_or_two_short_are_offered_apart(client):
    def apart(query):
        parts = client.get(f"/variants/?{query}").text.split('id="sitting-out-')
        return [set(re.findall(r'href="/variants/([a-z0-9-]+)/"', part)) for part in parts]

    everyone, one_out, two_out = apart("players=8")
    assert ("razz" in everyone, "baseball" in one_out - everyone, two_out) == (True, True, {"eight-card-stud"})
    everyone, one_out, two_out = apart("players=9&wilds=yes")
    assert (everyone, one_out) == (set(), {"kankakee", "shifting-sands"})
    assert ("baseball" in two_out, "chicago" in two_out) == (True, False)
    assert "baseball" in apart("players=8&q=baseball")[1]
    assert len(apart("players=6")) == len(apart("players=12")) == 1


def test_surprise_me_keeps_to_the_filters(client):
    assert client.get("/surprise/?players=8&wilds=yes").url in ("/variants/kankakee/", "/variants/shifting-sands/")


@cache
def whole_list():
    return Client().get("/variants/").text


def entry(slug):
    return re.search(rf'<a href="/variants/{slug}/">(.*?)</a>', whole_list())[1]


def test_the_best_known_games_are_real_and_head_their_families(client):
    assert set(book().best_known) <= set(variants())
    listed = found(client)
    assert listed[:2] == ["seven-card-stud", "razz"]
    assert listed.index("follow-the-queen") < listed.index("woolworth") < listed.index("kankakee")


def test_a_variation_sits_under_its_parent_unless_a_filter_hides_the_parent(client):
    def nested(**query):
        lists = re.findall(r"</a><ul>(.*?)</ul>", client.get("/variants/", query).text)
        return [set(re.findall(r"/variants/([a-z-]+)/", each)) for each in lists]

    assert {
        "black-mariah",
        "low-chicago",
        "san-francisco",
        "chicago-taxi",
        "murder",
        "mariah",
        "royal-chicago",
    } in nested(players=5)
    assert not {"eight-or-better", "guillotine", "razz"} & set().union(*nested())
    assert "chicago-taxi" in set(found(client, wilds="yes")) - set().union(*nested(wilds="yes"))


@pytest.mark.parametrize(
    ("slug", "wilds", "deal"),
    [
        ("seven-card-stud", [], "dduuuud"), ("baseball", ["3", "9"], "dduuuud"), ("b", [], "ddddddd"),
        ("chase-the-queen", ["Q", "?"], "dduuuud"), ("kankakee", ["★"], "dduuud"), ("mississippi-stud", [], "dduuuuu"),
        ("dr-pepper", ["2", "4", "10"], "dduuuud"), ("one-eyed-jacks", ["J♥", "J♠", "K♥"], "dduuuud"),
        ("stud-with-the-bug", ["★"], "dduuuud"), ("shifting-sands", ["?"], "duuuu"),
    ],
)  # fmt: skip
def test_a_games_picture_shows_its_wilds_and_its_deal(slug, wilds, deal):
    html = entry(slug)
    assert re.findall(r"<b>(.*?)</b>", html) == wilds
    assert "".join("u" if up else "d" for up in re.findall(r'<i( class="up")?>', html)) == deal


def test_a_card_that_sets_something_off_is_drawn_apart_from_the_wilds():
    trigger_cards = {
        slug: re.findall(r'"cue">(.*?)<', entry(slug)) for slug in ("baseball", "follow-the-queen", "razz")
    }
    assert trigger_cards == {"baseball": ["4"], "follow-the-queen": ["Q"], "razz": []}


def test_a_common_filter_is_one_link_on_and_one_link_off(client):
    assert "/variants/?q=queen&wilds=yes" in links(client.get("/variants/?q=queen"))
    assert {"/variants/?declare=yes", "/variants/?wilds=yes", "/variants/?wilds=no&declare=yes"} <= set(
        links(client.get("/variants/?wilds=yes&declare=yes"))
    )


@pytest.mark.parametrize(("name", "value"), [("wilds", "maybe"), ("players", "1"), ("players", "x"), ("explain", "2")])
def test_a_filter_with_no_such_option_is_refused_by_name(client, name, value):
    response = client.get("/variants/", {name: value})
    assert (response.status_code, f"The filter {name}" in response.text) == (400, True)


def test_filters_are_read_in_any_case_and_blanks_are_ignored(client):
    assert found(client, players=" 8 ", wilds="YES", split="", q=" ") == ["kankakee", "shifting-sands"]


@pytest.mark.parametrize("path", ["/", "/variants/", "/variants/?q=wild&split=yes", "/glossary/"])
def test_every_link_carries_a_links_house_rules(client, path):
    response = client.get(path + ("&" if "?" in path else "?") + "raises=4")
    onward = [link for link in links(response) if link[0] == "/"]
    assert len(onward) >= 3
    assert {link for link in onward if "raises=4" not in link} <= {path}  # "Use my own" leads back here
