from urllib.parse import parse_qs, urlsplit

import pytest

from rulebook.host.lineup import Lineup
from rulebook.host.seating import seating
from tests.pages import HTMX, links, words

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
NIGHT = Lineup(
    title="Friday", players=9, experience="some", mood="wild", slugs=("razz", "baseball"), rules={}, names=NAMES
)
DEAL = f"{NIGHT.url}deal/"


def test_the_dealer_sits_out_first_and_then_the_player_on_their_right():
    assert seating(NAMES, 1, 7) == ("Ann", ["Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], ["Ann", "Ivy"])
    assert seating(NAMES, 11, 8) == ("Bo", ["Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Ann"], ["Bo"])
    assert seating(NAMES[:3], 3, 7) == ("Cy", ["Ann", "Bo", "Cy"], [])


def test_the_line_up_says_who_sits_out(client):
    text = words(client.get(NIGHT.url))
    assert "In a game that seats eight, the dealer sits out." in text
    assert "In a game that seats seven, the dealer and the player on their right sit out." in text


def test_next_passes_the_deal_through_every_game_and_back_retraces_it(client):
    page, dealt = client.get(DEAL), []
    while "variant" in page.context:
        dealt.append((page.context["dealer"], page.context["variant"].slug))
        last, page = page, client.get(page.context["next"])
    assert dealt == [(name, slug) for slug in NIGHT.slugs for name in NAMES]
    assert "Ann chooses" in words(page)
    for before in reversed(dealt[:-1]):
        last = client.get(last.context["back"])
        assert (last.context["dealer"], last.context["variant"].slug) == before
    assert not last.context["back"]


def test_the_judge_gets_the_game_the_players_from_the_dealers_left_and_the_rules(client):
    page = client.get(f"{NIGHT.having(rules={'raises': '4'}).url}deal/?hand=2&game=baseball")
    assert "Bo and Ann sit out." in words(page)
    query = parse_qs(urlsplit(page.context["judge"]).query)
    assert query == {"variant": ["baseball"], "name": list(NAMES[2:]), "raises": ["4"]}


def test_in_dealers_choice_the_dealer_picks_from_the_line_up_or_a_search(client):
    here = f"{DEAL}?by=choice&hand=3"
    assert f"{here}&game=razz" in links(client.get(here))
    assert 'hand=3&amp;game=follow-the-queen"' in client.get(f"{here}&q=follow+the+queen", headers=HTMX).text
    following = client.get(client.get(f"{here}&game=kings").context["next"])
    assert "Di chooses" in words(following)
    assert client.get(following.context["back"]).context["variant"].slug == "kings"


def test_the_place_outlasts_an_edit_but_not_a_new_plan(client):
    client.get(f"{DEAL}?hand=12&game=baseball&n=3")
    edited = client.get(f"{NIGHT.url}change/?add=kings", follow=True).context["lineup"]
    assert client.get("/tonight/carry-on/").url == f"{edited.url}deal/?hand=12&game=baseball&n=3"
    planned = client.get("/tonight/?players=9&mood=wild", follow=True).context["lineup"]
    assert client.get("/tonight/carry-on/").url == planned.url


@pytest.mark.parametrize(
    ("query", "status"), [("game=gone", 200), ("game=razz&n=999", 200), ("hand=0", 400), ("by=choice&game=gone", 404)]
)
def test_a_place_that_the_line_up_lacks_is_mended_or_refused(client, query, status):
    assert client.get(f"{DEAL}?{query}").status_code == status


def test_a_line_up_with_no_games_is_dealers_choice(client):
    url = NIGHT.having(slugs=("theirs",)).url
    assert [client.get(f"{url}{page}").status_code for page in ("", "cards/")] == [200, 200]
    assert "Ann chooses" in words(client.get(f"{url}deal/"))


def standing(page):
    return page.context["dealer"], page.context["place"].hand, page.context["place"].game, page.context["place"].n


def test_the_line_up_waits_where_it_was_left_for_dealers_choice(client):
    choosing = client.get(client.get(f"{DEAL}?hand=12&game=baseball&n=3").context["by_choice"])
    assert standing(client.get(choosing.context["in_order"])) == ("Cy", 12, "baseball", 3)
    chosen = client.get(next(url for game, url, _ in choosing.context["offered"] if game.slug == "razz"))
    later = client.get(chosen.context["next"])
    assert standing(client.get(later.context["in_order"])) == ("Di", 13, "baseball", 3)
    assert standing(client.get(client.get(later.context["back"]).context["in_order"])) == ("Cy", 12, "baseball", 3)


def test_the_line_ups_link_to_dealers_choice_keeps_the_deal_and_the_dealer(client):
    client.get(f"{DEAL}?hand=12&game=baseball&n=3")
    page = client.get(next(link for link in links(client.get(NIGHT.url)) if "by=choice" in link))
    assert "deal 12 Cy chooses" in words(page)
    assert standing(client.get(page.context["in_order"])) == ("Cy", 12, "baseball", 3)


@pytest.mark.parametrize(
    ("names", "dealer", "following"),
    [
        ("Ann Bo Cy Di Ed Flo Gus", "Di", "Ed"),
        ("Bo Cy Di Ed Flo Gus Hal", "Di", "Ed"),
        ("Ann Bo Cy Ed Flo Gus Hal", "Ed", "Flo"),
        ("Ann Bo Cy Dee Ed Flo Gus Hal", "Dee", "Ed"),
        ("Ann Bo Cy Di Ivy Ed Flo Gus Hal", "Di", "Ivy"),
    ],
)
def test_the_deal_stays_with_its_player_when_the_table_changes(client, names, dealer, following):
    eight = NIGHT.having(players=8, names=NAMES[:8])
    assert client.get(f"{eight.url}deal/?hand=12&game=baseball&n=3").context["dealer"] == "Di"
    edited = client.get(f"{eight.url}change/", {"names": names, "players": len(names.split())}, follow=True)
    for url in (edited.context["carry_on"], "/tonight/carry-on/"):
        page = client.get(url, follow=True)
        assert standing(page) == (dealer, 12, "baseball", 3)
    assert client.get(page.context["next"]).context["dealer"] == following


def test_an_old_tab_moves_the_place_on_and_does_not_undo_an_edit(client):
    client.get(f"{DEAL}?hand=12&game=baseball&n=3")
    edit = {"add": "kings", "players": 8, "names": ",".join(NAMES[1:])}
    edited = client.get(f"{NIGHT.url}change/", edit, follow=True).context["lineup"]
    client.get(f"{DEAL}?hand=13&game=baseball&n=4")
    assert client.get("/tonight/").context["last"] == edited
    assert standing(client.get("/tonight/carry-on/", follow=True)) == ("Di", 13, "baseball", 4)
