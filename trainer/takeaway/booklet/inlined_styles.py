"""The site's stylesheets as one text, with their art inside."""

import re
from pathlib import Path
from urllib.parse import quote

from django.contrib.staticfiles import finders

_SHEETS = (
    "base.css",
    "cards.css",
    "card_table.css",
    "catalogue.css",
    "game.css",
    "mishaps.css",
    "teaching.css",
    "booklet.css",
)
_ART = re.compile(r'url\("(art/[^"?]+)[^"]*"\)')
_COMMENT = re.compile(r"/\*.*?\*/", re.S)
_SPACING = re.compile(r"\s*([{};,]|:(?= ))\s*")
_RULE = re.compile(r"(?<=[{}])([^{}@;]+)\{[^{}]*\}")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLASS = re.compile(r"\.([a-z][\w-]*)")


def _text(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")


def data_url(name: str) -> str:
    return "data:image/svg+xml," + quote(_text(name).strip(), safe=" /=:,")


def _classes_needed(selectors: str) -> list[set[str]]:
    """By each selector of a rule. Those inside :not(), :is() and the like may not be needed."""
    while _BRACKETS.search(selectors):
        selectors = _BRACKETS.sub("", selectors)
    return [set(_CLASS.findall(selector)) for selector in selectors.split(",")]


def with_styles(html: str) -> str:
    """Fills a page's empty <style>, leaving out the rules for classes that the page does not use."""
    used = set(" ".join(re.findall(r' class="([^"]*)"', html)).split())
    rules = _SPACING.sub(r"\1", _COMMENT.sub("", "".join(map(_text, _SHEETS))))
    rules = _RULE.sub(lambda rule: rule[0] if any(map(used.issuperset, _classes_needed(rule[1]))) else "", rules)
    rules = _ART.sub(lambda found: f'url("{data_url(found[1])}")', rules)
    return html.replace("<style></style>", f"<style>{rules}</style>", 1)
