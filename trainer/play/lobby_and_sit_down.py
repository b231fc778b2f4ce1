"""Choosing a table, and sitting down at it."""

from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.explain.outline.refusals_for_reworded_rules import PLAY, declined
from rulebook.library import visitors
from rulebook.library.book_and_folder_games import by_family
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.game_by_slug import variant_or_404, variants
from rulebook.library.saved_games import with_yours
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import rules_for
from rulebook.web.url_parameter_fields import OneOf, WholeNumber, cleaned
from trainer.models.hands import Hand

from .buy_in_and_next_hand import buy_in
from .saved_games_wait_their_turn import turn_if_slow
from .signed_first_hand import first_hand
from .stored_rules_and_shuffles import variant_in

SITTINGS_LISTED = 10
USUAL_PLAYERS = 5
OPPONENTS = {"easy": "Easy", "loose": "Loose", "good": "Good"}


class SitDownForm(forms.Form):
    opponents = OneOf("Opponents", OPPONENTS, "good")
    coach = OneOf("The coach", {"off": "When I ask", "on": "Before every choice"}, "off")

    def __init__(self, *arguments: Any, seats: int, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["players"] = WholeNumber("Players", min(USUAL_PLAYERS, seats), 2, seats)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    """Its form comes back here, since a form cannot put the game into a path."""
    games, slug, error = variants().values(), request.GET.get("game", ""), ""
    if slug and "deal" in request.GET:
        try:
            return sit_down(request, slug)
        except InputError as fault:
            error = str(fault)
    form = SitDownForm(initial=request.GET.dict(), seats=max(game.players for game in games))
    families = with_yours(by_family(games), request, variants().get(slug))
    house = rules_for(request).house
    context = {
        "form": form,
        "families": families,
        "selected": slug,
        "error": error,
        "buy_in": house.money.told(buy_in(house.stakes)),
        "stakes": house.stakes_told(),
    }
    with if_reachable():
        hands = latest_hands(request).select_related("game_file").defer("review", "old_review")[:SITTINGS_LISTED]
        context["sittings"] = [(hand, variant_in(hand.game_file, hand)) for hand in hands if hand.game_file]
    return page(request, "play/lobby.html", context, status=400 if error else 200)


@require_safe
@never_cache
def sit_down(request: HttpRequest, slug: str) -> HttpResponse:
    variant = variant_or_404(slug)
    if why := declined(variant, PLAY, "a hand to play"):
        rules = reverse("game", args=[variant.slug]), "Read its rules"
        return problem(request, 400, "This game cannot be played here", why, rules)
    try:
        asked = cleaned(SitDownForm(request.GET, seats=variant.players))
    except InputError as fault:
        raise InputError(f"{variant.name}: {fault}") from None
    variant = variant.under(rules_for(request).house)
    with turn_if_slow(variant.slug):
        hand = first_hand(variant, asked["players"], asked["opponents"], coached=asked["coach"] == "on")
    return visitors.remember(request, redirect(hand))


def latest_hands(request: HttpRequest) -> QuerySet[Hand]:
    """The last hand of each of the visitor's sittings, from the one played most lately."""
    if not (key := visitors.device_key(request)):
        return Hand.objects.none()
    later = Hand.objects.filter(sitting=OuterRef("sitting"), number__gt=OuterRef("number"))
    own = Hand.objects.filter(learner__visitor__devices__key=key, original=None, game_file__isnull=False)
    return own.exclude(Exists(later)).order_by("-played_at")
