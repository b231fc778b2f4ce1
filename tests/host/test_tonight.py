import pytest
from django.test import Client

from rulebook.engine.table.house import PRESETS
from rulebook.host.lineup import Lineup, read_lineup
from tests.pages import HTMX, links, words

# A link of format 1, as a host may have kept it. Every later release must open it.
KEPT_LINK = (
    "/tonight/eNqLNtRRcivKTEmsVHg0c4GSjpmOUnF-bqqSjlJyTmJxcWaykk60UlFiVRVQ"
    "JCmxODUpMSdHKVanGiiWWZxarGSlZIIko1eSUZSaqpucWACUMDJQqo0FAAIAHy8/"
)


def planned(client, **fields):
    return client.get("/tonight/", {"players": 6} | fields).url


def slugs(url):
    return list(read_lineup(url.split("/")[2]).slugs)


def test_a_kept_link_still_opens_whole(client):
    text = words(client.get(KEPT_LINK))
    for part in ("Friday ♠", "6 players", "Razz", "Baseball", "one bet and four raises", "Cap on matching the pot: 20"):
        assert part in text


def test_swap_add_remove_reorder_and_rename_each_make_a_new_link(client):
    url = planned(client)
    before = slugs(url)

    def changed(**change):
        return client.get(f"{url}change/", change).url

    swapped = slugs(changed(swap=before[2]))
    assert (swapped[2] not in before, swapped[:2], swapped[3:]) == (True, before[:2], before[3:])
    assert slugs(changed(remove=before[0])) == before[1:]
    assert slugs(changed(up=before[1])) == slugs(changed(down=before[0])) == [before[1], before[0], *before[2:]]
    assert slugs(changed(add="serial-regicide")) == [*before, "serial-regicide"]
    assert "Our night" in words(client.get(changed(title=" Our   night ")))


def kept(*games, **rules):
    return Lineup(title="Friday", players=6, experience="some", mood="classic", slugs=games, rules=rules).url


