"""Markdown as safe HTML, with cards drawn and glossary terms linked."""

import re
from functools import cache, lru_cache
from typing import Any

import nh3
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from rulebook.library.markdown_pages import linked_terms

from .cards_in_text import draw_cards_in

_TAGS = {"a", "blockquote", "br", "code", "em", "h2", "h3", "h4", "hr", "li", "ol", "p", "pre", "strong", "ul"}
_TABLE_TAGS = {"table", "tbody", "td", "th", "thead", "tr"}
_LABELS = {"Ruling": "tag", "House rule": "tag house-rule"}  # Markdown that starts with one, in bold, gets a tag
_NO_LINKS_IN = re.compile(r"<(/?)(?:a|h\d|code|th|blockquote)\b")
_NOT_WORDS = re.compile(r"^#+ .*|\]\([^()\s]*\)|-{3,}|\?\?|^[ \t]*- |[*>|\[\\]", re.M)
_TAG = re.compile(r'(<(?:[^>"]|"[^"]*")*>)')

# Markdown can say much in little: short rows are padded to a table's width, and one long address serves many links.
# The book's own prose, repeated to fill the largest file allowed, stays well within each of these.
_MOST_STEPS = 30_000
_MOST_PIECES = 20_000
_MOST_DEPTH = 16
_MOST_ADDRESSES = 200_000  # characters


class _TooIntricate(Exception):
    pass


def _meter(state: StateBlock | StateInline, *place: Any) -> bool:
    """A rule that is tried first at every step of parsing, and never matches."""
    state.env["steps"] += 1
    if state.env["steps"] > _MOST_STEPS or len(state.tokens) > _MOST_PIECES or state.level > _MOST_DEPTH:
        raise _TooIntricate
    return False


_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_PARSER.block.ruler.before("table", "meter", _meter, {"alt": ["paragraph", "reference", "blockquote", "list"]})
_PARSER.inline.ruler.before("text", "meter", _meter)


@lru_cache(maxsize=128)
def render(text: str, link_terms: bool = True, vouched_for: bool = True) -> SafeString:
    """HTML in the Markdown is shown as the text that it is, and never run. A stranger's links are `nofollow`."""
    rel = "noopener noreferrer" if vouched_for else "nofollow ugc noopener noreferrer"
    try:
        html = nh3.clean(_html(text), tags=_TAGS | _TABLE_TAGS, attributes={"a": {"href"}}, link_rel=rel)
    except _TooIntricate:
        return render_to_string("web/as_typed.html", {"text": text})
    for label, classes in _LABELS.items():
        html = html.replace(f"<strong>{label}:</strong>", f'<strong class="{classes}">{label}</strong>')
    return _decorated(html, set() if link_terms else None)


def _html(text: str) -> str:
    env = {"steps": 0}
    blocks = _PARSER.parse(text, env)
    spans = (span for block in blocks for span in block.children or ())
    if sum(len(str(value)) for span in spans for value in span.attrs.values()) > _MOST_ADDRESSES:
        raise _TooIntricate
    for block in blocks:
        if block.tag == "h1":  # the page has its own title
            block.tag = "h2"
    return str(_PARSER.renderer.render(blocks, _PARSER.options, env)).strip()


def sentence(text: str, linked: set[str] | None) -> SafeString:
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
        return format_html('<a class="term" href="{}#{}">{}</a>', reverse("glossary"), anchor, found[0])

    pieces, depth = _TAG.split(html), 0
    for place, piece in enumerate(pieces):
        if place % 2 == 0:
            pieces[place] = draw_cards_in(piece if depth else _terms().sub(link, piece))
        elif tag := _NO_LINKS_IN.match(piece):
            depth += -1 if tag[1] else 1
    return mark_safe("".join(pieces))


def plain(text: str) -> str:
    """The words of some Markdown, for search."""
    return " ".join(_NOT_WORDS.sub(" ", text.replace("**", "")).split())
