"""The site's stylesheets as one text, with their art inside."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString, mark_safe

_SHEETS = ("base.css", "cards.css", "table.css", "book.css", "game.css", "mishaps.css", "teaching.css", "booklet.css")
_ART = re.compile(r'url\("(art/[^"?]+)[^"]*"\)')
_COMMENT = re.compile(r"/\*.*?\*/", re.S)
_SPACING = re.compile(r"\s*([{};,]|:(?= ))\s*")


def _text(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")


def data_url(name: str) -> str:
    return "data:image/svg+xml," + quote(_text(name).strip(), safe=" /=:,")


@cache
def stylesheet() -> SafeString:
    rules = _SPACING.sub(r"\1", _COMMENT.sub("", "".join(map(_text, _SHEETS))))
    return mark_safe(_ART.sub(lambda found: f'url("{data_url(found[1])}")', rules))
