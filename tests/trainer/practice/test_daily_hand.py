import re
from datetime import UTC, date, datetime, timedelta
from html import unescape

import pytest
from django.test import Client

from rulebook.library.markdown_pages import book
from tests.pages import answer, deal, question_at, right_form, verdict, words
from trainer.drills.drills_for_each_game import SKILLS
from trainer.models.attempts import Attempt
from trainer.practice.daily_hand import DailyMode

pytestmark = pytest.mark.django_db


def hand(client, url="/daily/"):
    return unescape(re.search(r'<form method="post" action="([^"]+)"', client.get(url).text)[1])


def result(page):
    return unescape(re.search(r'<textarea id="result"[^>]*>(.*?)</textarea>', page.text, re.S)[1])


def test_everyone_gets_the_same_hand_whatever_their_rules_or_record_until_their_own_midnight(client, clock):
    client.post("/house-rules/", {"preset": "tournament", "home-low": "ace-to-six"})
    answer(client, deal(client))
    clock.now, east = datetime(2027, 3, 1, 23, 30, tzinfo=UTC), Client()
    east.cookies["clock"] = "60"
    today, tomorrow = hand(Client()), hand(east)
    assert hand(client) == today != tomorrow
    clock.now += timedelta(hours=1)
    assert hand(client) == tomorrow


def test_each_days_hand_is_a_trap_at_a_full_table_of_a_well_known_game():
    refs = [DailyMode(day=date(2027, 1, 1) + timedelta(days=n)).ref for n in range(30)]
    assert len({ref.token for ref in refs}) == 30
    assert len({ref.variant.slug for ref in refs}.intersection(book().best_known)) >= 10
    assert all(ref.skill.trap and not ref.question.near_miss for ref in refs)
    assert min(len(ref.question.view.seats) for ref in refs) >= 4


@pytest.mark.parametrize(("right", "outcome"), [(True, "✅ Got it"), (False, "❌ Missed it")])
def test_the_result_comes_with_the_first_answer_and_gives_nothing_away(client, clock, right, outcome):
    before = client.get("/daily/")
    assert ("<textarea" in before.text, any(skill.title in before.text for skill in SKILLS.values())) == (False, False)
    url = hand(client)
    assert (
        result(answer(client, url, right))
        == f"Studbook daily hand, 1 March 2027\n{outcome}\nhttp://testserver/daily/?day=2027-03-01"
    )
    answer(client, url, not right)
    Attempt.objects.update(milliseconds=11_600)
    again = client.get("/daily/")
    assert (verdict(again), f"{outcome} in 12 s" in result(again)) == ("right" if right else "wrong", True)


def test_another_hand_cannot_pass_for_the_days(client, clock):
    other = f"{deal(client)}?mode=daily&day=2027-03-01"
    reply = client.post(other, question_at(other).right_answer)
    assert (reply.status_code, "not the hand of that day" in words(reply), Attempt.objects.count()) == (400, True, 0)


def test_a_shared_result_leads_a_friend_in_another_zone_to_the_same_hand_but_never_to_a_future_one(client, clock):
    clock.now, client.cookies["clock"], friend = datetime(2027, 3, 1, 20, tzinfo=UTC), "540", Client()
    url = hand(client)
    assert hand(friend, result(answer(client, url)).splitlines()[-1]) == url != hand(friend)
    assert "Try today’s" in words(answer(friend, url))
    assert "has not begun" in words(friend.get("/daily/?day=2027-03-03"))


def test_no_reload_or_other_days_hand_starts_the_time_again_and_a_second_answer_does_not_count(
    client, clock, monkeypatch
):
    def shown_at(second):
        monkeypatch.setattr("trainer.progress.timing_and_flash.time.time_ns", lambda: (1_800_000_000 + second) * 10**9)
        return re.search(r'name="shown" value="([^"]+)"', client.get("/daily/").text)[1]

    shown_at(0)
    for day in range(1, 21):
        client.get(f"/daily/?day=2027-02-{day:02}")
    stamp, url = shown_at(12), hand(client)
    assert "in 12 s" in result(client.post(url, right_form(url) | {"shown": stamp}))
    assert "your first answer" in words(answer(client, url, right=False))


def test_a_day_keeps_its_hand_from_release_to_release():
    seeds = [DailyMode(day=date(2026, 12, 25) + timedelta(days=n)).ref.token[:6] for n in range(10)]
    assert " ".join(seeds) == "m92boq qwm5e5 oa14tl 9amvrb 0qi61z fy53p4 jazalz ifyrri w15t7p o1orb8"


def test_after_a_miss_every_loser_with_the_winning_kind_of_hand_is_explained():
    """On this day two ace-high flushes tie, and Seat 6 has a lower one."""
    question = DailyMode(day=date(2027, 1, 2)).ref.question
    reasons = question.explain({"high": ("1",)}).reasons
    assert any(reason.text.startswith("Seat 6") for reason in reasons)
