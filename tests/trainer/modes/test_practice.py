"""The ways to practise: a mix, review, misses and the sprint."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db.models import F
from django.test import Client

from tests.pages import answer, deal, links, next_link, verdict, words
from trainer.drills.registry import SKILLS
from trainer.models import Attempt, Sprint
from trainer.modes.scope import REVIEWABLE
from trainer.modes.subjects import SUBJECTS
from trainer.progress import review

pytestmark = pytest.mark.django_db


def test_a_mix_keeps_to_the_chosen_games_and_drills(client):
    url, seen = deal(client, "/train/next/?game=razz&game=baseball&drill=low&drill=wild&level=1"), set()
    for _ in range(20):
        seen.add(tuple(url.split("/")[2:4]))
        url = deal(client, next_link(answer(client, url)))
    assert seen == {("razz", "low"), ("baseball", "wild")}


def test_an_impossible_mix_says_so(client):
    assert "Choose more games" in words(client.get("/train/next/?game=razz&drill=wild"))


def test_every_skill_can_be_drilled_by_name(client):
    for name in SKILLS:
        answer(client, deal(client, f"/train/next/?skill={name}"))
    assert list(Attempt.objects.order_by("id").values_list("skill", flat=True)) == list(SKILLS)


@pytest.mark.parametrize("seed", range(5))
def test_a_learner_with_one_weak_skill_gets_it_from_review_far_more_often(seed):
    rng, schedule, reviews, now = Random(seed), {}, Counter(), datetime(2027, 1, 1, tzinfo=UTC)
    weak, *strong = skills = rng.sample(sorted(REVIEWABLE), 10)
    for skill in skills:
        review.record(schedule, skill, True, now)
    for _day in range(14):
        now += timedelta(days=1)
        for _ in range(20):
            now += timedelta(seconds=20)
            skill = review.next_skill(schedule, REVIEWABLE, now, rng)
            review.record(schedule, skill, rng.random() < (0.4 if skill == weak else 0.95), now)
            reviews[skill] += 1
    assert reviews[weak] > 2 * max(reviews[skill] for skill in strong)


def test_review_deals_a_fresh_hand_for_a_missed_skill_in_a_game_already_played(client):
    missed = deal(client, "/train/razz/low/?skill=paired-lows")
    answer(client, missed, right=False)
    fresh = deal(client, "/train/next/?mode=review")
    answer(client, fresh)
    assert list(Attempt.objects.values_list("variant", "skill")) == [("razz", "paired-lows")] * 2


def test_misses_come_back_latest_first_and_are_not_rescored(client):
    urls = [deal(client) for _ in range(3)]
    for url, right in zip(urls, (False, True, False), strict=True):
        answer(client, url, right)
    before, onward, replayed = words(client.get("/progress/")), "/train/next/?mode=misses", []
    while (url := deal(client, onward)).startswith("/train/"):
        assert verdict(client.get(url)) is None
        response = answer(client, url)
        replayed.append((url.partition("?")[0], verdict(response)))
        onward = next_link(response)
    assert replayed == [(urls[2], "right"), (urls[0], "right")]
    assert words(client.get("/progress/")) == before


def sprint(client, rights):
    url = deal(client, client.post("/sprint/?game=razz").url)
    for right in rights:
        url = deal(client, next_link(answer(client, url, right)))
    Sprint.objects.update(started_at=F("started_at") - timedelta(seconds=181))
    return client.get(next_link(answer(client, url)), follow=True)


def test_a_sprint_counts_only_answers_in_time_and_keeps_a_personal_best(client):
    assert "You got 2 right, out of 3. That is a personal best." in words(sprint(client, [True, False, True]))
    assert "You got 1 right, out of 1. Your best at level 2 is 2." in words(sprint(client, [True]))


def test_nobody_can_see_or_add_to_anothers_sprint(client):
    url = deal(client, client.post("/sprint/").url)
    stranger = Client()
    answer(stranger, url)
    assert (Sprint.objects.get().answered, stranger.get(f"/sprint/{Sprint.objects.get().pk}/").status_code) == (0, 404)


def test_a_sprint_that_can_deal_nothing_is_not_offered_and_does_not_start(client):
    replies = [ask("/sprint/?game=razz&drill=wild") for ask in (client.get, client.post)]
    assert [(reply.status_code, "Choose more games" in words(reply)) for reply in replies] == [(404, True)] * 2
    assert not Sprint.objects.exists()


def test_a_sprint_with_no_answers_is_no_score(client):
    answer(client, deal(client))
    client.post("/sprint/")
    assert not client.get("/progress/").context["sprints"]


def test_a_sprint_keeps_the_rules_of_the_link_that_started_it(client):
    action = client.get("/sprint/?game=lowball&home-low=ace-to-six").context["action"]
    first = deal(client, client.post(action).url)
    assert ["home-low=ace-to-six" in url for url in (first, deal(client, next_link(answer(client, first))))] == [
        True
    ] * 2


def test_a_mix_asks_a_drill_that_is_off_by_default_only_when_it_is_named(client):
    asked = {deal(client, "/train/next/?game=seven-card-stud").split("/")[3] for _ in range(60)}
    assert asked == {"winners", "first", "hand", "bet", "pot"}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=raz", "Did you mean"),
        ("mode=sprunt", "no mode named"),
        ("level=4", "Level must be a whole number from 1 to 3"),
        ("mode=misses&n=-1", "must be a whole number"),
        ("mode=lesson&of=lows&n=4", "no such question"),
        ("mode=quiz&of=a/b&n=1", "not the code of a quiz"),
        ("mode=quiz", "not the code of a quiz"),
    ],
)
def test_a_faulty_link_is_refused_with_its_cause(client, query, message):
    response = client.get(f"/train/next/?{query}")
    assert (response.status_code, message in words(response)) == (400, True)


def test_the_train_page_lists_every_trap_once_under_a_subject(client):
    listed = [link.partition("skill=")[2] for link in links(client.get("/train/")) if "skill=" in link]
    assert sorted(listed) == sorted(name for name, skill in SKILLS.items() if skill.trap)
    assert {name for names in SUBJECTS.values() for name in names} <= set(SKILLS)
