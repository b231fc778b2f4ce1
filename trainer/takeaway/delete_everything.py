"""Lists what a visitor has stored, and deletes it all. The rooms that they host, and their place in any, go too."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rulebook.library import saved_games, table_and_cookie, visitors
from rulebook.library.cookies_and_clock import keep
from rulebook.library.models import Device
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from trainer.models.replays import KeptHand
from trainer.practice.lesson_pages import PLACE_COOKIE

from . import count_stored_data
from .transfer_codes import CODE_COOKIE

LINKS_LISTED = 20  # of each kind


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _what_would_go(request)
    visitors.erase(request)
    table_and_cookie.forget(request)
    response = HttpResponseRedirect(link(reverse("progress"), {"done": "deleted"}))
    for name in (visitors.COOKIE, PLACE_COOKIE, CODE_COOKIE):
        keep(response, name, "")
    return response


def _what_would_go(request: HttpRequest) -> HttpResponse:
    counts, key = count_stored_data.counts_of(request), visitors.device_key(request)
    shared = {
        "games": [saved_games.game_in(row) for row in saved_games.rows_of(request)[:LINKS_LISTED]],
        "nights": table_and_cookie.table_of(request).latest_nights(LINKS_LISTED),
        "kept": KeptHand.objects.filter(visitor__devices__key=key).order_by("-kept_at")[:LINKS_LISTED],
    }
    context = {
        "going": count_stored_data.told(counts),
        "counts": counts,
        "unlisted": count_stored_data.told({kind: counts[kind] - LINKS_LISTED for kind in shared}),
        "devices": Device.objects.filter(visitor__devices__key=key).count(),
    }
    return page(request, "takeaway/delete.html", context | shared)
