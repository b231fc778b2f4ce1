"""A question’s reference is everything needed to deal one question again, packed into the last part of its URL."""

import base64
import binascii
import hashlib
import json
import struct
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from rulebook.engine.rules.variant import Variant

from .question import Question
from .registry import skills_of
from .skill import LEVELS, QuestionBuilder, Skill, Unsuitable

TRIES_PER_SKILL = 60
MOST_KEPT = 160  # questions, so that an answer need not deal its own again
TRAP_SHARE = {1: 0.0, 2: 0.5, 3: 0.7}

_LAYOUT = struct.Struct(">IHBB4s")  # the seed, then the skill, level, step and fingerprint
_BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_ALPHABET = "0123456789abefgijklmnopqrtuvwxyz"  # with no letter of a suit, a token cannot seem to spell a card
_SPELT, _UNSPELT = str.maketrans(_BASE32, _ALPHABET), str.maketrans(_ALPHABET, _BASE32)


class NotAToken(Exception):
    """The text never was a question's token."""


class Outdated(Exception):
    """The rules or the dealing have changed, so the reference no longer gives the question that it did."""


class NoQuestion(Exception):
    """No suitable deal turned up, which a table's own rules can cause."""


def _code(skill: Skill) -> int:
    return zlib.crc32(skill.name.encode()) & 0xFFFF


def _masked(packed: bytes) -> bytes:
    """Mixes the seed into the rest, so that the URL does not hint at the skill."""
    mask = hashlib.sha256(packed[:4]).digest()
    return packed[:4] + bytes(byte ^ key for byte, key in zip(packed[4:], mask, strict=False))


@dataclass(frozen=True, slots=True)
class QuestionRef:
    variant: Variant
    drill: str
    skill: Skill
    level: int
    seed: int
    step: int = 0

    @property
    def question(self) -> Question:
        kept = _kept(self)
        kept.question = question = kept.question or self.deal()
        return question

    @property
    def token(self) -> str:
        kept = _kept(self)
        kept.token = token = kept.token or _token(self)
        return token

    def deal(self) -> Question:
        """Afresh. Raises Unsuitable if the cards do not make the question."""
        return self.skill.deal(QuestionBuilder(self.variant, self.drill, self.level, self.seed, self.step))

    @property
    def small_print(self) -> str:
        """The house rules that could bear on the question, and any fine points that do."""
        return " ".join([*map(self.variant.house.rule, self.question.switches), *self.question.rules])

    @property
    def following(self) -> "QuestionRef | None":
        """The next call of the same hand."""
        return replace(self, step=self.step + 1) if self.step + 1 < self.question.steps else None


@dataclass(slots=True)
class _Kept:
    question: Question | None = None
    token: str = ""


@lru_cache(MOST_KEPT)
def _kept(ref: QuestionRef) -> _Kept:
    return _Kept()


def _token(ref: QuestionRef) -> str:
    question = ref.question
    content = json.dumps([question.snapshot(), [dict(part.options) for part in question.parts]])
    fingerprint = hashlib.sha256(content.encode()).digest()[:4]
    packed = _masked(_LAYOUT.pack(ref.seed, _code(ref.skill), ref.level, ref.step, fingerprint))
    return base64.b32encode(packed).decode().rstrip("=").translate(_SPELT)


def read_ref(variant: Variant, drill: str, token: str) -> QuestionRef:
    """Raises NotAToken or Outdated unless the token still gives the question that it was made for."""
    if not set(token) <= set(_ALPHABET):
        raise NotAToken
    try:
        packed = base64.b32decode(token.translate(_UNSPELT) + "====")
        seed, code, level, step, _ = _LAYOUT.unpack(_masked(packed))
    except (binascii.Error, struct.error):
        raise NotAToken from None
    skill = next((skill for skill in skills_of(variant, drill) if _code(skill) == code), None)
    try:
        if skill and level in LEVELS and (ref := QuestionRef(variant, drill, skill, level, seed, step)).token == token:
            return ref
    except Unsuitable:
        pass
    raise Outdated


def new_ref(variant: Variant, drill: str, level: int, rng: Random, skill: str = "") -> QuestionRef:
    """A fresh question: of the skill named, if the drill has it, or else of one that suits the level."""
    skills = skills_of(variant, drill)
    traps = rng.random() < TRAP_SHARE[level]

    def preference(each: Skill) -> tuple[bool, ...]:
        return each.name == skill, level in each.levels, each.trap == traps

    for chosen in sorted(rng.sample(skills, len(skills)), key=preference, reverse=True):
        if ref := _best_of_a_few(variant, drill, chosen, level, rng):
            return ref
    raise NoQuestion


def _best_of_a_few(variant: Variant, drill: str, skill: Skill, level: int, rng: Random) -> QuestionRef | None:
    """An unstacked deal is chosen from several: the plainest at the first level, and the closest at the last."""
    wanted = 1 if skill.trap or level == 2 or drill not in ("winners", "first", "low") else 2 if variant.supplies else 3
    found: list[tuple[QuestionRef, Question]] = []
    for _ in range(TRIES_PER_SKILL):
        ref = QuestionRef(variant, drill, skill, level, rng.getrandbits(32))
        try:
            question = ref.deal()
        except Unsuitable:
            continue
        found.append((ref, question))
        if len(found) == wanted or (question.closeness == 0 if level == 1 else question.closeness >= 2):
            break
    if not found:
        return None
    ref, question = (min if level == 1 else max)(found, key=lambda each: each[1].closeness)
    _kept(ref).question = question
    return ref
