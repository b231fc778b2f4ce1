"""Everything that changes a room. Each change is made with the room's row locked, so any two happen in turn."""

import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.library.database_busy_or_down import queued_write
from trainer.drills.question import Answer, Question
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner
from trainer.models.rooms import Guest, Reply, Room, RoomQuestion
from trainer.practice.question_and_verdict_screen import LONGEST_THOUGHT
from trainer.progress import find_and_lock_learner, save_answer

from . import join_codes, room_questions

LIFETIME = timedelta(days=1)
MOST_GUESTS = 20
ROOMS_OF_A_HOST = 20  # open at once
ROOMS_OF_A_NETWORK = 200
ROOMS_IN_ALL = 2000

RIGHT = 100  # points
QUICKEST = 20  # more, for a right answer given at once. They run out over QUICK_FOR.
QUICK_FOR = 30_000  # milliseconds


class NoRoom(Exception):
    """It has expired or been deleted, or it never was."""


class Full(Exception):
    """The room has no place left."""


def check_limits(host: str, network: str) -> None:
    rooms = join_codes.open_rooms()
    for whose, opened, most in (
        ("This browser", rooms.filter(host=host), ROOMS_OF_A_HOST),
        ("This network", rooms.filter(network=network), ROOMS_OF_A_NETWORK),
        ("This server", rooms, ROOMS_IN_ALL),
    ):
        if opened.count() >= most:
            raise InputError(f"{whose} has {most:,} rooms open, which is the limit. Each closes after a day.")


def open_room(cookie: str, dealt: Sequence[dict[str, Any]], **details: str) -> Room:
    now = timezone.now()
    room = Room(host_id=visitors.hashed(cookie), expires_at=now + LIFETIME, stepped_at=now, **details)
    with queued_write():
        visitors.lock(cookie)
        check_limits(room.host_id, room.network)
        room.token, room.length = secrets.token_hex(12), len(dealt)
        while not room.pk:
            room.code = join_codes.new_code()
            with suppress(IntegrityError), transaction.atomic():  # another room has that code
                room.save()
        _keep(room, dealt)
    return room


def _keep(room: Room, dealt: Sequence[dict[str, Any]]) -> None:
    RoomQuestion.objects.bulk_create(RoomQuestion(room=room, number=n, attempt=each) for n, each in enumerate(dealt, 1))


@contextmanager
def _changing(token: str) -> Iterator[Room]:
    with queued_write():
        if not (room := join_codes.open_rooms().select_for_update().filter(token=token).first()):
            raise NoRoom
        yield room
        room.changes += 1
        room.save()


def join(token: str, cookie: str, name: str) -> None:
    """Someone who is in the room already keeps their place, and takes the new name."""
    with _changing(token) as room:
        device = visitors.hashed(cookie)
        others = {_folded(other) for other in room.guests.exclude(device=device).values_list("name", flat=True)}
        if len(others) >= MOST_GUESTS:
            raise Full
        tries = (name if number == 1 else f"{name} ({number})" for number in count(1))
        find_and_lock_learner.lock(cookie)  # makes the rows that the reveal will add to
        free = next(each for each in tries if _folded(each) not in others)
        room.guests.update_or_create(device_id=device, defaults={"name": free})


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def remove(token: str, guest_id: int) -> None:
    with _changing(token) as room:
        if room.guests.filter(pk=guest_id).delete()[0]:
            visitors.erased.send(Guest)
            _reveal_if_all_are_in(room)


def answer(token: str, step: int, guest_id: int, given: Answer, utc_offset: int) -> None:
    """Only a guest's first answer is kept, and only while its question is open."""
    with _changing(token) as room:
        waiting = room.guests.filter(pk=guest_id).exclude(answered_step=step)
        if room.step == step and room.phase == "asking" and waiting.update(answered_step=step):
            taken = max((timezone.now() - room.stepped_at) // timedelta(milliseconds=1), 0)
            Reply.objects.create(
                guest_id=guest_id, number=room.number, answer=given, milliseconds=taken, utc_offset=utc_offset
            )
            _reveal_if_all_are_in(room)


def advance(token: str, step: int) -> None:
    """Leaves the step named, unless the room has left it already."""
    with _changing(token) as room:
        if room.step == step and room.phase != "over":
            _step_on(room)


def play_again(token: str, step: int, dealt: Sequence[dict[str, Any]]) -> None:
    """Back to the lobby with new questions and no scores. The guests stay."""
    with _changing(token) as room:
        if room.step == step and room.phase == "over":
            room.questions.all().delete()
            Reply.objects.filter(guest__room=room).delete()
            _keep(room, dealt)
            _step_on(room)
            room.lobby_step, room.length = room.step, len(dealt)


def _reveal_if_all_are_in(room: Room) -> None:
    if room.phase == "asking" and set(room.guests.values_list("answered_step", flat=True)) == {room.step}:
        _step_on(room)


def _step_on(room: Room) -> None:
    if room.phase == "asking":
        _mark(room)
    room.step, room.stepped_at = room.step + 1, timezone.now()


def _mark(room: Room) -> None:
    """Scores each reply, and adds it to its guest's own progress."""
    fields = room_questions.shared_fields(room, room.number)
    question = room_questions.question_in(fields)
    replies = Reply.objects.filter(guest__room=room, number=room.number).select_related("guest")
    for reply in replies.order_by("guest__device"):  # two rooms then lock any learners that they share in one order
        attempt = _attempt(room, reply, question, fields)
        quickness = max(1 - reply.milliseconds / QUICK_FOR, 0)
        Reply.objects.filter(pk=reply.pk).update(points=RIGHT + round(QUICKEST * quickness) if attempt.right else 0)
        learner = Learner.objects.select_for_update(of=("self",)).filter(visitor__devices=reply.guest.device_id).first()
        if learner:
            with suppress(save_answer.Repeated, save_answer.TooFast), transaction.atomic():
                save_answer.store(learner, attempt)


def _attempt(room: Room, reply: Reply, question: Question, fields: dict[str, Any]) -> Attempt:
    right = question.is_right(reply.given)
    return Attempt(
        **fields | ({"question": question.snapshot()} if right else {}),
        answer=reply.answer,
        answer_text=question.told(reply.given),
        right=right,
        milliseconds=reply.milliseconds if reply.milliseconds <= LONGEST_THOUGHT else None,
        answered_at=timezone.now(),
        utc_offset=reply.utc_offset,
        run=f"live:{room.pk}:{room.lobby_step}",
    )
