"""What there is to find."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from rulebook.engine.explain.spoken_summary import wilds_in_brief, winners_in_brief
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.engine.words import listed
from rulebook.library.markdown_pages import book, sections, under
from rulebook.library.which_mishaps_apply import mishaps
from rulebook.web.markdown_to_html import plain

from .stems_and_synonyms import language

GAME = "Game"

_LINK = re.compile(r"\[(.+)\]\((.+)\)")
_CHART_ROW = re.compile(r"^\| (.+?) \| (.*[♣♦♥♠].*) \|$", re.M)


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    """A page, or one answer on it. Of those that share an address, a search shows only the best."""

    kind: str
    url: str
    title: str
    aliases: tuple[str, ...]
    summary: str
    text: str
    slug: str = ""  # of a game
    asked: tuple[str, ...] = ()  # the questions that it answers, and other words that it is looked up by
    answer: str = ""  # Markdown, short enough to show whole
    titled: bool = True  # false of an answer that is only one point under its title
    standing: float = 0  # from -1 to 1; it settles near ties


def documents(games: Iterable[Variant]) -> Iterator[Document]:
    yield from map(game_document, games)
    own = _places, _families, _glossary, _rules, _chart, _mishaps
    for source in (*own, *map(import_string, settings.SEARCH_SOURCES)):
        yield from source()


def game_document(variant: Variant) -> Document:
    mechanics = (*variant.supplies, *variant.wilds, *variant.triggers, *variant.shares)
    rules = [mechanic.describe(variant) for mechanic in mechanics]
    rulings = [ruling for mechanic in variant.mechanics for ruling in mechanic.rulings(variant)]
    asked = [variant.summary, *language().described.get(variant.slug, ())]
    if variant.has_wilds:
        asked.append(f"{wilds_in_brief(variant)} wild")
    if len(variant.shares) > 1:
        asked.append(winners_in_brief(variant))
    known = book().best_known
    if variant.slug in known:
        standing = 1 - known.index(variant.slug) / (2 * len(known))
    else:
        standing = -0.3 if variant.parent and variant.parent.family == variant.family else 0
    return Document(
        GAME,
        reverse("game", args=[variant.slug]),
        variant.name,
        variant.aliases,
        variant.summary,
        " ".join([*rules, plain(variant.prose), *rulings, *dict(variant.spec.rulings).values()]),
        variant.slug,
        asked=tuple(asked),
        standing=standing,
    )


def _places() -> Iterator[Document]:
    for section in sections("search"):
        title, url = _LINK.findall(section.title)[0]
        yield Document("Page", url, title, (), plain(section.text), "", asked=section.passages[0].asked)


def _families() -> Iterator[Document]:
    for section in sections("contents"):
        url, asked = f"{reverse('games')}#{section.anchor}", section.passages[0].asked
        yield Document("Family of games", url, section.title, (), section.text, "", asked=asked, standing=-1)


def _glossary() -> Iterator[Document]:
    for section in sections("glossary"):
        title, *aliases = section.title.split(", ")
        url, text = f"{reverse('glossary')}#{section.anchor}", plain(section.text)
        asked = (*section.passages[0].asked, text.partition(". ")[0])  # a reader may know the meaning and not the word
        yield Document("Glossary", url, title, tuple(aliases), "", text, "", asked, section.text)


def _rules() -> Iterator[Document]:
    for section in sections("rules"):
        url = f"{reverse('rules')}#{section.anchor}"
        for place, passage in enumerate(section.passages):
            text = plain(under(STANDARD, passage.text))
            if text and not passage.text.startswith((">", "|")):
                yield Document(
                    "Rules", url, section.title, (), "", text, "", passage.asked, passage.text, place == 0, 0.3
                )


def _chart() -> Iterator[Document]:
    """For each kind of high hand, what beats it, and for each two kinds, which wins."""
    rows = _CHART_ROW.findall(sections("hands")[0].text)
    for place, (hand, _) in enumerate(rows):
        above, below = ([name.lower() for name, _ in some] for some in (rows[:place][::-1], rows[place + 1 :]))
        text = f"It loses to {listed(above)}." if above else "Nothing beats it."
        if below:
            text += f" It beats {listed(below)}."
        asked = (f"what beats a {hand}", f"what does a {hand} beat")
        yield Document("Hand chart", reverse("hands"), hand, (), text, "", "", asked, text, titled=False)
    for (better, shown), (worse, also_shown) in combinations(rows, 2):
        verdict = f"{better} beats {worse.lower()}"
        answer = f"> {shown}\\\n> {also_shown}".replace("**", "")
        yield Document("Hand chart", reverse("hands"), verdict, (), "", "", answer=answer, standing=-1)


def _mishaps() -> Iterator[Document]:
    for mishap in mishaps().values():
        url = f"{reverse('mishaps')}#{mishap.anchor}"
        text = plain(re.sub(r"^>.*", "", f"{mishap.ruling}\n{mishap.detail}", flags=re.M))
        yield Document("Mishap", url, mishap.title, (), "", text, "", mishap.aliases, mishap.ruling, standing=-0.5)
