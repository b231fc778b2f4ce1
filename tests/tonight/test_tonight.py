from itertools import product
from random import Random

import pytest

from rulebook.engine.table.house import PRESETS
from rulebook.tonight.lineup import Lineup, read_lineup
from rulebook.tonight.planning import EXPERIENCE, MOODS, plan, reason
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


@pytest.mark.parametrize(("players", "experience", "mood"), list(product((2, 6, 8), EXPERIENCE, MOODS)))
def test_a_line_up_seats_the_table_runs_from_easy_to_hard_and_suits_the_mood(players, experience, mood):
    games = plan(players, experience, mood, Random(1))
    assert len(set(games)) == 5
    assert all(game.players >= players for game in games)
    assert [game.difficulty for game in games] == sorted(game.difficulty for game in games)
    assert all("you usually need" in reason(games, place, players) for place in range(5))
    if mood == "low-risk":
        assert not any(game.matches_pot or game.supplies or game.no_peek for game in games)
    if experience == "new":
        assert not any(game.supplies or game.no_peek for game in games)
    if players < 8:
        assert len({game.family for game in games}) >= 3 or mood == "wild"
        assert mood != "wild" or sum(game.has_wilds for game in games) >= 4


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
    assert [(row.slug, row.undo) for row in response.context["rows"]] == [("razz", url), ("kings", "")]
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
    response = client.get("/tonight/?players=9&mood=WILD&title=Friday")
    assert (response.status_code, "from 2 to 8, not “9”" in words(response)) == (400, True)
    assert ('value="wild" checked' in response.text, 'value="Friday"' in response.text) == (True, True)


def test_a_line_up_holds_at_most_twelve_games(client):
    url = planned(client, players=8)
    for slug in ("b", "boston", "kings", "juneau", "twister", "cowboys", "auction"):
        url = client.get(f"{url}change/?add={slug}").url
    response = client.get(f"{url}change/?add=linoleum")
    assert (response.status_code, "at most 12 games" in response.text) == (400, True)
    assert "It seats only 7" in words(client.get(url))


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
    url = planned(client, title=title)
    for page in (url, f"{url}cards/"):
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
    assert "you usually need" in words(client.get(kept("lowball", raises="4")))
    assert "you usually need" not in words(client.get(kept("lowball", **{"home-low": "deuce-to-seven"})))
