"""One queue holds the misses to put right and the skills that are due."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.pages import answer, deal, links, next_link, practise, states, verdict, words
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner

pytestmark = pytest.mark.django_db

REVIEW = "/train/next/?mode=review"
LOWS = "/train/razz/low/?skill=paired-lows"


def waiting(client):
    queue = client.get("/train/").context["queue"]
    return queue.misses, queue.skills


def path(url):
    return url.partition("?")[0]


def test_only_progress_leads_to_the_queue_alone_and_only_while_something_waits(client):
    def buttons():
        return [
            sum("mode=review" in link or "mode=misses" in link for link in links(client.get(page)))
            for page in ("/train/", "/progress/", "/")
        ]

    practise(client, LOWS, [True])
    assert buttons() == [0, 0, 0]
    practise(client, LOWS, [False])
    assert buttons() == [0, 1, 0]


def test_a_miss_that_is_put_right_leaves_and_one_missed_again_stays(client):
    urls, _ = practise(client, LOWS, [True] * 7 + [False, True, False])
    assert waiting(client) == (2, 0)
    latest = answer(client, deal(client, REVIEW))
    earlier = answer(client, again := deal(client, next_link(latest)), right=False)
    assert (path(again), "put this miss right" in words(latest), "will come back" in words(earlier)) == (
        path(urls[7]),
        True,
        True,
    )
    assert "You still have 1 miss to put right" in words(client.get(next_link(earlier), follow=True))
    assert (waiting(client), Attempt.objects.count(), Attempt.objects.filter(right=False).count()) == ((1, 0), 10, 2)
    assert path(deal(client, REVIEW)) == path(urls[7])


def test_a_review_asks_the_miss_and_then_new_cards_until_the_skill_is_no_longer_due(client):
    (missed,), _ = practise(client, LOWS, [False])
    urls, onward = practise(client, REVIEW, [True] * 3)
    assert [path(url) == path(missed) for url in urls] == [True, False, False]
    assert list(Attempt.objects.values_list("variant", "skill")) == [("razz", "paired-lows")] * 3
    assert (
        "Nothing left to review You have put 1 miss right today" in words(client.get(onward, follow=True)),
        waiting(client),
    ) == (True, (0, 0))


def test_a_long_queue_is_taken_ten_at_a_time_and_misses_do_not_crowd_out_skills(client):
    practise(client, f"{LOWS}&length=20", [False] * 20)
    urls, onward = practise(client, REVIEW, [False] * 10)
    assert ["again=yes" in url for url in urls] == [True, False] * 5
    assert "That is all for now" in words(client.get(onward, follow=True))


def test_practise_asks_each_earlier_miss_once_between_its_new_questions(client):
    missed, _ = practise(client, LOWS, [False] * 2)
    urls, end = practise(client, "/train/next/?length=5", [True, False, True, False, True, True, True])
    assert [path(urls[0]), path(urls[3])] == [path(missed[1]), path(missed[0])]
    assert [place for place, url in enumerate(urls) if "mixed-miss" in url] == [0, 3]
    assert ("4 right out of 5" in words(client.get(end)), waiting(client)[0]) == (True, 2)


def test_practise_gives_a_due_skill_new_cards(client, clock):
    practise(client, LOWS, [True] * 5)
    clock.now += timedelta(days=2)
    practise(client, "/train/next/", [True] * 2)
    assert (Attempt.objects.last().skill, waiting(client)) == ("paired-lows", (0, 0))


@pytest.mark.parametrize("query", ["game=baseball", "drill=first", "speed=on"])
def test_no_miss_interrupts_what_was_chosen(client, query):
    (missed,), _ = practise(client, LOWS, [False])
    assert path(deal(client, f"/train/next/?{query}")) != path(missed)


def test_a_skill_comes_due_on_its_day_and_one_good_answer_clears_it(client, clock):
    practise(client, LOWS, [True] * 5)
    seen = []
    for _ in range(3):
        seen.append(states(client.get("/progress/"))["paired-lows"])
        clock.now += timedelta(days=1)
    assert seen == ["solid", "solid", "due"]
    practise(client, REVIEW, [True])
    clock.now += timedelta(days=7)
    assert waiting(client) == (0, 0)


def test_a_skill_that_ones_own_rules_have_no_game_for_is_reviewed_under_the_standard_ones(client):
    practise(client, "/train/seven-card-stud/bet/?skill=open-pair", [False])
    client.post("/house-rules/", {"open-pair": "off"})
    practise(client, REVIEW, [True] * 3)
    assert waiting(client) == (0, 0)


def test_a_stranger_with_the_link_cannot_put_a_miss_right(client):
    practise(client, LOWS, [False])
    reply = answer(Client(), deal(client, REVIEW))
    assert (verdict(reply), "this miss" in words(reply).lower(), waiting(client)[0], Learner.objects.count()) == (
        "right",
        False,
        1,
        1,
    )


def test_with_nothing_waiting_a_review_says_so(client):
    for url in (REVIEW, "/train/next/?mode=misses"):
        assert "Nothing left to review" in words(client.get(url, follow=True))


@pytest.mark.parametrize("right", [False, True])
def test_the_number_of_misses_to_try_falls_with_each_one_however_it_is_answered(client, right):
    practise(client, LOWS, [False] * 3)
    onward, told = REVIEW, []
    while len(told) < 3:
        asked = client.get(url := deal(client, onward))
        answered = answer(client, url, right)
        if "again=yes" in url:
            told.append({page.context["screen"].where for page in (asked, answered, client.get(url))})
        onward = next_link(answered)
    assert told == [{"Your miss, 2 more waiting"}, {"Your miss, 1 more waiting"}, {"Your earlier miss"}]


def test_a_miss_that_was_put_right_says_so_when_it_is_opened_again(client):
    practise(client, LOWS, [False])
    answer(client, url := deal(client, REVIEW))
    assert "put this miss right" in words(client.get(url))
