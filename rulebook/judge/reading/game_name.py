"""Reads the `variant` field."""

import re

from rulebook.engine.errors import InputError
from rulebook.engine.loading.slugs_parents_and_folders import slug_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, nearest, quoted
from rulebook.library.game_by_slug import unknown_variant, variants
from rulebook.library.markdown_pages import book
from rulebook.library.saved_games import PREFIX

_SPELLINGS = {"7": "seven", "8": "eight", "high": "hi", "low": "lo"}


def variant_named(text: str) -> Variant:
    """Only a slug will do, since one name can belong to several games. Any other name gets a suggestion."""
    games = variants()
    if not text.strip():
        raise InputError(f"Name the variant, as in variant={book().first_game}.")
    if slug_of(text.strip()) in games:
        return games[slug_of(text.strip())]
    if text.strip().startswith(PREFIX):
        raise InputError(unknown_variant(text.strip()))
    names = [(_plain(name), slug) for slug, game in games.items() for name in (slug, game.name, *game.aliases)]
    meant = nearest(_plain(text), (name for name, _ in names))
    slugs = dict.fromkeys(slug for name, slug in names if name == meant)
    raise InputError(f"There is no variant {quoted(text)}. Did you mean {listed(map(quoted, slugs), 'or')}?")


def _plain(name: str) -> str:
    """So that Stud/8, stud8 and "stud eight" are one name, as are Stud Hi-Lo and "7 card stud high low"."""
    words = [_SPELLINGS.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+", name[:80].lower())]
    return "".join(words).replace("sevencardstud", "stud").replace("sevenstud", "stud")
