"""A set has ten questions, and then a summary."""

import re

import pytest
from django.test import Client

from tests.pages import HTMX, answer, deal, links, next_link, practise, question_at, verdict, words
from trainer.models.attempts import Attempt

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("start", ["/train/next/", "/train/baseball/winners/", "/train/next/?skill=wheel"])
def test_ten_questions_end_in_a_summary(client, start):
    urls, onward = practise(client, start, [True] * 7 + [False, True, False])
    assert [re.search(r"(\d+) of 10", words(client.get(url)))[1] for url in urls] == [str(n) for n in range(1, 11)]
    summary = client.get(onward)
    assert ("8 right out of 10" in words(summary), summary.text.count('class="miss"')) == (True, 2)
    for url in (urls[7], urls[9]):
        held = [seen.card.code for seat in question_at(url).view.seats for seen in seat.cards if seen.card]
        assert [code for code in held if f'data-card="{code}"' not in summary.text] == []


def test_back_and_a_second_tab_neither_skip_a_question_nor_add_one(client):
    urls, _ = practise(client, "/train/razz/first/?length=3", [True, True])
    from_the_first = next_link(client.get(urls[0]))
    third = [deal(client, from_the_first) for _ in range(2)]
    assert ["3 of 3" in words(client.get(url)) for url in third] == [True, True]
    answer(client, third[0])
    assert "3 right out of 3" in words(client.get(from_the_first, follow=True))


def test_two_sets_run_side_by_side(client):
    (_, one), (_, two) = (practise(client, "/train/next/?length=2", [right]) for right in (True, False))
    ends = [practise(client, onward, [True])[1] for onward in (one, two)]
    assert [words(client.get(end)).partition(" right out of 2")[0][-1] for end in ends] == ["2", "1"]


def test_a_summary_is_its_owners_alone(client):
    _, summary = practise(client, "/train/next/?length=1", [False])
    theirs = Client().get(summary)
    assert ("No answers yet" in words(theirs), "data-card" in theirs.text) == (True, False)


def test_htmx_gets_the_next_question_in_one_trip_and_the_summary_as_a_page(client):
    _, onward = practise(client, "/train/next/?length=2", [True])
    second = client.get(onward, headers=HTMX)
    assert (second.status_code, "2 of 2" in words(second)) == (200, True)
    answer(client, second["HX-Push-Url"])
    assert client.get(onward, headers=HTMX, follow=True)["HX-Redirect"].startswith("/progress/sets/")


def test_the_switches_are_off_until_asked_for_and_then_last_the_set(client):
    plain = client.get("/train/next/", follow=True)
    assert ("data-flash" in plain.text, 'class="speed-mode"' in plain.text) == (False, False)
    assert not re.search(r'name="(speed|flash)"[^>]*checked', client.get("/train/").text)
    urls, end = practise(client, "/train/next/?speed=on&flash=on&length=3", [True, False])
    third = client.get(end)
    assert ("data-flash" in third.text, 'data-last="wrong"' in third.text, verdict(third)) == (True, True, None)
    assert "Go through your miss" in words(client.get(answer(client, end).url))
    assert verdict(client.get(urls[1])) == "wrong"


def test_a_time_stands_beside_its_target(client):
    url = deal(client, "/train/razz/winners/?level=1&speed=on&length=2")
    stamp = re.search(r'name="shown" value="([^"]+)"', client.get(url).text)[1]
    second = client.post(url, question_at(url).right_answer | {"shown": stamp}).url
    Attempt.objects.update(milliseconds=3140)
    assert "Right 3.1 s, target 5 s" in words(client.get(second))
    assert "Your pace 3.1 s Target 5 s" in words(client.get(answer(client, second).url))


def test_the_one_thing_to_do_next(client):
    def step(url):
        return client.get(url).context["step"].label

    _, perfect = practise(client, "/train/razz/first/?skill=bring-in&length=5", [True] * 5)
    assert step(perfect) == "Practise again"
    _, flawed = practise(client, "/train/razz/low/?skill=best-low&length=5", [True, True, True, False, False])
    assert step(flawed) == "Go through your two misses"
    practise(client, next_link(client.get(flawed)), [True, True])
    assert step(flawed) == "Practise your weakest skill"
    practise(client, "/train/razz/winners/", [False])
    assert step(flawed) == "Practise what is due"


def test_a_whole_hand_keeps_its_own_end_and_its_verdicts(client):
    url = deal(client, "/train/razz/deal/?speed=on&length=1")
    calls = question_at(url).steps
    urls, onward = practise(client, url, [True] * calls)
    assert f"You got {calls} of {calls} right" in words(client.get(urls[-1]))
    assert "Step 1 of" in words(client.get(onward, follow=True))


def test_a_question_offers_its_games_hand_chart_and_no_settings(client):
    offered = links(client.get(deal(client, "/train/london-lowball/winners/")))
    assert "/hands/?only=ace-to-six" in offered
    assert not [link for link in offered if "=on" in link or "level=" in link]


def test_a_game_is_introduced_for_its_first_five_showdowns(client):
    told, onward = [], "/train/razz/winners/"
    for _ in range(6):
        url = deal(client, onward)
        told.append("the lowest hand takes the whole pot" in words(client.get(url)))
        onward = next_link(answer(client, url))
    assert told == [True] * 5 + [False]


def test_half_of_a_tie_is_told_who_was_left_out(client):
    urls = (deal(client, "/train/seven-card-stud/winners/?skill=sixth-card") for _ in range(99))
    url = next(url for url in urls if len(question_at(url).parts[0].right) == 2)
    picked, other = question_at(url).parts[0].right
    reply = client.post(url, {"high": picked})
    assert [seat for seat, row in re.findall(r'data-seat="(\d)"(.*?)</li>', reply.text, re.S) if "Left out" in row] == [
        other
    ]
    assert f"Seat {int(picked) + 1} and Seat {int(other) + 1} each play" in words(reply)
