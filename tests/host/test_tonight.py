import pytest
from django.test import Client

from rulebook.engine.table.house_rule_switches import PRESETS
from tests.host.hosting import action, address, edit, kept, linked, planned, slugs
from tests.pages import HTMX, links, words

pytestmark = pytest.mark.django_db

# A link of format 1, as a host may have kept it. Every later release must open it.
KEPT_LINK = (
    "/tonight/eNqLNtRRcivKTEmsVHg0c4GSjpmOUnF-bqqSjlJyTmJxcWaykk60UlFiVRVQ"
    "JCmxODUpMSdHKVanGiiWWZxarGSlZIIko1eSUZSaqpucWACUMDJQqo0FAAIAHy8/"
)


def test_a_kept_link_still_opens_whole(client):
    text = words(client.get(KEPT_LINK))
    for part in ("Friday ♠", "6 players", "Razz", "Baseball", "one bet and four raises", "Cap on matching the pot: 20"):
        assert part in text


def test_swap_add_remove_reorder_and_rename_all_keep_the_nights_link(client):
    page = planned(client)
    url, before = address(page), slugs(page)
    assert slugs(edit(client, url, up=before[1])) == [before[1], before[0], *before[2:]]
    assert slugs(edit(client, url, down=before[1])) == before
    assert slugs(edit(client, url, add="serial-regicide")) == [*before, "serial-regicide"]
    assert slugs(edit(client, url, remove="serial-regicide")) == before
    swapped = slugs(edit(client, url, swap=before[2]))
    assert (swapped[2] not in before, swapped[:2], swapped[3:]) == (True, before[:2], before[3:])
    edit(client, url, title=" Our   night ")
    assert "Our night" in words(Client().get(url))


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"remove": "razz"}, ["theirs", "kings"]),
        ({"up": "kings"}, ["razz", "kings", "theirs"]),
        ({"down": "razz"}, ["theirs", "razz", "kings"]),
        ({"add": "baseball"}, ["razz", "theirs", "kings", "baseball"]),
        ({"title": "Saturday"}, ["razz", "theirs", "kings"]),
        ({"rules": "mine"}, ["razz", "theirs", "kings"]),
        ({"remove": "theirs"}, ["razz", "kings"]),
    ],
)
def test_a_game_that_this_server_lacks_keeps_its_place_until_it_is_itself_removed(client, change, left):
    url = linked("razz", "theirs", "kings")
    assert "theirs This server does not have this game" in words(client.get(url))
    assert slugs(edit(client, url, **change)) == left


def test_a_swap_keeps_a_missing_game_and_its_amounts(client):
    page = edit(client, linked("razz", "theirs", raises="4", **{"theirs.push-fees": "3"}), swap="razz")
    assert (slugs(page)[0] != "razz", slugs(page)[1]) == (True, "theirs")
    assert page.context["night"].own_rules["theirs.push-fees"] == "3"


@pytest.mark.parametrize("button", ["remove", "swap", "down"])
def test_an_edit_sent_twice_counts_once(client, button):
    url = action(client.get(kept(client, "razz", "kings", "baseball")), "edits")
    once = slugs(client.post(url, {button: "razz"}, follow=True))
    assert slugs(client.post(url, {button: "razz"}, follow=True)) == once


def test_a_game_just_removed_holds_its_place_and_can_be_put_back(client):
    response = client.post(action(client.get(linked("razz", "kings")), "edits"), {"remove": "razz"}, headers=HTMX)
    assert [(row.slug, row.removed) for row in response.context["rows"]] == [("razz", True), ("kings", False)]
    assert "Razz" not in response.context["text"]
    assert slugs(edit(client, response["HX-Replace-Url"], restore="razz", at=0)) == ["razz", "kings"]


def test_a_format_1_link_with_the_tournament_rules_is_still_the_tournament_preset(client):
    url = linked("razz", **{"equal-boards": "suit", "open-pair": "off", "raises": "4", "odd-chip": "five-cards"})
    assert client.get(url).context["evening"].house == PRESETS["tournament"]


def test_whoever_opens_a_linked_line_up_can_adopt_its_rules_or_see_it_under_their_own(client):
    offer = client.get(KEPT_LINK).context["rules_offer"]
    copy = client.get(offer.leave)
    assert (slugs(copy), copy.context["evening"].house.changes) == (["razz", "baseball"], {})
    assert client.post(offer.adopt, follow=True).context["rules_offer"] is None
    assert "up to 20 chips" in words(client.get("/variants/baseball/"))


