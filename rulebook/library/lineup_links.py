"""A line-up that is held whole in its link, so that opening it stores nothing. People keep such links for good."""

import base64
import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from rulebook.engine.errors import InputError

from .lineup_and_next_deal import MAX_HANDS, MAX_PLAYERS, Hands, Lineup, Slug, seat_names
from .models import Night
from .storing_and_adopting_rules import storable
from .visitors import hashed

_MAX_UNPACKED = 8000
_FIELDS = ("title", "players", "experience", "mood", "slugs", "rules", "names", "minutes")
_FIELDS_IN_FORMAT = {1: 6, 2: 8}


class _Linked(BaseModel):
    """What a link holds in another form than a Lineup does."""

    players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)]
    rules: dict[str, str]
    names: tuple[str, ...] = ()


class _Place(BaseModel):
    by: str = ""
    hand: Hands = 1
    n: Hands = 1
    game: Slug = ""
    waiting: Slug = ""
    shift: int = 0


def token_of(lineup: Lineup, rules: Mapping[str, str]) -> str:
    """zlib's checksum is what catches a link that has been cut short or mistyped."""
    fields = dict(lineup) | {"players": lineup.players, "rules": rules}
    values = json.dumps([2, *(fields[name] for name in _FIELDS)], ensure_ascii=False, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(values.encode(), 9)).decode().rstrip("=")


def read_token(token: str) -> tuple[Lineup, dict[str, str]]:
    """The line-up, and its rules."""
    with suppress(ValueError, TypeError, KeyError, RecursionError, zlib.error):
        unpacker = zlib.decompressobj()
        values = unpacker.decompress(base64.urlsafe_b64decode(f"{token}=="), _MAX_UNPACKED)
        if unpacker.eof:
            written_as, *rest = json.loads(values)
            fields = dict(zip(_FIELDS[: _FIELDS_IN_FORMAT[written_as]], rest, strict=True))
            linked = _Linked.model_validate(fields)
            names = seat_names(linked.names, linked.players)
            return Lineup.model_validate(fields | {"names": names}), storable(linked.rules)
    raise InputError(
        "This line-up’s link is damaged, perhaps cut short when it was copied. Ask for it to be sent again."
    )


def linked_night(token: str, place: Mapping[str, str], day: date) -> Night:
    """Unsaved, and with the token as its address."""
    lineup, rules = read_token(token)
    state = _at_place(lineup, place).model_dump()
    return Night(key=token, origin=hashed(token), day=day, own_rules=rules, state=state)


def _at_place(lineup: Lineup, query: Mapping[str, str]) -> Lineup:
    """The line-up at the place in its dealing that a link names."""
    try:
        place = _Place.model_validate(query)
    except ValidationError:
        raise InputError(f"This link’s place in the dealing is damaged. Hands run from 1 to {MAX_HANDS:,}.") from None
    by_choice = place.by == "choice"
    waiting = place.waiting if by_choice else place.game
    return lineup.having(
        hand=place.hand,
        dealer=(place.hand + place.shift - 1) % lineup.players,
        at=lineup.slugs.index(waiting) if waiting in lineup.slugs else 0,
        hand_of_game=place.n,
        by_choice=by_choice,
        chosen=place.game if by_choice else "",
    )
