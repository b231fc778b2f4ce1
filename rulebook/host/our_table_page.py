"""Our table: its people, its rules and rulings, its games and its nights."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rulebook.engine.rules.variant import Variant
from rulebook.library import saved_games, table_and_cookie
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.game_by_slug import games_named, unknown_variant, variants
from rulebook.library.merge_two_tables import differences, settle
from rulebook.library.models import HomeTable, Night
from rulebook.library.table_and_lineup_limits import MAX_GAMES, MAX_RULING
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import follow, own_house
from rulebook.web.url_parameter_fields import GameSlug

from .house_rules_page import rules_context
from .typed_names import Line, PeopleField

_NIGHTS_A_PAGE = 12
_BUILT_GAMES_SHOWN = 6


class TableForm(forms.Form):
    """All of the small forms on a table's page."""

    names = PeopleField(fewest=3)
    drop_regular = forms.CharField(required=False)
    game = forms.CharField(required=False)
    ruling = Line("That ruling", MAX_RULING, "No check-raise.")
    drop_ruling = forms.CharField(required=False)
    favourite = GameSlug(required=False)
    drop_favourite = forms.CharField(required=False)
    settle = forms.BooleanField(required=False)
    back_to = GameSlug(required=False)  # the game's page that sent it

    def clean(self) -> None:
        game = self.cleaned_data.get("game")
        if game and self.cleaned_data.get("ruling") and game not in variants():
            self.add_error("game", unknown_variant(game))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def our_table(request: HttpRequest) -> HttpResponse:
    """Each of its forms adds or removes one thing by name, so a second tap or an older tab spoils nothing."""
    if request.method != "POST":
        return _show(request, TableForm(initial={"game": request.GET.get("game")}))
    form = TableForm(request.POST)
    if not form.is_valid():
        return _show(request, form)
    take = [name.removeprefix("take-") for name, side in request.POST.items() if side == "theirs"]
    with table_and_cookie.changing(request) as table:
        section = _change(table, form.cleaned_data, take)
    game = form.cleaned_data["back_to"]
    onward = link(reverse("game", args=[game]), anchor="ours") if game else link(reverse("table"), anchor=section)
    return redirect(onward)


def _change(table: HomeTable, asked: dict[str, Any], take: list[str]) -> str:
    """Gives the section of the page that has changed."""
    if asked["settle"]:
        settle(table, take)
        return "rules"
    if asked["ruling"] or asked["drop_ruling"]:
        ruling = {"game": asked["game"], "text": asked["ruling"] or asked["drop_ruling"]}
        table.rulings = [each for each in table.rulings if each != ruling] + ([ruling] if asked["ruling"] else [])
        return "rulings"
    if asked["favourite"] or asked["drop_favourite"]:
        favourites = dict.fromkeys([*table.favourites, asked["favourite"]])
        table.favourites = [slug for slug in favourites if slug not in ("", asked["drop_favourite"])]
        return "games"
    table.add_regulars(asked["names"])
    table.regulars = [name for name in table.regulars if name != asked["drop_regular"]]
    return "regulars"


def _show(request: HttpRequest, form: TableForm) -> HttpResponse:
    table, built = table_and_cookie.table_of(request), saved_games.made_by(request) or []
    house = own_house(request, [game.slug for game in built])
    follow(request, house, [game.slug for game in built], "", "")
    night = table.tonight()
    others = Night.objects.filter(table=table.pk or 0).exclude(pk=night.pk if night else 0).defer("earlier")
    listing = Paginator(others.order_by("-day", "-pk"), _NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    nights = [(each, each.lineup) for each in listing]
    games: dict[str, Variant] = {game.slug: game for game in built}
    named = {*table.favourites, *(each["game"] for each in table.rulings)}.union(*(n.every_slug for _, n in nights))
    games |= {game.slug: game for game in games_named(named.difference(games))}
    context = rules_context(house) | {
        "table": table,
        "asked": form,
        "saved": "saved" in request.GET,
        "night": night,
        "differences": differences(table),
        "rulings": [(each["text"], each["game"], games.get(each["game"])) for each in table.rulings],
        "favourites": [(slug, games.get(slug)) for slug in table.favourites],
        "quiz_games": [slug for slug in table.favourites if slug in games][:MAX_GAMES],
        "built": built[:_BUILT_GAMES_SHOWN],
        "families": saved_games.with_yours(catalogue().families, request, variants().get(form["game"].value() or "")),
        "listing": listing,
        "nights": [
            (each, lineup, [(games[slug], each.thumbs.get(slug)) for slug in lineup.every_slug if slug in games])
            for each, lineup in nights
        ],
    }
    return page(request, "host/our_table.html", context, status=400 if form.errors else 200)
