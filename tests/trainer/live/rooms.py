"""Runs a live quiz through its pages."""

import re
from html import unescape

from django.test import Client

from tests.pages import as_form, wrong_answer
from trainer.live.host_and_guest_screens import question_in_view
from trainer.models.rooms import Room


def action(page, kind):
    return unescape(re.search(rf'action="([^"]*/{kind}/[^"]*)"', page.text)[1])


def poll_url(page):
    return unescape(re.search(r'id="poll" hx-get="([^"]*)"', page.text)[1])


def scores(page):
    rows = re.findall(r'data-score="(\d+)".*?<bdi>(.*?)</bdi>', page.text)
    return {unescape(name): int(score) for score, name in rows}


class Quiz:
    def __init__(self, query="game=razz&length=2"):
        self.host = Client()
        self.url = self.host.post(f"/live/?{query}", {"advance": ""}).url
        self.door = re.search(r'data-join="([^"]*)"', self.host.get(self.url).text)[1]

    @property
    def room(self):
        return Room.objects.get(token=self.url.split("/")[2])

    @property
    def question(self):
        return question_in_view(self.room)

    def join(self, name, guest=None):
        guest = guest or Client()
        assert guest.post(self.door, {"name": name}).url == self.url
        return guest

    def advance(self):
        return self.host.post(action(self.host.get(self.url), "advance"), {"advance": ""}, follow=True)

    def form(self, right=True):
        question = self.question
        return as_form(question, question.right_answer if right else wrong_answer(question))

    def answer(self, guest, right=True):
        return guest.post(action(guest.get(self.url), "answer"), self.form(right), follow=True)
