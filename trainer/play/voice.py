"""What the players are called. The engine speaks of everyone in the third person, and the visitor is "you"."""

import re

from rulebook.engine.words import Names

YOU = "You"
_PLAYERS = (YOU, "Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus")  # clockwise

_IRREGULAR = {"has": "have", "is": "are", "was": "were", "does": "do", "goes": "go"}
_ADVERB = r"(?:(?:now|only|also|still) )?"
_NEXT_VERB = re.compile(rf"(\b{YOU} {_ADVERB})(?!as\b|plus\b)([a-z]+s)\b")
_LATER_VERBS = "|".join([*_IRREGULAR, "(?:fold|get|keep|lose|open|pay|play|show|stay|stop|take|tie|turn|win)s"])
_LATER_VERB = re.compile(rf"((?:\band|\bbut|\bso|,) {_ADVERB})({_LATER_VERBS})\b")
_AS_SUBJECT = re.compile(rf"(?:^|(?<=\. )){YOU} [^.]*")
_MID_SENTENCE = re.compile(rf"(?<=[^.?] ){YOU}(?=r?\b)")


def names_at(seat: int, players: int) -> Names:
    """By seat, with the visitor at this one. Everyone keeps their neighbours as the deal moves."""
    return tuple(_PLAYERS[(index - seat) % players] for index in range(players))


def addressed(text: str) -> str:
    """Turns "You has a pair, so wins" into "You have a pair, so win"."""
    if YOU not in text:
        return text
    text = _AS_SUBJECT.sub(lambda sentence: _LATER_VERB.sub(_agreeing, sentence[0]).replace(" their ", " your "), text)
    text = _NEXT_VERB.sub(_agreeing, text).replace(f"{YOU}’s", f"{YOU}r")
    return _MID_SENTENCE.sub(YOU.lower(), text)


def _agreeing(found: re.Match[str]) -> str:
    before, verb = found.groups()
    return before + (_IRREGULAR.get(verb) or re.sub(r"(?:(?<=ss|sh|ch)e)?s$", "", verb))
