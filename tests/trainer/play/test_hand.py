"""One hand: its forms, and what they refuse."""

import re

import pytest
from django.test import Client

from tests.builder.building import child, save
from tests.onlooker import cards_named
from tests.own_files import DR_PEPPER
from tests.pages import HTMX, words
from tests.playing import action, choices, finish, net, sit, staying_in
from trainer.models.hands import Hand
from trainer.models.learners import Learner
from trainer.play import buy_in_and_next_hand, signed_first_hand, table_page
from trainer.play.resume_and_run_bots import seed_for
from trainer.play.signed_first_hand import hand_at, opened
from trainer.play.submit_a_choice import tap


def stored():
    return list(Hand.objects.values())


def own_cards(html):
    seat = re.search(r"<li [^>]*data-you.*?</li>", html, re.DOTALL)[0]
    return re.findall(r'data-card="(\w+)"', seat), seat.count("card back")


def until(client, html, wanted):
    while wanted not in html:
        html = client.post(action(html), staying_in(html), follow=True).text
    return html


def test_a_hand_keeps_one_address_that_no_browser_may_store(client):
    url, html = sit(client)
    assert client.post(action(html), staying_in(html))["Location"] == url
    assert "no-store" in client.get(url)["Cache-Control"]
    assert client.get(action(html))["Location"] == url


def test_nothing_is_stored_until_the_first_tap_and_the_hand_is_the_same_each_time(client):
    url, html = sit(client)
    assert own_cards(Client().get(url).text) == own_cards(html)
    assert (stored(), Learner.objects.count()) == ([], 0)


def test_an_address_that_was_altered_or_moved_to_another_game_opens_nothing(client):
    url, _ = sit(client)
    for other in (url[:-3] + "/", url.replace("seven-card-stud", "razz"), "/play/razz/abc/", "/play/razz/%00/"):
        assert client.get(other).status_code == 404


def test_the_cards_depend_on_the_secret_key(client, settings):
    hand = hand_at(*sit(client)[0].split("/")[2:4])
    seed, settings.SECRET_KEY = seed_for(hand), "another"
    assert seed_for(hand) != seed


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("players=9", "Razz: Players must be a whole number from 2 to 8"),
        ("players=one", "Players must be a whole number"),
        ("opponents=expert", "Opponents can be easy, loose or good"),
        ("raises=9", "raises can be 3 or 4"),
    ],
)
def test_a_table_that_cannot_be_is_refused(client, query, message):
    response = client.get(f"/play/razz/?{query}")
    assert (response.status_code, message in words(response), stored()) == (400, True, [])


def test_the_lobby_deals_the_table_asked_for_or_keeps_the_form_and_says_why_not(client):
    assert client.get("/play/?game=razz&players=3&opponents=easy&deal=1")["Location"].startswith("/play/razz/")
    refused = client.get("/play/?game=baseball&players=8&deal=1")
    assert (refused.status_code, "Baseball: Players must be" in refused.text) == (400, True)
    assert '<option value="baseball" selected' in refused.text


def test_a_hand_keeps_the_house_rules_that_it_began_under(client):
    url, _ = sit(client, query="players=3&raises=4")
    assert "one bet and four raises" in words(Client().get(url))


@pytest.mark.parametrize("value", ["", "dance", "option-1", "fields", "raise-999", "<b>"])
def test_an_illegal_choice_is_named_and_changes_nothing(client, value):
    _, html = sit(client)
    before, response = stored(), client.post(action(html), {"choice": value})
    assert (response.status_code, stored()) == (400, before)
    assert ("is not one of your choices now" in response.text) == bool(value)
    assert choices(response.text) == choices(html)


@pytest.mark.parametrize(("headers", "status"), [({}, 409), (HTMX, 200)])
def test_a_form_works_once_so_going_back_takes_nothing_back(client, headers, status):
    _, html = sit(client)
    client.post(action(html), staying_in(html))
    before, response = stored(), client.post(action(html), {"choice": "fold"}, headers=headers)
    assert (response.status_code, stored()) == (status, before)
    assert "already been made, so nothing changed" in words(response)
    assert action(response.text) != action(html)


@pytest.mark.parametrize("first", [True, False])
def test_of_two_taps_at_once_only_one_is_stored(client, first):
    url, html = sit(client)
    if not first:
        client.post(action(html), staying_in(html))
    one, other = (hand_at(*url.split("/")[2:4]) for _ in range(2))
    position = opened(one)
    opened(other)
    assert tap(one, position, position.paused.choice.options[0], "a" * 32)
    before = stored()
    assert not tap(other, position, position.paused.choice.options[-1], "a" * 32)
    assert stored() == before


def test_another_browser_can_watch_a_hand_but_not_play_it(client):
    url, html = sit(client)
    html = client.post(action(html), staying_in(html), follow=True).text
    stranger, before = Client(), stored()
    watched = stranger.get(url).text
    assert (own_cards(watched), choices(watched), "You are watching" in watched) == (own_cards(html), [], True)
    assert (stranger.post(action(html), {"choice": "auto"}).status_code, stored()) == (403, before)
    finish(client, html)
    assert "Next hand" not in stranger.get(url).text
    assert "Try another line" not in stranger.get(f"{url}review/").text


def test_showing_a_hand_asks_no_bot_again(client, monkeypatch):
    url, html = sit(client, query="players=6&opponents=good")
    html = client.post(action(html), staying_in(html), follow=True).text
    monkeypatch.delattr("rulebook.engine.players.deciding.bots.GoodBot.answer")
    assert own_cards(client.get(url).text) == own_cards(html)


