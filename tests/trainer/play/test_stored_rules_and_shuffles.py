"""A hand outlives its game, the bots and the shuffle."""

import json

import pytest
from django.core.signing import b64_decode
from django.test import Client

from rulebook.engine.players.quick_bot import QuickBot
from rulebook.web import heavy_work_gate
from tests.own_files import DR_PEPPER, child
from tests.pages import words
from tests.playing import action, finish, net, sit, staying_in
from trainer.models.hands import GameFile, Hand

from .facts import facts


def save(client, source=DR_PEPPER):
    return client.post("/build/", {"source": source})["Location"].split("/")[2]


def with_other_bots(monkeypatch):
    monkeypatch.setattr(QuickBot, "answer", lambda _, choice, seen: choice.options[-1])


def test_a_hand_goes_on_by_its_own_rules_when_its_game_changes_or_goes(client, own_variants, settings):
    own_variants(ours=child('wild.fixed = { ranks = "2" }'))
    url, html = sit(client, "ours")
    before = facts(html := client.post(action(html), staying_in(html), follow=True).text)
    own_variants(ours=child('wild.fixed = { ranks = "9" }', "razz"))
    assert facts(client.get(url).text) == before
    (settings.DATA_DIR / "variants" / "ours.md").unlink()
    own_variants()
    html = finish(client, html)
    assert ("Wild: twos" in html, "/variants/ours/" in html) == (True, False)
    review = client.get(f"{url}review/").text
    assert ("The showdown, explained" in review, "/variants/ours/" in review) == (True, False)
    assert "Wild: twos" in client.post(action(html), follow=True).text


@pytest.mark.parametrize("slug", ["baseball-rainout", "stud-with-a-twist", "have-a-heart", "wall-street", "auction"])
def test_a_hand_is_the_same_under_another_shuffle_and_other_bots(client, monkeypatch, slug):
    url, html = sit(client, slug, "players=6&opponents=easy")
    before = facts(finish(client, html))
    monkeypatch.setattr("trainer.play.stored_rules_and_shuffles.shuffled", lambda _, cards: sorted(cards))
    with_other_bots(monkeypatch)
    assert facts(client.get(url).text) == before


def test_a_first_hand_that_is_only_an_address_is_the_same_under_other_bots(client, monkeypatch):
    url, html = sit(client, "anaconda", "players=6&opponents=easy")
    with_other_bots(monkeypatch)
    assert facts(client.get(url).text) == facts(html)
    assert not Hand.objects.exists()


def test_an_address_holds_no_sealed_bid(client, own_variants):
    own_variants(ours=child('supply.draft = { by = "bid", start = "third" }', "silent-auction"))
    url, html = sit(client, "ours")
    assert 'name="bid"' in html
    assert json.loads(b64_decode(url.split("/")[3].partition(".")[0].encode()))[-1] == []


def test_after_deleting_a_first_hands_address_deals_its_cards_but_shows_no_choice(client):
    url, html = sit(client)
    finish(client, html)
    assert "will show only the opening deal" in words(client.get("/progress/delete/"))
    client.post("/progress/delete/")
    assert facts(Client().get(url).text) == facts(html)


@pytest.mark.django_db(transaction=True)
def test_a_games_text_is_kept_once_and_goes_with_its_last_hand(client):
    slug, other = save(client), Client()
    for each in (client, client, other):
        url, html = sit(each, slug)
        each.post(action(html), staying_in(html))
    assert (Hand.objects.count(), GameFile.objects.count()) == (3, 1)
    client.post("/progress/delete/")
    assert client.get(f"/variants/{slug}/").status_code == 404
    assert "Wild: twos, fours and tens" in other.get(url).text
    other.post("/progress/delete/")
    assert not GameFile.objects.exists()


def test_progress_passes_over_hands_that_cannot_be_dealt_and_reviews_the_others(client):
    for _ in range(5):
        url, html = sit(client)
        result = net(finish(client, html))
    first, *later = Hand.objects.order_by("started_at")
    Hand.objects.exclude(pk=first.pk).update(game_file=None)
    assert "not been reviewed" not in words(client.get("/progress/"))
    assert list(Hand.objects.filter(review__isnull=False)) == [first]
    assert (net(client.get(url).text), len(later)) == (result, 4)


@pytest.mark.django_db(transaction=True)
def test_a_busy_server_refuses_new_reviews_and_saved_games_but_no_other_tap(client, monkeypatch):
    slug = save(client)
    saved, _ = sit(client, slug)
    monkeypatch.setattr(heavy_work_gate, "PATIENCE", 0)
    with heavy_work_gate.turn(), heavy_work_gate.turn():
        url, html = sit(client)
        finish(client, html)
        assert "1 of these hands has not been reviewed" in words(client.get("/progress/"))
        assert {client.get(each).status_code for each in (f"{url}review/", saved, f"/play/{slug}/")} == {503}
    client.get("/progress/")
    with heavy_work_gate.turn(), heavy_work_gate.turn():
        assert client.get(f"{url}review/").status_code == 200
