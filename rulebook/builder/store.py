"""Keeps saved games. Every query is an errand, so no page's thread waits on the database."""

import hashlib
import json
import secrets
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, replace
from datetime import timedelta
from functools import lru_cache
from typing import TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from rulebook.catalogue import saved
from rulebook.catalogue.registry import catalogue
from rulebook.catalogue.saved import OutOfReach, SavedVariant
from rulebook.catalogue.written_rules import written_rules
from rulebook.engine.analysis.simulation import Counts
from rulebook.engine.loading.building import build, read_front
from rulebook.engine.loading.front_matter import split_page
from rulebook.engine.loading.library import slug_of
from rulebook.engine.loading.writing import written
from rulebook.engine.rules.variant import Variant
from rulebook.web.errands import errand, keep_from_crawlers
from rulebook.web.errors import DATABASE_ERRORS, log

from . import makers, measuring
from .models import SavedGame
from .source import source_of

MOST_AN_HOUR = 60  # from one browser
MOST_AN_HOUR_IN_ALL = 1000
MOST_LISTED = 100

_T = TypeVar("_T")


class TooMany(Exception):
    """Its message states the limit."""


def _needed(key: Hashable, job: Callable[[], _T]) -> _T:
    try:
        return errand(key, job)
    except DATABASE_ERRORS as error:
        raise OutOfReach(str(error)) from error


def _row(slug: str) -> SavedGame | None:
    """Read afresh in each request, so that a deleted game is gone from every server at once."""
    keep_from_crawlers()
    return _needed(("game", slug), SavedGame.objects.filter(slug=slug).first)


def _rules_hash(variant: Variant) -> str:
    return hashlib.sha256(json.dumps(variant.spec.written()).encode()).hexdigest()


def game_in(row: SavedGame) -> SavedVariant:
    kept = row.slug, row.whole, row.parent, row.parent_rules, tuple(row.written_rules)
    return catalogue().derived(_built, *kept, keep=4 * MOST_LISTED)


def _built(slug: str, whole: str, parent_slug: str, parent_rules: str, own_words: tuple[str, ...]) -> SavedVariant:
    """A parent that has changed, or gone, is no longer named as one."""
    settings, prose = split_page(whole)
    game, parent = build(slug, read_front(settings), prose, None, own=True), catalogue().variants.get(parent_slug)
    game = replace(game, parent=parent if parent and _rules_hash(parent) == parent_rules else None)
    return SavedVariant(**{each.name: getattr(game, each.name) for each in fields(game)}, written_rules=own_words)


def find(slug: str) -> SavedVariant | None:
    row = _row(slug)
    return game_in(row) if row else None


def file_of(game: Variant) -> str:
    """The file that gives this game in a data folder. It stands alone, if its parent has changed since."""
    row = _row(game.slug) if isinstance(game, SavedVariant) else None
    return row.source if row and (game.parent or not row.parent) else source_of(game)


def _of(device: str) -> QuerySet[SavedGame]:
    return SavedGame.objects.filter(Q(device=device) | Q(device__in=makers.devices.joined_with(device)))


@lru_cache(maxsize=64)
def _newest(device: str) -> QuerySet[SavedGame]:
    """Only the query is kept, and a slice of it asks the database afresh. A search needs it at each keystroke."""
    return _of(device).defer("source", "figures").order_by("-saved_at")


def _listing(request: HttpRequest, optional: bool) -> list[SavedGame]:
    if not (device := makers.devices.key_of(request)):
        return []

    return errand("yours", lambda: list(_newest(device)[: MOST_LISTED if optional else None]), optional)


def rows_of(request: HttpRequest) -> list[SavedGame]:
    """Every one of the visitor's games, the newest first."""
    try:
        return _listing(request, optional=False)
    except DATABASE_ERRORS as error:
        raise OutOfReach(str(error)) from error


def made_by(request: HttpRequest) -> list[SavedVariant] | None:
    try:
        return [game_in(row) for row in _listing(request, optional=True)]
    except (*DATABASE_ERRORS, TimeoutError) as error:
        log.error("A page was shown without its visitor's saved games, because the database failed: %s", error)
        return None


def save(request: HttpRequest, game: Variant, source: str) -> str:
    """Gives the new game's slug. The same file from the same maker is the same game, so a double tap makes one."""
    device = makers.devices.ensure_key(request)
    secret = "".join(secrets.choice(saved.SECRET_LETTERS) for _ in range(saved.SECRET_LENGTH))
    row = SavedGame(
        slug=f"{saved.PREFIX}{slug_of(game.name)[: saved.LONGEST_STEM].strip('-') or 'game'}-{secret}",
        device=device,
        saved_at=timezone.now(),
        source=source,
        whole=written(game),
        parent=game.parent.slug if game.parent else "",
        parent_rules=_rules_hash(game.parent) if game.parent else "",
        written_rules=list(written_rules(game)),
    )
    slug, request.COOKIES = _needed("save", lambda: (_inserted(row), request.COOKIES))  # a new cookie is drawn once
    return slug


@transaction.atomic
def _inserted(row: SavedGame) -> str:
    if twin := _of(row.device).filter(source=row.source, whole=row.whole).values_list("slug", flat=True).first():
        return twin
    recent = SavedGame.objects.filter(saved_at__gt=row.saved_at - timedelta(hours=1))
    if recent.filter(device=row.device).count() >= MOST_AN_HOUR:
        raise TooMany(f"You have saved {MOST_AN_HOUR} games in the last hour, which is the limit.")
    if recent.count() >= MOST_AN_HOUR_IN_ALL:
        raise TooMany(f"This site has saved {MOST_AN_HOUR_IN_ALL:,} games in the last hour, which is its limit.")
    row.save(force_insert=True)
    return row.slug


def delete(request: HttpRequest, slug: str) -> None:
    """Only its maker can."""
    if device := makers.devices.key_of(request):
        _needed("delete", lambda: _of(device).filter(slug=slug).delete())


def forget_device(device: str) -> None:
    SavedGame.objects.filter(device=device).delete()


def measured(slug: str, players: int) -> Counts:
    """As far as the measuring has got."""
    row = _row(slug)
    return row.figures.get(str(players), {}) if row else {}


def figures(slug: str) -> Mapping[str, Counts]:
    row = _row(slug)
    return {size: counts for size, counts in row.figures.items() if measuring.finished(counts)} if row else {}


def keep_measured(slug: str, players: int, counts: Counts) -> None:
    """Every server plays the same hands, so of two readers measuring at once, the one further on is kept."""

    @transaction.atomic
    def keep() -> None:
        row = SavedGame.objects.select_for_update().only("figures").filter(slug=slug).first()
        if row and row.figures.get(str(players), {}).get(measuring.WORK, 0) < counts[measuring.WORK]:
            SavedGame.objects.filter(slug=slug).update(figures=row.figures | {str(players): counts})

    _needed("measured", keep)
