"""Reads a stranger's file: the checks that the data folder gets, and limits that keep its work within bounds."""

import json
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.errors import InputError, KeyFault
from rulebook.engine.loading.merging_inherited_keys import build, read_front
from rulebook.engine.loading.slugs_parents_and_folders import slug_of
from rulebook.engine.loading.split_front_matter import split_page
from rulebook.engine.loading.unplayable_rules import faults_in, trial_faults
from rulebook.engine.loading.writing_variant_files import source_of
from rulebook.engine.rules.variant import Variant
from rulebook.judge.rulings.trial_hands import disagreements
from rulebook.library.game_by_slug import unknown_variant, variants
from rulebook.library.saved_games import SavedVariant

from .game_size_limits import MAX_BYTES, past_limits, too_much_work

DRAFT = "draft"

_UNPRINTABLE = re.compile(r"(?<!\\)(?:\\\\)*\\(?:u00[01]|[bf])|\x7f")  # as JSON writes them


@dataclass(frozen=True, slots=True)
class CheckedFile:
    source: str
    faults: tuple[str, ...] = ()  # a KeyFault, for each that is about one key
    game: Variant | None = None  # it may have faults, and then must not be played or described

    @property
    def sound(self) -> Variant | None:
        return None if self.faults else self.game


def read(text: str, saving: bool = False, served: bool = False) -> CheckedFile:
    """Rules that are being `served` already need no trial hands. The judge's are slow, so they wait for `saving`."""
    source = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\N{NO-BREAK SPACE}", " ").strip() + "\n"
    try:
        if len(source.encode()) > MAX_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_BYTES // 1024} KB.")
        return _read(source, _parent(source), saving, served)
    except InputError as error:
        return CheckedFile(source, error.args)


def _parent(source: str) -> Variant | None:
    if not (extends := read_front(split_page(source)[0]).extends):
        return None
    if (parent := variants().get(slug_of(extends))) is None:
        raise InputError(KeyFault("extends", unknown_variant(slug_of(extends), "game")))
    return parent


@lru_cache(32)
def _read(source: str, parent: Variant | None, saving: bool, served: bool) -> CheckedFile:
    settings, prose = split_page(source)
    game = build(DRAFT, read_front(settings), prose, parent, own=True)
    if _UNPRINTABLE.search(json.dumps([settings, source], ensure_ascii=False, default=str)):
        raise InputError("the text holds a control character, which cannot be shown. Retype it, or paste plain text.")
    if saving and not one_line(settings["name"]):
        raise InputError(KeyFault("name", "it holds only invisible characters. Type a name."))
    if isinstance(parent, SavedVariant):  # no data folder has that, and naming it would give its address away
        game = replace(game, parent=parent.parent)
        source = source_of(game)
    faults = past_limits(game) or faults_in(game)
    if not (faults or served or (parent and game.spec.written() == parent.spec.written())):
        faults = trial_faults(game) or too_much_work(game) or (disagreements(game) if saving else [])
    return CheckedFile(source, tuple(faults), game)
