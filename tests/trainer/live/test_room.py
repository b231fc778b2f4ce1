"""A live quiz, from opening the room to playing again."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from rulebook.library import visitors
from tests.host.hosting import edit, linked
from tests.own_files import DR_PEPPER
from tests.pages import HTMX, exported, verdict, words
from tests.trainer.live.rooms import Quiz, action, poll_url, scores
from trainer.drills.drills_for_each_game import DRILLS
from trainer.live import join_codes, open_a_room
from trainer.models.attempts import Attempt
from trainer.models.rooms import Guest, Reply, Room, RoomQuestion, WrongCodes
from trainer.progress.stored_miss import read_miss

pytestmark = pytest.mark.django_db


@pytest.fixture
def quiz(clock):
    return Quiz()


@pytest.fixture
def asked(quiz):
    """The first question is open, with two guests."""
    guests = quiz.join("Ann"), quiz.join("Bo")
    quiz.advance()
    return guests


def test_a_quiz_runs_to_a_podium_and_again_keeps_the_guests(quiz, asked, clock):
    ann, bo = asked
    quiz.answer(ann)
    assert "1 of 2 answered" in words(quiz.host.get(quiz.url))
    clock.now += timedelta(seconds=15)
    assert verdict(quiz.answer(bo)) == "right"  # the last answer reveals it
    assert scores(ann.get(quiz.url)) == {"Ann": 120, "Bo": 110}
    quiz.advance()
    quiz.answer(ann, right=False)
    page = quiz.advance()
    assert re.search(r"Who chose what Wrong: .* Ann Scores", words(page))
    assert (verdict(page), verdict(ann.get(quiz.url)), verdict(bo.get(quiz.url))) == ("shown", "wrong", "shown")
    end = quiz.advance()
    assert "Ann 1 120 points Bo 2 110 points" in words(end)
    assert "fooled most people 1 of 1 missed it. Razz · Question 2 of 2" in words(end)
    for _ in range(2):
        quiz.host.post(action(end, "again"))
    assert "2 in the room" in words(ann.get(quiz.url))
    quiz.advance()
    quiz.answer(bo)
    assert scores(quiz.advance()) == {"Bo": 120, "Ann": 0}


@pytest.mark.slow
@pytest.mark.parametrize("drill", [name for name in DRILLS if name not in ("deal", "dead")])
def test_any_drill_of_one_screen_can_be_asked_and_its_miss_reviewed(drill):
    quiz = Quiz(f"drill={drill}&length=1")
    ann, bo = quiz.join("Ann"), quiz.join("Bo")
    quiz.advance()
    quiz.answer(ann)
    assert (verdict(quiz.answer(bo, right=False)), verdict(ann.get(quiz.url))) == ("wrong", "right")
    assert read_miss(Attempt.objects.waiting().get()).question.right_answer == quiz.question.right_answer


@pytest.mark.parametrize(
    ("query", "message"),
    [("drill=deal", "cannot ask"), ("drill=dead", "cannot ask"), ("length=31", "at most 30"), ("game=raz", "no game")],
)
def test_a_set_that_a_room_cannot_ask_is_refused(client, query, message):
    assert message in words(client.post(f"/live/?{query}"))
    assert not Room.objects.exists()


def test_it_warms_up_on_tonights_games_under_tonights_rules_starting_easy(client):
    edit(client, linked("baseball", "razz", "eight-or-better", raises="4"), title="Tonight")
    client.post("/live/")
    dealt = [each.attempt for each in RoomQuestion.objects.order_by("number")]
    assert {each["drill"] for each in dealt} == {"winners", "low", "first", "wild"}
    assert {each["variant"] for each in dealt[:3]} == {"baseball", "razz", "eight-or-better"}
    assert [each["level"] for each in dealt] == [1, 1, 1, 1, 1, 2, 2, 2, 3, 3]
    assert all(each["rules"] for each in dealt)


def test_a_step_sent_twice_is_taken_once(quiz):
    quiz.join("Ann")
    sent = []
    for phase in ("asking", "revealed", "asking", "revealed", "over"):
        sent.append(action(quiz.host.get(quiz.url), "advance"))
        for url in (sent[-1], *sent):  # a double tap, and then every older tab
            quiz.host.post(url, {"advance": ""})
        assert quiz.room.phase == phase


def test_reveal_tapped_just_as_the_last_answer_reveals_does_not_skip_on(quiz, asked):
    reveal = action(quiz.host.get(quiz.url), "advance")
    for guest in asked:
        quiz.answer(guest)
    quiz.host.post(reveal, {"advance": ""})
    assert quiz.room.phase == "revealed"


def test_an_answer_counts_once_and_never_after_the_reveal(quiz, asked):
    ann, bo = asked
    url, right = action(ann.get(quiz.url), "answer"), quiz.form()
    ann.post(url, quiz.form(right=False))
    ann.post(url, right)
    quiz.advance()
    assert ["You did not answer" in words(guest.get(quiz.url)) for guest in asked] == [False, True]
    assert "did not count" in words(bo.post(url, right, follow=True))
    assert scores(ann.post(url, right, follow=True)) == {"Ann": 0, "Bo": 0}
    quiz.advance()
    bo.post(url, quiz.form())  # the old form, with the next question open
    assert Reply.objects.count() == 1
    assert ([each["right"] for each in exported(ann)], exported(bo)) == ([False], [])


def test_what_is_no_answer_is_refused_and_can_be_put_right(quiz, asked):
    url = action(asked[0].get(quiz.url), "answer")
    nonsense = {part.field: "99" for part in quiz.question.parts}
    assert [asked[0].post(url, nonsense, headers=each).status_code for each in ({}, HTMX)] == [400, 400]
    assert "Your answer is in" in words(quiz.answer(asked[0]))


def test_nothing_gives_the_answer_or_the_token_away_before_the_reveal(quiz, asked):
    ann, bo = asked
    quiz.join("Cy")
    quiz.answer(ann)
    quiz.answer(bo, right=False)
    lead = quiz.question.explain(quiz.question.right_answer).lead.text
    tokens = [each.attempt["token"][:9] for each in quiz.room.questions.all()]
    for client in (quiz.host, ann, bo):
        for url in (quiz.url, f"{quiz.url}poll/", "/progress/", "/", "/train/"):
            page = client.get(url)
            assert not [each for each in (*tokens, "data-verdict", "data-score", "Who chose") if each in page.text]
            assert lead not in words(page)
        assert exported(client) == []
    assert not Attempt.objects.exists()
    quiz.advance()
    assert [[each["right"] for each in exported(guest)] for guest in asked] == [[True], [False]]


def test_the_host_may_play_and_a_latecomer_gets_the_open_question(quiz, asked):
    quiz.join("Host", quiz.host)
    late = quiz.join("Cy")
    assert "Your answer is in." in words(quiz.answer(quiz.host))
    quiz.answer(late)
    assert scores(quiz.advance()) == {"Host": 120, "Cy": 120, "Ann": 0, "Bo": 0}


def test_only_the_host_can_advance_remove_or_play_again(quiz, asked):
    page = quiz.host.get(quiz.url)
    for client in (asked[0], Client()):
        for url in (action(page, "advance"), action(page, "remove"), f"{quiz.url}again/1/"):
            assert client.post(url, {"advance": ""}).status_code == 403
    assert (quiz.room.step, Guest.objects.count()) == (1, 2)
    assert Client().get(quiz.url).url == quiz.door


def test_removing_the_last_guest_awaited_reveals_and_tells_them(quiz, asked):
    ann, bo = asked
    polled = poll_url(ann.get(quiz.url))
    quiz.answer(bo)
    assert scores(quiz.host.post(action(quiz.host.get(quiz.url), "remove"), follow=True)) == {"Bo": 120}
    assert "has been removed" in words(ann.get(ann.get(polled, headers=HTMX)["HX-Redirect"]))


def test_a_poll_brings_only_what_has_changed(quiz, asked, django_assert_num_queries):
    ann, bo = asked
    quiz.join("Host", quiz.host)
    of_ann, of_bo, of_host = (poll_url(each.get(quiz.url)) for each in (ann, bo, quiz.host))
    quiz.answer(bo)
    quiz.join("Cy")
    with django_assert_num_queries(2):
        assert ann.get(of_ann, headers=HTMX).status_code == 204  # so what she has half picked stays
    names = quiz.host.get(of_host, headers=HTMX)
    assert "1 of 4 answered" in words(names)
    assert "data-seat" not in names.text
    assert "Your answer is in" in words(bo.get(of_bo, headers=HTMX))  # his second tab
    quiz.advance()
    quiz.advance()
    woken = ann.get(of_ann, headers=HTMX)
    assert (woken["HX-Retarget"], "Question 2 of 2" in words(woken)) == ("#room", True)


def test_a_room_outlives_its_game(own_variants, tmp_path):
    own_variants(dr_pepper=DR_PEPPER)
    quiz = Quiz("game=dr-pepper&length=1")
    ann = quiz.join("Ann")
    (tmp_path / "variants" / "dr-pepper.md").unlink()
    own_variants()
    assert "Dr Pepper · Question 1 of 1" in words(quiz.advance())
    assert verdict(quiz.answer(ann)) == "right"


def test_names_stay_text_and_twins_are_told_apart(quiz):
    for name in ("Sam", " sam\u200b ", "\uff33am", "<b>x</b>{{ 7 }}", "\u202eeve\n"):
        guest = quiz.join(name)
    quiz.join("Eve", guest)
    quiz.advance()
    page = quiz.advance()
    assert list(scores(page)) == ["Sam", "sam (2)", "\uff33am (3)", "<b>x</b>{{ 7 }}", "Eve"]
    assert "<b>x</b>" not in page.text


@pytest.mark.parametrize(("name", "message"), [(" \u200d\x00", "Type a name"), ("x" * 21, "up to 20 characters")])
def test_a_name_that_will_not_do_is_refused(quiz, client, name, message):
    assert message in words(client.post(quiz.door, {"name": name}))
    assert not Guest.objects.exists()


def test_a_full_room_says_so_but_keeps_those_in_it(quiz, client):
    guests = [quiz.join(f"Guest {number}") for number in range(20)]
    for page in (client.get(quiz.door), client.post(quiz.door, {"name": "One more"})):
        assert "This room is full: it holds 20" in words(page)
    quiz.join("Renamed", guests[0])
    assert Guest.objects.count() == 20


def test_a_code_is_read_as_people_type_it(quiz, client):
    code = quiz.room.code
    assert code in quiz.host.get(quiz.url).text
    for typed in (code, f" {code[:3].lower()}-{code[3:]} ") * join_codes.WRONG_FROM_A_NETWORK:
        assert client.get("/join/", {"code": typed}).url == quiz.door


def test_guessing_is_stopped_but_not_the_link_another_network_or_the_next_minute(quiz, client, clock):
    statuses = [client.get("/join/?code=AAAAAA").status_code for _ in range(21)]
    assert statuses == [404] * 20 + [429]
    typed = f"/join/?code={quiz.room.code}"
    assert "Scan the host’s QR code" in words(Client().get(typed))
    assert Client(REMOTE_ADDR="192.0.2.1").get(typed).url == quiz.door
    quiz.join("Ann")
    clock.now += timedelta(minutes=1)
    assert client.get(typed).url == quiz.door


def test_guessing_from_many_networks_is_stopped_too(client, clock, monkeypatch):
    monkeypatch.setattr(join_codes, "WRONG_FROM_ANYWHERE", 3)
    statuses = [client.get("/join/?code=A", REMOTE_ADDR=f"192.0.2.{number}").status_code for number in range(4)]
    assert statuses == [404, 404, 404, 429]


@pytest.mark.parametrize("limit", ["ROOMS_OF_A_HOST", "ROOMS_OF_A_NETWORK", "ROOMS_IN_ALL"])
def test_rooms_are_limited(quiz, monkeypatch, limit):
    monkeypatch.setattr(open_a_room, limit, 1)
    assert "which is the limit" in words(quiz.host.post("/live/"))
    assert Room.objects.count() == 1


def test_after_a_day_a_room_is_closed_and_then_deleted_but_progress_stays(quiz, asked, clock, monkeypatch):
    quiz.answer(asked[0])
    quiz.advance()
    code, erased = quiz.room.code, []
    monkeypatch.setattr(visitors.erased, "send", erased.append)
    clock.now += timedelta(hours=23)
    visitors.expiring.send(None)
    assert Room.objects.exists()
    clock.now += timedelta(hours=1)
    assert "A code expires" in words(asked[0].get(f"/join/?code={code}"))
    assert "This room has closed" in words(asked[0].get(quiz.door))
    assert asked[0].get(f"{quiz.url}poll/", headers=HTMX)["HX-Redirect"] == quiz.url
    clock.now += timedelta(minutes=1)
    visitors.expiring.send(None)
    assert not any(model.objects.exists() for model in (Room, RoomQuestion, Guest, Reply, WrongCodes))
    assert (erased, len(exported(asked[0]))) == ([Room], 1)


def test_delete_everything_takes_a_guests_name_and_a_hosts_room(quiz, asked):
    polled = poll_url(quiz.host.get(quiz.url))
    asked[0].post("/progress/delete/")
    assert words(quiz.host.get(polled, headers=HTMX)) == "0 of 1 answered Bo Remove"
    quiz.host.post("/progress/delete/")
    assert not Room.objects.exists()
    assert not Guest.objects.exists()


def test_where_phones_cannot_come_in_it_says_how_and_shows_no_code(quiz, settings):
    for url in ("/live/", quiz.url):
        page = quiz.host.get(url, HTTP_HOST="localhost")
        assert "studbook serve --lan" in words(page)
    assert quiz.room.code not in page.text
    assert f'data-join="{quiz.door}"' in page.text
    settings.LAN_URL = "http://192.0.2.7:8000"
    assert f"192.0.2.7:8000/join and type {quiz.room.code}" in words(quiz.host.get(quiz.url, HTTP_HOST="localhost"))


@pytest.mark.parametrize(("drill", "headings"), [("wild", 0), ("first", 0), ("bet", 1)])
def test_the_hosts_screen_heads_its_sentence_with_the_answer_only_where_that_adds_something(drill, headings):
    quiz = Quiz(f"game=baseball&drill={drill}&length=1")
    quiz.advance()
    revealed = quiz.advance()
    assert (revealed.text.count('class="outcome"'), revealed.text.count('class="point"')) == (headings, 1)
