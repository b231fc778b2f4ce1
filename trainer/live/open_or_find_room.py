"""The pages before a room: choosing its questions, and finding it by its code."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.rules.house_rules_from_link import names_rules
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.words import quoted
from rulebook.library import table_and_cookie, visitors
from rulebook.library.game_by_slug import games_named
from rulebook.library.markdown_pages import book
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import rules_for, spelt_out
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.practice.chosen_options import SET_LENGTH, Scope, first_games, read_scope
from trainer.practice.current_learner import Visit
from trainer.practice.views.go_to_next_question import deals
from trainer.progress import display_names
from trainer.progress.skill_states import WHOLE_HAND

from . import join_codes, room_changes, room_questions

MOST_QUESTIONS = 30
GAMES_OFFERED = 6  # of the best known, beside those chosen


def room_scope(query: QueryDict) -> Scope:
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
    scope, house = room_scope(query), rules_for(request).house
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
        cookie, network = visitors.ensure_cookie(request), join_codes.network_of(request)
        room_changes.check_limits(visitors.hashed(cookie), network)  # before the work of dealing
        dealt = room_questions.deal(scope, house, Visit(request).rng)
        title = "Any game" if scope.every_game else display_names.of_games(scope.games)
        room = room_changes.open_room(cookie, dealt, network=network, query=urlencode(fields), title=title)
        return visitors.remember(request, redirect(room))
    context = {
        "action": link(reverse("live"), fields),
        "scope": scope,
        "asks": replace(scope, games=(), every_game=False).described,
        "games": dict.fromkeys((*scope.games, *book().best_known[:GAMES_OFFERED])),
        "lengths": sorted({5, SET_LENGTH, 20, scope.length}),
        "reachable": shareable(request, "")[1],
        "latest": join_codes.open_rooms().filter(host=visitors.device_key(request)).order_by("pk").last(),
        "most_guests": room_changes.MOST_GUESTS,
    }
    return visitors.remember(request, page(request, "live/start.html", context))


@require_safe
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    typed, error, status = request.GET.get("code", "").strip(), "", 200
    if typed:
        try:
            if room := join_codes.room_with_code(typed, join_codes.network_of(request)):
                return redirect("live-join", room.token)
            status = 404
            error = "No room has that code. Check it on the host’s screen. A code expires a day after its room opens."
        except join_codes.TooManyGuesses:
            status = 429
            error = "Too many wrong codes have been tried. Scan the host’s QR code, or try again in a minute."
    return page(request, "live/code.html", {"typed": typed, "error": error}, status=status)
