"""What Progress charges for one mistake."""

from rulebook.engine.explain.coach import Assessment
from rulebook.engine.rules.choices import Wager
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.table.events import Action


def own_cost(then: PausedHand, assessment: Assessment) -> float:
    """What a choice cost by itself, so that a hand's mistakes can be added up.

    The coach's price includes the later bets that a choice leads to, and those are graded in their turn. A player
    can always fold at their next turn, so a wager costs at most its own chips more than folding now would.
    """
    made = assessment.made
    assert made
    if not isinstance(made.answer, Wager):
        return made.cost
    fold = next((option for option in assessment.options if option.answer.action is Action.FOLD), None)
    paid = max(made.answer.total - then.table.seats[then.choice.seat].bet, 0)
    return min(made.cost, fold.cost + paid / then.seen.stakes.big) if fold else made.cost
