"""A question with everything that its mode puts around it. The question screen draws this, and knows no mode."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from math import ceil
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from trainer.drills.question import Question
from trainer.drills.skill import Skill
from trainer.models.attempts import Attempt


class Onward(NamedTuple):
    """The link that follows a verdict."""

    url: str
    label: str = "Next question"
    swaps: bool = True  # it leads to another question, which can take this one's place in the page


class Resumption(NamedTuple):
    """Where a learner was, and the way back in."""

    title: str
    detail: str
    onward: Onward


class Countdown(NamedTuple):
    left: float  # seconds
    score: int

    @property
    def text(self) -> str:
        return "{}:{:02}".format(*divmod(ceil(self.left), 60))


class SpeedMode(NamedTuple):
    """What stays in view while one question follows another with no verdict between."""

    last: Attempt | None
    ending: str  # the URL of the summary, for someone who stops or runs out of time
    clock: Countdown | None = None


@dataclass(frozen=True, slots=True)
class Screen:
    question: Question
    game: str  # its name
    title: str  # the drill's
    action: str  # the question's own URL, which takes its answer
    onward: Onward
    variant: Variant | None = None  # None for a miss whose game has gone since
    skill: Skill | None = None
    small_print: str = ""  # the house rules that could bear on the question
    rules_query: Mapping[str, str] = field(default_factory=dict)  # the house rules for a link to the game to carry
    where: str = ""  # such as "Question 2 of 10"
    speed_mode: SpeedMode | None = None
    flash: int = 0  # the seconds after which the cards are hidden
    day: date | None = None  # of a daily hand
    is_today: bool = False
    result: str = ""  # to copy for other people, once it is answered
    streak: int = 0
    hand_score: Mapping[str, int] | None = None  # the `calls` and how many were `correct`, at the end of a whole hand
    first_look: bool = False  # the explanation's table is shown before the question, and then taken away
    scores: bool = True
    own_page: bool = True  # False inside a lesson, whose address and title stay as questions come and go
