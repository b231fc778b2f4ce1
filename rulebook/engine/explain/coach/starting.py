"""The starting hands that the course teaches, for plain stud, razz and eight or better.

A share of the pot counts on seeing every card. That flatters a poor start, which has to fold before most of its luck
arrives, and three cards lie too close together for trial deals to sort. So here the lessons overrule the figures.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from rulebook.engine.cards.card import Card, Rank
from rulebook.engine.players.good_bot.judgement import Judgement
from rulebook.engine.players.good_bot.staying import Staying, aggressive
from rulebook.engine.rules.choices import Choice, WagerChoice
from rulebook.engine.rules.shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.events import Action

_FACES = (False, False, True, True, True, True, False)
_WELL_AHEAD = 1.5  # times an even share: the other boards are so poor that any start will do
_ALL_BUT_FREE = 10  # a call that needs less than this percentage goes by its price


class _Play(Enum):
    FOLD = auto()
    CALL = auto()
    BET = auto()


class _Start(NamedTuple):
    play: _Play
    why: str


@dataclass(frozen=True, slots=True)
class Starting(Staying):
    why: str  # a sentence that names the start


def as_taught(choice: Choice[Any], seen: Observation, judgement: Judgement) -> Judgement:
    """The judgement, changed only where it goes against a lesson."""
    if not (isinstance(choice, WagerChoice) and isinstance(judgement, Staying) and _is_entering(seen, judgement)):
        return judgement
    start, answer = _start(seen), judgement.answer
    if not start:
        return judgement
    bets = sum(act.action.aggressive for act in seen.rounds[0])
    if start.play is _Play.FOLD:
        if judgement.equity.share < _WELL_AHEAD / judgement.price.players:
            answer = next((wager for wager in choice.wagers if wager.action is Action.FOLD), choice.least)
    elif start.play is _Play.BET and not bets:
        answer = aggressive(choice) or choice.least
    elif not judgement.stays and bets < 2 and choice.to_call <= seen.stakes.small:
        answer = choice.least
    if answer == judgement.answer:
        return judgement
    return Starting(answer, judgement.equity, judgement.price, judgement.bar, start.why)


def _is_entering(seen: Observation, judgement: Staying) -> bool:
    """Whether this is the seat's first free choice, against two or more, with betting still to come."""
    price = judgement.price
    if len(seen.rounds) != 1 or len(seen.cards) != 3 or price.players < 3 or not price.ahead:
        return False
    if any(act.seat == seen.seat and act.action is not Action.BRING_IN for act in seen.rounds[0]):
        return False
    return price.needed_now >= _ALL_BUT_FREE and seen.variant.derived(_is_plain)


def _is_plain(variant: Variant) -> bool:
    steps = [stage.moves for stage in variant.shape.stages]
    return (
        variant.faces == _FACES
        and all(moves._replace(down=0, up=0, bet=None) == Moves() for moves in steps)
        and not (variant.wilds or variant.triggers or variant.supplies or variant.shares_needed)
        and not any(share.conditions for share in variant.shares)
        and variant.high.ordinary
    )


def _start(seen: Observation) -> _Start | None:
    """None where the lessons leave it open."""
    variant, table, low = seen.variant, seen.table, seen.variant.low_share
    others = [share for share in variant.shares if not share.as_low()]
    if any(share.name != "high" or share.may_go_unwon(variant) for share in others):
        return None
    if not low:
        showing = {*table.seen_dead, *(card for seat in table.seats for card in seat.up)}
        return _for_high(seen.cards, showing.difference(seen.cards))
    if variant.low_scale.strict or len(variant.shares) > len(others) + 1 or low.qualifier != (8 if others else None):
        return None
    return _for_both(seen.cards) if others else _for_low(seen.cards)


def _for_high(cards: tuple[Card, ...], dead: set[Card]) -> _Start | None:
    lowest, middle, highest = sorted(card.rank for card in cards)
    suited = len({card.suit for card in cards}) == 1
    if lowest == highest:
        return _Start(_Play.CALL, "Three of a kind is the best start there is.")
    if middle in (lowest, highest):
        if middle >= Rank.TEN:
            return _Start(_Play.BET, "A big pair is a start that likes few opponents.")
        if any(card.rank == middle for card in dead):
            return _Start(_Play.FOLD, "A small pair is a poor start once a card of its rank is dead.")
        return _Start(_Play.CALL, "A live pair is a start worth one small bet.")
    if suited and sum(card.suit == cards[0].suit for card in dead) >= 3:
        return _Start(_Play.FOLD, "Three to a flush is a poor start with three or more of the suit dead.")
    if lowest >= Rank.NINE and (suited or highest - lowest <= 4):
        return _Start(_Play.CALL, "Three high cards to a straight or a flush are a start worth one small bet.")
    if suited:
        return None
    return _Start(_Play.FOLD, "This start has no pair, no three of a suit and no three high cards to a straight.")


def _for_low(cards: tuple[Card, ...]) -> _Start:
    if len({card.low for card in cards if card.low <= 8}) == 3:
        return _Start(_Play.CALL, "Three different ranks, eight or lower, are a start worth one small bet.")
    return _Start(_Play.FOLD, "A good start is three different ranks, eight or lower, and this is not one.")


def _for_both(cards: tuple[Card, ...]) -> _Start | None:
    lows = {card.low for card in cards if card.low <= 8}
    if len(lows) < 3:
        return None
    if 1 in lows or max(lows) - min(lows) == 2 or len({card.suit for card in cards}) == 1:
        return _Start(_Play.CALL, "Three low cards that can also win high are a start worth one small bet.")
    if max(lows) == 8 and min(lows) < 4:
        return _Start(_Play.FOLD, "A rough low with no ace is a poor start: it seldom wins high, and may lose low.")
    return None
