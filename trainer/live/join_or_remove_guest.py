"""A guest joins a room under a name that nobody else there has, and the host may remove one."""

import unicodedata
from itertools import count

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.web.responses import page
from trainer.models.rooms import Guest
from trainer.progress.current_learner import locked_learner

from .answer_and_reveal import reveal_if_all_are_in
from .room_from_url import Viewer, changing, in_room

MOST_GUESTS = 20
LONGEST_NAME = 20


@require_http_methods(["GET", "HEAD", "POST"])
@in_room
def join(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    typed, error, status = request.POST.get("name", ""), "", 200
    if request.method == "POST":
        try:
            if _seated(viewer, visitors.ensure_cookie(request), _name(typed)):
                return visitors.remember(request, redirect(viewer.room))
            status = 409
        except InputError as refusal:
            error, status = str(refusal), 400
    elif viewer.guest:
        return redirect(viewer.room)
    if status == 409 or (not viewer.guest and viewer.room.guests.count() >= MOST_GUESTS):
        error = f"This room is full: it holds {MOST_GUESTS} people. Ask the host to remove a name, or share a phone."
    context = {"room": viewer.room, "typed": typed, "error": error, "longest_name": LONGEST_NAME}
    context["removed"] = "removed" in request.GET
    # The cookie goes with the form, so that a double tap on Join is one guest.
    return visitors.remember(request, page(request, "live/join.html", context, status=status))


def _name(typed: str) -> str:
    name = unicodedata.normalize("NFC", one_line(typed))
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise InputError("Type a name, so that the table knows who you are.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have up to {LONGEST_NAME} characters.")
    return name


def _seated(viewer: Viewer, cookie: str, name: str) -> bool:
    """False if the room is full. Someone who is in it already keeps their place, and takes the new name."""
    device = visitors.hashed(cookie)
    with changing(viewer) as room:
        others = {_folded(other) for other in room.guests.exclude(device=device).values_list("name", flat=True)}
        if len(others) >= MOST_GUESTS:
            return False
        tries = (name if number == 1 else f"{name} ({number})" for number in count(1))
        free = next(each for each in tries if _folded(each) not in others)
        with locked_learner(cookie):  # makes the rows that the reveal will add to
            room.guests.update_or_create(device_id=device, defaults={"name": free})
    return True


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


@require_POST
@in_room
def remove(request: HttpRequest, viewer: Viewer, guest: int) -> HttpResponse:
    viewer.must_host()
    with changing(viewer) as room:
        if room.guests.filter(pk=guest).delete()[0]:
            visitors.erased.send(Guest)
            reveal_if_all_are_in(room)
    return redirect(room)