@pytest.mark.django_db(transaction=True)
def test_a_game_from_the_builder_is_played_like_any_other(client):
    slug = client.post("/build/", {"source": DR_PEPPER})["Location"].split("/")[2]
    assert f'value="{slug}"' in client.get("/play/").text
    assert "Wild: twos, fours and tens" in finish(client, sit(client, slug)[1])


def test_a_no_peek_hand_is_turned_by_its_owner_one_card_a_tap(client):
    _, html = sit(client, "night-baseball", "players=2&opponents=easy")
    html = until(client, html, "Turn a card")
    assert own_cards(html) == ([], 7)
    assert client.post(action(html), {"choice": "call"}).status_code == 400
    assert len(own_cards(client.post(action(html), {"choice": "auto"}, follow=True).text)[0]) == 1


def test_the_best_hand_so_far_is_named_until_that_is_turned_off(client):
    url, html = sit(client)
    assert html.count('class="named"') == 1
    assert 'class="named"' not in client.post(f"{url}naming/", {"naming": "off"}, follow=True).text
    assert 'class="named"' not in sit(client)[1]
    assert 'class="named"' in client.post(f"{url}naming/", {"naming": "on"}, follow=True).text


def test_a_razz_hand_is_named_by_its_low_from_third_street(client):
    _, html = sit(client, "razz")
    ranks = [card[0].replace("T", "10") for card in own_cards(html)[0]]
    assert len(set(ranks)) == 3
    low = "-".join(sorted(ranks, key="K Q J 10 9 8 7 6 5 4 3 2 A".split().index))
    assert f"{low} low" in html


def test_the_coach_speaks_when_asked_or_at_a_coached_table_and_auto_does_what_it_said(client):
    url, html = sit(client)
    assert "Coach:" not in html
    order = re.search(r"Coach: (\w+)", client.get(f"{url}?advice=1").text)[1]
    html = client.post(action(html), {"choice": "auto"}, follow=True).text
    assert f"You {order.lower()}" in html
    assert "Coach:" in sit(client, query="coach=on")[1]


@pytest.mark.parametrize("places", [[], ["0"], ["0", "0"], ["0", "99"], ["0", "x"], ["0", "1", "2"]])
def test_a_pile_takes_exactly_its_number_of_different_cards(client, places):
    html = until(client, sit(client, "pai-gow-split")[1], 'name="place"')
    response = client.post(action(html), {"choice": "fields", "place": places}, headers=HTMX)
    assert (response.status_code, "Choose two cards" in response.text) == (400, True)


def test_the_deal_moves_left_and_a_second_tap_deals_no_second_hand(client):
    html = finish(client, sit(client)[1])
    url = client.post(action(html))["Location"]
    assert client.post(action(html))["Location"] == url
    assert re.search(r'<b>(\w+)</b> <small class="dealer"', html)[1] == "You"
    assert re.search(r'<b>(\w+)</b> <small class="dealer"', client.get(url).text)[1] == "Ada"


def test_no_next_hand_is_dealt_before_this_one_is_over(client):
    url, _ = sit(client)
    assert (client.post(f"{url}next/")["Location"], Hand.objects.count()) == (url, 0)


def test_a_player_who_runs_out_buys_in_again(client, monkeypatch):
    for module in (signed_first_hand, buy_in_and_next_hand, table_page):
        monkeypatch.setattr(module, "buy_in", lambda stakes: 12)
    html = finish(client, sit(client, query="players=2&opponents=easy")[1])
    assert abs(net(html)) > 2
    assert "short of chips" in client.post(action(html), follow=True).text
    hand = Hand.objects.get(number=2)
    assert (len(hand.rebuys), sum(hand.stacks)) == (1, 36)


def test_what_a_losing_bettor_owes_starts_the_next_pot(client):
    _, html = sit(client, "guillotine")
    while "to start the next pot" not in html:
        html = client.post(action(html), follow=True).text if net(html) is not None else html
        html = finish(client, html, lambda page: {"choice": choices(page)[-2]})
    owed = sum(map(int, re.findall(r"so pays? (\d+) chips", html)))
    html = client.post(action(html), follow=True).text
    assert f"The pot starts with {owed} chips from the last hand" in html
    assert int(re.search(r"Pot: (\d+)", html)[1]) >= owed + 3


def test_crawlers_are_kept_from_every_table(client):
    assert {"Disallow: /play/", "Allow: /play/$"} <= set(client.get("/robots.txt").text.splitlines())
    assert 'href="/play/razz/" rel="nofollow"' in client.get("/variants/razz/").text


def test_the_cards_passed_to_the_visitor_are_named(client):
    html = until(client, sit(client, "anaconda-high-low")[1], 'name="place"')
    before = own_cards(html)[0]
    after = client.post(action(html), {"choice": "fields", "place": ["0", "1", "2"]}, follow=True)
    received = set(own_cards(after.text)[0]) - set(before)
    told = re.search(r"Your new cards are (.*?)\.", words(after))[1]
    assert {card.code for card in cards_named(told)} == received
    assert len(received) == 3
    assert {card.code for card in cards_named(re.search(r"You pass (.*?) to Ada", words(after))[1])} == set(before[:3])


def test_a_game_that_cannot_be_played_says_so_and_does_not_blame_the_link(client):
    slug = save(client, child('instead.share-high = "The best blackjack total wins."'))
    page = client.get(f"/play/{slug}/")
    assert (page.status_code, "<h1>This game cannot be played here</h1>" in page.text) == (400, True)
    assert f'href="/variants/{slug}/"' in page.text
