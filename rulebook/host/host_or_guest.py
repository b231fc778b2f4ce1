"""Finds the night at an address, and lets only its host's browsers change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rulebook.library import table_and_cookie
from rulebook.library.cookies_and_clock import today
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.lineup_links import linked_night, token_of
from rulebook.library.models import Night
from rulebook.library.models.night_and_undo import NIGHT_KEY, long_over
from rulebook.library.storing_and_adopting_rules import stored
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import follow, own_house

from .lineup_rows_and_totals import Evening
from .stale_taps import action


def night_at(request: HttpRequest, address: str) -> Night:
    """A link that holds its line-up gives an unsaved night, or the visitor's own copy if that is not long over."""
    if NIGHT_KEY.fullmatch(address):
        if night := Night.objects.select_related("table").filter(key=address).first():
            return night
        raise Http404("There is no night at that address. The link may be cut short, or its host may have deleted it.")
    night = linked_night(address, request.GET.dict(), today(request))
    night.table = table_and_cookie.known_table(request)
    with if_reachable():
        if (table := table_and_cookie.table_of(request)).pk:
            return table.nights.filter(~long_over(), origin=night.origin).first() or night
    return night


def is_host(request: HttpRequest, night: Night) -> bool:
    return not night.pk or night.table_id == table_and_cookie.table_of(request).pk


@contextmanager
def changing(request: HttpRequest, address: str) -> Iterator[Night]:
    """One of the visitor's own nights, locked. A line-up from a link becomes one at its first change."""
    if not is_host(request, night := night_at(request, address)):
        raise PermissionDenied("Nothing was changed. Only the host’s browser, or one joined to it, can change a night.")
    with table_and_cookie.changing(request) as table:
        night = night if night.pk else night.keep_in(table)
        if not (locked := table.nights.filter(pk=night.pk).first()):
            raise Http404("That night has been deleted.")
        yield locked


def onward(name: str, night: Night, note: str = "", anchor: str = "") -> HttpResponse:
    return redirect(link(reverse(name, args=[night.key]), {"note": note} if note else {}, anchor=anchor))


def night_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    """Has the page follow the night's rules."""
    evening, host = Evening(night), is_host(request, night)
    lineup, own = evening.lineup, own_house(request, evening.lineup.every_slug)
    under_own = "" if night.pk else reverse("lineup", args=[token_of(lineup, stored(own))])
    follow(request, evening.house, lineup.every_slug, request.get_full_path(), under_own)
    return {
        "night": night,
        "lineup": lineup,
        "evening": evening,
        "host": host,
        "guest_of": night.key if night.pk and night.table.rulings else "",
        "steps": action(request, "lineup-deal", night),
        "own_rules": bool(night.pk) and host and own != evening.house,
        "note": request.GET.get("note"),
    }
