"""Works through the queue, ten at a time: by turns, a miss to put right and new cards for a skill that is due."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from rulebook.engine.table.house import STANDARD
from rulebook.web.forms import OneOf, WholeNumber
from trainer.drills.tokens import NoQuestion, QuestionRef
from trainer.progress import standing

from .choosing import choose
from .forms import LARGEST_ID, SetForm, given_in
from .mode import Dealt
from .practice_set import run_of
from .replaying import Replaying
from .scope import SET_LENGTH, Scope
from .visit import Visit


class _ReviewForm(SetForm):
    miss = WholeNumber("The miss", 0, 0, LARGEST_ID)
    again = OneOf("Again", {"yes": "Yes"})


@dataclass(frozen=True)
class Review(Replaying):
    """Misses come from the latest back. One that is missed again, or made here, waits for the next review."""

    name = "review"

    set_id: str = ""
    number: int = 0  # of the question on show
    again: str = ""  # "yes" if that question is a miss

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        given = given_in(_ReviewForm, query)
        names = {"miss": "miss", "left": "left", "of": "set_id", "n": "number", "again": "again"}
        return cls(**{names[name]: value for name, value in given.items()})

    @property
    def place(self) -> Mapping[str, object]:
        return {"of": self.set_id, "n": self.number, "miss": self.miss, "left": self.left, "again": self.again}

    @property
    def replays(self) -> int:
        return self.miss if self.again else 0

    def deal(self, visit: Visit) -> Dealt | str:
        mode = replace(self, set_id=self.set_id or f"{visit.rng.getrandbits(32):x}", number=self.number + 1)
        # Ids only rise, so the first deal's cursor keeps out every miss that is made later.
        misses = self.waiting(visit).filter(id__lt=self.miss if self.number else LARGEST_ID).order_by("-id")
        miss, due = misses.first(), standing.due(visit.tally, visit.today)
        if self.number >= SET_LENGTH or not (miss or due):
            return reverse("review", args=[mode.set_id])
        mode = replace(mode, left=misses.count() + len(due))
        if miss and not (self.again and due):
            return replace(mode, miss=miss.pk, again="yes").url_of_miss(miss)
        mode, scope = replace(mode, again=""), Scope(skill=visit.rng.choice(due[:SET_LENGTH]))
        with suppress(NoQuestion):
            return Dealt(mode, choose(scope, visit.tally, visit.rules.house, visit.rng))
        return mode.url_of(choose(scope, visit.tally, STANDARD, visit.rng))  # their own rules leave it in no game

    def run(self, ref: QuestionRef) -> str:
        return run_of(self.set_id)
