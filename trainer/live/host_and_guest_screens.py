"""A room's page, which always shows the present step, and the poll that keeps it up to date."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import retarget

from rulebook.web.links_and_qr_codes import link, qr_code, shareable
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import spelt_out
from trainer.drills.question import Question
from trainer.models.attempts import Attempt
from trainer.models.rooms import Room
from trainer.practice.question_and_verdict_screen import Onward, Screen, Typed, asking, verdict
from trainer.practice.retry_misses import stored_screen
from trainer.progress.stored_miss import read_miss

from . import scoreboard
from .room_from_url import Viewer, in_room, to_the_door

PODIUM = 3


@require_safe
@in_room
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not (viewer.hosts or viewer.guest):
        return to_the_door(request, viewer)
    late = request.GET.get("late") == str(viewer.room.step)
    return page(request, "live/room.html", room_context(request, viewer) | {"late": late}, "room")


@require_safe
@in_room
def poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The query says what the page shows. The reply is whichever part is out of date, or nothing."""
    if not (viewer.hosts or viewer.guest):
        return to_the_door(request, viewer)
    if request.GET.get("stage") != viewer.stage:
        return retarget(page(request, "live/room.html", room_context(request, viewer), "room"), "#room")
    if request.GET.get("people") != viewer.people:
        return page(request, "live/scoreboard.html", _people(viewer))
    return HttpResponse(status=204)


def _people(viewer: Viewer) -> dict[str, Any]:
    room = viewer.room
    standings = scoreboard.standings(room) if viewer.people else []
    return {
        "viewer": viewer,
        "room": room,
        "poll": link(reverse("live-poll", args=[room.token]), {"stage": viewer.stage, "people": viewer.people}),
        "standings": standings,
        "answered": sum(each.answered_step == room.step for each in standings),
        "podium": [each for each in standings if each.place <= PODIUM and each.score],
        "choices": scoreboard.choices(room, question_in_view(room)) if room.phase == "revealed" else [],
    }


def room_context(request: HttpRequest, viewer: Viewer, error: str = "") -> dict[str, Any]:
    """`error` says why the answer just posted could not be taken."""
    context = _people(viewer) | _question(viewer, dict(request.POST.lists()), error)
    context |= {"swaps": "#room", "check_url": viewer.room.get_absolute_url()}
    return context | _invitation(request, viewer.room) if viewer.hosts else context


def _question(viewer: Viewer, typed: Typed, error: str) -> dict[str, Any]:
    room, guest = viewer.room, viewer.guest
    fooler = scoreboard.fooled_most(room) if room.phase == "over" else None
    if not fooler and room.phase in ("lobby", "over"):
        return {}
    number = fooler["number"] if fooler else room.number
    screen = _screen(room, number)
    reply = guest.replies.filter(number=number).first() if guest else None
    if room.phase == "asking":
        # The host's screen may be in everyone's view, so it never repeats the host's own answer.
        return asking(screen, typed, error) | {"said": reply and not viewer.hosts and screen.question.told(reply.given)}
    if reply and not fooler:
        return verdict(screen, reply.given)
    shown = {"verdict": "shown", "fooler": fooler, "unanswered": guest and not fooler}
    return verdict(screen, screen.question.right_answer) | shown


def _invitation(request: HttpRequest, room: Room) -> dict[str, Any]:
    path = reverse("live-join", args=[room.token])
    address, reachable = shareable(request, path)
    invitation = {"join_path": path, "share": address, "reachable": reachable}
    if reachable:
        invitation["code_page"] = shareable(request, reverse("live-code"))[0].removeprefix("https://").rstrip("/")
        invitation["qr"] = qr_code(address)
    return invitation


def _unanswered(room: Room, number: int) -> Attempt:
    return Attempt(**room.questions.get(number=number).attempt, answer={})


def question_in_view(room: Room) -> Question:
    return read_miss(_unanswered(room, room.number)).question


def _screen(room: Room, number: int) -> Screen:
    action, where = reverse("live-answer", args=[room.token, room.step]), f"Question {number} of {room.length}"
    screen = stored_screen(_unanswered(room, number), action, Onward(""), where)
    return replace(screen, rules_query=spelt_out(screen.variant.house) if screen.variant else {}, own_page=False)
