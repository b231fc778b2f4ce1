"""Planning an evening, and the line-up that comes of it."""

from random import Random
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from rulebook.catalogue.filters import effort
from rulebook.catalogue.registry import by_family, variant_or_404, variants
from rulebook.catalogue.views.game import dealers_card_context
from rulebook.engine.errors import InputError
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.explain.rule_text import rulings
from rulebook.engine.rules.amounts import amounts_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.engine.words import listed, quoted
from rulebook.web.preferences import Rules, link, own_house, rules_for, spelt_out, stored
from rulebook.web.responses import page, shareable, whole_number

from .lineup import MAX_GAMES, MAX_TITLE, Lineup, read_lineup, read_title
from .planning import EXPERIENCE, MOODS, plan, reason, substitute

_MOST_IN_A_QR_CODE = 2000


def _one_of(request: HttpRequest, name: str, options: dict[str, str], default: str) -> Any:
    value = request.GET.get(name, "").strip().lower() or default
    if value not in options:
        raise InputError(f"The {name} can be {listed(options, 'or')}, not {quoted(value)}.")
    return value


@require_safe
def planner(request: HttpRequest) -> HttpResponse:
    if "players" not in request.GET:
        context = {"table_sizes": range(2, 9), "experience": EXPERIENCE, "moods": MOODS, "max_title": MAX_TITLE}
        return page(request, "tonight/planner.html", context)
    players = whole_number(request.GET, "players", 6, 2, 8)
    experience, mood = _one_of(request, "experience", EXPERIENCE, "some"), _one_of(request, "mood", MOODS, "classic")
    slugs = tuple(game.slug for game in plan(players, experience, mood, Random()))
    title, rules = read_title(request.GET.get("title", "")), stored(rules_for(request).house)
    return redirect(
        Lineup(title=title, players=players, experience=experience, mood=mood, slugs=slugs, rules=rules).url
    )


@require_safe
def change(request: HttpRequest, token: str) -> HttpResponse:
    """A line-up is only its link, so a change is a redirect to another."""
    lineup, fields = read_lineup(token), request.GET
    games = lineup.games
    if "title" in fields:
        lineup = lineup.model_copy(update={"title": read_title(fields.get("title", ""))})
    if "rules" in fields:
        lineup = lineup.model_copy(update={"rules": stored(own_house(request))})
    if fields.get("add") and (game := variant_or_404(fields.get("add", ""))) not in games:
        games.append(game)
    for action in ("remove", "swap", "up", "down"):
        if games and fields.get(action):
            _apply(lineup, games, action, whole_number(fields, action, 0, 0, len(games) - 1))
    return redirect(lineup.with_games(games).url)


def _apply(lineup: Lineup, games: list[Variant], action: str, place: int) -> None:
    if action == "swap":
        other = substitute(games, place, lineup.players, lineup.experience, lineup.mood, Random())
        games[place] = other or games[place]
        return
    game = games.pop(place)
    if action != "remove":
        games.insert(max(place - 1, 0) if action == "up" else place + 1, game)


def _to_agree(games: list[Variant], house: House) -> list[tuple[Variant, list[str], list[str]]]:
    """Each game's fees and caps, and those of its rulings that an earlier game has not covered."""
    result, covered = [], set[str]()
    for game in (game.under(house) for game in games):
        amounts = [f"{amount.label}: {amount.value.replace(',', ', ')}" for amount in amounts_of(game)]
        fresh = [ruling for ruling in rulings(game) if ruling not in covered]
        covered.update(fresh)
        if amounts or fresh:
            result.append((game, amounts, fresh))
    return result


@require_safe
def lineup_page(request: HttpRequest, token: str) -> HttpResponse:
    lineup = read_lineup(token)
    games, house = lineup.games, lineup.house
    address, reachable = shareable(request, lineup.url)
    changed = house.changed_rules({switch for game in games for switch in switches_in(game)})
    lines = [f"{place}. {game.name}: {game.summary}" for place, game in enumerate(games, 1)]
    scannable = reachable and len(address) <= _MOST_IN_A_QR_CODE
    context = {
        "lineup": lineup,
        "games": [(game, effort(game), reason(games, place, lineup.players)) for place, game in enumerate(games)],
        "carried": link("", spelt_out(house)),
        "rules": Rules(house, borrowed=True),
        "differs": house != own_house(request),
        "changed": changed,
        "to_agree": _to_agree(games, house),
        "share": address,
        "change": f"{lineup.url}change/",
        "reachable": reachable,
        "qr": scannable and mark_safe(segno.make_qr(address, error="L").svg_inline(omitsize=True, light="#fff")),
        "text": "\n".join([lineup.title, *lines, *(f"House rule: {rule}" for rule in changed), address]),
        "families": by_family(v for v in variants().values() if v not in games and v.players >= lineup.players),
        "full": len(games) >= MAX_GAMES,
        "max_title": MAX_TITLE,
    }
    return page(request, "tonight/lineup.html", context, "lineup")


@require_safe
def cards(request: HttpRequest, token: str) -> HttpResponse:
    lineup = read_lineup(token)
    return page(
        request,
        "tonight/cards.html",
        {"lineup": lineup, "cards": [dealers_card_context(g.under(lineup.house)) for g in lineup.games]},
    )
