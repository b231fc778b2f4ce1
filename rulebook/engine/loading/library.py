"""Loads the book's variants and a table's own. A broken file is reported and skipped."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import MappingProxyType

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import did_you_mean, quoted

from .building import Built, Front, build, read_front
from .checking import faults_in, trial_faults
from .front_matter import read_page

BOOK = Path(__file__).parents[2] / "variants"
MAX_SLUG = 60
MAX_ANCESTORS = 20


@dataclass(frozen=True, slots=True)
class Fault:
    path: Path
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message.strip()}"


class Library:
    """The variants in the book and, if a folder is given, in it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.faults: list[Fault] = []
        self._paths: dict[str, Path] = {}
        self._built: dict[str, Built | None] = {}
        for path in _markdown_in(BOOK) + (_markdown_in(folder) if folder else []):
            self._register(path)
        loaded = {slug: self._load(slug, ()) for slug in self._paths}
        self.variants: Mapping[str, Variant] = MappingProxyType({s: b.variant for s, b in loaded.items() if b})

    def _register(self, path: Path) -> None:
        slug = slug_of(path.stem)
        if not 0 < len(slug) <= MAX_SLUG:
            self.faults.append(Fault(path, f"name the file with 1 to {MAX_SLUG} letters, digits and hyphens."))
        elif slug in self._paths:
            advice = f'Rename this file. To build on that variant, use extends = "{slug}".'
            self.faults.append(Fault(path, f"there is already a variant at {quoted(slug)}. {advice}"))
        else:
            self._paths[slug] = path

    def _load(self, slug: str, children: tuple[str, ...]) -> Built | None:
        if slug not in self._built:
            path = self._paths[slug]
            try:
                settings, prose = read_page(path)
                front, own = read_front(settings), path.parent != BOOK
                built = build(slug, front, prose, self._parent(front, (*children, slug)), own)
                faults = faults_in(built.variant) or (trial_faults(built.variant) if own else [])
            except InputError as error:
                faults = [str(error)]
            self.faults += [Fault(path, fault) for fault in faults]
            self._built[slug] = None if faults else built
        return self._built[slug]

    def _parent(self, front: Front, lineage: tuple[str, ...]) -> Built | None:
        if front.extends is None:
            return None
        slug = slug_of(front.extends)
        if slug in lineage:
            cycle = " → ".join([*lineage[lineage.index(slug) :], slug])
            raise InputError(f"extends: these variants extend each other in a cycle: {cycle}.")
        if slug not in self._paths:
            others = [other for other in self._paths if other != lineage[-1]]
            raise InputError(f"extends: there is no variant {quoted(front.extends)}. {did_you_mean(slug, others)}")
        if len(lineage) > MAX_ANCESTORS:
            raise InputError(f"extends: the chain of parents is longer than {MAX_ANCESTORS}.")
        if (parent := self._load(slug, lineage)) is None:
            raise InputError(f"extends: its parent {quoted(slug)} has a fault of its own.")
        return parent


def slug_of(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    return "-".join(re.findall(r"[a-z0-9]+", plain))


def _markdown_in(folder: Path) -> list[Path]:
    """Editors and macOS leave files that start with a dot or a tilde."""
    return sorted(path for path in folder.glob("*.[mM][dD]") if path.name[0] not in ".~")


@cache
def variants() -> Mapping[str, Variant]:
    """The book's variants, by slug."""
    return Library().variants
