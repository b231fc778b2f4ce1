"""The variants that this site serves: the book's, and the table's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from django.conf import settings
from django.http import Http404

from rulebook.engine.loading.library import Library
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import did_you_mean, quoted
from rulebook.pages import book


@cache
def library() -> Library:
    return Library(settings.DATA_DIR / "variants")


@cache
def variants() -> Mapping[str, Variant]:
    """In the catalogue's order: by family, with each variant after its parent."""
    families = book().families
    parents = {variant.parent for variant in library().variants.values()}

    def among_siblings(variant: Variant) -> tuple[int, bool, float, str]:
        """A variation with a brood of its own goes after those with none, so that it does not bury them."""
        has_brood = variant in parents and variant.parent is not None and variant.parent.family == variant.family
        return -variant.players, has_brood, variant.difficulty, variant.name

    def place(variant: Variant) -> tuple[int, str, list[tuple[int, bool, float, str]]]:
        lineage = [among_siblings(each) for each in _lineage(variant) if each.family == variant.family]
        return list(families).index(variant.family) if variant.family in families else -1, variant.family, lineage

    return {variant.slug: variant for variant in sorted(library().variants.values(), key=place)}


def _lineage(variant: Variant) -> list[Variant]:
    return [*_lineage(variant.parent), variant] if variant.parent else [variant]


def variant_or_404(slug: str) -> Variant:
    if slug not in variants():
        raise Http404(unknown_variant(slug))
    return variants()[slug]


def unknown_variant(slug: str, what: str = "game at") -> str:
    return f"There is no {what} {quoted(slug)}. {did_you_mean(slug, variants())}"


def by_family(some: Iterable[Variant]) -> dict[str, list[Variant]]:
    families = defaultdict(list)
    for variant in some:
        families[variant.family].append(variant)
    return dict(families)


def children_of(variant: Variant) -> list[Variant]:
    return [other for other in variants().values() if other.parent and other.parent.slug == variant.slug]


def namesakes(variant: Variant) -> list[tuple[str, Variant]]:
    """Other variants that go by one of this one's names, each with the name."""
    names = (variant.name, *variant.aliases)
    others = (other for other in variants().values() if other.slug != variant.slug)
    return [(name, other) for other in others for name in (other.name, *other.aliases) if name in names]
