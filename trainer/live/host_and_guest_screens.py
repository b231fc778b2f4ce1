"""What one browser sees of a room, and whether that has changed since it last looked."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from rulebook.library import visitors
from rulebook.web.links_and_qr_codes import link, qr_code, shareable
from trainer.models.rooms import Guest, Room
from trainer.practice.question_and_verdict_screen import Typed, asking, verdict

from . import join_codes, room_changes, room_questions, scoreboard

PODIUM = 3


@dataclass(frozen=True, slots=True)
class Viewer:
    """The host, a guest, both or neither."""

    room: Room
    hosts: bool
    guest: Guest | None

    @property
    def may_answer(self) -> bool:
        return self.room.phase == "asking" and self.guest is not None and self.guest.answered_step != self.room.step

    @property
    def stage(self) -> str:
        """The page is drawn afresh only when this changes, so that nothing half picked is lost."""
        return f"{self.room.step}-{int(self.may_answer)}-{int(self.guest is not None)}"

    @property
    def people(self) -> str:
        """The names are drawn afresh when this changes. A guest sees none while a question is open."""
        return str(self.room.changes) if self.hosts or self.room.phase != "asking" else ""


def viewer_of(request: HttpRequest, token: str) -> Viewer:
    if not (room := join_codes.open_rooms().filter(token=token).first()):
        raise room_changes.NoRoom
    device = visitors.device_key(request)
    return Viewer(room, room.host_id == device, room.guests.filter(device=device).first())


def people_context(viewer: Viewer) -> dict[str, Any]:
    room = viewer.room
    standings = scoreboard.standings(room) if viewer.people else []
    context = {
        "viewer": viewer,
        "room": room,
        "poll": link(reverse("live-poll", args=[room.token]), {"stage": viewer.stage, "people": viewer.people}),
        "standings": standings,
        "answered": sum(each.guest.answered_step == room.step for each in standings),
        "podium": [each for each in standings if each.place <= PODIUM and each.score],
    }
    if room.phase == "revealed":
        question = room_questions.question_in(room_questions.shared_fields(room, room.number))
        context["choices"] = scoreboard.choices(room, question)
    return context


def room_context(request: HttpRequest, viewer: Viewer, typed: Typed | None = None, error: str = "") -> dict[str, Any]:
    """`typed` and `error` are of an answer that could not be taken."""
    context = people_context(viewer) | _question(viewer, typed, error)
    context |= {"swaps": "#room", "check_url": viewer.room.get_absolute_url()}
    return context | _invitation(request, viewer.room) if viewer.hosts else context


def _question(viewer: Viewer, typed: Typed | None, error: str) -> dict[str, Any]:
    room, guest = viewer.room, viewer.guest
    fooler = scoreboard.fooled_most(room) if room.phase == "over" else None
    if not fooler and room.phase in ("lobby", "over"):
        return {}
    number = fooler.number if fooler else room.number
    screen = room_questions.screen_of(room, number)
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
