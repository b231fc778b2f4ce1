"""The home page, for a learner who comes back."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError

from tests.own_files import DR_PEPPER
from tests.pages import deal, links, practise, question_at, words
from trainer.models.learners import Learner

pytestmark = pytest.mark.django_db


def welcome(client):
    return words(client.get("/")).partition("Welcome back")[2].partition("New to stud")[0]


def way_back(client):
    return client.get(links(client.get("/"))[0], follow=True)


def test_someone_who_has_answered_nothing_is_not_welcomed_back(client):
    client.get(deal(client))
    assert welcome(client) == ""


def test_it_leads_back_into_an_unfinished_set_under_its_rules_and_then_to_another(client):
    _, onward = practise(client, "/train/lowball/low/?home-low=ace-to-six&length=3", [True, False])
    assert "Lowball · Who has the low? You have answered 2 of 3. Carry on" in welcome(client)
    assert "1 miss to put right and 1 skill due" in welcome(client)
    assert ["3 of 3" in (text := words(way_back(client))), "ace-to-six" in text] == [True, True]
    practise(client, onward, [True])
    assert ("What you practised last" in welcome(client), "1 of 3" in words(way_back(client))) == (True, True)


def test_it_leads_back_to_the_course_a_quiz_or_a_sprint_and_a_review_does_not_lose_the_place(client, clock):
    practise(client, "/train/next/?mode=lesson&of=lows&n=1", [False])
    practise(client, "/train/next/?mode=review", [True, True])
    assert way_back(client).request["PATH_INFO"] == "/learn/lows/"
    quiz = client.get("/quiz/", follow=True)
    practise(client, quiz.context["resume"], [True])
    assert ("You have answered 1 of 10" in welcome(client), way_back(client).context["answered"]) == (True, 1)
    practise(client, client.post("/sprint/?level=1").url, [True])
    clock.now += timedelta(minutes=3)
    assert "You scored 1 at level 1. Sprint again" in welcome(client)


def test_a_game_that_has_gone_is_not_offered(client, own_variants, tmp_path):
    book = own_variants(ours=DR_PEPPER).variants
    url = deal(client, "/train/ours/first/")
    client.post(url, question_at(url, book).right_answer)
    (tmp_path / "variants" / "ours.md").unlink()
    own_variants()
    assert ("Ten questions" in welcome(client), way_back(client).status_code) == (True, 200)


@pytest.mark.parametrize(("offset", "days"), [("0", "1 day"), ("-480", "2 days"), ("600", "1 day"), ("x", "1 day")])
def test_days_are_counted_by_the_learners_own_clock(client, clock, offset, days):
    """In California, these two answers come on an evening and on the next morning."""
    client.cookies["clock"] = offset
    for hour in (6, 13):
        clock.now = datetime(2027, 3, 1, hour, tzinfo=UTC)
        practise(client, "/train/next/", [True])
    assert f"{days} running." in welcome(client)
    Learner.objects.update(tally=None)
    assert f"{days} running." in welcome(client)


def test_a_run_lasts_through_today_and_ends_once_a_day_is_missed(client, clock):
    practise(client, "/train/razz/first/?skill=bring-in", [False] + [True] * 4)
    clock.now += timedelta(days=1)
    assert "1 day running. Answer one today to keep it going." in welcome(client)
    practise(client, "/train/next/?mode=review", [True])  # the miss, which is not stored as an answer
    Learner.objects.update(tally=None)
    assert "2 days running." in welcome(client)
    clock.now += timedelta(days=2)
    assert "One answer starts a new run" in welcome(client)
    practise(client, "/train/next/", [True])
    assert "1 day running." in welcome(client)


def test_the_home_page_does_without_a_database_that_is_down(client, monkeypatch):
    def down(*arguments):
        raise OperationalError

    practise(client, "/train/next/", [True])
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", down)
    assert (client.get("/").status_code, welcome(client)) == (200, "")
