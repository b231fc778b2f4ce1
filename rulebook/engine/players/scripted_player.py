"""A player that makes its choices to order, for stacked deals."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulebook.engine.rules.choices import Choice
from rulebook.engine.running.player_observation import Observation


class Script:
    """Gives each seat's listed answers in turn, by the kind of choice: `Script(declare={0: ["both"]})`.

    When a seat's list runs out, it does the least that it can.
    """

    def __init__(self, **answers: Mapping[int, Sequence[Any]]) -> None:
        self._answers = {(kind, seat): list(given) for kind in answers for seat, given in answers[kind].items()}

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        answers = self._answers.get((choice.kind, choice.seat))
        return answers.pop(0) if answers else choice.least
