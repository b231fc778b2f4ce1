"""Cards as HTML. Each is a prepared string, because a template for each of 49 cards is too slow."""

import re
from collections.abc import Iterable
from functools import cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import DECK, JOKER, Card
from rulebook.engine.running.view import Seen

_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # or phones draw the suits as emoji
_BY_LABEL = {card.label: card for card in DECK} | {"Jk": JOKER}
_LABEL = r"(?P<card>(?:10|[2-9JQKA])[♣♦♥♠]|Jk\b)[\ufe0e\ufe0f]?"
_AFTER = r"(?P<after>[.,:?)]*)"
_IN_SENTENCE = re.compile(rf"(?<!\w)(?P<before>\(?){_LABEL}{_AFTER}")
_IN_MARKDOWN = re.compile(rf"(?<!\w)(?P<down>\()?{_LABEL}(?(down)\)){_AFTER}|(?<!\S)\?\?(?!\S)")


def _face(card: Card) -> tuple[str, str]:
    """The class for its colour, and what is printed on it."""
    if card is JOKER:
        return "joker", "<b>Jk</b><i>★</i>"
    return card.suit.plural, f"<b>{card.rank.label}</b><i>{card.suit.symbol}{_AS_TEXT}</i>"


@cache
def card_html(seen: Seen, mark: str = "") -> str:
    """A card on the table. `mark` is "lifted" for one that plays or that a step is about."""
    if seen.card is None:
        return '<span class="card back" role="img" aria-label="hidden card"></span>'
    colour, face = _face(seen.card)
    classes = " ".join(filter(None, ["card", colour, "wild" * seen.wild, mark]))
    name = seen.card.spoken + ", face down" * (not seen.up) + ", wild" * seen.wild + ", highlighted" * bool(mark)
    data = f'data-card="{seen.card.code}" data-face="{"up" if seen.up else "down"}"'
    return f'<span class="{classes}" role="img" aria-label="{name}" {data}>{face}</span>'


def cards_html(cards: Iterable[Seen], lifted: frozenset[Card] = frozenset()) -> SafeString:
    return mark_safe("".join([card_html(seen, "lifted" if seen.card in lifted else "") for seen in cards]))


@cache
def small_card(card: Card, down: bool = False) -> str:
    colour, face = _face(card)
    name = card.spoken + ", face down" * down
    return f'<span class="mini {colour}{" down" * down}" role="img" aria-label="{name}">{face}</span>'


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


def with_cards(sentence: str) -> SafeString:
    return mark_safe(_IN_SENTENCE.sub(_drawn, escape(sentence)))
