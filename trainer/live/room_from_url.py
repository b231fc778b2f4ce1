"""Finds the room that a URL names, and whether a browser is its host or a guest. It locks the room for a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from rulebook.library import visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx
from trainer.models.rooms import Guest, Room

from . import join_codes


class _NoRoom(Exception):
    """It has expired or been deleted, or it never was."""


@dataclass(frozen=True, slots=True)
class Viewer:
    """The host, a guest, both or neither."""

    room: Room
    hosts: bool
    guest: Guest | None

    def must_host(self) -> None:
        if not self.hosts:
            raise PermissionDenied("Only the host can do that, in the browser that opened the room.")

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
        raise _NoRoom
    device = visitors.device_key(request)
    return Viewer(room, room.host_id == device, room.guests.filter(device=device).first())


def in_room(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view its Viewer, and answers for a room that has gone."""

    @wraps(view)
    def found(request: HttpRequest, token: str, **others: int) -> HttpResponse:
        try:
            return view(request, viewer_of(request, token), **others)
        except _NoRoom:
            if from_htmx(request):
                return HttpResponseClientRedirect(reverse("live-room", args=[token]))
            message = "A room expires a day after it opens, and its names are deleted. Ask the host for a new code."
            return problem(request, 404, "This room has closed", message, (reverse("live-code"), "Enter a code"))

    return never_cache(found)


@contextmanager
def changing(viewer: Viewer) -> Iterator[Room]:
    """The room as it now stands, with its row locked, so that any two changes happen in turn."""
    with queued_write():
        if not (room := join_codes.open_rooms().select_for_update().filter(token=viewer.room.token).first()):
            raise _NoRoom
        yield room
        room.changes += 1
        room.save()


def to_the_door(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A page that is already open belongs to someone whose name has been removed."""
    door = reverse("live-join", args=[viewer.room.token])
    return HttpResponseClientRedirect(link(door, {"removed": 1})) if from_htmx(request) else redirect(door)
