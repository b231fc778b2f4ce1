"""The sprint, by the server's clock."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from tests.pages import HTMX, answer, deal, next_link, practise, verdict, words
from trainer.models.attempts import Attempt, Sprint

pytestmark = pytest.mark.django_db


def started(client, query="level=2"):
    return deal(client, client.post(f"/sprint/?{query}").url)


def sprint(client, clock, rights, query="level=2"):
    """Its last answer comes too late."""
    _, url = practise(client, started(client, query), rights)
    clock.now += timedelta(seconds=181)
    return client.get(answer(client, url).url)


def seconds_left(page):
    return float(re.search(r'data-countdown="([\d.]+)"', page.text)[1])


def test_a_sprint_counts_only_answers_in_time_and_keeps_a_personal_best(client, clock):
    first = sprint(client, clock, [True, False, True])
    assert "You got 2 right, out of 3. That is a personal best." in words(first)
    assert (len(first.context["summary"].rows), Attempt.objects.count()) == (3, 4)
    assert "You got 1 right, out of 1. Your best at level 2 is 2." in words(sprint(client, clock, [True]))


@pytest.mark.parametrize("right", [True, False])
def test_an_answer_brings_the_next_question_with_no_verdict_and_no_second_trip(client, clock, right):
    url = started(client)
    reply = answer(client, url, right, headers=HTMX)
    assert (reply.status_code, verdict(reply), "<html" in reply.text) == (200, None, False)
    assert f'data-last="{"right" if right else "wrong"}"' in reply.text
    assert url != reply["HX-Replace-Url"]
    assert f'action="{reply["HX-Replace-Url"]}"' in reply.text.replace("&amp;", "&")
    assert (seconds_left(reply), f"Score {int(right)}" in words(reply)) == (180 if right else 175, True)


def test_the_misses_are_gone_through_at_the_end_and_lead_back_to_the_result(client, clock):
    urls, _ = practise(client, started(client), [False, True, False])
    clock.now += timedelta(minutes=3)
    result = client.get(address := f"/sprint/{Sprint.objects.get().pk}/")
    assert (result.text.count('class="miss"'), "Go through your two misses" in words(result)) == (2, True)
    again, onward = practise(client, next_link(result), [True, False])
    assert [url.partition("?")[0] for url in again] == [url.partition("?")[0] for url in urls[::2]]
    assert deal(client, onward).startswith(address)
    assert ["1 more waiting" in words(client.get(url)) for url in again] == [True, False]
    assert re.search("put right 1 of your 2 misses.*Go through your miss ", words(client.get(address)))


def test_an_answer_sent_twice_counts_once(client, clock):
    url = started(client)
    answer(client, url, right=False)
    assert verdict(answer(client, url)) == "wrong"
    assert Sprint.objects.values_list("answered", "score").get() == (1, 0)


def test_a_sprint_has_no_result_and_is_no_best_until_it_is_over_and_stop_ends_it(client, clock):
    _, unanswered = practise(client, started(client), [True])
    address = f"/sprint/{Sprint.objects.get().pk}/"
    assert "data-countdown" in client.get(address, follow=True).text
    assert "Your best" not in words(client.get("/sprint/?level=2"))
    assert "Stopped early You got 1 right" in words(result := client.post(address, follow=True))
    assert "This sprint is over" in words(client.get(unanswered))
    assert (answer(client, unanswered).url.startswith(address), Sprint.objects.get().score) == (True, 1)
    assert "Your best at level 2 is 1" in words(client.get(next_link(result)))


def test_a_new_sprint_stops_the_last(client, clock):
    for _ in range(2):
        practise(client, started(client), [True])
    assert list(Sprint.objects.order_by("id").values_list("stopped", flat=True)) == [True, False]


def test_a_sprint_takes_the_learners_level_and_holds_it(client, clock):
    practise(client, "/train/next/", [True] * 4)
    practise(client, started(client, ""), [True] * 12)
    assert set(Attempt.objects.filter(run__startswith="sprint").values_list("level", flat=True)) == {2}


def test_nobody_can_see_or_add_to_anothers_sprint(client):
    url, stranger = started(client), Client()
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
    urls, _ = practise(client, client.post(action).url, [True, True])
    assert ["home-low=ace-to-six" in url for url in urls] == [True, True]


@pytest.mark.parametrize("chosen", ["drill=first", "game=razz", "flash=on", "games=all"])
def test_a_sprint_of_ones_own_choosing_has_its_own_best(client, clock, chosen):
    sprint(client, clock, [True] * 3, f"level=2&{chosen}")
    assert "Your best" not in words(client.get("/sprint/?level=2"))
    assert "That is a personal best." in words(sprint(client, clock, [True], "level=2&drill=first,winners"))
    assert "in this kind of sprint, is 3" in words(client.get(f"/sprint/?level=2&{chosen}"))
    assert "Best sprints Level 2 1" in words(client.get("/progress/"))


def test_the_start_page_leads_back_into_a_sprint_only_while_it_runs(client, clock):
    practise(client, started(client), [True])
    answer(client, deal(client, client.get("/sprint/?level=2").context["running"]))
    assert list(Sprint.objects.values_list("score", flat=True)) == [2]
    assert "Carry on" not in words(Client().get("/sprint/?level=2"))
    clock.now += timedelta(seconds=181)
    assert "Carry on" not in words(client.get("/sprint/?level=2"))