def test_a_mistyped_plan_is_shown_again_with_the_fault_and_the_rest_as_typed(client):
    response = client.get("/tonight/?players=10&mood=WILD&title=Friday")
    assert (response.status_code, "from 2 to 9, not “10”" in words(response)) == (400, True)
    assert ('value="wild" checked' in response.text, 'value="Friday"' in response.text) == (True, True)


def test_a_line_up_holds_at_most_twelve_games(client):
    response = edit(client, linked(*(f"game-{n}" for n in range(12))), add="linoleum")
    assert (response.status_code, "at most 12 games" in response.text) == (400, True)


def test_a_guest_sees_the_games_and_the_quiz_under_the_hosts_rules(client):
    onward = links(client.get(KEPT_LINK))
    assert "up to 20 chips" in words(
        client.get(next(link for link in onward if link.startswith("/variants/baseball/")))
    )
    quiz = client.get(next(link for link in onward if link.startswith("/quiz/")), follow=True)
    questions = [row.url for row in quiz.context["rows"]]
    assert {link.split("/")[2] for link in questions} == {"razz", "baseball"}
    assert all("raises=4" in link for link in questions)
    assert "rules" not in client.cookies


def test_what_to_agree_covers_these_games_only(client):
    text = words(client.get(KEPT_LINK)).partition("Agree before you deal")[2]
    assert ("Bonus card: up" in text, "push" in text) == (True, False)


def test_on_loopback_the_page_explains_instead_of_showing_a_qr_code(client, settings):
    response = client.get(KEPT_LINK, headers={"Host": "127.0.0.1:8000"})
    assert ('class="qr"' in response.text, "studbook serve --lan" in response.text) == (False, True)
    settings.LAN_URL = "http://192.168.1.20:8000"
    response = client.get(KEPT_LINK, headers={"Host": "127.0.0.1:8000"})
    assert 'class="qr"' in response.text
    assert response.context["text"].endswith(f"http://192.168.1.20:8000{KEPT_LINK}")


def test_a_title_stays_text(client):
    title = """</textarea><b>"Al's" 🎉 & co"""
    url = address(planned(client, title=title))
    for page in (url, f"{url}cards/", f"{url}deal/", f"{url}guests/", "/tonight/", "/table/"):
        response = client.get(page)
        assert ("<b>&quot;Al" in response.text or "</textarea><b>" in response.text, title in words(response)) == (
            False,
            True,
        )


@pytest.mark.parametrize(
    "url", [KEPT_LINK[:-6] + "/", KEPT_LINK[:30] + "A" + KEPT_LINK[31:], "/tonight/é/", f"/tonight/{'A' * 5000}/"]
)
def test_a_damaged_or_over_long_link_gets_a_clear_page(client, url):
    response = client.get(url)
    assert response.status_code == 400
    assert "damaged" in words(response) or "too long" in words(response)


def test_the_usual_winner_is_not_given_under_a_low_scale_that_it_was_not_measured_on(client):
    assert "Usual winner" in words(client.get(linked("lowball", raises="4")))
    assert "Usual winner" not in words(client.get(linked("lowball", **{"home-low": "deuce-to-seven"})))


# A link of format 2, kept in the same way.
KEPT_LINK_2 = (
    "/tonight/eNoVjMEKgzAQRP9l6HEpURBKb7af0KN42NSlhqZRspGi4r93y8DAPIbX1YQHlyUPvIIuBJ0-AsI3xAHU"
    "IfO22fSs4jlG9LTDSykhvXCFzlnYftDCb1EjFf3TGHqOYTZwcmfX4DBVm5Lh22R1X01U1a7_Ab6bJMY/"
)


def test_a_kept_link_of_format_2_still_opens_whole(client):
    text = words(client.get(KEPT_LINK_2))
    for part in ("Saturday", "8 players", "Ann, Bo, Cy, Player 4", "5¢ to 25¢ spread limit", "2 hours", "Baseball"):
        assert part in text


def test_a_format_1_link_has_no_time_so_each_game_goes_once_round(client):
    assert [row.hands for row in client.get(KEPT_LINK).context["rows"]] == [6, 6]


