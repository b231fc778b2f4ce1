import re
from html import unescape
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from rulebook.engine.table.house_rule_switches import PRESETS
from rulebook.library.models import HomeTable
from tests.pages import links, words

pytestmark = pytest.mark.django_db

LINKED = "home-low=ace-to-six&raises=4"
PAGES = [
    "/variants/lowball/?",
    "/variants/lowball/card/?",
    "/compare/?game=lowball&with=razz&",
    "/house-rules/?",
    "/rules/?",
    "/hands/?",
    "/tonight/?",
]


def saved(client):
    copied = dict(parse_qsl(client.cookies["rules"].value)) if "rules" in client.cookies else {}
    kept = HomeTable.objects.values_list("rules", flat=True).first() or {}
    assert copied == ({"is": "copy"} | kept if kept else {})
    return kept


def amounts_action(response):
    return unescape(re.search(r'action="([^"]*/amounts/[^"]*)"', response.text)[1])


@pytest.mark.parametrize("page", PAGES)
def test_a_page_under_a_links_rules_says_so_once_and_every_link_on_it_carries_them(client, page):
    html = client.get(page + LINKED).text
    assert (html.count("Make these mine"), html.count("Use my own")) == (1, 1)
    onward = [
        unescape(href)
        for href, text in re.findall(r'<a [^>]*href="(/[^"]*)"[^>]*>([^<]*)', html)
        if text != "Use my own"
    ]
    assert len(onward) > 5
    assert [href for href in onward if "raises=4" not in href and "home-low=ace-to-six" not in href] == []
    assert "Make these mine" not in client.get(page).text


@pytest.mark.parametrize("page", PAGES[:4])
def test_a_links_rules_are_followed_and_can_be_left_or_adopted(client, page):
    response = client.get(page + LINKED)
    offer = response.context["rules_offer"]
    assert "ace-to-six" in words(response)
    assert (client.get(offer.leave).context["rules"].house.changes, saved(client)) == ({}, {})
    response = client.post(offer.adopt, follow=True)
    assert response.request["PATH_INFO"] == urlsplit(page).path
    assert (saved(client), response.context["rules_offer"]) == (dict(parse_qsl(LINKED)), None)


def test_adopting_takes_the_amounts_of_the_game_in_view_and_keeps_those_of_others(client):
    client.post("/variants/linoleum/amounts/", {"linoleum.market-prices": "3,7"})
    client.post("/variants/baseball/amounts/", {"baseball.three-cap": "20"})
    client.post(client.get("/variants/baseball/?raises=4").context["rules_offer"].adopt)
    assert saved(client) == {"raises": "4", "linoleum.market-prices": "3,7"}


def test_adopting_leaves_the_cap_of_a_game_that_the_page_does_not_mention(client):
    client.post("/variants/baseball/amounts/", {"baseball.three-cap": "20"})
    client.post(client.get("/variants/razz/?raises=4&baseball.three-cap=99").context["rules_offer"].adopt)
    assert saved(client) == {"raises": "4", "baseball.three-cap": "20"}
    page = client.get("/house-rules/?raises=4&baseball.three-cap=99")
    assert "Baseball. Cap on matching the pot: 99 chips." in words(page)
    client.post(page.context["rules_offer"].adopt)
    assert saved(client)["baseball.three-cap"] == "99"


@pytest.mark.parametrize(
    "onward",
    [
        "https://example.com/",
        "https://example.com/rules/",
        "https:/rules/",
        "javascript:/rules/",
        "//example.com/",
        "//example.com/rules/",
        "///example.com/",
        "//rules/",
        "/\\example.com/",
        "\\\\example.com/",
        "/\t/example.com/",
        "/\n/example.com/",
        "\t//example.com/",
        " /rules/",
        "/rules/..//example.com/",
        "/%2fexample.com/",
        "/\x00/",
        "?//example.com/",
        "nowhere",
        "",
    ],
)
def test_adopting_never_leads_off_the_site(client, onward):
    assert client.post(f"/house-rules/adopt/?raises=4&next={quote(onward)}").url == "/house-rules/"


