"""Checks a question's link from before 3.0.0, whose fingerprint is of the question's words.

Links from 2.x still give their hands. Those from 1.0.0 look the same, but about one seed in ten dealt other cards then.
Only the fingerprint tells them apart, so the question is put back into the words of 2.x, and compared with it.
"""

import json
import re
from dataclasses import replace

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import upper_first

from .question import Part, Question

_FIRST_DRILLS = ("winners", "first", "low", "hand", "wild", "ruling", "bet", "pot", "deal")
# Each phrase of a prompt, fact or option that has been reworded since 2.x, with what it was.
_REWORDED = {
    r"Who must bet first \(the bring-in\)": "Who brings it in",
    r"Who has the best ([\w-]+ )?low": "Who has the best {scale}low",
    r"Who has a qualifying [\w-]+ low": "Who has a qualifying low",
    r"What is the best (high )?hand here": "What is this hand, for high",
    r"What is the best ([\w-]+ )?low here": "What is this hand’s best low",
    r"Which five make the best (high )?hand": "Which five cards play for high",
    r"Which five make the best ([\w-]+ )?low": "Which five cards play for low",
    r"bet, as the bring-in": "bring it in for",
    r"The small bet is (\S+) and the big bet": r"The limits are \1 and",
    r"use the small bet": "are small",
    r", bets are": ", the limits are",
}


def may_be_from_release_1(variant: Variant, drill: str) -> bool:
    """It had no stakes."""
    return drill in _FIRST_DRILLS and not variant.house.sets_stakes


def in_old_words(variant: Variant, question: Question) -> str:
    """The text from which 2.x made its fingerprint."""

    def told(part: Part) -> str:
        if any(share.name == part.field and share is not variant.low_share for share in variant.shares):
            part = replace(part, nobody=f"Nobody wins {part.field}")
        label = f"{upper_first(part.field.replace('-', ' '))}: " if len(question.parts) > 1 else ""
        return label + part.told(part.right)

    snapshot = question.snapshot() | {"right_answer": "; ".join(map(told, question.parts))}
    text = json.dumps([snapshot, [dict(part.options) for part in question.parts]], ensure_ascii=False)
    scale = f"{variant.low_scale} " if sum(bool(share.as_low()) for share in variant.shares) > 1 else ""
    for now, then in _REWORDED.items():
        text = re.sub(now, then.format(scale=scale), text)
    return json.dumps(json.loads(text))
