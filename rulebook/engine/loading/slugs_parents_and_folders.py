"""Loads the book's variants and a table's own. A broken file is reported and skipped."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import MappingProxyType

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import did_you_mean, quoted

from .file_limits import MAX_ANCESTORS
from .merging_inherited_keys import Front, build, read_front
from .split_front_matter import read_page
from .unplayable_rules import faults_in, trial_faults

BOOK = Path(__file__).parents[2] / "variants"
MAX_SLUG = 60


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
        self.notes: list[Fault] = []  # worth knowing, but nothing is wrong
        self._paths: dict[str, Path] = {}
        self._moved: dict[str, str] = {}  # the address of each book game whose slug an own file has
        self._displaced: dict[str, Path] = {}
        for path in _markdown_in(BOOK) + (_markdown_in(folder) if folder else []):
            self._register(path)
        for slug, path in self._displaced.items():
            self._move_aside(slug, path)
        for path in _misnamed_in(folder) if folder else ():
            name = re.sub(r"\.md$", "", path.stem, flags=re.IGNORECASE)
            self.faults.append(Fault(path, f"only files ending in .md are read. Rename it {name}.md."))
        self._pages = {slug: page for slug, path in self._paths.items() if (page := self._read(path))}
        self._built: dict[str, Variant | None] = dict.fromkeys(self._paths.keys() - self._pages.keys())
        loaded = {slug: self._load(slug) for slug in self._paths}
        self.variants: Mapping[str, Variant] = MappingProxyType({slug: v for slug, v in loaded.items() if v})

    def _register(self, path: Path) -> None:
        slug = slug_of(path.stem)
        if not 0 < len(slug) <= MAX_SLUG:
            self.faults.append(Fault(path, f"name the file with 1 to {MAX_SLUG} letters, digits and hyphens."))
        elif slug in self._paths and self._paths[slug].parent == BOOK != path.parent and slug not in _reserved():
            self._displaced[slug] = self._paths.pop(slug)
            self._paths[slug] = path
        elif slug in self._paths:
            advice = f'Rename this file. To build on that variant, use extends = "{slug}".'
            self.faults.append(Fault(path, f"there is already a variant at {quoted(slug)}. {advice}"))
        else:
            self._paths[slug] = path

    def _move_aside(self, slug: str, path: Path) -> None:
        """A table's game keeps its address when a later book has a game of the same name."""
        address = f"{slug}-book"
        while address in self._paths:
            address += "-book"
        self._paths[address], self._moved[slug] = path, address
        note = (
            f"the book has a game at {quoted(slug)} too. Yours keeps that address, and the book’s is {quoted(address)}."
        )
        self.notes.append(Fault(self._paths[slug], note))

    def _with_moved_links(self, prose: str) -> str:
        for slug, address in self._moved.items():
            prose = prose.replace(f"](/variants/{slug}/", f"](/variants/{address}/")
        return prose

    def _extended_by(self, child: str, extends: str) -> str:
        """The book's games extend the book's, and so does a file that names its own slug."""
        parent = slug_of(extends)
        return self._moved.get(parent, parent) if self._paths[child].parent == BOOK or parent == child else parent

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
                own = path.parent != BOOK
                variant = build(slug, front, prose if own else self._with_moved_links(prose), self._parent(slug), own)
                if slug in self._moved.values():
                    variant = replace(variant, moved_from=slug_of(path.stem))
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
            if (parent := self._extended_by(lineage[-1], extends)) in lineage:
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


@cache
def _reserved() -> frozenset[str]:
    lines = (BOOK / "reserved.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def _markdown_in(folder: Path) -> list[Path]:
    """Editors and macOS leave files that start with a dot or a tilde."""
    return sorted(path for path in folder.glob("*.[mM][dD]") if path.name[0] not in ".~")


def _misnamed_in(folder: Path) -> list[Path]:
    """Files that were meant to be variants, but that an editor gave an ending of its own."""
    files = (path for path in folder.glob("*") if path.name[0] not in ".~")
    return sorted(path for path in files if path.name.lower().endswith((".md.txt", ".md.rtf", ".md.docx", ".markdown")))


@cache
def variants() -> Mapping[str, Variant]:
    """The book's variants, by slug."""
    return Library().variants
