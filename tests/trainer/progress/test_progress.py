import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from rulebook.library.models import Device, Visitor
from rulebook.library.visitors import hashed
from tests.pages import answer, deal, exported, links, practise, question_at, states, words
from trainer.models.attempts import Attempt, Sprint
from trainer.models.learners import Learner, Transfer
from trainer.takeaway import export_download

pytestmark = pytest.mark.django_db


def code_from(client):
    return re.search(r'class="code">([\w-]+)<', client.post("/progress/code/", follow=True).text)[1]


def join(client, code):
    return client.post("/progress/join/", {"code": code}, follow=True)


def test_the_weakest_skill_shows_once_there_are_enough_answers(client):
    for _ in range(5):
        answer(client, deal(client, "/train/razz/first/?skill=razz-ace"))
    for right in (False, False, True, False):
        answer(client, deal(client, "/train/seven-card-stud/winners/?skill=wheel"), right)
    assert "No weak skill so far" in words(client.get("/progress/"))
    answer(client, deal(client, "/train/seven-card-stud/winners/?skill=wheel"))
    response = client.get("/progress/")
    assert "weakest skill is The wheel, with 2 right out of the last 5" in words(response)
    for part in ("70% of 10", "Razz 5 100%", "Seven Card Stud 5 40%"):
        assert part in words(client.get("/progress/scores/"))
    assert "/train/next/?skill=wheel" in links(response)


def test_the_weakest_skill_heads_the_table_and_the_map_agrees(client):
    for skill, marks in (
        ("wheel", "0000011111111111"),
        ("three-pairs", "1010111011"),
        ("two-trips", "0"),
        ("opener", "1"),
    ):
        practise(client, f"/train/next/?skill={skill}&length=20", [mark == "1" for mark in marks])
    page = client.get("/progress/")
    assert "weakest skill is Three pairs, with 7 right out of the last 10" in words(page)
    table = "Three pairs 10 70% – The wheel 16 100% – Too few answers to rank Two sets of three 1 0/1"
    assert f"Average {table}" in words(client.get("/progress/scores/"))
    met = {skill: state for skill, state in states(page).items() if state != "new"}
    assert met == {"wheel": "solid", "three-pairs": "learning", "two-trips": "due", "opener": "learning"}


def test_each_latest_miss_shows_its_cards_and_the_sentence_that_its_verdict_gave(client):
    url = deal(client, "/train/razz/winners/?level=3")
    point = re.search(r'<p class="point">(.*?)</p>', answer(client, url, right=False).text)[1]
    miss = client.get("/progress/").text.partition("Your latest miss")[2]
    assert (point in miss, "<details" in miss.partition("</article>")[0]) == (True, False)
    assert miss.count("data-card=") == 7 * len(question_at(url).view.seats)


def test_progress_draws_one_miss_and_no_row_for_each_game_and_leads_to_the_rest(client):
    assert "No miss is waiting" in words(client.get("/progress/misses/"))
    assert "not answered a question" in words(client.get("/progress/scores/"))
    for slug in ("razz", "chicago", "baseball", "kings", "soko"):
        answer(client, deal(client, f"/train/{slug}/winners/"), right=False)
    page = client.get("/progress/")
    assert (page.text.count('class="miss"'), "<table" in page.text) == (1, False)
    assert {"/progress/scores/", "/progress/misses/"} <= set(links(page))
    assert client.get("/progress/misses/").text.count('class="miss"') == 4


def test_attempts_with_no_skill_tag_or_tally_still_show(client):
    client.cookies["learner"] = "a" * 32
    learner = Learner.objects.create(visitor=Visitor.objects.create())
    Device.objects.create(key=hashed("a" * 32), visitor=learner.visitor)
    bare = {"drill": "first", "token": "x", "question": {}, "answer": {}, "answered_at": timezone.now()}
    learner.attempts.create(variant="long-gone", right=True, **bare)
    answer(client, deal(client))
    text = words(client.get("/progress/scores/"))
    assert ("Who acts first? 1 1/1" in text, "long-gone 1 100%" in text, "100% of 2" in text) == (True, True, True)


def test_a_code_joins_two_devices_and_loses_neither_history(client):
    phone, shared = Client(), deal(client)
    answer(client, shared)
    answer(phone, shared, right=False)
    answer(phone, deal(phone))
    phone.post("/sprint/")
    assert "now share" in words(join(phone, f" {code_from(client).lower().replace('-', ' ')} "))
    answer(client, deal(client))
    assert [attempt["right"] for attempt in exported(phone)] == [True, False, True, True]
    assert (exported(client) == exported(phone), Learner.objects.count(), Sprint.objects.count()) == (True, 1, 1)
    assert "75% of 4" in words(phone.get("/progress/scores/"))


