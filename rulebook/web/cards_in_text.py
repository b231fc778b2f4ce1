"""Draws small cards inside a sentence or Markdown, where they are written K♠, (K♠) or ??."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import DECK, JOKER, JOKERS, Card, Rank

_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # or phones draw the suits as emoji
_BY_LABEL = {card.label: card for card in DECK} | {"Jk": JOKER}
_LABEL = r"(?P<card>(?:10|[2-9JQKA])[♣♦♥♠]|Jk\b)[\ufe0e\ufe0f]?"
_SUIT = re.compile(r"[♣♦♥♠](?![\ufe0e\ufe0f])")
_UNBROKEN = re.compile(r"\(?\b(?:Seat \d(?:’s)?|(?:10|[2-9JQKA])(?:-(?:10|[2-9JQKAx]))+(?: low)?)\b[.,:;?)]*")
_AFTER = r"(?P<after>[.,:?)]*)"
_IN_SENTENCE = re.compile(rf"(?<!\w)(?P<before>\(?){_LABEL}{_AFTER}")
_IN_MARKDOWN = re.compile(rf"(?<!\w)(?P<down>\()?{_LABEL}(?(down)\)){_AFTER}|(?<!\S)\?\?(?!\S)")


class _Face(NamedTuple):
    suit: str  # its class
    rank: str
    symbol: str
    spoken: str


# By each card's code. One whose suit nobody gave has only its rank's letter.
FACES = (
    {card.code: _Face(card.suit.plural, card.rank.label, card.suit.symbol + _AS_TEXT, card.spoken) for card in DECK}
    | {rank.letter: _Face("unsuited", rank.label, "", rank.word) for rank in Rank}
    | {joker.code: _Face("joker", "Jk", "★", joker.spoken) for joker in JOKERS}
)


@lru_cache(1024, typed=True)  # a page can hold hundreds; a card of unknown suit equals the one that stands for it
def small_card(card: Card | None, down: bool = False, before: str = "", after: str = "") -> str:
    """None is a card's back. Punctuation is held beside its card, or a line could start with a full stop."""
    context = {"face": card and FACES[card.code], "down": down, "before": before, "after": after}
    return render_to_string("web/small_card.html", context).strip()


def _drawn(found: re.Match[str]) -> str:
    parts = found.groupdict("")
    return small_card(_BY_LABEL.get(parts["card"]), bool(parts.get("down")), parts.get("before", ""), parts["after"])


def _unbroken(escaped: str) -> str:
    """Keeps "Seat 1" and "8-6-3-2-A" each on one line, with the same characters to copy or search for."""
    return _UNBROKEN.sub(r'<span class="whole">\g<0></span>', escaped)


def draw_cards_in(markdown_text: str) -> str:
    """In escaped text, draws K♠ as a small card, (K♠) as one dealt face down, and ?? as a card's back."""
    return _IN_MARKDOWN.sub(_drawn, _unbroken(markdown_text))


def as_text(words: str) -> SafeString:
    """Escaped, with no suit left to turn into an emoji, and no line break inside a seat's name or a low."""
    return mark_safe(_SUIT.sub(rf"\g<0>{_AS_TEXT}", _unbroken(conditional_escape(words))))


def with_cards(sentence: str) -> SafeString:
    return mark_safe(_IN_SENTENCE.sub(_drawn, as_text(sentence)))
