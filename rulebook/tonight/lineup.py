"""An evening's line-up, and the lasting link that holds all of it."""

import base64
import json
import zlib
from contextlib import suppress
from typing import Annotated, Literal, Self

from django.urls import reverse
from pydantic import BaseModel, Field

from rulebook.catalogue.registry import variants
from rulebook.catalogue.saved import OutOfReach
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.web.preferences import read_stored

MAX_GAMES = 12
MAX_TITLE = 60
UNTITLED = "Poker night"
_MAX_UNPACKED = 8000


class Lineup(BaseModel, frozen=True):
    """People keep these links, so a change to the fields needs a new `format` that still reads this one."""

    format: Literal[1] = 1
    title: Annotated[str, Field(max_length=MAX_TITLE)]
    players: Annotated[int, Field(ge=2, le=8)]
    experience: Literal["new", "some", "seasoned"]
    mood: Literal["classic", "wild", "low-risk"]
    slugs: Annotated[tuple[str, ...], Field(max_length=MAX_GAMES)]
    rules: dict[str, str]

    @property
    def games(self) -> list[Variant]:
        """Those that this server has. Any other, such as another table's own, keeps its place in `slugs`."""
        games = []
        for slug in self.slugs:
            with suppress(KeyError, OutOfReach):
                games.append(variants()[slug])
        return games

    @property
    def house(self) -> House:
        return read_stored(self.rules, self.slugs)

    @property
    def token(self) -> str:
        """zlib's checksum is what catches a link that has been cut short or mistyped."""
        values = json.dumps([value for _, value in self], ensure_ascii=False, separators=(",", ":"))
        return base64.urlsafe_b64encode(zlib.compress(values.encode(), 9)).decode().rstrip("=")

    @property
    def url(self) -> str:
        return reverse("lineup", args=[self.token])

    def having(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def adding(self, slug: str) -> Self:
        if slug in self.slugs:
            return self
        if len(self.slugs) >= MAX_GAMES:
            raise InputError(f"A line-up holds at most {MAX_GAMES} games.")
        return self.having(slugs=(*self.slugs, slug))

    def without(self, slug: str) -> Self:
        return self.having(slugs=tuple(each for each in self.slugs if each != slug))

    def replacing(self, slug: str, other: str) -> Self:
        return self.having(slugs=tuple(other if each == slug else each for each in self.slugs))

    def moving(self, slug: str, places: int) -> Self:
        if slug not in self.slugs:
            return self
        others, place = self.without(slug).slugs, max(self.slugs.index(slug) + places, 0)
        return self.having(slugs=(*others[:place], slug, *others[place:]))


def read_lineup(token: str) -> Lineup:
    try:
        unpacker = zlib.decompressobj()
        values = unpacker.decompress(base64.urlsafe_b64decode(f"{token}=="), _MAX_UNPACKED)
        if unpacker.eof:
            return Lineup.model_validate(dict(zip(Lineup.model_fields, json.loads(values), strict=True)))
    except (ValueError, TypeError, RecursionError, zlib.error):
        pass
    raise InputError(
        "This line-up’s link is damaged, perhaps cut short when it was copied. Ask for it to be sent again."
    )
