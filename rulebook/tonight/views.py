"""Planning an evening, and the line-up that comes of it."""

from random import Random
from typing import NamedTuple

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from django_htmx.http import push_url

from rulebook.catalogue.registry import catalogue, variant_or_404, variants
from rulebook.catalogue.saved import ADDRESS, with_yours
from rulebook.catalogue.views.card import card_context
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.explain.rule_text import rulings
from rulebook.engine.rules.amounts import amounts_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.web.forms import cleaned
from rulebook.web.preferences import follow, link, own_house, rules_for, stored, with_amounts
from rulebook.web.responses import from_htmx, page, shareable

from .forms import EditForm, PlanForm
from .lineup import MAX_GAMES, MAX_TITLE, Lineup, read_lineup
from .planning import EXPERIENCE, MOODS, plan, reason, substitute

_MOST_IN_A_QR_CODE = 2000


class Row(NamedTuple):
    slug: str
    name: str
    game: Variant | None  # None where this server lacks it
    reason: str
    undo: str = ""  # for a game just removed, which keeps its place so that no other slides under the finger


@require_safe
def planner(request: HttpRequest) -> HttpResponse:
    form, house = PlanForm(request.GET if "players" in request.GET else None), rules_for(request).house
    if form.is_valid():
        wanted = form.cleaned_data
        games = plan(wanted["players"], wanted["experience"], wanted["mood"], Random())
        return redirect(Lineup(**wanted, slugs=tuple(game.slug for game in games), rules=stored(house)).url)
    context = {"form": form, "table_sizes": range(2, 9), "experience": EXPERIENCE, "moods": MOODS}
    return page(request, "tonight/planner.html", context, status=400 if form.errors else 200)


@require_safe
def change(request: HttpRequest, token: str) -> HttpResponse:
    """A line-up is only its link, so a change leads to another."""
    before, edit = read_lineup(token), cleaned(EditForm(request.GET))
    lineup = before.without(edit["remove"]).moving(edit["up"], -1).moving(edit["down"], 1)
    if "title" in request.GET:
        lineup = lineup.having(title=edit["title"])
    if edit["rules"]:
        lineup = lineup.having(rules=stored(own_house(request, lineup.slugs)))
    if edit["add"]:
        lineup = lineup.adding(variant_or_404(edit["add"]).slug)
        if ADDRESS.fullmatch(edit["add"]):  # its amounts were not in view when the line-up took the visitor's rules
            lineup = lineup.having(rules=stored(with_amounts(lineup.house, own_house(request), [edit["add"]])))
    if edit["swap"] in lineup.slugs:
        game = variants().get(edit["swap"])
        if other := substitute(lineup.games, game, lineup.players, lineup.experience, lineup.mood, Random()):
            lineup = lineup.replacing(edit["swap"], other.slug)
    if not from_htmx(request):
        return redirect(lineup.url)
    rows = _rows(lineup)
    if edit["remove"] in before.slugs:
        place = before.slugs.index(edit["remove"])
        rows.insert(place, _rows(before)[place]._replace(undo=before.url))
    return push_url(_show(request, lineup, rows), lineup.url)


def _rows(lineup: Lineup) -> list[Row]:
    games, house = lineup.games, lineup.house
    known = {
        game.slug: Row(game.slug, game.name, game, reason(games, place, lineup.players, house))
        for place, game in enumerate(games)
    }
    return [known.get(slug) or _missing(slug) for slug in lineup.slugs]


def _missing(slug: str) -> Row:
    if ADDRESS.fullmatch(slug):
        return Row(slug, "A saved game", None, "It has been deleted, or else the database is not answering just now.")
    return Row(slug, slug, None, "This server does not have this game. It stays in the link, for one that does.")


def _to_agree(games: list[Variant], house: House) -> list[tuple[Variant, list[tuple[str, str]], list[str]]]:
    """Each game's fees and caps, and those of its rulings that an earlier game has not covered."""
    result, covered = [], set[str]()
    for game in (game.under(house) for game in games):
        amounts = [(amount.label, amount.value.replace(",", ", ")) for amount in amounts_of(game)]
        fresh = [ruling for ruling in rulings(game) if ruling not in covered]
        covered.update(fresh)
        if amounts or fresh:
            result.append((game, amounts, fresh))
    return result


def _follow(request: HttpRequest, lineup: Lineup, here: str) -> House:
    mine = link(reverse("lineup-change", args=[lineup.token]), {"rules": "mine"})
    return follow(request, lineup.house, [game.slug for game in lineup.games], here, mine).house


@require_safe
def lineup_page(request: HttpRequest, token: str) -> HttpResponse:
    lineup = read_lineup(token)
    return _show(request, lineup, _rows(lineup))


def _show(request: HttpRequest, lineup: Lineup, rows: list[Row]) -> HttpResponse:
    games, house = lineup.games, _follow(request, lineup, lineup.url)
    address, reachable = shareable(request, lineup.url)
    changed = house.changed_rules({switch for game in games for switch in switches_in(game)})
    lines = [
        f"{place}. {row.name}: {row.game.summary}" if row.game else f"{place}. {row.name}"
        for place, row in enumerate((row for row in rows if not row.undo), 1)
    ]
    scannable = reachable and len(address) <= _MOST_IN_A_QR_CODE
    context = {
        "lineup": lineup,
        "token": lineup.token,
        "rows": rows,
        "games": games,
        "changed": changed,
        "to_agree": _to_agree(games, house),
        "share": address,
        "reachable": reachable,
        "qr": scannable and mark_safe(segno.make_qr(address, error="L").svg_inline(omitsize=True, light="#fff")),
        "text": "\n".join([lineup.title, *lines, *(f"House rule: {rule}" for rule in changed), address]),
        "families": {
            name: fitting
            for name, family in with_yours(catalogue().families, request).items()
            if (fitting := [v for v in family if v.slug not in lineup.slugs and v.players >= lineup.players])
        },
        "full": len(lineup.slugs) >= MAX_GAMES,
        "max_title": MAX_TITLE,
    }
    return page(request, "tonight/lineup.html", context, "lineup")


@require_safe
def cards(request: HttpRequest, token: str) -> HttpResponse:
    lineup = read_lineup(token)
    house = _follow(request, lineup, request.path)
    sheet = [card_context(game.under(house)) for game in lineup.games]
    return page(request, "tonight/cards.html", {"lineup": lineup, "cards": sheet})
