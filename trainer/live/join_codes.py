"""A room's short code, and the limit on guessing one."""

import secrets
import unicodedata

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rulebook.library.database_busy_or_down import queued_write
from trainer.models.rooms import Room, WrongCodes

LENGTH = 6
WRONG_FROM_A_NETWORK = 20  # a minute
WRONG_FROM_ANYWHERE = 100

_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowel, a code spells no word, and has no letter that passes for 0 or 1


class TooManyGuesses(Exception):
    """No code is looked up until the next minute. A room's link is too long to guess, so it always works."""


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))


def network_of(request: HttpRequest) -> str:
    return salted_hmac("live quiz", request.META.get("REMOTE_ADDR", ""), algorithm="sha256").hexdigest()


def open_rooms() -> QuerySet[Room]:
    return Room.objects.filter(expires_at__gt=timezone.now())


def room_with_code(typed: str, network: str) -> Room | None:
    """Only wrong codes count, so a whole table can come in at once from one network."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    minute = timezone.now().replace(second=0, microsecond=0)
    with queued_write():
        counts = []
        for source, most in ((network, WRONG_FROM_A_NETWORK), ("", WRONG_FROM_ANYWHERE)):
            wrong, _ = WrongCodes.objects.select_for_update().get_or_create(network=source, minute=minute)
            if wrong.count >= most:
                raise TooManyGuesses
            counts.append(wrong.pk)
        if not (room := open_rooms().filter(code=code).first()):
            WrongCodes.objects.filter(pk__in=counts).update(count=F("count") + 1)
        return room
