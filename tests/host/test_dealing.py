from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from rulebook.host.who_sits_out import seating
from rulebook.library.models import Night
from tests.host.hosting import NAMES, action, address, edit, kept, linked, standing, tap
from tests.pages import HTMX, links, words

pytestmark = pytest.mark.django_db

GAMES = ("razz", "baseball", "kings")
NINE = linked(*GAMES, names=NAMES)
EIGHT = linked(*GAMES, names=NAMES[:8])
MIDWAY = "deal/?hand=12&game=baseball&n=3"


@pytest.fixture
def midway(client):
    """A kept night of eight, at which Di deals the twelfth hand."""
    page = tap(client, client.get(f"{EIGHT}deal/?hand=11&game=baseball&n=2"), do="next")
    assert standing(page) == ("Di", 12, "baseball", 3)
    return page


def test_the_dealer_sits_out_first_and_then_the_player_on_their_right():
    assert seating(NAMES, 1, 7) == ("Ann", ["Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], ["Ann", "Ivy"])
    assert seating(NAMES, 11, 8) == ("Bo", ["Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Ann"], ["Bo"])
    assert seating(NAMES[:3], 3, 7) == ("Cy", ["Ann", "Bo", "Cy"], [])


def test_the_line_up_says_who_sits_out(client):
    text = words(client.get(NINE))
    assert "In a game that seats eight, the dealer sits out." in text
    assert "In a game that seats seven, the dealer and the player on their right sit out." in text


def test_next_passes_the_deal_through_every_game_as_the_order_of_deals_says_and_back_retraces_it(client):
    page, dealt = client.get(f"{linked('razz', 'baseball', names=NAMES[:3])}deal/"), []
    order = page.context["evening"].order_of_deals
    while "variant" in page.context:
        dealt.append(standing(page))
        page = tap(client, page, do="next")
    assert [(dealer, slug) for dealer, _, slug, _ in dealt] == [
        (name, slug) for slug in GAMES[:2] for name in NAMES[:3]
    ]
    assert [(deal["seats"].dealer, deal["number"], deal["game"].slug) for deal in order] == [each[:3] for each in dealt]
    assert "Ann chooses" in words(page)
    for before in reversed(dealt):
        page = tap(client, page, do="back")
        assert standing(page) == before
    assert 'value="back"' not in page.text


@pytest.mark.parametrize(
    "step",
    [
        {"do": "next"},
        {"do": "choice"},
        {"do": "restart"},
        {"do": "last"},
        {"do": "join", "joining": "Ivy"},
        {"game": "kings"},
        {"leave": "Di"},
    ],
)
def test_a_step_counts_once_when_sent_twice_and_back_undoes_it(client, midway, step):
    before = Night.objects.get().state
    tap(client, midway, **step)
    once = Night.objects.get().state
    page = tap(client, midway, **step)
    assert Night.objects.get().state == once != before
    tap(client, page, do="back")
    tap(client, page, do="back")
    assert Night.objects.get().state == before


def test_a_double_tap_on_a_links_first_step_keeps_one_night(client):
    page = client.get(f"{NINE}deal/")
    tap(client, page, do="next")
    assert (standing(tap(client, page, do="next")), Night.objects.count()) == (("Bo", 2, "razz", 2), 1)


def test_an_older_tab_changes_nothing_and_is_shown_the_night_as_it_stands(client, midway):
    editor = client.get(address(midway))
    tap(client, midway, do="join", joining="Ivy", after="Di")
    page = tap(client, midway, do="next")
    assert (standing(page), "had already moved on" in words(page)) == (("Di", 12, "baseball", 3), True)
    stale = client.post(action(editor, "edits"), {"names": ", ".join(NAMES[:8])}, headers=HTMX)
    assert ("Ivy" in stale.context["lineup"].names, "had already moved on" in words(stale)) == (True, True)
    assert standing(tap(client, page, do="next"))[0] == "Ivy"


def test_every_earlier_address_shows_the_night_as_it_stands_and_is_never_cached(client, midway):
    tap(client, midway, leave="Di")
    for url in (f"{EIGHT}deal/", f"{EIGHT}{MIDWAY}", f"{address(midway)}deal/?hand=2", "/tonight/carry-on/"):
        page = client.get(url, follow=True)
        assert (standing(page), "no-store" in page["Cache-Control"]) == (("Ed", 12, "baseball", 3), True)
    assert "Ed deals Baseball." in words(Client().get(f"{address(midway)}deal/", follow=True))


def test_the_judge_gets_the_game_the_players_from_the_dealers_left_and_the_rules(client):
    page = client.get(f"{linked(*GAMES, names=NAMES, raises='4')}deal/?hand=2&game=baseball")
    assert "Bo and Ann sit out." in words(page)
    query = parse_qs(urlsplit(page.context["judge"]).query)
    assert query == {"variant": ["baseball"], "name": list(NAMES[2:]), "raises": ["4"]}


@pytest.mark.parametrize("url", ["/judge/?variant=razz", "/mishaps/?game=razz", "/variants/razz/"])
def test_the_judge_the_mishaps_and_the_rules_lead_back_to_the_deal_until_the_night_ends(client, midway, url):
    assert "Back to the deal" in client.get(url).text
    tap(client, midway, do="end")
    assert "Back to the deal" not in client.get(url).text


def test_dealers_choice_lists_the_line_up_the_favourites_and_the_tables_own_games(client, midway):
    client.post("/table/", {"favourite": "juneau"})
    built = client.post("/build/", {"source": '+++\nname = "Ours"\nsummary = "Ours."\nextends = "razz"\n+++'})
    slug = built.url.split("/")[2]
    page = tap(client, midway, do="choice")
    offers = {title: [game.slug for game, _ in games] for title, games in page.context["offers"].items()}
    assert list(offers.values()) == [list(GAMES), ["juneau"], [slug]]
    found = client.get(f"{address(page)}deal/?q=follow+the+queen", headers=HTMX)
    assert 'value="follow-the-queen"' in found.text
    assert standing(tap(client, page, game=slug))[:3] == ("Di", 12, slug)


def test_the_line_up_waits_where_it_was_left_for_dealers_choice(client, midway):
    page = tap(client, tap(client, tap(client, midway, do="choice"), game="juneau"), do="next")
    assert "Ed chooses" in words(page)
    assert standing(tap(client, page, do="line-up")) == ("Ed", 13, "baseball", 3)


@pytest.mark.parametrize(
    ("query", "status"), [("game=gone", 200), ("game=razz&n=999", 200), ("hand=0", 400), ("by=choice&game=gone", 200)]
)
def test_a_place_that_the_line_up_lacks_is_mended_or_refused(client, query, status):
    assert client.get(f"{NINE}deal/?{query}").status_code == status


def test_a_game_that_this_server_lacks_is_passed_over(client):
    assert standing(client.get(f"{linked('theirs', 'razz')}deal/"))[2] == "razz"
    url = linked("theirs", names=NAMES)
    assert [client.get(f"{url}{page}").status_code for page in ("", "cards/")] == [200, 200]
    assert "Ann chooses" in words(client.get(f"{url}deal/"))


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
def test_the_count_follows_the_names_and_the_deal_stays_with_its_player(client, midway, names, dealer, following):
    assert edit(client, address(midway), names=names, players=8).context["lineup"].names == tuple(names.split())
    page = client.get(f"{address(midway)}deal/")
    assert standing(page) == (dealer, 12, "baseball", 3)
    assert standing(tap(client, page, do="next"))[0] == following


@pytest.mark.parametrize(
    ("step", "fault"),
    [({"joining": "di"}, "Two players are called"), ({"joining": "Ivy, Jo"}, "from 2 to 9"), ({}, "Type the name")],
)
def test_a_join_that_cannot_be_right_says_why(client, midway, step, fault):
    page = tap(client, midway, do="join", **step)
    assert (page.status_code, fault in words(page), page.context["lineup"].players) == (400, True, 8)


def test_the_last_two_cannot_leave(client):
    assert tap(client, client.get(f"{linked('razz', names=NAMES[:2])}deal/"), leave="Bo").status_code == 400


@pytest.mark.parametrize(
    ("change", "game", "hand_of_game"),
    [
        ({"remove": "baseball"}, "kings", 1),
        ({"remove": "razz"}, "baseball", 3),
        ({"down": "baseball"}, "baseball", 3),
        ({"add": "juneau"}, "baseball", 3),
    ],
)
def test_an_edit_keeps_the_place_and_back_undoes_it(client, midway, change, game, hand_of_game):
    edit(client, address(midway), **change)
    page = client.get(f"{address(midway)}deal/")
    assert standing(page) == ("Di", 12, game, hand_of_game)
    assert tap(client, page, do="back").context["lineup"] == midway.context["lineup"]


def test_the_game_swapped_in_for_the_one_in_play_starts_in_its_place(client, midway):
    new = edit(client, address(midway), swap="baseball").context["lineup"].slugs[1]
    assert standing(client.get(f"{address(midway)}deal/")) == ("Di", 12, new, 1)


def test_a_night_ends_with_a_summary_and_a_thumb_for_each_game(client):
    url = kept(client, "razz", "baseball", names=NAMES[:2])
    page = client.get(f"{url}deal/")
    for step in ("next", "next", "last"):
        page = tap(client, page, do=step)
    assert "after 3 hands. How did each game go down? Razz 2 hands" in words(page)
    for thumb in ({"up": "razz"}, {"up": "baseball"}, {"down": "baseball"}, {"down": "baseball"}, {"up": "kings"}):
        client.post(f"{url}thumb/", thumb)
    assert Night.objects.get().thumbs == {"razz": 1, "baseball": -1}
    client.post("/house-rules/", {"small": "$4/$8"})
    assert "5/10 fixed limit" in words(client.get(url))
    assert url in links(client.get("/table/"))
