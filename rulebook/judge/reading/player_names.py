"""Takes a player's name from the front of their cards, as in “Bob: As Kd” or a line of a card room's history."""

import re
from itertools import zip_longest

from rulebook.engine.cards.brackets_counts_and_unseen import Written, parse_written
from rulebook.engine.cards.parse_ranks_suits_jokers import names_a_suit
from rulebook.engine.clean_and_limit_typed_text import MAX_TEXT, one_line
from rulebook.engine.errors import InputError
from rulebook.engine.words import SEAT_NAMES, quoted
from rulebook.library.table_and_lineup_limits import MAX_NAME

from .refusals_and_questions import Query, Refusal

# Without a colon or the like, a mistyped card would pass for a name.
_NAMED = re.compile(
    r"(?P<name>[^:：=()\[\]/|]{1,80}?)(?:[:：=](?:\s*(?:has|shows)\s)?|\s(?:has|shows)\s)(?P<cards>.*)", re.S
)
_DASHED = re.compile(r"(?P<name>[^\W\d]{3,80})\s+[-–—]\s(?P<cards>[^-–—]*)")
_PRINTED = r"(?P<cards>(?:\s*\[[^\[\]]*\])+)"
_DEALT_TO = re.compile(rf"dealt to (?P<name>.{{1,80}}?):?{_PRINTED}", re.I)
# After the cards, a room says what they make and what they won. The judge works that out for itself.
_SHOWN = re.compile(
    rf"""(?:seat\ \d+:\ )?(?P<name>[^\[\]]{{1,80}}?):?\ (?:shows|showed|mucks|mucked){_PRINTED}
    (?:\s*(?:\(\s*)?
        (?:(?:an?\ |two\ )?pair|\w+\ of\ a\ kind|(?:an?\ )?(?:straight|flush|full\ house|royal)|high\ card|\w+\ high
        |hi:|lo:|and\ (?:won|lost))[^\[\]]*
      |\ (?:[2-9TJQKA],){{4}}[2-9TJQKA]
    )?""",
    re.I | re.X,
)
_LABEL = re.compile(r"(?:the )?(?:down|up|hole|door|board|river|wilds?|shared|dead|kill|pot)(?: cards?)?", re.I)


def checked_name(text: str) -> str:
    name = one_line(text)
    if len(name) > MAX_NAME:
        raise InputError(f"The name {quoted(name)} is longer than the limit of {MAX_NAME} characters.")
    return name


def split_name(text: str) -> tuple[str, str]:
    """The name, or nothing, and the cards. Raises InputError for what might be a name and might not."""
    if len(text) <= MAX_TEXT and (printed := _DEALT_TO.fullmatch(text.strip()) or _SHOWN.fullmatch(text.strip())):
        return checked_name(printed["name"]), printed["cards"].strip()
    found = _NAMED.fullmatch(text.strip()) or _DASHED.fullmatch(text.strip())
    if not found or (found.re is _DASHED and _cards_in(found["name"])):
        return "", text
    name, cards = found["name"].strip(), found["cards"].strip()
    if _LABEL.fullmatch(name):
        advice = "Give only this player’s cards here, with the down ones in round brackets: (As Kd) 7c."
        raise InputError(f"{quoted(name)} is not a card, or a player’s name. {advice}")
    if names_a_suit(name) and (len(name) > 1 or not name.isascii()):
        return "", text
    has_cards = any(each.card or each.blanks or each.pattern for word in name.split() for each in _cards_in(word))
    unsuited = not cards or any(each.rank for each in _cards_in(cards))
    ranks = len(_cards_in(name)) > 1 or (cards and _cards_in(name) and len(name) <= len("10"))
    if has_cards or (unsuited and (ranks or names_a_suit(name))):
        raise InputError(f"{quoted(name)} could be a name or part of the hand. If it is a name, use the name field.")
    return checked_name(name), cards


def with_names_apart(query: Query) -> Query:
    """A name typed before a seat's cards moves to its own field."""
    texts = query[query.seat_field]
    named, hands = list(map(checked_name, query["name"])), list(texts)
    for seat, (given, text) in enumerate(zip_longest(named.copy(), texts[: len(SEAT_NAMES)], fillvalue="")):
        with query.reading(query.seat_field, given.strip() or SEAT_NAMES[seat], seat):
            name, cards = split_name(text)
        if name and given.strip() and given.casefold().split() != name.casefold().split():
            raise Refusal(f"{SEAT_NAMES[seat]} is called both {quoted(given)} and {quoted(name)}. Leave one out.", seat)
        if name:
            named += [""] * (seat + 1 - len(named))
            named[seat], hands[seat] = given.strip() or name, cards
    return Query(query.fields | {"name": named} | ({query.seat_field: hands} if hands else {}))


def _cards_in(text: str) -> list[Written]:
    try:
        return parse_written(text)
    except InputError:
        return []
