"""A guest answers and the host steps on. The reveal scores each answer, and adds it to its guest's own progress."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from rulebook.library import cookies_and_clock
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner
from trainer.models.rooms import Reply, Room
from trainer.practice.question_and_verdict_screen import posted_answer
from trainer.progress import save_answer
from trainer.progress.timing_and_flash import LONGEST_THOUGHT

from . import scoreboard
from .host_and_guest_screens import question_in_view, room_context
from .room_from_url import Viewer, changing, in_room, to_the_door, viewer_of


@require_POST
@in_room
def answer(request: HttpRequest, viewer: Viewer, step: int) -> HttpResponse:
    """Only a guest's first answer is kept, and only while its question is open."""
    room, guest = viewer.room, viewer.guest
    if not guest:
        return to_the_door(request, viewer)
    if step == room.step and viewer.may_answer:
        given, refusal = posted_answer(request, question_in_view(room))
        if not given:
            return page(request, "live/room.html", room_context(request, viewer, refusal), status=400)
        with changing(viewer) as room:
            waiting = room.guests.filter(pk=guest.pk).exclude(answered_step=step)
            if room.step == step and waiting.update(answered_step=step):
                taken = max((timezone.now() - room.stepped_at) // timedelta(milliseconds=1), 0)
                offset = cookies_and_clock.utc_offset(request)
                guest.replies.create(number=room.number, answer=given, milliseconds=taken, utc_offset=offset)
                reveal_if_all_are_in(room)
    now = viewer_of(request, room.token)
    if now.guest and (now.guest.answered_step or 0) < step < now.room.step:
        return redirect(link(room.get_absolute_url(), {"late": now.room.step}))
    return redirect(room)


@require_POST
@in_room
def advance(request: HttpRequest, viewer: Viewer, step: int) -> HttpResponse:
    """Leaves the step named, unless the room has left it already."""
    viewer.must_host()
    with changing(viewer) as room:
        if room.step == step and room.phase != "over":
            step_on(room)
    return redirect(room)


def reveal_if_all_are_in(room: Room) -> None:
    if room.phase == "asking" and set(room.guests.values_list("answered_step", flat=True)) == {room.step}:
        step_on(room)


def step_on(room: Room) -> None:
    if room.phase == "asking":
        _mark(room)
    room.step, room.stepped_at = room.step + 1, timezone.now()


def _mark(room: Room) -> None:
    shared = room.questions.get(number=room.number).attempt
    question = question_in_view(room)
    replies = Reply.objects.filter(guest__room=room, number=room.number).select_related("guest")
    for reply in replies.order_by("guest__device"):  # two rooms then lock any learners that they share in one order
        right = question.is_right(reply.given)
        Reply.objects.filter(pk=reply.pk).update(points=scoreboard.points(reply.milliseconds) if right else 0)
        attempt = Attempt(
            **shared | ({"question": question.snapshot()} if right else {}),
            answer=reply.answer,
            answer_text=question.told(reply.given),
            right=right,
            milliseconds=reply.milliseconds if reply.milliseconds <= LONGEST_THOUGHT else None,
            answered_at=timezone.now(),
            utc_offset=reply.utc_offset,
            run=f"live:{room.pk}:{room.lobby_step}",
        )
        learner = Learner.objects.select_for_update(of=("self",)).filter(visitor__devices=reply.guest.device_id).first()
        if learner:
            with suppress(save_answer.Repeated, save_answer.TooFast), transaction.atomic():
                save_answer.store(learner, attempt)
