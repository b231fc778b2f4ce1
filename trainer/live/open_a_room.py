"""Opens a room on the games that its host chose, within the limits on rooms, and deals it another round."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random
from urllib.parse import urlencode

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from rulebook.engine.errors import InputError
from rulebook.engine.rules.house_rules_from_link import names_rules
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.words import quoted
from rulebook.library import table_and_cookie, visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.library.game_by_slug import games_named
from rulebook.library.markdown_pages import book
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import house_in_url, rules_for, spelt_out
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.models.rooms import Reply, Room, RoomQuestion
from trainer.practice.choose_quiz_questions import quiz_questions
from trainer.practice.chosen_options import SET_LENGTH, Scope, read_scope
from trainer.practice.drills_and_games_by_rung import first_games
from trainer.practice.view_decorators import deals
from trainer.progress import display_names
from trainer.progress.current_learner import Visit
from trainer.progress.save_answer import question_fields
from trainer.progress.skill_states import WHOLE_HAND
from trainer.progress.stored_miss import kept_miss

from . import join_codes
from .answer_and_reveal import step_on
from .join_or_remove_guest import MOST_GUESTS
from .room_from_url import Viewer, changing, in_room

LIFETIME = timedelta(days=1)
ROOMS_OF_A_HOST = 20  # open at once
ROOMS_OF_A_NETWORK = 200
ROOMS_IN_ALL = 2000
MOST_QUESTIONS = 30
GAMES_OFFERED = 6  # of the best known, beside those chosen


def _room_scope(query: QueryDict) -> Scope:
    """A set, as far as a room can ask it: one screen for each question, with no clock."""
    scope = replace(read_scope(query), speed=False, flash=False)
    if scope.length > MOST_QUESTIONS:
        raise InputError(f"A live quiz has at most {MOST_QUESTIONS} questions.")
    drills = scope.drills or (SKILLS[scope.skill].drills if scope.skill else ())
    unfit = [drill for drill in drills if drill == WHOLE_HAND or DRILLS[drill].first_look]
    if unfit and (scope.drills or len(unfit) == len(drills)):
        raise InputError(f"A live quiz cannot ask {quoted(DRILLS[unfit[0]].title)}, which takes more than one screen.")
    return replace(scope, drills=tuple(drill for drill in drills if drill not in unfit))


def _chosen(request: HttpRequest) -> tuple[Scope, House]:
    """The link's set, as the form has changed it. With no games, it is tonight's under tonight's rules."""
    query = request.GET.copy()
    for field, values in request.POST.lists():
        query.setlist(field, values)
    scope, house = _room_scope(query), rules_for(request).house
    if scope.games or scope.every_game:
        return scope, house
    night = table_and_cookie.table_of(request).tonight()
    if night and (games := games_named(dict.fromkeys(night.lineup.slugs))):
        tonight = replace(scope, games=tuple(game.slug for game in games))
        return tonight, house if names_rules(request.GET) else night.house
    return replace(scope, every_game=True) if scope.drills else replace(scope, games=first_games()), house


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def start(request: HttpRequest) -> HttpResponse:
    scope, house = _chosen(request)
    fields = scope.fields | spelt_out(house)
    if request.method == "POST":
        return visitors.remember(request, redirect(_opened(request, scope, house, urlencode(fields))))
    context = {
        "action": link(reverse("live"), fields),
        "scope": scope,
        "asks": replace(scope, games=(), every_game=False).described,
        "games": dict.fromkeys((*scope.games, *book().best_known[:GAMES_OFFERED])),
        "lengths": sorted({5, SET_LENGTH, 20, scope.length}),
        "reachable": shareable(request, "")[1],
        "latest": join_codes.open_rooms().filter(host=visitors.device_key(request)).order_by("pk").last(),
        "most_guests": MOST_GUESTS,
    }
    return visitors.remember(request, page(request, "live/start.html", context))


def _opened(request: HttpRequest, scope: Scope, house: House, query: str) -> Room:
    cookie, now = visitors.ensure_cookie(request), timezone.now()
    room = Room(
        token=secrets.token_hex(12),
        host_id=visitors.hashed(cookie),
        network=join_codes.network_of(request),
        expires_at=now + LIFETIME,
        query=query,
        title="Any game" if scope.every_game else display_names.of_games(scope.games),
        length=scope.length,
        stepped_at=now,
    )
    _check_limits(room)  # before the work of dealing
    questions = _dealt(room, scope, house, Visit(request).rng)
    with queued_write():
        visitors.lock(cookie)
        _check_limits(room)
        while not room.pk:
            room.code = join_codes.new_code()
            with suppress(IntegrityError), transaction.atomic():  # another room has that code
                room.save()
        RoomQuestion.objects.bulk_create(questions)
    return room


def _check_limits(new: Room) -> None:
    rooms = join_codes.open_rooms()
    for whose, opened, most in (
        ("This browser", rooms.filter(host=new.host_id), ROOMS_OF_A_HOST),
        ("This network", rooms.filter(network=new.network), ROOMS_OF_A_NETWORK),
        ("This server", rooms, ROOMS_IN_ALL),
    ):
        if opened.count() >= most:
            raise InputError(f"{whose} has {most:,} rooms open, which is the limit. Each closes after a day.")


@require_POST
@deals
@in_room
def again(request: HttpRequest, viewer: Viewer, step: int) -> HttpResponse:
    """Back to the lobby with new questions and no scores. The guests stay."""
    viewer.must_host()
    questions = _dealt(viewer.room, _room_scope(request.GET), house_in_url(request), Visit(request).rng)
    with changing(viewer) as room:
        if room.step == step and room.phase == "over":
            room.questions.all().delete()
            Reply.objects.filter(guest__room=room).delete()
            RoomQuestion.objects.bulk_create(questions)
            step_on(room)
            room.lobby_step, room.length = room.step, len(questions)
    return redirect(room)


def _dealt(room: Room, scope: Scope, house: House, rng: Random) -> list[RoomQuestion]:
    """Unsaved."""
    questions = []
    for number, ref in enumerate(quiz_questions(scope, house, rng), 1):
        kept = kept_miss(ref.question, ref.question.right_answer, ref.variant.name, ref.small_print)
        questions.append(RoomQuestion(room=room, number=number, attempt=question_fields(ref) | {"question": kept}))
    return questions
