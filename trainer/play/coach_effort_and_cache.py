"""How hard the coach works on each choice of a hand, and the cache that saves it from pricing one twice."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from pydantic import TypeAdapter

from rulebook.engine.explain.coach import Advice, Assessment, Priced, assess, graded
from rulebook.engine.histories.replay_and_infer_rules import Decision
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.words import Names
from trainer.models.hands import Hand

from .resume_and_run_bots import LOOSE
from .stored_rules_and_shuffles import answer_as_json, answer_from_json, file_of

FULL_CHOICES = 12
REMEMBERED = 3600  # seconds

_JSON = TypeAdapter(Assessment)


def _memory_of(then: PausedHand, loose: bool) -> str:
    spot = file_of(then.variant).digest, then.variant.house, then.setup, then.events, then.choice, loose
    return sha256(repr(spot).encode()).hexdigest()


def _remembered(key: str, effort: float) -> Any:
    """A finer price serves, so that a long hand's review agrees with the advice given in it. A rougher one does not."""
    spent, stored = cache.get(key, (0, None))
    return stored if spent >= effort else None


def assessed(then: PausedHand, made: Any = None, loose: bool = False, effort: float = 1) -> Assessment:
    """A worker remembers what it has priced, so advice, "Do as the coach says" and the review share the work."""
    known = _remembered(key := _memory_of(then, loose), effort)
    assessment = known and assessment_from_json(known, then)
    if not assessment or made not in (None, *(option.answer for option in assessment.options)):
        assessment = replace(assess(then.choice, then.seen, made, loose=loose, effort=effort), made=None, leak=None)
        cache.set(key, (effort, assessment_as_json(assessment)), REMEMBERED)
    return graded(then.choice, then.seen, assessment, made)


def advice_at(then: PausedHand, names: Names, loose: bool = False) -> Advice:
    return Advice(then.choice, then.seen, names, assessed(then, loose=loose))


def effort_for(choices: int) -> float:
    """A long hand shares out the work of FULL_CHOICES."""
    return min(FULL_CHOICES / max(choices, 1), 1)


def price_one_more(hand: Hand, decisions: list[Decision], start: int) -> int | None:
    """Prices the first choice from `start` that needs it, and gives the place of the next such, if there is one."""
    loose, effort = hand.opponents == LOOSE, effort_for(len(decisions))
    waiting = [
        at for at in range(start, len(decisions)) if not _remembered(_memory_of(decisions[at].then, loose), effort)
    ]
    if waiting:
        assessed(*decisions[waiting[0]], loose, effort)
    return waiting[1] if len(waiting) > 1 else None


def _with_answers(assessment: Assessment, convert: Any) -> Assessment:
    def converted(option: Priced) -> Priced:
        return replace(option, answer=convert(option.answer))

    made = assessment.made and converted(assessment.made)
    return replace(assessment, options=tuple(map(converted, assessment.options)), made=made)


def assessment_as_json(assessment: Assessment) -> Any:
    return _JSON.dump_python(_with_answers(assessment, answer_as_json), mode="json", exclude_defaults=True)


def assessment_from_json(stored: Any, then: PausedHand) -> Assessment:
    checked = then.choice.checked
    return _with_answers(_JSON.validate_python(stored), lambda answer: checked(answer_from_json(answer)))
