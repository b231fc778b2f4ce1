"""Takes line breaks and invisible characters out of names and titles, and limits the length of typed cards."""

import re
import unicodedata

from .errors import InputError

MAX_TEXT = 400  # characters, of one hand or list of cards

# Control characters, marks that set the direction of text, spaces of no width, and halves of a UTF-16 pair.
# The joiners U+200C and U+200D are not among them, since Persian and emoji are spelt with them.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]")


def one_line(text: str) -> str:
    """A name or a title as someone typed it, with nothing left that could break its line or reverse later words."""
    return " ".join(filter(None, (_INVISIBLE.sub("", word) for word in text.split())))


def plain_characters(text: str) -> str:
    """Phones add invisible marks (emoji selectors, direction marks) and full-width forms. Neither changes a card."""
    if len(text) > MAX_TEXT:
        raise InputError(f"That is too long: the limit is {MAX_TEXT} characters.")
    text = unicodedata.normalize("NFKC", text)
    return "".join(char for char in text if char not in "\ufe0e\ufe0f" and unicodedata.category(char) != "Cf")