def test_a_code_works_once_for_ten_minutes_and_only_its_hash_is_stored(client):
    code = code_from(client)
    assert code.replace("-", "") not in str(list(Transfer.objects.values()))
    assert "Enter the code on the other one" in words(join(client, code))
    assert "now share their progress" in words(join(Client(), code))
    assert "has been used" in words(join(Client(), code))
    assert Device.objects.count() == 2
    code = code_from(client)
    Transfer.objects.update(expires_at=F("expires_at") - timedelta(minutes=10))
    assert "more than ten minutes old" in words(join(Client(), code))


def test_the_export_holds_only_the_learners_own_attempts_with_their_cards(client):
    answer(client, deal(client))
    (attempt,) = exported(client)
    assert (attempt["variant"], len(attempt["question"]["seats"][0]["up"].split())) == ("razz", 4)
    assert exported(Client()) == []


def test_deleting_removes_everything_of_ones_own_and_nothing_else(client):
    other = Client()
    for each in (client, other):
        answer(each, deal(each))
    cookie = client.cookies["learner"].value
    client.post("/sprint/")
    code_from(client)
    client.post("/progress/delete/")
    assert [model.objects.count() for model in (Learner, Device, Attempt, Sprint, Transfer)] == [1, 1, 1, 0, 0]
    client.cookies["learner"] = cookie
    assert (len(exported(client)), len(exported(other))) == (0, 1)


def test_reloading_shows_the_same_code_until_it_is_used_and_then_says_so(client):
    code = code_from(client)
    assert [code in client.get(url, follow=True).text for url in ("/progress/", "/progress/code/")] == [True, True]
    join(Client(), code)
    text = words(client.get("/progress/"))
    assert (code in text, "Your code has been used" in text) == (False, True)


def test_entering_a_code_twice_says_that_the_devices_are_already_joined(client):
    phone, code = Client(), code_from(client)
    join(phone, code)
    assert "already shares that progress" in words(join(phone, code))


def test_every_transfer_post_ends_in_a_redirect_that_holds_no_code(client):
    code = code_from(client)
    replies = [Client().post("/progress/join/", {"code": typed}) for typed in (code, code, "", "é\0", "x" * 500)]
    replies += [client.post("/progress/code/"), client.get("/progress/join/")]
    assert {(reply.status_code, reply.url.startswith("/progress/"), code in reply.url) for reply in replies} == {
        (302, True, False)
    }


def test_a_mistyped_code_stays_in_its_field(client):
    response = join(client, 'AB"C-é')
    assert ("no such code" in words(response), 'value="AB&quot;C-é"' in response.text) == (True, True)


def test_the_export_is_written_in_batches_and_keeps_the_order_of_the_answers(client, monkeypatch):
    monkeypatch.setattr(export_download, "BATCH", 2)
    for right in (False, True, True, False, True):
        answer(client, deal(client), right)
    Attempt.objects.filter(pk=Attempt.objects.latest("id").pk).update(answered_at=F("answered_at") - timedelta(days=1))
    pieces = list(client.get("/progress/export.json").streaming_content)
    assert [count for piece in pieces if (count := piece.count(b'"answered_at"'))] == [2, 2, 1]
    assert [attempt["right"] for attempt in exported(client)] == [True, False, True, True, False]


def test_a_quiz_begun_on_two_devices_counts_each_question_once_and_shows_both_scores(client):
    phone, quiz = Client(), deal(client, "/quiz/")
    urls = [row.url for row in client.get(quiz).context["rows"]]
    for number, url in enumerate(urls[:4]):
        answer(client, url, right=number == 0)
        answer(phone, url)
    join(phone, code_from(client))
    assert "You have answered 4 of 10" in words(phone.get("/"))
    page = phone.get(quiz)
    assert (page.context["score"], "answered 4 of these" in words(page), "got 4 right" in words(page)) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize("opened_first", [True, False])
def test_deleting_everything_takes_a_joined_browsers_place_in_the_course_too(client, opened_first):
    phone = Client()
    answer(client, deal(client))
    if opened_first:
        phone.get("/learn/lows/")
    join(phone, code_from(client))
    if not opened_first:
        phone.get("/learn/lows/")
    assert "Continue with lesson 7" in words(phone.get("/learn/"))
    client.post("/progress/delete/")
    assert "Start with lesson 1" in words(phone.get("/learn/"))


def test_the_score_comes_before_the_map_of_skills(client):
    practise(client, "/train/razz/winners/", [True, False])
    said = words(client.get("/progress/"))
    assert said.index("Right 50%") < said.index("Your map of skills")
