"""Keeps the games that visitors save from the builder."""

import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import timedelta
from functools import lru_cache
from typing import ClassVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from rulebook.engine.analysis.play_measured_hands import Counts, rules_digest
from rulebook.engine.errors import InputError
from rulebook.engine.loading.merging_inherited_keys import build, read_front
from rulebook.engine.loading.slugs_parents_and_folders import slug_of
from rulebook.engine.loading.split_front_matter import split_page
from rulebook.engine.loading.writing_variant_files import source_of, written
from rulebook.engine.rules.variant import Variant

from . import visitors
from .book_and_folder_games import catalogue
from .database_busy_or_down import if_reachable, queued_write
from .models.visitor_and_saved_game import SavedGame

PREFIX = "saved-"
SECRET_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
SECRET_LENGTH = 20  # 100 bits
LONGEST_STEM = 28
ADDRESS = re.compile(rf"{PREFIX}[a-z0-9-]{{1,{LONGEST_STEM}}}-[{SECRET_LETTERS}]{{{SECRET_LENGTH}}}")

MOST_AN_HOUR = 60  # from one visitor
MOST_AN_HOUR_IN_ALL = 1000
MOST_LISTED = 100  # in a menu or a search


@dataclass(frozen=True, eq=False, repr=False)
class SavedVariant(Variant):
    saved: ClassVar[bool] = True


class TooMany(Exception):
    """Its message states the limit."""


def _row(slug: str) -> SavedGame | None:
    """Read afresh each time, so that a deleted game is gone from every server at once."""
    return SavedGame.objects.filter(slug=slug).first()


def game_in(row: SavedGame) -> SavedVariant:
    return _built(row.slug, row.source, row.whole, catalogue().variants.get(row.parent), tuple(row.written_rules))


@lru_cache(4 * MOST_LISTED)
def _built(slug: str, source: str, whole: str, parent: Variant | None, own_words: tuple[str, ...]) -> SavedVariant:
    """It keeps its parent while that gives the same play. Of the rulings in its file, it keeps its maker's own."""
    game = _read(slug, whole, None)
    if parent:
        with suppress(InputError):
            if rules_digest(child := _read(slug, source, parent)) == rules_digest(game):
                game = replace(game, parent=parent) if parent.own else child
    rulings = tuple((name, words) for name, words in game.spec.rulings if words in own_words)
    game = game.with_spec(replace(game.spec, rulings=rulings))
    return SavedVariant(**{each.name: getattr(game, each.name) for each in fields(game)})


def _read(slug: str, text: str, parent: Variant | None) -> Variant:
    settings, prose = split_page(text)
    return build(slug, read_front(settings), prose, parent, own=True)


def find(slug: str) -> SavedVariant | None:
    row = _row(slug)
    return game_in(row) if row else None


def file_of(game: Variant) -> str:
    """The file that gives this game in a data folder. It stands alone, if its parent has changed since."""
    row = _row(game.slug) if isinstance(game, SavedVariant) else None
    return row.source if row and (game.parent or not row.parent) else source_of(game)


def rows_of(request: HttpRequest) -> QuerySet[SavedGame]:
    """The visitor's games, the newest first."""
    if not (key := visitors.device_key(request)):
        return SavedGame.objects.none()
    return SavedGame.objects.filter(visitor__devices__key=key).defer("figures").order_by("-saved_at")


def made_by(request: HttpRequest) -> list[SavedVariant] | None:
    """The visitor's newest games, or None if the database is not answering."""
    with if_reachable():
        return [game_in(row) for row in rows_of(request)[:MOST_LISTED]]
    return None


def with_yours(
    families: Mapping[str, Sequence[Variant]], request: HttpRequest, *shown: object
) -> dict[str, list[Variant]]:
    """For a menu of games: the visitor's own come first, after any other saved game that the page shows."""
    yours: list[Variant] = list(made_by(request) or ())
    known = {game.slug for game in yours}
    others = {game.slug: game for game in shown if isinstance(game, SavedVariant) and game.slug not in known}
    groups: dict[str, list[Variant]] = {"From a link": list(others.values()), "Your games": yours}
    for name, games in families.items():
        groups[name] = [*groups.get(name, ()), *games]
    return {name: games for name, games in groups.items() if games}


@queued_write()
def save(request: HttpRequest, game: Variant, source: str) -> str:
    """Gives the new game's slug. The same file from the same maker is the same game, so a double tap makes one."""
    visitor, whole, now = visitors.lock(visitors.ensure_cookie(request)), written(game), timezone.now()
    if twin := visitor.saved_games.filter(source=source, whole=whole).first():
        return twin.slug
    recent = SavedGame.objects.filter(saved_at__gt=now - timedelta(hours=1))
    if recent.filter(visitor=visitor).count() >= MOST_AN_HOUR:
        raise TooMany(f"You have saved {MOST_AN_HOUR} games in the last hour, which is the limit.")
    if recent.count() >= MOST_AN_HOUR_IN_ALL:
        raise TooMany(f"This site has saved {MOST_AN_HOUR_IN_ALL:,} games in the last hour, which is its limit.")
    row = visitor.saved_games.create(
        slug=new_slug(game.name),
        saved_at=now,
        source=source,
        whole=whole,
        parent=game.parent.slug if game.parent else "",
        written_rules=[words for _, words in game.spec.rulings],
    )
    return row.slug


def new_slug(name: str) -> str:
    stem = slug_of(name)[:LONGEST_STEM].strip("-") or "game"
    secret = "".join(secrets.choice(SECRET_LETTERS) for _ in range(SECRET_LENGTH))
    return f"{PREFIX}{stem}-{secret}"


@queued_write()
def delete(request: HttpRequest, slug: str) -> bool:
    """Whether the visitor had such a game."""
    deleted, _ = rows_of(request).filter(slug=slug).delete()
    if deleted:
        visitors.erased.send(SavedGame)
    return bool(deleted)


def figures(slug: str) -> Mapping[str, Counts]:
    """By the number of players, for each size of table that has been measured."""
    row = _row(slug)
    return row.figures if row else {}


@queued_write()
def keep_figures(slug: str, players: int, counts: Counts) -> None:
    if row := SavedGame.objects.select_for_update().filter(slug=slug).first():
        row.figures[str(players)] = counts
        row.save(update_fields=["figures"])
