"""Finds the night at an address, and lets only its host's browsers change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rulebook.library import table_and_cookie, visitors
from rulebook.library.cookies import today
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.house_rules_storage import read_stored
from rulebook.library.lineup_links import at_place, read_token
from rulebook.library.models import Night
from rulebook.library.models.night import NIGHT_KEY, long_over
from rulebook.web.links_and_qr_codes import link


def night_at(request: HttpRequest, address: str) -> Night:
    """A link that holds its line-up gives an unsaved night, or the visitor's own copy if that is not long over."""
    if NIGHT_KEY.fullmatch(address):
        if night := Night.objects.select_related("table").filter(key=address).first():
            return night
        raise Http404("There is no night at that address. The link may be cut short, or its host may have deleted it.")
    lineup, rules = read_token(address)
    state = at_place(lineup, request.GET.dict()).model_dump()
    night = Night(key=address, origin=visitors.hashed(address), day=today(request), own_rules=rules, state=state)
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
        if not night.pk:
            night.key = Night().key
            if night.house == read_stored(table.rules, night.lineup.every_slug):
                night.own_rules = None
            night = night.keep_in(table)
        if not (locked := table.nights.filter(pk=night.pk).first()):
            raise Http404("That night has been deleted.")
        yield locked


def is_behind(request: HttpRequest, night: Night) -> bool:
    """Whether a form comes from before the night's last step, as on a second tap, or in an older tab."""
    return request.GET.get("step") != str(night.step)


def action(request: HttpRequest, name: str, night: Night) -> str:
    """Where a form on this page posts. A line-up from a link is kept at the place that the link names."""
    return link(reverse(name, args=[night.key]), place_in_link(request, night), {"step": night.step})


def place_in_link(request: HttpRequest, night: Night) -> dict[str, str]:
    return {} if night.pk else {name: value for name, value in request.GET.dict().items() if name != "q"}


def onward(request: HttpRequest, name: str, night: Night, note: str = "", anchor: str = "") -> HttpResponse:
    address = link(reverse(name, args=[night.key]), {"note": note} if note else {}, anchor=anchor)
    return redirect(address)