def test_adopting_leads_back_to_a_page_with_its_query_and_no_header_of_the_querys_making(client):
    onward = quote("/variants/?q=a\r\nSet-Cookie: x")
    assert client.post(f"/house-rules/adopt/?raises=4&next={onward}").url == "/variants/?q=a%0D%0ASet-Cookie:%20x"


def test_a_games_page_offers_a_link_that_means_its_rules_to_anyone(client):
    client.post("/variants/baseball/amounts/", {"baseball.three-cap": "20"})
    address = unescape(re.search(r'id="share-link"[^>]*value="([^"]*)"', client.get("/variants/baseball/").text)[1])
    assert "up to 20 chips" in words(type(client)().get(address))


def test_a_visit_renews_the_rules_and_the_deck(client):
    client.post("/house-rules/", {"raises": "4", "deck": "four-colour"})
    for url in ("/", "/variants/razz/"):
        cookies = client.get(url).cookies
        assert [(cookies[name].value, cookies[name]["max-age"]) for name in ("rules", "deck")] == [
            ("is=copy&raises=4", 400 * 86400),
            ("four-colour", 400 * 86400),
        ]
    assert not type(client)().get("/").cookies


def test_the_tournament_preset_is_saved_whole_and_a_cookie_of_format_1_still_means_it(client):
    client.post("/house-rules/", {"preset": "tournament", "raises": "3"})
    assert client.get("/house-rules/").context["rules"].house == PRESETS["tournament"]
    client.cookies.clear()
    client.cookies["rules"] = "equal-boards=suit&open-pair=off&raises=4&odd-chip=five-cards"
    assert client.get("/house-rules/").context["rules"].house == PRESETS["tournament"]


def test_a_table_can_take_the_tournament_rules_but_lift_the_cap_heads_up(client):
    client.post("/house-rules/", PRESETS["tournament"].changes | {"heads-up-cap": "lifted"})
    house = client.get("/house-rules/").context["rules"].house
    assert (house["heads-up-cap"], house["raises"]) == ("lifted", "4")


def test_amounts_are_set_from_the_page_and_everything_follows(client):
    client.post("/variants/linoleum/amounts/", {"linoleum.market-prices": "3, 7"})
    for url in ("/variants/linoleum/", "/variants/linoleum/card/"):
        assert "beside the deck: it costs 3" in words(client.get(url))
    assert "linoleum.market-prices=3,7" in client.get("/train/linoleum/ruling/").url
    assert "/variants/linoleum/#house" in links(client.get("/house-rules/"))
    client.post("/variants/linoleum/amounts/", {"reset": "1", "linoleum.market-prices": "mistyped"})
    assert saved(client) == {}


def test_amounts_saved_under_a_links_rules_are_kept_and_shown_and_its_switches_are_only_shown(client):
    action = amounts_action(client.get("/variants/baseball/?raises=4&baseball.three-cap=20"))
    response = client.post(action, {"baseball.three-cap": "30"}, follow=True)
    assert response.context["rules"].house.changes == {"raises": "4", "baseball.three-cap": "30"}
    assert saved(client) == {"baseball.three-cap": "30"}


@pytest.mark.parametrize("prices", ["3", "1,2,3", "-1,2", "a,b", "1,9999"])
def test_a_mistyped_amount_is_shown_at_its_field_and_nothing_is_saved(client, prices):
    response = client.post("/variants/linoleum/amounts/", {"linoleum.market-prices": prices})
    field = re.search(r'<input [^>]*name="linoleum.market-prices"[^>]*>\s*<small[^>]*>[^<]*', response.text)[0]
    for part in (f'value="{prices}"', 'aria-invalid="true"', "two whole numbers from 0 to 1000"):
        assert part in field
    assert (response.status_code, saved(client)) == (400, {})


def test_the_figures_and_a_comparison_give_the_cap_on_matching_the_pot(client):
    assert "chips, plus any pot that you must match" in words(client.get("/variants/baseball/"))
    assert "plus up to 20 chips each time" in words(client.get("/variants/baseball/?baseball.three-cap=20"))
    assert "up to 20 chips a time" in words(client.get("/compare/?game=baseball&with=razz&baseball.three-cap=20"))
