"""A question’s reference is everything needed to deal one question again, packed into the last part of its URL."""

import base64
import binascii
import hashlib
import json
import struct
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulebook.engine.rules.variant import Variant

from . import work_limit
from .drills_for_each_game import skills_of
from .question import Question
from .toolkit.question_builder import LEVELS, QuestionBuilder, Skill, Unsuitable

SEED_AND_SKILL = 9  # the first characters of a token, which an early token of the same question shares

_LAYOUT = struct.Struct(">IHBB4s")  # the seed, then the skill, level, step and fingerprint
_CHECKED = 0x80  # beside the level, in every token whose fingerprint is of the cards and the answer
_BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_ALPHABET = "0123456789abefgijklmnopqrtuvwxyz"  # with no letter of a suit, a token cannot seem to spell a card
_SPELT, _UNSPELT = str.maketrans(_BASE32, _ALPHABET), str.maketrans(_ALPHABET, _BASE32)


class NotAToken(Exception):
    """The text never was a question's token."""


class Outdated(Exception):
    """The rules or the dealing have changed, so the reference no longer gives the question that it did."""


def _code(skill: Skill) -> int:
    return zlib.crc32(skill.name.encode()) & 0xFFFF


def _masked(packed: bytes) -> bytes:
    """Mixes the seed into the rest, so that the URL does not hint at the skill."""
    mask = hashlib.sha256(packed[:4]).digest()
    return packed[:4] + bytes(byte ^ key for byte, key in zip(packed[4:], mask, strict=False))


@dataclass(slots=True)
class QuestionRef:
    """Making one deals its question, and raises Unsuitable if the cards do not make one."""

    variant: Variant
    drill: str
    skill: Skill
    level: int
    seed: int
    step: int = 0
    early_token: str = field(default="", compare=False)  # where it was read from one
    reopened: bool = field(default=False, compare=False)  # from a token with a fingerprint of its cards
    question: Question = field(init=False, compare=False)

    def __post_init__(self) -> None:
        work_limit.spend(work_limit.A_TRY)
        builder = QuestionBuilder(self.variant, self.drill, self.level, self.seed, self.step, self.reopened)
        self.question = self.skill.deal(builder)

    @property
    def token(self) -> str:
        fields = (self.seed, _code(self.skill), self.level | _CHECKED, self.step, _fingerprint(self.question))
        return self.early_token or base64.b32encode(_masked(_LAYOUT.pack(*fields))).decode()[:-4].translate(_SPELT)

    @property
    def small_print(self) -> str:
        """The house rules that could bear on the question, and any fine points that do."""
        return " ".join([*map(self.variant.house.rule, self.question.switches), *self.question.rules])

    @property
    def is_last_step(self) -> bool:
        return self.step + 1 >= self.question.steps

    @property
    def following(self) -> "QuestionRef | None":
        """The next call of the same hand."""
        return None if self.is_last_step else replace(self, step=self.step + 1, early_token="")


def _fingerprint(question: Question) -> bytes:
    """Of the cards, the chips and the right answer. It holds no sentence, so any can be reworded."""
    view = question.view
    seats = [(seat.index, seat.live, seat.paid, [seen[:2] for seen in seat.cards + seat.pile]) for seat in view.seats]
    parts = [(part.field, list(part.options), part.right) for part in question.parts]
    content = json.dumps([seats, [spot.seen[:2] for spot in view.centre], view.pot, parts])
    return hashlib.sha256(content.encode()).digest()[:4]


def read_ref(variant: Variant, drill: str, token: str) -> QuestionRef:
    """Raises NotAToken or Outdated unless the token still gives the question that it was made for.

    An early token's fingerprint is of the question's words, so it is passed over, and the seed is trusted.
    """
    if not set(token) <= set(_ALPHABET):
        raise NotAToken
    try:
        packed = base64.b32decode(token.translate(_UNSPELT) + "====")
        seed, code, marked_level, step, _ = _LAYOUT.unpack(_masked(packed))
    except (binascii.Error, struct.error):
        raise NotAToken from None
    skill = next((skill for skill in skills_of(variant, drill) if _code(skill) == code), None)
    level, early_token = marked_level & ~_CHECKED, "" if marked_level & _CHECKED else token
    if skill and level in LEVELS:
        with suppress(Unsuitable):
            ref = QuestionRef(variant, drill, skill, level, seed, step, early_token, reopened=not early_token)
            if ref.token == token:
                return ref
    raise Outdated
