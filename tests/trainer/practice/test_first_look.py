"""Cards to be remembered are shown on one page, and asked about on another."""

import re

import pytest

from tests.pages import HTMX, answer, deal, next_link, question_at, verdict, words
from trainer.models.attempts import Attempt

pytestmark = pytest.mark.django_db


def cards_in(response):
    return set(re.findall(r'data-card="(..)"', response.text))


def folded_in(question):
    return {card.code for card in question.explain(question.right_answer).lifted}


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_the_look_holds_no_question_and_the_question_no_folded_card(client, headers):
    url = deal(client, "/train/razz/dead/?level=3&raises=4")
    question, look = question_at(url), client.get(url, headers=headers)
    asking = client.get(next_link(look), headers=headers)
    assert folded_in(question) <= cards_in(look)
    assert (question.prompt in words(look), question.prompt in words(asking)) == (False, True)
    assert cards_in(asking) == cards_in(look) - folded_in(question)
    assert folded_in(question) <= cards_in(answer(client, url))
    assert verdict(client.get(next_link(look))) == verdict(client.get(url)) == "right"


def test_a_refused_answer_does_not_show_the_cards_again(client):
    url = deal(client, "/train/razz/dead/")
    refused = client.post(url, {})
    assert refused.status_code == 400
    assert not cards_in(refused) & folded_in(question_at(url))


def test_a_lesson_opens_with_the_look(client):
    lesson = client.get("/learn/live-cards/")
    assert "Remember the face-up cards" in words(lesson)
    assert "Question 1 of 3" in words(client.get(next_link(lesson)))


def test_a_stored_miss_is_shown_folded_and_asked_again(client):
    url = deal(client, "/train/razz/dead/")
    question = question_at(url)
    answer(client, url, right=False)
    Attempt.objects.update(token="gone")
    again = deal(client, "/train/next/?mode=review")
    look = client.get(again)
    assert "/gone/" in again
    assert cards_in(look) - cards_in(client.get(next_link(look))) == folded_in(question)
    assert verdict(client.post(again, question.right_answer)) == "right"


def test_on_paper_the_cards_are_printed_before_they_are_asked_about(client):
    sheet = client.get(deal(client, "/quiz/?game=razz&drill=dead&level=1").replace("/?", "/sheet/?"))
    assert words(sheet).count("Remember the face-up cards, then cover them") == 10
    assert sheet.text.count("data-card=") == 10 * (3 + 4)
