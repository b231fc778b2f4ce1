"""The ways to practise: a mix, review, misses, the sprint, a quiz and the course."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db.models import F
from django.test import Client

from rulebook.engine import variants
from tests.pages import answer, deal, links, next_link, verdict, words
from trainer.drills.registry import SKILLS, skills_of
from trainer.lessons.course import lessons
from trainer.models import Attempt, Sprint
from trainer.modes.practice import REVIEWABLE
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


def test_a_quiz_link_gives_everyone_the_same_ten_and_scores_them(client):
    link = client.get("/quiz/?game=razz,chicago").url
    guest = Client()
    guest.post("/house-rules/", {"preset": "tournament"})
    rows = [[url for _, url, _ in each.get(link).context["rows"]] for each in (client, guest)]
    assert (rows[0] == rows[1], len(set(rows[0]))) == (True, 10)
    url = rows[0][0]
    for number in range(10):
        assert url == rows[0][number]
        onward = next_link(answer(guest, url, right=number < 7))
        url = deal(guest, onward) if number < 9 else onward
    assert "You scored 7 out of 10" in words(guest.get(url))


def test_the_sheet_has_no_answers_and_the_key_has_all_ten(client):
    sheet, key = (client.get(link) for link in links(client.get("/quiz/", follow=True))[-2:])
    answers = [item["answer"] for item in key.context["items"]]
    assert (words(sheet).count("Answer: Seat"), words(key).count("Answer: ")) == (0, len(answers))
    assert [item["question"].prompt for item in sheet.context["items"]] == [
        item["question"].prompt for item in key.context["items"]
    ]


def test_a_quiz_whose_link_is_altered_says_so(client):
    assert client.get(client.get("/quiz/?game=razz").url.replace("razz", "chicago")).status_code == 410


def test_every_lesson_shows_cards_and_asks_questions_that_exist(client):
    assert len(lessons()) == 10
    for lesson in lessons().values():
        assert client.get(lesson.url).text.count('class="mini') >= 5
        assert len(lesson.exercises) >= 3
        for slug, drill, skill, _ in lesson.exercises:
            assert SKILLS[skill] in skills_of(variants()[slug], drill)


def test_the_course_remembers_your_place_and_runs_to_the_end(client):
    assert "Start with lesson 1" in words(client.get("/learn/"))
    onward = "/learn/hand-ranks/"
    for lesson in lessons().values():
        url = client.get(onward).context["action"]
        assert f"Continue with lesson {lesson.number}:" in words(client.get("/learn/"))
        while (onward := next_link(answer(client, url))).startswith("/train/"):
            url = deal(client, onward)
    assert "You have finished the course" in words(client.get(onward))


def test_terms_in_a_lesson_link_to_the_glossary(client):
    assert {"/glossary/#door-card", "/glossary/#river"} <= set(links(client.get("/learn/the-deal/")))
