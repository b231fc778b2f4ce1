"""A room's page, its poll, and each form on it. Every form leads back to the page, which shows the present step."""

import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, retarget

from rulebook.engine.errors import InputError
from rulebook.engine.words import one_line
from rulebook.library import visitors
from rulebook.web.error_pages_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx, page
from rulebook.web.rules_from_link_or_table import house_in_url
from trainer.practice.current_learner import Visit
from trainer.practice.views.go_to_next_question import deals

from . import room_changes, room_questions
from .host_and_guest_screens import Viewer, people_context, room_context, viewer_of
from .open_or_find_room import room_scope

LONGEST_NAME = 20

_P = ParamSpec("_P")
_RoomView = Callable[Concatenate[HttpRequest, Viewer, _P], HttpResponse]


def _in_room(view: _RoomView[_P]) -> Callable[..., HttpResponse]:
    """Gives a view its Viewer, and answers for a room that has gone."""

    @wraps(view)
    def found(request: HttpRequest, token: str, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        try:
            return view(request, viewer_of(request, token), *args, **kwargs)
        except room_changes.NoRoom:
            if from_htmx(request):
                return HttpResponseClientRedirect(reverse("live-room", args=[token]))
            message = "A room expires a day after it opens, and its names are deleted. Ask the host for a new code."
            return problem(request, 404, "This room has closed", message, (reverse("live-code"), "Enter a code"))

    return never_cache(found)


def _host_only(viewer: Viewer) -> None:
    if not viewer.hosts:
        raise PermissionDenied("Only the host can do that, in the browser that opened the room.")


def _to_the_door(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A page that is already open belongs to someone whose name has been removed."""
    door = reverse("live-join", args=[viewer.room.token])
    return HttpResponseClientRedirect(link(door, {"removed": 1})) if from_htmx(request) else redirect(door)


@require_safe
@_in_room
def room(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not (viewer.hosts or viewer.guest):
        return _to_the_door(request, viewer)
    late = request.GET.get("late") == str(viewer.room.step)
    return page(request, "live/room.html", room_context(request, viewer) | {"late": late}, "room")


@require_safe
@_in_room
def poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The query says what the page shows. The reply is whichever part is out of date, or nothing."""
    if not (viewer.hosts or viewer.guest):
        return _to_the_door(request, viewer)
    if request.GET.get("stage") != viewer.stage:
        return retarget(page(request, "live/room.html", room_context(request, viewer), "room"), "#room")
    if request.GET.get("people") != viewer.people:
        return page(request, "live/people.html", people_context(viewer))
    return HttpResponse(status=204)


def _name(typed: str) -> str:
    name = unicodedata.normalize("NFC", one_line(typed))
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise InputError("Type a name, so that the table knows who you are.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have up to {LONGEST_NAME} characters.")
    return name


@require_http_methods(["GET", "HEAD", "POST"])
@_in_room
def join(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    typed, error, status = request.POST.get("name", ""), "", 200
    if request.method == "POST":
        try:
            room_changes.join(viewer.room.token, visitors.ensure_cookie(request), _name(typed))
            return visitors.remember(request, redirect(viewer.room))
        except InputError as refusal:
            error, status = str(refusal), 400
        except room_changes.Full:
            status = 409
    elif viewer.guest:
        return redirect(viewer.room)
    if status == 409 or (not viewer.guest and viewer.room.guests.count() >= room_changes.MOST_GUESTS):
        most = room_changes.MOST_GUESTS
        error = f"This room is full: it holds {most} people. Ask the host to remove a name, or share a phone."
    context = {"room": viewer.room, "typed": typed, "error": error, "longest_name": LONGEST_NAME}
    context["removed"] = "removed" in request.GET
    # The cookie goes with the form, so that a double tap on Join is one guest.
    return visitors.remember(request, page(request, "live/join.html", context, status=status))


@require_POST
@_in_room
def answer(request: HttpRequest, viewer: Viewer, step: int) -> HttpResponse:
    room, guest, form = viewer.room, viewer.guest, dict(request.POST.lists())
    if not guest:
        return _to_the_door(request, viewer)
    if step == room.step and viewer.may_answer:
        try:
            given = room_questions.question_in(room_questions.shared_fields(room, room.number)).read_answer(form)
        except InputError as error:
            if from_htmx(request):
                raise
            return page(request, "live/room.html", room_context(request, viewer, form, str(error)), status=400)
        room_changes.answer(room.token, step, guest.pk, given, Visit(request).utc_offset)
    now = viewer_of(request, room.token)
    if now.guest and (now.guest.answered_step or 0) < step < now.room.step:
        return redirect(link(room.get_absolute_url(), {"late": now.room.step}))
    return redirect(room)


@require_POST
@_in_room
def advance(request: HttpRequest, viewer: Viewer, step: int) -> HttpResponse:
    _host_only(viewer)
    room_changes.advance(viewer.room.token, step)
    return redirect(viewer.room)


@require_POST
@deals
@_in_room
def again(request: HttpRequest, viewer: Viewer, step: int) -> HttpResponse:
    _host_only(viewer)
    dealt = room_questions.deal(room_scope(request.GET), house_in_url(request), Visit(request).rng)
    room_changes.play_again(viewer.room.token, step, dealt)
    return redirect(viewer.room)


@require_POST
@_in_room
def remove(request: HttpRequest, viewer: Viewer, guest: int) -> HttpResponse:
    _host_only(viewer)
    room_changes.remove(viewer.room.token, guest)
    return redirect(viewer.room)
