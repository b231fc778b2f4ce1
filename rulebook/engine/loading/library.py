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

from .building import Front, build, read_front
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
        for path in _markdown_in(BOOK) + (_markdown_in(folder) if folder else []):
            self._register(path)
        for path in _misnamed_in(folder) if folder else ():
            self.faults.append(Fault(path, f"only files ending in .md are read. Rename it {_bare_name(path)}.md."))
        self._pages = {slug: page for slug, path in self._paths.items() if (page := self._read(path))}
        self._built: dict[str, Variant | None] = dict.fromkeys(self._paths.keys() - self._pages.keys())
        loaded = {slug: self._load(slug) for slug in self._paths}
        self.variants: Mapping[str, Variant] = MappingProxyType({slug: v for slug, v in loaded.items() if v})

    def _register(self, path: Path) -> None:
        slug = slug_of(path.stem)
        if not 0 < len(slug) <= MAX_SLUG:
            self.faults.append(Fault(path, f"name the file with 1 to {MAX_SLUG} letters, digits and hyphens."))
        elif slug in self._paths:
            advice = f'Rename this file. To build on that variant, use extends = "{slug}".'
            self.faults.append(Fault(path, f"there is already a variant at {quoted(slug)}. {advice}"))
        else:
            self._paths[slug] = path

    def _read(self, path: Path) -> tuple[Front, str] | None:
        try:
            settings, prose = read_page(path)
            return read_front(settings), prose
        except InputError as error:
            self.faults.append(Fault(path, str(error)))
            return None

    def _load(self, slug: str) -> Variant | None:
        if slug not in self._built:
            path, (front, prose) = self._paths[slug], self._pages[slug]
            try:
                variant = build(slug, front, prose, self._parent(slug), own=path.parent != BOOK)
                faults = faults_in(variant) or (trial_faults(variant) if variant.own else [])
            except InputError as error:
                faults = [str(error)]
            self.faults += [Fault(path, fault) for fault in faults]
            self._built[slug] = None if faults else variant
        return self._built[slug]

    def _lineage(self, slug: str) -> list[str]:
        """The slug and its ancestors', as far as their files can be read."""
        lineage = [slug]
        while lineage[-1] in self._pages and (extends := self._pages[lineage[-1]][0].extends):
            if (parent := slug_of(extends)) in lineage:
                cycle = " → ".join([*lineage[lineage.index(parent) :], parent])
                raise InputError(f"extends: these variants extend each other in a cycle: {cycle}.")
            if len(lineage) > MAX_ANCESTORS:
                raise InputError(f"extends: the chain of parents is longer than {MAX_ANCESTORS}.")
            lineage.append(parent)
        return lineage

    def _parent(self, child: str) -> Variant | None:
        if len(lineage := self._lineage(child)) == 1:
            return None
        if (slug := lineage[1]) not in self._paths:
            others = [other for other in self._paths if other != child]
            raise InputError(f"extends: there is no variant {quoted(slug)}. {did_you_mean(slug, others)}")
        if (parent := self._load(slug)) is None:
            raise InputError(f"extends: its parent {quoted(slug)} has a fault of its own.")
        return parent


def slug_of(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    return "-".join(re.findall(r"[a-z0-9]+", plain))


def _markdown_in(folder: Path) -> list[Path]:
    """Editors and macOS leave files that start with a dot or a tilde."""
    return sorted(path for path in folder.glob("*.[mM][dD]") if path.name[0] not in ".~")


def _misnamed_in(folder: Path) -> list[Path]:
    """Files that were meant to be variants, but that an editor gave an ending of its own."""
    files = (path for path in folder.glob("*") if path.name[0] not in ".~")
    return sorted(path for path in files if path.name.lower().endswith((".md.txt", ".md.rtf", ".md.docx", ".markdown")))


def _bare_name(path: Path) -> str:
    return re.sub(r"\.md$", "", path.stem, flags=re.IGNORECASE)


@cache
def variants() -> Mapping[str, Variant]:
    """The book's variants, by slug."""
    return Library().variants
