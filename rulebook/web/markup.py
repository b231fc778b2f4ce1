"""Markdown as safe HTML, with cards drawn and glossary terms linked."""

import re
from functools import cache, lru_cache

import markdown
import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.pages import linked_terms

from .drawing import draw_cards_in

_TAGS = {"a", "blockquote", "br", "code", "em", "h2", "h3", "h4", "hr", "li", "ol", "p", "pre", "strong", "ul"}
_TABLE_TAGS = {"table", "tbody", "td", "th", "thead", "tr"}
_NO_LINKS_IN = re.compile(r"<(/?)(?:a|h\d|code|th|blockquote)\b")
_TAG = re.compile(r'(<(?:[^>"]|"[^"]*")*>)')


@lru_cache(maxsize=128)
def render(text: str, link_terms: bool = True) -> SafeString:
    """HTML in the Markdown is shown as the text that it is, and never run."""
    converter = markdown.Markdown(extensions=["tables", "sane_lists"])
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    html = converter.convert(re.sub(r"^# ", "## ", text.replace("\\\n", "  \n"), flags=re.M))
    html = nh3.clean(html, tags=_TAGS | _TABLE_TAGS, attributes={"a": {"href"}})
    return _decorated(
        html.replace("<strong>Ruling:</strong>", '<strong class="tag">Ruling</strong>'), set() if link_terms else None
    )


def sentence(text: str, linked: set[str]) -> SafeString:
    """Plain text, decorated as Markdown is. `linked` gathers the terms that a page has linked already."""
    return _decorated(escape(text), linked)


@cache
def _terms() -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted(linked_terms(), key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({words})s?(?![\w-])", re.IGNORECASE | re.ASCII)


def _decorated(html: str, linked: set[str] | None) -> SafeString:
    def link(found: re.Match[str]) -> str:
        anchor = linked_terms()[found[1].lower()]
        if linked is None or anchor in linked:
            return found[0]
        linked.add(anchor)
        return f'<a class="term" href="/glossary/#{anchor}">{found[0]}</a>'

    pieces, depth = _TAG.split(html), 0
    for place, piece in enumerate(pieces):
        if place % 2 == 0:
            pieces[place] = draw_cards_in(piece if depth else _terms().sub(link, piece))
        elif tag := _NO_LINKS_IN.match(piece):
            depth += -1 if tag[1] else 1
    return mark_safe("".join(pieces))


def plain(text: str) -> str:
    """The words of some Markdown, for search."""
    return " ".join(
        re.sub(r"^#+ .*|\]\([^()\s]*\)|-{3,}|\?\?|^\s*- |[*>|\[\\]", " ", text.replace("**", ""), flags=re.M).split()
    )
