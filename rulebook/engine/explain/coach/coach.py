"""The coach itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rulebook.engine.players.good_bot import GoodBot
from rulebook.engine.rules.choices import Choice
from rulebook.engine.running.observation import Observation
from rulebook.engine.words import SEAT_NAMES, Names

from .advice import Advice, Review


@dataclass(frozen=True, slots=True)
class Coach:
    names: Names = SEAT_NAMES
    amount: Callable[[int], str] = "{:,}".format  # how to write a number of chips

    def advise(self, choice: Choice[Any], seen: Observation) -> Advice:
        return Advice(GoodBot("coach").answer(choice, seen), "", choice.prompt, "")

    def review(self, choice: Choice[Any], seen: Observation, answer: Any) -> Review:
        advice = self.advise(choice, seen)
        return Review(advice, answer == advice.answer, None, "")
