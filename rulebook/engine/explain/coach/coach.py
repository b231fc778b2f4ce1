"""The coach itself. It is the good bot's judgement, given longer to think, with no bluffs and a book of starts."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rulebook.engine.players.good_bot.choosing import Choosing, Way, way_off_the_shortlist
from rulebook.engine.players.good_bot.judgement import Judgement, judge, trials_for
from rulebook.engine.rules.choices import Choice
from rulebook.engine.running.observation import Observation
from rulebook.engine.words import SEAT_NAMES, Names

from .advice import Advice, Review
from .assumptions import assumptions
from .mistakes import find_mistake
from .starting import as_taught
from .wording import Wording

EFFORT = 1300
_STREAM = "coach"


@dataclass(frozen=True, slots=True)
class Coach:
    names: Names = SEAT_NAMES

    def advise(self, choice: Choice[Any], seen: Observation) -> Advice:
        return self._think(choice, seen)[1]

    def review(self, choice: Choice[Any], seen: Observation, answer: Any) -> Review:
        """Its reason has the figure for this answer too. Raises IllegalAnswer if it is not one of the choice's."""
        answer = choice.checked(answer)
        judgement, advice = self._think(choice, seen)
        if answer == advice.answer:
            return Review(advice, True, None, "The coach would do the same.")
        verdict = "Not a clear mistake, but the coach would play it another way."
        if isinstance(judgement, Choosing):
            best, given = judgement.ways[0], _way_taken(choice, seen, judgement, answer)
            judgement = replace(judgement, ways=(best, given))
            if given.worth(judgement.pot) >= best.worth(judgement.pot):
                verdict = "That looks as good as the coach’s own choice."
        advice = replace(advice, reason=Wording(choice, seen, self.names).reason(judgement, answer))
        if found := find_mistake(choice, seen, judgement, answer, partial(trials_for, seen, _STREAM, EFFORT, False)):
            return Review(advice, False, found.mistake, found.text)
        return Review(advice, False, None, verdict)

    def _think(self, choice: Choice[Any], seen: Observation) -> tuple[Judgement, Advice]:
        trials = trials_for(seen, _STREAM, EFFORT)
        judgement = as_taught(choice, seen, judge(choice, trials))
        answer, wording = choice.checked(judgement.answer), Wording(choice, seen, self.names)
        return judgement, Advice(
            answer, wording.action(answer), wording.reason(judgement), assumptions(choice, trials, judgement)
        )


def _way_taken(choice: Choice[Any], seen: Observation, judgement: Choosing, answer: Any) -> Way:
    for way in judgement.ways:
        if choice.checked(way.answer) == answer:
            return way
    return way_off_the_shortlist(choice, trials_for(seen, _STREAM, EFFORT), answer, judgement.ways[0].equity.deals)
