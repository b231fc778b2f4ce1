"""Cards as HTML. Each is a prepared string, because a template for each of 49 cards is too slow."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import DECK, JOKER, JOKERS, Card, Rank
from rulebook.engine.running.view import Seen

_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # or phones draw the suits as emoji
_BY_LABEL = {card.label: card for card in DECK} | {"Jk": JOKER}
_LABEL = r"(?P<card>(?:10|[2-9JQKA])[♣♦♥♠]|Jk\b)[\ufe0e\ufe0f]?"
_SUIT = re.compile(r"[♣♦♥♠](?![\ufe0e\ufe0f])")
_AFTER = r"(?P<after>[.,:?)]*)"
_IN_SENTENCE = re.compile(rf"(?<!\w)(?P<before>\(?){_LABEL}{_AFTER}")
_IN_MARKDOWN = re.compile(rf"(?<!\w)(?P<down>\()?{_LABEL}(?(down)\)){_AFTER}|(?<!\S)\?\?(?!\S)")


class _Face(NamedTuple):
    suit: str  # its class
    printed: str
    spoken: str


# By each card's code. One whose suit nobody gave has only its rank's letter.
_FACES = (
    {
        card.code: _Face(card.suit.plural, f"<b>{card.rank.label}</b><i>{card.suit.symbol}{_AS_TEXT}</i>", card.spoken)
        for card in DECK
    }
    | {rank.letter: _Face("unsuited", f"<b>{rank.label}</b>", rank.word) for rank in Rank}
    | {joker.code: _Face("joker", "<b>Jk</b><i>★</i>", joker.spoken) for joker in JOKERS}
)


def card_html(seen: Seen, mark: str = "") -> str:
    """A card on the table. `mark` holds any of "lifted", "deciding" and "fresh", as in a class attribute."""
    return _card_html(seen.card.code if seen.card else "", seen.up, seen.wild, mark)


@cache
def _card_html(code: str, up: bool, wild: bool, mark: str) -> str:
    if not code:
        return f'<span class="{f"card back {mark}".strip()}" role="img" aria-label="hidden card"></span>'
    suit, face, spoken = _FACES[code]
    classes, name = ["card", suit, *mark.split()], [spoken]
    if not up:
        name.append("face down")
    if wild:
        classes.append("wild")
        name.append("wild")
        face += "<small></small>"
    if "lifted" in classes:
        name.append("highlighted")
    if "deciding" in classes:
        name.append("decides it")
        face += "<em></em>"
    data = f'data-card="{code}" data-face="{"up" if up else "down"}"'
    return f'<span class="{" ".join(classes)}" role="img" aria-label="{", ".join(name)}" {data}>{face}</span>'


def mark_of(
    card: Card | None, lifted: Collection[Card] = (), deciding: Collection[Card] = (), fresh: Collection[Card] = ()
) -> str:
    """`lifted` cards play, or are what a step is about. `deciding` ones settle a ruling, and `fresh` ones are new."""
    mark = "lifted" if card in lifted else ""
    if card in deciding:
        mark += " deciding"
    if card in fresh:
        mark += " fresh"
    return mark


def cards_html(
    cards: Iterable[Seen], lifted: Collection[Card] = (), deciding: Collection[Card] = (), fresh: Collection[Card] = ()
) -> SafeString:
    return mark_safe("".join([card_html(seen, mark_of(seen.card, lifted, deciding, fresh)) for seen in cards]))


def small_card(card: Card, down: bool = False) -> str:
    suit, face, spoken = _FACES[card.code]
    classes, name = (f"{suit} down", f"{spoken}, face down") if down else (suit, spoken)
    return f'<span class="mini {classes}" role="img" aria-label="{name}">{face}</span>'


def _drawn(found: re.Match[str]) -> str:
    """Punctuation is held beside its card, or a line could start with a full stop."""
    parts = found.groupdict("")
    if not parts["card"]:
        return '<span class="mini back" role="img" aria-label="hidden card"></span>'
    card, before = small_card(_BY_LABEL[parts["card"]], down=bool(parts.get("down"))), parts.get("before", "")
    return f'<span class="whole">{before}{card}{parts["after"]}</span>' if before or parts["after"] else card


def draw_cards_in(markdown_text: str) -> str:
    """In escaped text, draws K♠ as a small card, (K♠) as one dealt face down, and ?? as a card's back."""
    return _IN_MARKDOWN.sub(_drawn, markdown_text)


def as_text(words: str) -> str:
    """Escaped, and with no suit left to turn into an emoji."""
    return _SUIT.sub(rf"\g<0>{_AS_TEXT}", escape(words))


def with_cards(sentence: str) -> SafeString:
    return mark_safe(_IN_SENTENCE.sub(_drawn, as_text(sentence)))
