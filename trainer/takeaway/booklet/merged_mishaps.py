"""The mishaps of several games, with each paragraph printed once and the games that it fits named beside it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed
from rulebook.library.which_mishaps_apply import Mishap, mishaps_of
from rulebook.web import markdown_to_html

_LINK = re.compile(r"(?<!\\)\[([^\]]+)\]\(([^)]+)\)")

_ByGame = Mapping[Variant, Mishap]


class MergedPassage(NamedTuple):
    games: str  # those that it fits, or nothing if it fits all that its entry does
    html: SafeString


class MergedEntry(NamedTuple):
    title: str
    anchor: str  # where games give one mishap different titles, the later ones are numbered
    games: str  # those that it fits, or nothing if it fits all
    rulings: list[MergedPassage]
    details: list[MergedPassage]


def chapters_for(games: Sequence[Variant]) -> list[tuple[str, SafeString, list[MergedEntry]]]:
    """Each chapter's title, text and entries. The games are under their table's rules already."""
    found: dict[str, dict[Variant, Mishap]] = defaultdict(dict)
    for game in games:
        for chapter in mishaps_of(game, game.house):
            for mishap in chapter.mishaps:
                found[mishap.anchor][game] = mishap
    chapters = []
    for chapter in mishaps_of(None):
        anchors = [mishap.anchor for mishap in chapter.mishaps if mishap.anchor in found]
        entries = [entry for anchor in anchors for entry in _entries(anchor, found, games)]
        if entries or chapter.text:
            chapters.append((chapter.title, _html(chapter.text, found), entries))
    return chapters


def _entries(anchor: str, found: Mapping[str, _ByGame], games: Sequence[Variant]) -> list[MergedEntry]:
    by_title: dict[str, dict[Variant, Mishap]] = defaultdict(dict)
    for game, mishap in found[anchor].items():
        by_title[mishap.title][game] = mishap
    entries = []
    for place, (title, some) in enumerate(by_title.items()):
        rulings, details = _passages(some, lambda mishap: [mishap.ruling], found), _passages(some, _details, found)
        numbered = f"{anchor}-{place + 1}" if place else anchor
        entries.append(MergedEntry(title, numbered, _named(some, games), rulings, details))
    return entries


def _details(mishap: Mishap) -> list[str]:
    return [*map(str.strip, mishap.detail.split("\n\n")), mishap.authority and f"*Authority: {mishap.authority}.*"]


def _passages(
    mishaps: _ByGame, paragraphs: Callable[[Mishap], list[str]], anchors: Collection[str]
) -> list[MergedPassage]:
    """Each paragraph that any of the games has, in an order that keeps every game's own."""
    order: list[str] = []
    fitted = defaultdict(list)
    for game, mishap in mishaps.items():
        place = len(order)
        for text in filter(None, reversed(paragraphs(mishap))):
            if text not in fitted:
                order.insert(place, text)
            fitted[text].append(game)
            place = order.index(text)
    return [MergedPassage(_named(fitted[text], mishaps), _html(text, anchors)) for text in order]


def _named(some: Collection[Variant], among: Collection[Variant]) -> str:
    """Whichever is the shorter list: those that it fits, or those that it does not."""
    others = [game.name for game in among if game not in some]
    if not others:
        return ""
    return f"Except in {listed(others)}" if len(others) < len(some) else f"In {listed(game.name for game in some)}"


def _html(text: str, anchors: Collection[str]) -> SafeString:
    """A link to anything that the booklet lacks becomes plain words."""
    inside = _LINK.sub(lambda link: link[0] if link[2].removeprefix("#") in anchors else link[1], text)
    return markdown_to_html.render(inside, link_terms=False)
