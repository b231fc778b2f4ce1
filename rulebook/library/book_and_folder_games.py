"""The games that this site serves: the book's, and the table's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from django.conf import settings

from rulebook.engine.loading.slugs_parents_and_folders import Library
from rulebook.engine.rules.variant import Variant

from .markdown_pages import book


class Catalogue:
    """The games of one data folder, in the order in which they are listed. It never changes."""

    def __init__(self, data_dir: Path) -> None:
        library = Library(data_dir / "variants")
        self.variants: Mapping[str, Variant] = {game.slug: game for game in _in_order(library.variants.values())}
        self.faults = library.faults  # of the files that were skipped
        self.families = by_family(self.variants.values())
        self.children: dict[str, list[Variant]] = {slug: [] for slug in self.variants}  # the games that extend each
        for game in self.variants.values():
            if game.parent and game.parent.slug in self.children:
                self.children[game.parent.slug].append(game)

    def namesakes(self, variant: Variant) -> list[tuple[str, Variant]]:
        """The other games that go by one of a listed game's names, each with the name."""
        names = (variant.name, *variant.aliases) if variant.slug in self.variants else ()
        others = [game for game in self.variants.values() if game.slug != variant.slug]
        return [(name, other) for name in names for other in others if name in (other.name, *other.aliases)]


_catalogue_in = cache(Catalogue)


def catalogue() -> Catalogue:
    """The one being served, which each process reads once."""
    return _catalogue_in(settings.DATA_DIR)


def is_variation(variant: Variant) -> bool:
    """Whether it is listed under its parent. A game built straight on a plain deal is not, nor is a famous one."""
    parent = variant.parent
    if parent is None or parent.parent is None or variant.slug in book().best_known:
        return False
    return parent.family == variant.family


def _in_order(games: Iterable[Variant]) -> list[Variant]:
    """By family, the best known first and then the simplest, with each variation after its parent."""
    families, known = list(book().families), book().best_known

    def rank(variant: Variant) -> list[tuple[int, float, str]]:
        own = known.index(variant.slug) if variant.slug in known else len(known), variant.difficulty, variant.name
        return [*rank(variant.parent), own] if variant.parent and is_variation(variant) else [own]

    def place(variant: Variant) -> tuple[int, str, list[tuple[int, float, str]]]:
        return families.index(variant.family) if variant.family in families else -1, variant.family, rank(variant)

    return sorted(games, key=place)


def by_family(some: Iterable[Variant]) -> dict[str, list[Variant]]:
    families = defaultdict(list)
    for variant in some:
        families[variant.family].append(variant)
    return dict(families)
