"""A table is kept on the server, and its browsers' cookies follow it."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rulebook.library.models import Device, HomeTable, Night, Visitor
from tests.builder.building import child, save
from tests.host.hosting import NAMES, action, address, edit, kept, linked, planned, slugs, standing, tap
from tests.pages import links, words

pytestmark = pytest.mark.django_db

NICKELS = {"small": "5¢ to 25¢", "ante": "5¢"}
# As format 2 set them. Its dealing view said "Ann deals".
FORMAT_2 = {
    "rules": "heads-up-cap=holds&equal-boards=suit&open-pair=off&raises=4&betting=spread&odd-chip=five-cards&stake"
    "s=1%2C1%2C1%2C5&chip=%240.05&baseball.three-cap=40&linoleum.market-prices=0%2C3",
    "lineup": "eNotUEFuAyEM_IvVI6xIk0hVb23acx4Q5eAFb5YuCxRDpKrq32u2FZJlj8fjMZdHBefgQB0VcFoJFNiAzN6CugDTnaK2WJzm2lxv"
    "zt7iLUkWk85Ei2QY0aboUNKPFgkbXNU3zISOdcsynuEZ5hQcC4M-GwY9JtFkgbn5KmjKsiejLwKlaRKkoGfqjIMUI9Xq463zcxHd"
    "PuGcFjNdevJ32kx2fa64bHM71d_xz3OnPZjB9HJEphFDGOpciP7tHYx0go8pUFuHFctCVefi7aZl1B5-5D9eYhTaaz__9CXhzUt4"
    "d3Lv7slcfwFthGYF",
    "dealing": "hand=14&game=no-peek&n=3&shift=2",
    "planned": "fa23b0c2",
}


def database_down():
    def down(*query):
        raise OperationalError("it is down")

    return connection.execute_wrapper(down)


def test_a_stranger_stores_nothing_by_looking(client):
    url = kept(Client(), "razz")
    before = Visitor.objects.count(), Night.objects.count()
    for page in ("/table/", "/tonight/", "/tonight/?players=5", url, f"{url}deal/", f"{linked('razz')}deal/"):
        assert client.get(page, follow=True).status_code == 200
    assert (Visitor.objects.count(), Night.objects.count()) == before


def test_the_cookies_of_format_2_come_across_whole_and_once(client):
    client.cookies.load(FORMAT_2)
    for _ in range(2):
        text = words(client.get("/table/"))
        for part in ("Old has reached deal 14", "5¢ to 25¢", "four raises", "matching the pot: $2.", "$0 and 15¢"):
            assert part in text
    assert (HomeTable.objects.get().regulars, Night.objects.count()) == (list(NAMES[:5]), 1)
    assert [client.cookies[name].value for name in ("lineup", "dealing", "planned")] == ["", "", ""]
    assert standing(client.get("/tonight/carry-on/", follow=True)) == ("Ann", 14, "no-peek", 3)
    assert Night.objects.get().own_rules is None


def test_a_second_browser_of_format_2_with_other_rules_is_asked_which_are_right(client):
    client.post("/house-rules/", {"small": "$4/$8", "ante": "$1"})
    other = Client()
    other.cookies.load({"learner": client.cookies["learner"].value, "rules": "chip=5c&raises=4&baseball.three-cap=40"})
    assert [each.name for each in other.get("/table/").context["differences"]] == ["stakes", "raises"]
    page = other.post("/table/", {"settle": "1", "take-stakes": "ours", "take-raises": "theirs"}, follow=True)
    assert page.context["differences"] == []
    for part in ("$4/$8", "four raises", "matching the pot: $2."):
        assert part in words(page)


def test_rules_and_the_judge_follow_the_cookie_without_asking_for_the_table(client):
    client.post("/house-rules/", NICKELS | {"raises": "4"})
    with CaptureQueriesContext(connection) as queries:
        assert "5¢ to 25¢ spread limit" in words(client.get("/variants/razz/"))
        assert "four raises" in words(client.get("/variants/razz/card/"))
        assert client.get("/judge/?variant=razz").context["rules"].house.spread
    assert [query for query in queries if "hometable" in query["sql"]] == []


def test_with_the_database_down_rules_are_followed_and_a_change_reaches_the_table_later(client):
    client.post("/house-rules/", NICKELS)
    client.post("/table/", {"ruling": "No check-raise."})
    with database_down():
        assert "5¢ to 25¢ spread limit" in words(client.get("/variants/razz/"))
        assert client.get("/judge/?variant=razz").context["rules"].house.spread
        assert "Saved." in words(client.post("/house-rules/", {"raises": "4"}, follow=True))
        assert "5¢ to 25¢" in words(planned(client, players=4))
        assert client.get("/table/").status_code == 503
    assert "four raises" in words(client.get("/variants/razz/card/"))
    assert HomeTable.objects.get().rules["raises"] == "4"


def test_more_amounts_than_a_cookie_holds_are_all_kept(client):
    client.post("/house-rules/", NICKELS)
    filler = {f"another-servers-game-{n}.market-prices": "$0.05,$0.10" for n in range(200)}
    HomeTable.objects.update(rules=HomeTable.objects.get().rules | filler)
    client.post("/variants/kings/amounts/", {"kings.push-fees": "35¢"})
    assert len(client.cookies["rules"].value) < 3600
    assert "35¢" in words(client.get("/variants/kings/"))
    assert filler.items() <= HomeTable.objects.get().rules.items()


def test_a_ruling_shows_with_its_games_and_to_guests_and_stays_text(client):
    client.post("/table/", {"ruling": "No <b>check-raise."})
    for _ in range(2):
        client.post("/table/", {"ruling": "Threes pay double.", "game": "baseball"})
    url = kept(client, "baseball", "razz")
    pages = ["/variants/baseball/", "/variants/baseball/card/", "/judge/?variant=baseball", url, f"{url}deal/"]
    for page in (*map(client.get, pages), Client().get(url), Client().get(f"{url}cards/")):
        assert ("No &lt;b&gt;check-raise." in page.text, "Threes pay double." in page.text) == (True, True)
    assert words(client.get("/variants/baseball/")).count("Threes pay double.") == 1
    assert "Threes pay double." not in client.get("/variants/razz/").text
    client.post("/table/", {"drop_ruling": "Threes pay double.", "game": "baseball"})
    assert "Threes pay double." not in client.get("/variants/baseball/").text


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ({"ruling": "x" * 301}, "limit is 300"),
        ({"ruling": "Hm.", "game": "nothing"}, "no game at"),
        ({"favourite": "nothing"}, "no game at"),
        ({"names": "x" * 25}, "limit of 24"),
        ({"names": ", ".join(f"N{n}" for n in range(41))}, "at most 40 regulars"),
    ],
)
def test_what_a_table_cannot_hold_is_refused(client, sent, fault):
    page = client.post("/table/", sent)
    assert (page.status_code, fault in words(page), HomeTable.objects.count()) == (400, True, 0)


def test_a_favourite_is_set_from_its_page(client):
    page = client.post("/table/", {"favourite": "juneau", "back_to": "juneau"}, follow=True)
    assert "Remove from our favourites" in words(page)
    assert "/variants/juneau/" in links(client.get("/table/"))
    client.post("/table/", {"drop_favourite": "juneau"})
    assert HomeTable.objects.get().favourites == []


def test_a_guest_gets_a_short_page_and_can_change_nothing(client):
    editor = edit(client, linked("razz", "baseball", names=NAMES[:4]), buy_in="$20")
    url, guest = address(editor), Client()
    guest.post("/table/", {"names": "Zed"})
    page, before = guest.get(url), Night.objects.values().get()
    assert ("<form" in page.text, "a buy-in of $20" in words(page), "estimate" in page.text) == (False, True, False)
    for visitor in (guest, Client()):
        for path in (action(editor, "edits"), action(editor, "steps"), f"{url}thumb/", f"{url}delete/"):
            assert visitor.post(path, {"remove": "razz", "do": "next", "up": "razz"}).status_code == 403
    assert (Night.objects.values().get(), Device.objects.count()) == (before, 2)


def test_a_deleted_nights_link_says_so(client):
    url = kept(client, "razz")
    assert [client.post(f"{url}delete/").status_code for _ in range(2)] == [302, 302]
    assert "may have deleted it" in words(Client().get(url))


def test_next_month_starts_from_the_table_and_varies_the_games(client, clock):
    first = planned(client, names="Ann Bo Cy Di Ed Flo Gus", experience="new", **NICKELS)
    edit(client, address(first), buy_in="10")
    liked, disliked = slugs(first)[:2]
    tap(client, client.get(address(first)), do="end")
    client.post(f"{address(first)}thumb/", {"up": liked, "down": disliked})
    client.post("/table/", {"favourite": "deuces-wild"})
    clock.now += timedelta(days=30)
    form = client.get("/tonight/").context["form"]
    assert (form["names"].value(), form["experience"].value()) == (", ".join(NAMES[:7]), "new")
    second = planned(client, names=form["names"].value(), experience="new")
    assert set(slugs(first)) & set(slugs(second)) == {liked}
    assert "deuces-wild" in slugs(second)
    assert "The buy-in is $10." in second.context["text"]


def test_a_double_tap_plans_one_night(client):
    client.post("/table/", {"names": "Ann"})
    assert len({address(planned(client, once="1")) for _ in range(2)}) == 1


def test_a_link_whose_night_is_long_over_starts_another(client, clock):
    url = linked("razz")
    first = tap(client, client.get(f"{url}deal/"), do="last")
    assert "The night is over" in words(client.get(url, follow=True))
    clock.now += timedelta(days=30)
    assert address(tap(client, client.get(f"{url}deal/"), do="next")) != address(first)


def test_a_plan_that_was_passed_over_is_not_offered_as_tonights_once_another_has_been_played(client):
    planned(client)
    tap(client, planned(client), do="end")
    assert (client.get("/table/").context["night"], client.get("/tonight/").context["night"]) == (None, None)


def test_a_link_with_rules_that_no_database_could_hold_is_kept_without_them(client):
    page = edit(client, linked("razz", raises="4", **{"a\x00.b": "1", "c.d": "9" * 300}))
    assert page.context["night"].own_rules == {"raises": "4"}


@pytest.mark.parametrize("url", ["/variants/razz/card/", "/house-rules/", "/tonight/", "/table/"])
def test_a_page_waits_for_a_failing_database_only_once(client, url):
    client.post("/table/", {"ruling": "No check-raise."})
    asked = []

    def down(*query):
        asked.append(query)
        raise OperationalError("it is down")

    with connection.execute_wrapper(down):
        client.get(url)
    assert len(asked) == 1


def test_a_guest_takes_the_tables_rulings_along_to_a_games_page_its_card_and_its_example(client):
    client.post("/table/", {"ruling": "Threes pay double.", "game": "baseball"})
    guest = Client()
    game = guest.get(next(url for url in links(guest.get(kept(client, "baseball"))) if "/baseball/?" in url))
    onward = [url for url in links(game) if url.startswith(("/variants/baseball/card/", "/variants/baseball/?hand"))]
    assert len(onward) > 1
    for page in (game, *map(guest.get, onward), guest.get("/variants/baseball/")):
        assert "Our ruling. Threes pay double." in words(page)
    for query in ("", "?night=0123abc", "?night=%00"):
        assert "Threes pay double." not in words(Client().get(f"/variants/baseball/{query}"))
    guest.post("/table/", {"ruling": "No eating."})
    assert re.findall(r"Our ruling\. (.*?)\.", words(guest.get("/variants/baseball/"))) == ["No eating"]


def test_a_ruling_follows_a_game_into_the_tables_version_of_it_and_names_the_game_that_it_was_for(client):
    client.post("/table/", {"ruling": "Threes pay double.", "game": "baseball"})
    ours = save(client, child(of="baseball"))
    for url in (f"/variants/{ours}/", f"/variants/{ours}/card/", kept(client, ours)):
        assert "For Baseball: Threes pay double." in words(client.get(url)), url
    assert "Threes pay double." not in words(client.get("/variants/baseball-rainout/"))
    client.post("/table/", {"ruling": "Threes pay double.", "game": ours})
    assert words(client.get(f"/variants/{ours}/")).count("Threes pay double.") == 1


@pytest.mark.parametrize("next_visit", ["GET", "POST"])
def test_deleting_everything_also_takes_the_stakes_from_a_joined_browser(client, next_visit):
    client.post("/house-rules/", NICKELS)
    other, code = Client(), client.post(reverse("transfer-code"), follow=True).context["transfer"]["code"]
    other.post(reverse("transfer-join"), {"code": code})
    assert "5¢ to 25¢" in words(other.get("/variants/razz/"))
    client.post(reverse("delete-progress"))
    if next_visit == "POST":
        other.post("/table/", {"names": "Zed"})
    assert "5¢ to 25¢" not in words(other.get("/variants/razz/"))
    assert other.cookies["rules"].value == ""
    assert not any(table.rules for table in HomeTable.objects.all())


def test_the_tables_page_asks_no_more_of_the_database_for_many_saved_games_than_for_one(client):
    counts = []
    for number in range(3):
        slug = save(client, child(name=f"Ours {number}"))
        client.post("/table/", {"favourite": slug})
        client.post("/table/", {"ruling": "No check-raise.", "game": slug})
        with CaptureQueriesContext(connection) as queries:
            assert f"No check-raise. Ours {number}" in words(client.get("/table/"))
        counts.append(len(queries))
    assert counts == counts[:1] * 3


def test_a_guest_is_led_back_to_the_night_from_a_games_page_and_from_its_teaching(client):
    url, guest = kept(client, "baseball"), Client()
    key = url.split("/")[2]
    assert "Back to the night" not in guest.get(url).text
    for path, ways_back in (("", 1), ("card/", 1), ("teach/", 1), ("teach/20/", 2)):
        page = guest.get(f"/variants/baseball/{path}", {"night": key})
        assert page.text.count(f'href="/tonight/{key}/">Back to the night') == ways_back
        assert "Back to the night" not in Client().get(f"/variants/baseball/{path}").text


@pytest.mark.usefixtures("hasty_bots")
def test_a_guest_keeps_the_way_back_to_the_night_in_play_and_practice(client):
    url, guest = kept(client, "razz"), Client()
    assert guest.get(url).cookies["guest"]["max-age"] == 12 * 3600
    for path in ("/", "/table/", "/variants/razz/", "/play/razz/", "/train/next/?game=razz", "/quiz/?game=razz"):
        back = [f'href="{url}">Back to the night' in each.get(path, follow=True).text for each in (guest, client)]
        assert back == [True, False], path
    guest.post(reverse("delete-progress"))
    assert "Back to the night" not in guest.get("/variants/razz/").text


def test_a_tables_low_scale_says_that_some_games_keep_their_own(client):
    client.post("/house-rules/", {"home-low": "ace-to-six"})
    night = kept(client, "eight-or-better", "high-low-split", **{"home-low": "ace-to-six"})
    for page in (client.get("/table/"), client.get(night), Client().get(night)):
        assert "count against you. Games with a low of their own, such as Razz and Eight or Better, keep" in words(page)
    for slug in ("razz", "eight-or-better"):
        assert "Lows are ace-to-six" not in words(client.get(f"/variants/{slug}/"))
