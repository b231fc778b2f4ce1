"""An evening's line-up, and the lasting link that holds all of it."""

import base64
import json
import zlib
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rulebook.catalogue.registry import variants
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.web.preferences import read_stored

MAX_GAMES = 12
MAX_TITLE = 60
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
        return [variants()[slug] for slug in self.slugs if slug in variants()]

    @property
    def missing(self) -> list[str]:
        """Games that this server does not have, such as another table's own."""
        return [slug for slug in self.slugs if slug not in variants()]

    @property
    def house(self) -> House:
        return read_stored(self.rules)

    @property
    def token(self) -> str:
        """zlib's checksum is what catches a link that has been cut short or mistyped."""
        values = json.dumps([value for _, value in self], ensure_ascii=False, separators=(",", ":"))
        return base64.urlsafe_b64encode(zlib.compress(values.encode(), 9)).decode().rstrip("=")

    @property
    def url(self) -> str:
        return f"/tonight/{self.token}/"

    def with_games(self, games: list[Variant]) -> "Lineup":
        if len(games) > MAX_GAMES:
            raise InputError(f"A line-up holds at most {MAX_GAMES} games.")
        return self.model_copy(update={"slugs": tuple(game.slug for game in games)})


def read_title(text: str) -> str:
    title = " ".join(text.split())
    if len(title) > MAX_TITLE:
        raise InputError(f"The title is too long: the limit is {MAX_TITLE} characters.")
    return title or "Poker night"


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
