"""The review, other lines, and what progress makes of them."""

import json
import re

import pytest
from django.test import Client

from rulebook.engine.explain.coach import MISTAKES, Advice, Coach
from rulebook.engine.explain.coach.mistakes import Finding
from rulebook.engine.words import times
from tests.pages import words
from tests.playing import action, choices, finish, net, sit, staying_in
from trainer.models.hands import Hand, Mistake
from trainer.play.views.review import _summary


@pytest.fixture
def folding_is_wrong(monkeypatch):
    """The engine's own tests say what a mistake is. Here the coach would always stay in, and a fold is one."""
    finding = Finding(MISTAKES["folded-with-odds"], "A mistake: you folded.")
    monkeypatch.setattr(Coach, "_think", lambda _, choice, seen: (None, Advice(choice.least, "Stay.", "Why not?", "")))
    monkeypatch.setattr("rulebook.engine.explain.coach.coach.find_mistake", lambda *_: finding)


def folding(html):
    return {"choice": "fold" if "fold" in choices(html) else choices(html)[0]}


def exported(client):
    return json.loads(b"".join(client.get("/progress/export.json").streaming_content))


def test_every_choice_is_reviewed_and_none_before_the_hand_is_over(client):
    url, html = sit(client)
    assert client.get(f"{url}review/")["Location"] == url
    client.post(action(html), {"choice": "auto"})
    if net(html := client.get(url).text) is None:
        assert client.post(f"{url}review/0/").status_code == 404
    finish(client, html, lambda _: {"choice": "auto"})
    review, taps = client.get(f"{url}review/").text, Hand.objects.get().taps
    assert review.count("The coach would do the same.") == review.count("Try another line") == taps
    assert "data-mistake" not in review
    assert client.post(f"{url}review/{taps}/").status_code == 404


def test_another_line_starts_from_the_same_table_and_counts_for_nothing(client, folding_is_wrong):
    url, first = sit(client)
    result = finish(client, first)
    again = client.post(f"{url}review/0/", follow=True).text
    assert re.findall(r'data-card="\w+"', again) == re.findall(r'data-card="\w+"', first)
    assert "not counted" in again
    assert f'href="{Hand.objects.get(original=None).get_absolute_url()}"' in again
    ended = finish(client, again, folding)
    assert "Next hand" not in ended
    line = Hand.objects.get(original__isnull=False)
    assert "data-mistake" in client.get(f"{line.get_absolute_url()}review/").text
    assert net(client.get(url).text) == net(result)
    assert "Hands played 1 Clear mistakes 0" in words(client.get("/progress/"))
    assert len(exported(client)["hands"]) == 1


def test_progress_counts_a_mistake_once_whether_or_not_its_review_was_opened(client, folding_is_wrong):
    opened, html = sit(client)
    finish(client, html, folding)
    for _ in range(2):
        assert client.get(f"{opened}review/").text.count("data-mistake") == 1
    finish(client, sit(client)[1], folding)
    sit(client)
    progress = client.get("/progress/")
    assert "Hands played 2 Clear mistakes 2" in words(progress)
    assert "commonest mistake is folding when the price was right, made twice" in words(progress)
    assert f"{Hand.objects.latest('started_at').get_absolute_url()}review/" in progress.text


def test_hands_move_with_a_code_are_exported_without_their_secrets_and_go_on_delete(client, folding_is_wrong):
    other, nets = Client(), []
    for each in (client, other):
        url, html = sit(each)
        nets.append(net(finish(each, html, folding)))
        each.get(f"{url}review/")
    code = re.search(r'class="code">([^<]+)', client.post("/progress/code/", follow=True).text)[1]
    other.post("/progress/join/", {"code": code})
    export = exported(client)
    assert (export["format"], export["attempts"], [hand["net"] for hand in export["hands"]]) == (1, [], nets)
    assert export["hands"][0]["review"][-1]["mistake"] == "folded-with-odds"
    assert not any(
        secret in json.dumps(export) for pair in Hand.objects.values_list("key", "shuffles__0") for secret in pair
    )
    client.post(f"{url}review/0/")
    other.post("/progress/delete/")
    assert (Hand.objects.count(), Mistake.objects.count()) == (0, 0)


def test_the_summary_counts_the_bets_that_were_missed(client, monkeypatch):
    def always_bets(_, choice, seen):
        return None, Advice((choice.bets or [choice.least])[-1], "Bet.", "Why not?", "")

    monkeypatch.setattr(Coach, "_think", always_bets)
    monkeypatch.setattr("rulebook.engine.explain.coach.coach.find_mistake", lambda *_: None)
    url, html = sit(client)
    missed = []

    def checking(html):
        form = staying_in(html)
        missed.append(form["choice"] != "bring-in" and len(set(choices(html)) - {"fold", "auto"}) > 1)
        return form

    finish(client, html, checking)
    assert sum(missed) > 1
    assert f"You checked or called {times(sum(missed))} where" in client.get(f"{url}review/").text


@pytest.mark.parametrize(
    ("mistakes", "summary"),
    [
        ([None], "You had one choice to make, and made no clear mistake."),
        (["loose"], "You had one choice to make, and made a clear mistake."),
        ([None, None], "No clear mistake in two choices."),
        (["loose", None, None], "One clear mistake in three choices."),
    ],
)
def test_the_summary_reads_aloud_however_few_the_choices(mistakes, summary):
    assert _summary([{"mistake": mistake} for mistake in mistakes]) == summary
