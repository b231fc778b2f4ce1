"""An evening's line-up, and the lasting link that holds all of it."""

import base64
import json
import zlib
from contextlib import suppress
from typing import Annotated, Literal, Self

from django.urls import reverse
from pydantic import AfterValidator, BaseModel, Field

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.engine.words import one_line
from rulebook.library.games import variants
from rulebook.library.saved_games import OutOfReach
from rulebook.web.house_rules import read_stored

MAX_GAMES = 12
MAX_TITLE = 60
MAX_PLAYERS = 9
MAX_NAME = 24
MAX_MINUTES = 12 * 60
UNTITLED = "Poker night"
_MAX_UNPACKED = 8000
_FIELDS_IN_FORMAT = {1: 7, 2: 9}  # each format has added its fields at the end
_Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(one_line)]


class Lineup(BaseModel, frozen=True):
    """People keep these links, so a change to the fields needs a new `format` that still reads this one."""

    format: Literal[2] = 2
    title: Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(one_line)]
    players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)]
    experience: Literal["new", "some", "seasoned"]
    mood: Literal["classic", "wild", "low-risk"]
    slugs: Annotated[tuple[str, ...], Field(max_length=MAX_GAMES)]
    rules: dict[str, str]
    names: Annotated[tuple[_Name, ...], Field(max_length=MAX_PLAYERS)] = ()
    minutes: Annotated[int, Field(ge=0, le=MAX_MINUTES)] = 0  # 0 plays each game once round the table

    @property
    def everyone(self) -> list[str]:
        """Clockwise, with a number for anyone who has not been named."""
        return [*self.names[: self.players], *(f"Player {seat + 1}" for seat in range(len(self.names), self.players))]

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

    def restoring(self, slug: str, place: int) -> Self:
        return self if slug in self.slugs else self.adding(slug).moving(slug, place - len(self.slugs))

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
            written_as, *rest = json.loads(values)
            fields = list(Lineup.model_fields)[1 : _FIELDS_IN_FORMAT[written_as]]
            return Lineup.model_validate(dict(zip(fields, rest, strict=True)))
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        pass
    raise InputError(
        "This line-up’s link is damaged, perhaps cut short when it was copied. Ask for it to be sent again."
    )
