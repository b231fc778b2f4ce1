"""The coach itself. It is the good bot's judgement, given longer to think, with no bluffs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from rulebook.engine.players.good_bot.judgement import Judgement, judge, trials_for
from rulebook.engine.rules.choices import Choice
from rulebook.engine.running.observation import Observation
from rulebook.engine.words import SEAT_NAMES, Names

from .advice import Advice, Review
from .assumptions import assumptions
from .mistakes import find_mistake
from .wording import Wording

EFFORT = 1300
_STREAM = "coach"


@dataclass(frozen=True, slots=True)
class Coach:
    names: Names = SEAT_NAMES

    def advise(self, choice: Choice[Any], seen: Observation) -> Advice:
        return self._think(choice, seen)[1]

    def review(self, choice: Choice[Any], seen: Observation, answer: Any) -> Review:
        """Raises IllegalAnswer if the answer is not one of the choice's."""
        answer = choice.checked(answer)
        judgement, advice = self._think(choice, seen)
        if answer == advice.answer:
            return Review(advice, True, None, "The coach would do the same.")
        if found := find_mistake(choice, seen, judgement, answer, partial(trials_for, seen, _STREAM, EFFORT, False)):
            return Review(advice, False, found.mistake, found.text)
        return Review(advice, False, None, "Not a clear mistake, but the coach would play it another way.")

    def _think(self, choice: Choice[Any], seen: Observation) -> tuple[Judgement, Advice]:
        trials = trials_for(seen, _STREAM, EFFORT)
        judgement = judge(choice, trials)
        answer, wording = choice.checked(judgement.answer), Wording(choice, seen, self.names)
        return judgement, Advice(
            answer, wording.action(answer), wording.reason(judgement), assumptions(choice, trials, judgement)
        )
