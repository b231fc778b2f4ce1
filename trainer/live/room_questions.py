"""Deals a room's questions, and reads them back with no dealing."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from django.urls import reverse

from rulebook.engine.table.house_rule_switches import House
from rulebook.web.rules_from_link_or_table import spelt_out
from trainer.drills.question import Question
from trainer.models.attempts import Attempt
from trainer.models.rooms import Room, RoomQuestion
from trainer.practice.chosen_options import Scope
from trainer.practice.question_and_verdict_screen import Onward, Screen
from trainer.practice.quiz_by_link import quiz_questions
from trainer.practice.retry_misses import stored_screen
from trainer.progress.save_answer import question_fields
from trainer.progress.stored_miss import kept_miss, read_miss


def deal(scope: Scope, house: House, rng: Random) -> list[dict[str, Any]]:
    """Each RoomQuestion's `attempt`."""
    return [
        question_fields(ref)
        | {"question": kept_miss(ref.question, ref.question.right_answer, ref.variant.name, ref.small_print)}
        for ref in quiz_questions(scope, house, rng)
    ]


def keep(room: Room, dealt: Sequence[dict[str, Any]]) -> None:
    RoomQuestion.objects.bulk_create(RoomQuestion(room=room, number=n, attempt=each) for n, each in enumerate(dealt, 1))


def _unanswered(room: Room, number: int) -> Attempt:
    return Attempt(**room.questions.get(number=number).attempt, answer={})


def question_in_view(room: Room) -> Question:
    return read_miss(_unanswered(room, room.number)).question


def screen_of(room: Room, number: int) -> Screen:
    action, where = reverse("live-answer", args=[room.token, room.step]), f"Question {number} of {room.length}"
    screen = stored_screen(_unanswered(room, number), action, Onward(""), where)
    return replace(screen, rules_query=spelt_out(screen.variant.house) if screen.variant else {}, own_page=False)
