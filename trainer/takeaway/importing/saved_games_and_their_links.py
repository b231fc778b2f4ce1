"""An export's saved games. Each keeps its link, unless another visitor's game has that."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

from django.db.models import QuerySet

from rulebook.builder import checks_before_saving
from rulebook.engine.errors import InputError
from rulebook.engine.loading.writing_variant_files import written
from rulebook.engine.rules.variant import Variant
from rulebook.library.models import SavedGame
from rulebook.library.saved_games import ADDRESS, game_in, new_slug

from ..export_format_and_limits import ExportedGame
from .damaged_files import checking

_T = TypeVar("_T")


@dataclass
class ImportedGames:
    rows: list[SavedGame] = field(default_factory=list)  # the new ones, unsaved
    slugs: dict[str, str] = field(default_factory=dict)  # for a game whose slug here is not the file's

    def renamed(self, value: _T) -> _T:
        """Some text or JSON, with the slugs that its games have here."""
        if not self.slugs:
            return value
        text = ADDRESS.sub(lambda found: self.slugs.get(found[0], found[0]), json.dumps(value))
        return cast(_T, json.loads(text))

    @property
    def moved(self) -> int:
        """How many are new, and have a new link."""
        return len({row.slug for row in self.rows}.intersection(self.slugs.values()))


def sound_game(text: str) -> Variant:
    checked = checks_before_saving.read(text)
    if not checked.sound:
        raise InputError(checked.faults[0])
    return checked.sound


def games_in(saved: Sequence[ExportedGame], own: QuerySet[SavedGame]) -> ImportedGames:
    games, held = ImportedGames(), dict(own.values_list("slug", "whole"))
    twins = {whole: slug for slug, whole in held.items()}
    taken = set(SavedGame.objects.filter(slug__in=[game.slug for game in saved]).values_list("slug", flat=True))
    for number, game in enumerate({game.slug: game for game in saved}.values(), 1):
        if held.get(game.slug) == game.whole:
            continue
        if game.whole in twins:
            games.slugs[game.slug] = twins[game.whole]
            continue
        with checking(f"Saved game {number}"):
            row = _checked(game)
            if game.slug in taken:
                row.slug = games.slugs[game.slug] = new_slug(game_in(row).name)
        games.rows.append(row)
    return games


def _checked(game: ExportedGame) -> SavedGame:
    """It stands alone, unless its maker's own file still gives the very same game."""
    row = SavedGame(**game.model_dump())
    made = checks_before_saving.read(game.source)
    if made.sound and written(made.sound) == game.whole:
        row.source, row.parent = made.source, made.sound.parent.slug if made.sound.parent else ""
    else:
        row.source = game.whole
        sound_game(game.whole)
    said = {text for _, text in game_in(row).spec.rulings}
    row.written_rules = [text for text in game.written_rules if text in said]
    return row
