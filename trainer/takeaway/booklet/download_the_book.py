"""Chooses a booklet's games and rules, and writes it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine import parse_cards
from rulebook.engine.errors import InputError
from rulebook.engine.ranking.low import Scale
from rulebook.engine.rules.house_rules_from_link import names_rules
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import Seen
from rulebook.engine.table.house_rule_switches import House
from rulebook.host.dealers_card import card_context
from rulebook.host.lineup_rows_and_totals import Evening, amounts_told, terms
from rulebook.library import saved_games, table_and_cookie
from rulebook.library.cookies_and_clock import four_colours, today
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.game_by_slug import games_named, variants
from rulebook.library.markdown_pages import book, sections
from rulebook.library.models import HomeTable, Night
from rulebook.library.storing_and_adopting_rules import read_stored
from rulebook.library.table_and_lineup_limits import MAX_GAMES
from rulebook.web import heavy_work_gate, markdown_to_html
from rulebook.web.rules_from_link_or_table import house_in_url
from rulebook.web.url_parameter_fields import OneOf, cleaned
from trainer.lessons.teaching.choosing_screens import teaching_screens
from trainer.lessons.teaching.screen_parts import Passage, TeachingScreen
from trainer.practice.chosen_options import NamesField

from .inlined_styles import data_url, with_styles
from .merged_mishaps import chapters_for
from .practice_hands import practice_hands

MOST_GAMES = 200
USUAL_GAMES = 6  # the best known, for a table that has chosen none

_FAN = [Seen(card, True) for card in parse_cards("8c 9d Ts Jh Qc Kd As")]
# Left out to keep the file small: indents, line breaks between blocks, and the ids that only a form points at
_NEEDLESS = re.compile(r'(?<=\n)\s+|\n\s*(?=</?(?:div|li|ol|ul|p|section)\b(?! id))|(?<=class="cards") id="[^"]*"')


class _BookletForm(forms.Form):
    game = NamesField("game", variants)
    games = OneOf("Games", {"tonight": "Tonight’s", "favourites": "The favourites", "all": "Every game"})
    night = forms.SlugField(required=False, error_messages={"invalid": "That is not the address of a night."})


class _Choice(NamedTuple):
    table: HomeTable
    games: list[Variant]
    night: Night | None = None


@require_safe
@never_cache
def booklet(request: HttpRequest) -> HttpResponse:
    choice = _chosen(request)
    if len(choice.games) > MOST_GAMES:
        raise InputError(f"A book holds at most {MOST_GAMES} games. Choose fewer.")
    with heavy_work_gate.turn():
        context = _context(choice, _house(request, choice))
        context |= {"day": choice.night.day if choice.night else today(request), "four_colours": four_colours(request)}
        response = HttpResponse(with_styles(_NEEDLESS.sub("", render_to_string("booklet/booklet.html", context))))
    name = f"{slugify(context['title']) or 'our-table'}-book.html"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _chosen(request: HttpRequest) -> _Choice:
    """With no query: tonight's games, or else the favourites, or else the best known. Own games join the last two."""
    asked = cleaned(_BookletForm(request.GET))
    if asked["night"]:
        if not (night := Night.objects.filter(key=asked["night"]).first()):
            raise Http404("There is no night at that address. Its host may have deleted it.")
        return _of_night(night)
    with if_reachable():
        table_and_cookie.table_of(request)
    table = table_and_cookie.known_table(request)
    if asked["games"] == "all":
        return _Choice(table, [*variants().values(), *(saved_games.made_by(request) or ())][:MOST_GAMES])
    if asked["game"]:
        return _Choice(table, games_named(asked["game"]))
    if asked["games"] != "favourites" and (night := table.tonight()):
        return _of_night(night)
    games = games_named(table.favourites) or _usual_games()
    own = [game for game in saved_games.made_by(request) or () if game.slug not in table.favourites]
    return _Choice(table, games + own[: max(MAX_GAMES - len(games), 0)])  # a longer book would lose its teaching


def _of_night(night: Night) -> _Choice:
    return _Choice(night.table, games_named(night.lineup.every_slug) or _usual_games(), night)


def _usual_games() -> list[Variant]:
    return games_named(book().best_known[:USUAL_GAMES])


def _house(request: HttpRequest, choice: _Choice) -> House:
    if names_rules(request.GET):
        return house_in_url(request)
    if choice.night:
        return choice.night.house
    return read_stored(choice.table.rules, [game.slug for game in choice.games])


def _context(choice: _Choice, house: House) -> dict[str, Any]:
    table, games = choice.table, [game.under(house) for game in choice.games]
    lineup = choice.night.lineup if choice.night else None
    long = len(games) > MAX_GAMES
    taught = [[] for _ in games] if long else list(_screens(games))
    pages = [
        {
            "card": card_context(game, table),
            "amounts": amounts_told(game),
            "rulings": table.game_rulings(game),
            "screens": screens,
            "hands": hands,
        }
        for game, screens, hands in zip(games, taught, practice_hands(games, taught=not long), strict=True)
    ]
    return {
        "title": lineup.title if lineup else "Our table",
        "lineup": lineup,
        "names": (lineup.names if lineup.named else ()) if lineup else table.regulars,
        "terms": terms(games, house),
        "rulings": table.rulings_on(""),
        "deals": Evening(choice.night).order_of_deals if choice.night else [],
        "charts": _charts(games),
        "pages": pages,
        "long": long,
        "chapters": chapters_for(games),
        "icon": data_url("icon.svg"),
        "fan": _FAN,
        "in_booklet": True,
    }


def _charts(games: list[Variant]) -> list[tuple[str, str]]:
    """The high hands, and then each low scale that one of the games uses."""
    used = {low.scale_in(game) for game in games for share in game.shares if (low := share.as_low())}
    shown = [each for each in sections("hands") if each.anchor not in tuple(Scale) or each.anchor in used]
    return [(section.title, markdown_to_html.render(section.text, link_terms=False)) for section in shown]


def _screens(games: list[Variant]) -> Iterator[list[TeachingScreen]]:
    """Each game's, up to its questions. To keep the file small, it leaves out cards that repeat an earlier game's."""
    first_with: dict[tuple[object, ...], Variant] = {}

    def once(passage: Passage, game: Variant) -> Passage:
        if passage.kind == "betting" and game is not games[0]:
            return replace(passage, table=None, story="")
        if passage.kind == "twist" and passage.heading:  # a deal for each lesser twist would swell the file
            return replace(passage, rows=(), table=None, story="")
        hands = (*(row.name for row in passage.rows), *(tuple(row.cards) for row in passage.rows[1:]))
        first = first_with.setdefault(hands, game) if passage.kind == "chart" else game
        return passage if first is game else replace(passage, chart_as_in=first)

    for game in games:
        screens = teaching_screens(game)[:-1]
        yield [replace(screen, passages=[once(each, game) for each in screen.passages]) for screen in screens]
