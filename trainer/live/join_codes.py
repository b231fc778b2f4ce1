"""A room's short code, the page that takes one, and the limit on guessing."""

import secrets
import unicodedata

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.library import visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.web.responses import page
from trainer.models.rooms import Room, WrongCodes

LENGTH = 6
WRONG_FROM_A_NETWORK = 20  # a minute
WRONG_FROM_ANYWHERE = 100

_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowel, a code spells no word, and has no letter that passes for 0 or 1


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))


def network_of(request: HttpRequest) -> str:
    return visitors.keyed_hash("live quiz", request.META.get("REMOTE_ADDR", ""))


def open_rooms() -> QuerySet[Room]:
    return Room.objects.filter(expires_at__gt=timezone.now())


@require_safe
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    """Only wrong codes count, so a whole table can come in at once. A room's link, too long to guess, always works."""
    if not (typed := request.GET.get("code", "").strip()):
        return page(request, "live/enter_code.html", {})
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    minute, counts = timezone.now().replace(second=0, microsecond=0), WrongCodes.objects.select_for_update()
    with queued_write():
        theirs, everyones = (counts.get_or_create(network=each, minute=minute)[0] for each in (network_of(request), ""))
        if theirs.count >= WRONG_FROM_A_NETWORK or everyones.count >= WRONG_FROM_ANYWHERE:
            status = 429
            error = "Too many wrong codes have been tried. Scan the host’s QR code, or try again in a minute."
        elif room := open_rooms().filter(code=code).first():
            return redirect("live-join", room.token)
        else:
            WrongCodes.objects.filter(pk__in=[theirs.pk, everyones.pk]).update(count=F("count") + 1)
            status = 404
            error = "No room has that code. Check it on the host’s screen. A code expires a day after its room opens."
    return page(request, "live/enter_code.html", {"typed": typed, "error": error}, status=status)