@pytest.mark.parametrize(
    ("edit", "left"),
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
def test_a_game_that_this_server_lacks_keeps_its_place_until_it_is_itself_removed(client, edit, left):
    url = kept("razz", "theirs", "kings")
    assert "theirs This server does not have this game" in words(client.get(url))
    assert slugs(client.get(f"{url}change/", edit).url) == left


def test_a_swap_keeps_a_missing_game_and_its_amounts(client):
    url = kept("razz", "theirs", **{"theirs.push-fees": "3"})
    swapped = read_lineup(client.get(f"{url}change/?swap=razz").url.split("/")[2])
    assert (swapped.slugs[0] != "razz", swapped.slugs[1], swapped.rules) == (True, "theirs", {"theirs.push-fees": "3"})


@pytest.mark.parametrize("action", ["remove", "swap"])
def test_removing_or_swapping_a_game_a_second_time_does_nothing(client, action):
    once = client.get(f"{kept('razz', 'kings', 'baseball')}change/", {action: "razz"}).url
    assert client.get(f"{once}change/", {action: "razz"}).url == once


def test_a_game_just_removed_holds_its_place_and_can_be_put_back(client):
    url = kept("razz", "kings")
    response = client.get(f"{url}change/?remove=razz", headers=HTMX)
    assert slugs(response["HX-Push-Url"]) == ["kings"]
    assert [(row.slug, row.removed) for row in response.context["rows"]] == [("razz", True), ("kings", False)]
    assert client.get(f"{response['HX-Push-Url']}change/?restore=razz&at=0").url == url
    assert client.get(f"{url}change/?restore=razz&at=1").url == url
    assert "Razz" not in response.context["text"]


def test_a_format_1_link_with_the_tournament_rules_is_still_the_tournament_preset():
    url = kept("razz", **{"equal-boards": "suit", "open-pair": "off", "raises": "4", "odd-chip": "five-cards"})
    assert read_lineup(url.split("/")[2]).house == PRESETS["tournament"]


def test_a_guest_can_adopt_a_line_ups_rules_or_copy_it_under_their_own(client):
    offer = client.get(KEPT_LINK).context["rules_offer"]
    copy = read_lineup(client.get(offer.leave).url.split("/")[2])
    assert (copy.slugs, copy.rules) == (("razz", "baseball"), {})
    assert client.post(offer.adopt, follow=True).context["rules_offer"] is None
    assert "up to 20 chips" in words(client.get("/variants/baseball/"))


def test_a_mistyped_plan_is_shown_again_with_the_fault_and_the_rest_as_typed(client):
    response = client.get("/tonight/?players=10&mood=WILD&title=Friday")
    assert (response.status_code, "from 2 to 9, not “10”" in words(response)) == (400, True)
    assert ('value="wild" checked' in response.text, 'value="Friday"' in response.text) == (True, True)


def test_a_line_up_holds_at_most_twelve_games(client):
    url = kept("razz", "baseball", "chicago", "soko", "woolworth")
    for slug in ("b", "boston", "kings", "juneau", "twister", "cowboys", "auction"):
        url = client.get(f"{url}change/?add={slug}").url
    response = client.get(f"{url}change/?add=linoleum")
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
    assert response.context["text"].endswith(f"http://192.168.1.20:8000{response.context['lineup'].url}")


def test_a_title_stays_text(client):
    title = """</textarea><b>"Al's" 🎉 & co"""
    url = planned(client, title=title)
    for page in (url, f"{url}cards/", f"{url}deal/", "/tonight/"):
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
    assert "Usual winner" in words(client.get(kept("lowball", raises="4")))
    assert "Usual winner" not in words(client.get(kept("lowball", **{"home-low": "deuce-to-seven"})))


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
    assert read_lineup(planned(client, players=3, names=typed).split("/")[2]).names == ("Ann", "Bo", "Cy")


@pytest.mark.parametrize(
    ("typed", "fault"),
    [("A, B, C, D", "four names for three players"), ("Al, al", "Two players are called"), ("x" * 25, "limit of 24")],
)
def test_names_that_cannot_be_right_are_refused_at_their_field(client, typed, fault):
    response = client.get("/tonight/", {"players": 3, "names": typed})
    assert (response.status_code, fault in words(response), f'value="{typed}"' in response.text) == (400, True, True)


def test_stakes_typed_in_the_planner_go_into_the_line_up_and_become_the_hosts(client):
    stakes = {"betting": "spread", "small": "5¢", "big": "25c", "ante": ".05"}
    assert client.post("/tonight/", stakes | {"big": "lots"}).status_code == 400
    response = client.post("/tonight/", stakes, follow=True)
    assert "5¢ to 25¢ spread limit" in words(response)
    assert (response.context["differences"], response.context["rules_query"]) == ([], "")


def test_tonight_leads_back_to_the_last_line_up(client):
    assert "Back to your line-up" not in words(client.get("/tonight/"))
    url = client.get(f"{planned(client)}change/?add=serial-regicide").url
    client.get(url)
    assert url in links(client.get("/tonight/"))
    client.cookies["lineup"] = "damaged"
    assert client.get("/tonight/").status_code == 200


def test_a_host_who_changes_a_cap_is_offered_the_update_and_a_guest_is_not(client):
    url = client.get(f"{planned(client, mood='low-risk')}change/?add=baseball").url
    assert "Update the line-up" not in words(client.get(url))
    cap = next(name for name in read_lineup(KEPT_LINK.split("/")[2]).rules if name.startswith("baseball."))
    client.post("/variants/baseball/amounts/", {cap: "30"})
    for page in (url, f"{url}deal/", f"{url}cards/"):
        assert "Cap on matching the pot: 30" in words(client.get(page)).partition("Update the line-up")[0]
    updated = client.get(f"{url}change/?rules=mine", follow=True)
    assert ("Update the line-up" in words(updated), "pot: 30" in updated.context["text"]) == (False, True)
    guest = words(Client().get(updated.context["lineup"].url))
    assert ("Update the line-up" in guest, "Make these mine" in guest) == (False, True)


def test_the_text_for_a_chat_has_the_stakes_the_fees_and_who_sits_out(client):
    url = read_lineup(KEPT_LINK_2.split("/")[2]).adding("kings").url
    text = client.get(url).context["text"]
    for part in ("5¢ to 25¢ spread limit, with an ante of 5¢", "Cap on matching the pot", "the dealer sits out"):
        assert part in text
    assert "¢" in text.partition("3. Kings")[2]


def test_everyone_who_opens_a_line_up_gets_the_same_quiz(client):
    def quiz(visitor):
        return visitor.get(next(link for link in links(visitor.get(KEPT_LINK)) if link.startswith("/quiz/"))).url

    client.post("/house-rules/", {"preset": "tournament"})
    assert quiz(client) == quiz(Client()) == quiz(client)


def test_each_card_of_a_sheet_has_the_ante_the_cap_and_the_spread(client):
    text = words(client.get(f"{kept('razz', 'kings', 'baseball', raises='4', betting='spread')}cards/"))
    cards = text.split("Say this")[1:]
    assert len(cards) > 1
    assert all("four raises" in card and " ante" in card and "A raise is at least" in card for card in cards)


@pytest.mark.parametrize(
    ("page", "typed"),
    [("/house-rules/", {"small": "$4/$8"}), ("/variants/baseball/amounts/", {"baseball.three-cap": "30"})],
)
def test_saving_stakes_or_a_cap_leads_back_to_the_line_up_and_says_that_it_has_the_old_ones(client, page, typed):
    assert "line-up" not in words(Client().post(page, typed, follow=True))
    client.get(url := kept("razz", "baseball"))
    saved = client.post(page, typed, follow=True)
    assert (url in links(saved), "Friday still has its old stakes" in words(saved)) == (True, True)
    updated = client.get(next(link for link in links(saved) if "rules=mine" in link), follow=True).context["lineup"]
    again = client.post(page, typed, follow=True)
    assert (updated.url in links(again), "still has its old" in words(again)) == (True, False)
