"""The games that this site serves: the book's, and the table's own."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, TypeVar

from django.conf import settings

from rulebook.engine.loading.variant_folders import Fault, Library
from rulebook.engine.rules.variant import Variant

from .markdown_pages import book

MOST_FUNCTIONS = 128  # that `derived` remembers results for

_T = TypeVar("_T")


class Catalogue:
    """A set of games that never changes, with everything that is worked out from it.

    Two catalogues of the same games are equal. To change the games, build another and `publish` it.
    """

    def __init__(self, games: Iterable[Variant], faults: Iterable[Fault] = ()) -> None:
        self.variants: Mapping[str, Variant] = MappingProxyType({game.slug: game for game in _in_order(list(games))})
        self.faults = tuple(faults)  # of the files that were skipped
        self._memo_of = lru_cache(MOST_FUNCTIONS)(_memoised)

    @cached_property
    def key(self) -> str:
        """The same in every process that serves the same games."""
        content = [(v.slug, v.name, v.aliases, v.summary, v.family, v.prose, v.digest) for v in self.variants.values()]
        return hashlib.sha256(repr(content).encode()).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def derived(self, function: Callable[..., _T], *args: Hashable, keep: int = 512) -> _T:
        """`function(*args)`, remembered for as long as this catalogue is served.

        Each function keeps its `keep` most recently used results, so one cannot crowd out another. Pass a function that
        is defined once, since a lambda is a new one at each call.
        """
        result: _T = self._memo_of(function, keep)(*args)
        return result

    @cached_property
    def families(self) -> Mapping[str, list[Variant]]:
        return MappingProxyType(by_family(self.variants.values()))

    @cached_property
    def children(self) -> Mapping[str, tuple[Variant, ...]]:
        """For each slug, the games that extend it."""
        found: dict[str, list[Variant]] = {slug: [] for slug in self.variants}
        for variant in self.variants.values():
            if variant.parent and variant.parent.slug in found:
                found[variant.parent.slug].append(variant)
        return MappingProxyType({slug: tuple(children) for slug, children in found.items()})

    @cached_property
    def namesakes(self) -> Mapping[str, tuple[tuple[str, Variant], ...]]:
        """For each slug, the other games that go by one of its names, each with the name."""
        names = {slug: (variant.name, *variant.aliases) for slug, variant in self.variants.items()}
        bearers = defaultdict(list)
        for slug, variant in self.variants.items():
            for name in names[slug]:
                bearers[name].append(variant)
        return MappingProxyType(
            {
                slug: tuple((name, other) for name in own for other in bearers[name] if other.slug != slug)
                for slug, own in names.items()
            }
        )


def _memoised(function: Callable[..., Any], keep: int) -> Callable[..., Any]:
    return lru_cache(keep)(function)


def is_variation(variant: Variant) -> bool:
    """Whether it is listed under its parent. A game built straight on a plain deal is not, nor is a famous one."""
    parent = variant.parent
    if parent is None or parent.parent is None or variant.slug in book().best_known:
        return False
    return parent.family == variant.family


def _in_order(games: list[Variant]) -> list[Variant]:
    """By family, the best known first and then the simplest, with each variation after its parent."""
    families, known = list(book().families), book().best_known

    def rank(variant: Variant) -> list[tuple[int, float, str]]:
        own = known.index(variant.slug) if variant.slug in known else len(known), variant.difficulty, variant.name
        return [*rank(variant.parent), own] if variant.parent and is_variation(variant) else [own]

    def place(variant: Variant) -> tuple[int, str, list[tuple[int, float, str]]]:
        return families.index(variant.family) if variant.family in families else -1, variant.family, rank(variant)

    return sorted(games, key=place)


_current: Catalogue | None = None
_loading = threading.Lock()


def catalogue() -> Catalogue:
    """The one being served. Reading it takes no lock, except while the first is loaded."""
    if _current is not None:
        return _current
    with _loading:
        return _current or publish(load())


def load() -> Catalogue:
    """Reads the book and the data folder afresh."""
    library = Library(settings.DATA_DIR / "variants")
    return Catalogue(library.variants.values(), library.faults)


def publish(new: Catalogue) -> Catalogue:
    """Serves it from now on. If nothing differs, the current one stays, with all that it has worked out."""
    global _current
    if _current is None or _current != new or _current.faults != new.faults:
        _current = new
    return _current


def by_family(some: Iterable[Variant]) -> dict[str, list[Variant]]:
    families = defaultdict(list)
    for variant in some:
        families[variant.family].append(variant)
    return dict(families)
