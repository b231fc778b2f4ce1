"""Finds the mistakes that are beyond doubt.

A choice is one only if it is far wrong after allowing for the error of the estimate, and both when the others are
read from their betting and when they are taken to hold anything at all.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from rulebook.engine.players.good_bot.choosing import Bidding, Choosing
from rulebook.engine.players.good_bot.judgement import Judgement
from rulebook.engine.players.good_bot.staying import Staying
from rulebook.engine.players.good_bot.trials import Estimate, Trials
from rulebook.engine.players.good_bot.unknowns import unknowns
from rulebook.engine.rules.choices import Choice, DeclareChoice, Wager
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import Seat

from .advice import MISTAKES, Mistake
from .assumptions import leaves_out

_ERRORS = 2.5  # standard errors allowed for
_FAR_SHORT = 0.8  # of the share that a call needs
_FAR_OVER = 0.12  # of the pot, beyond the share that a call needs
_FAR_WORSE = 0.15  # of the pot, between two declarations
_LEFT_OUT = 0.08  # of the pot, allowed for rules that the trial deals do not play


class Finding(NamedTuple):
    mistake: Mistake
    text: str


def find_mistake(
    choice: Choice[Any], seen: Observation, judgement: Judgement, answer: Any, unread: Callable[[], Trials]
) -> Finding | None:
    """`unread` gives trial deals in which the betting is ignored."""
    if isinstance(judgement, Staying):
        action = answer.action if isinstance(answer, Wager) else (Action.CALL if answer else Action.FOLD)
        # A raise may be a bluff, and nobody can say for sure that a bluff is wrong.
        if action is Action.CALL and not judgement.stays:
            return _bad_call(seen, judgement, unread)
        if action is Action.FOLD and judgement.stays:
            return _bad_fold(seen, judgement, unread)
    if isinstance(choice, DeclareChoice) and isinstance(judgement, Choosing):
        return _bad_declaration(judgement, answer)
    if isinstance(judgement, Bidding) and answer * (1 - judgement.best / 100) > judgement.pot:
        return Finding(MISTAKES["called-against-odds"], "A mistake: that bid was far more than the pot could repay.")
    return None


def beaten_by(seen: Observation, judgement: Staying) -> int | None:
    """A seat whose up cards alone beat this one's finished hand for every share, where more cards cannot spoil that."""
    variant, table = seen.variant, seen.table
    unknown = unknowns(seen)
    if judgement.equity.share or not unknown.dealt_out or unknown.holdings[seen.seat].hidden or leaves_out(seen):
        return None
    if variant.declares or variant.faces_matter or any(share.conditions for share in variant.shares):
        return None
    own = variant.cards_of(table, seen.own)
    scores = [(share, score) for share in variant.shares if (score := share.score(variant, own)) is not None]
    for index in table.live if scores else ():
        seat = table.seats[index]
        board = variant.cards_of(table, Seat(cards=seat.up, up=seat.up))
        theirs = [(share.score(variant, board), score) for share, score in scores]
        if index != seen.seat and all(shown is not None and shown > score for shown, score in theirs):
            return index
    return None


def _doubt(seen: Observation, equity: Estimate) -> float:
    return _ERRORS * equity.error + (_LEFT_OUT if leaves_out(seen) else 0)


def _bad_call(seen: Observation, judgement: Staying, unread: Callable[[], Trials]) -> Finding | None:
    if beaten_by(seen, judgement) is not None:
        return Finding(MISTAKES["called-beaten"], "A mistake: that call could not win.")
    price = judgement.price
    # At best, everyone pays off a bet in every later round, and it costs nothing more to lose.
    needed = price.cost / (price.called + price.cost + price.debt + price.ahead * (price.players - 1))

    def far_short(equity: Estimate) -> bool:
        return equity.share + _doubt(seen, equity) < _FAR_SHORT * needed

    if far_short(judgement.equity) and far_short(unread().estimate()):
        return Finding(MISTAKES["called-against-odds"], "A mistake: the price was far too high for your hand.")
    return None


def _bad_fold(seen: Observation, judgement: Staying, unread: Callable[[], Trials]) -> Finding | None:
    price = judgement.price
    # At worst, the others fold but for one, who bets in every later round.
    needed = (price.cost + price.ahead) / (price.pot + price.cost + 2 * price.ahead)

    def far_over(equity: Estimate) -> bool:
        return equity.share - _doubt(seen, equity) > needed + _FAR_OVER

    if not far_over(judgement.equity) or not far_over(other := unread().estimate()):
        return None
    if judgement.equity.shut_out or other.shut_out or leaves_out(seen):
        return Finding(MISTAKES["folded-with-odds"], "A mistake: your hand was worth far more than the price.")
    won = "won" if judgement.equity.share == other.share == 1 else "won or shared the pot in"
    deals = judgement.equity.deals + other.deals
    return Finding(MISTAKES["folded-lock"], f"A mistake: your hand {won} all {deals:,} of the coach’s trial deals.")


def _bad_declaration(judgement: Choosing, answer: str) -> Finding | None:
    best, given = judgement.ways[0].equity, next(way.equity for way in judgement.ways if way.answer == answer)
    if best.shut_out > 0.05 or best.share - given.share < _FAR_WORSE + _ERRORS * (best.error + given.error):
        return None
    return Finding(MISTAKES["declared-wrong-way"], "A mistake: you passed up an all but certain share of the pot.")