@pytest.mark.parametrize("typed", ["Ann, Bo,Cy,", " Ann  Bo Cy", "Ann, Bo and Cy", "Ann; Bo & Cy", "Ann\nBo\nCy"])
def test_names_are_read_however_they_are_parted(client, typed):
    assert planned(client, players=6, names=typed).context["lineup"].names == ("Ann", "Bo", "Cy")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann B Ann C. Di", ("Ann B", "Ann C.", "Di")),
        ("Mary Ann, Bo", ("Mary Ann", "Bo")),
        ("Mary Ann and Bo Li", ("Mary Ann", "Bo Li")),
        ("Ann Bo Cy Di and Ed", ("Ann", "Bo", "Cy", "Di", "Ed")),
    ],
)
def test_a_space_parts_names_only_where_nothing_else_does(client, typed, names):
    assert planned(client, names=typed).context["lineup"].names == names


def test_a_link_may_name_only_some_of_its_players(client):
    page = client.get("/tonight/?players=3&names=Ann,Bo", follow=True)
    assert page.context["lineup"].names == ("Ann", "Bo", "Player 3")


@pytest.mark.parametrize(
    ("typed", "fault"),
    [(",".join("ABCDEFGHIJ"), "that makes 10"), ("Al, al", "Two players are called"), ("x" * 25, "limit of 24")],
)
def test_names_that_cannot_be_right_are_refused_at_their_field(client, typed, fault):
    response = client.get("/tonight/", {"players": 3, "names": typed})
    assert (response.status_code, fault in words(response), f'value="{typed}"' in response.text) == (400, True, True)


def test_stakes_typed_in_the_planner_go_into_the_line_up_and_become_the_hosts(client):
    stakes = {"betting": "spread", "small": "5¢", "big": "25c", "ante": ".05"}
    assert client.post("/tonight/", stakes | {"big": "lots"}).status_code == 400
    response = client.post("/tonight/", stakes, follow=True)
    assert "5¢ to 25¢ spread limit" in words(response)
    assert (response.context["own_rules"], response.context["rules_query"]) == (False, "")


def test_tonight_leads_back_to_the_last_line_up(client):
    assert "Back to your line-up" not in words(client.get("/tonight/"))
    url = address(planned(client))
    assert url in links(client.get("/tonight/"))
    client.cookies["lineup"] = "damaged"
    assert client.get("/tonight/").status_code == 200


def test_a_night_follows_its_tables_changes_for_host_and_guest_alike(client):
    url = kept(client, "baseball")
    client.post("/variants/baseball/amounts/", {"baseball.three-cap": "30"})
    for page in (client.get(url), Client().get(url)):
        assert "Cap on matching the pot: 30" in words(page)


def test_a_night_from_a_link_keeps_its_own_rules_until_its_host_says_otherwise(client):
    page = edit(client, KEPT_LINK)
    assert ("four raises" in words(page), "Use our table’s" in words(page)) == (True, True)
    page = edit(client, KEPT_LINK, rules="mine")
    assert ("four raises" in words(page), "Use our table’s" in words(page)) == (False, False)


def test_the_text_for_a_chat_has_the_stakes_the_fees_and_who_sits_out(client):
    text = edit(client, KEPT_LINK_2, add="kings").context["text"]
    for part in ("5¢ to 25¢ spread limit, with an ante of 5¢", "Cap on matching the pot", "the dealer sits out"):
        assert part in text
    assert "¢" in text.partition("3. Kings")[2]


@pytest.mark.parametrize(("typed", "said"), [("20", "$20"), (" 7.5 ", "$7.50"), ("£5", "£5")])
def test_the_invitation_has_only_the_buy_in_that_the_host_typed(client, typed, said):
    page = planned(client, small="50¢/$1")
    assert ("We estimate that $" in words(page), "buy-in" in page.context["text"]) == (True, False)
    assert f"The buy-in is {said}." in edit(client, address(page), buy_in=typed).context["text"]


def test_everyone_who_opens_a_line_up_gets_the_same_quiz(client):
    def quiz(visitor):
        return visitor.get(next(link for link in links(visitor.get(KEPT_LINK)) if link.startswith("/quiz/"))).url

    client.post("/house-rules/", {"preset": "tournament"})
    assert quiz(client) == quiz(Client()) == quiz(client)


def test_each_card_of_a_sheet_has_the_ante_the_cap_and_the_spread(client):
    text = words(client.get(f"{linked('razz', 'kings', 'baseball', raises='4', betting='spread')}cards/"))
    cards = text.split("Say this")[1:]
    assert len(cards) > 1
    assert all("four raises" in card and " ante" in card and "A raise is at least" in card for card in cards)
