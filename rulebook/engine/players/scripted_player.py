"""A player that makes its choices to order, for tests and stacked deals."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulebook.engine.rules.choices import Choice, LotChoice, PlacesChoice, WagerChoice
from rulebook.engine.running.player_observation import Observation


class Script:
    """Gives each seat's listed answers in turn, by the kind of choice: `Script(declare={0: ["both"]})`.

    A wager is named by its Action or its total, a lot by its card or None, and a selection by its cards. When a seat's
    list runs out, or its wager is not on offer, it does the least that it can.
    """

    def __init__(self, **answers: Mapping[int, Sequence[Any]]) -> None:
        self._answers = {(kind, seat): list(given) for kind in answers for seat, given in answers[kind].items()}

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        if not (answers := self._answers.get((choice.kind, choice.seat))):
            return choice.least
        wanted = answers.pop(0)
        match choice:
            case WagerChoice():
                return next((wager for wager in choice.wagers if wanted in wager), choice.least)
            case LotChoice():
                return next((lot for lot in choice.options if lot.card == wanted), None)
            case PlacesChoice():
                return [seen.cards.index(card) for card in wanted]
        return wanted
