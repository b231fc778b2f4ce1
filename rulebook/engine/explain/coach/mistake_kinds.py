"""The kinds of mistake, by which a player's are counted."""

from enum import StrEnum
from typing import Any, Self

from rulebook.engine.rules.choices import DeclareChoice, Lot, OfferChoice, PlacesChoice
from rulebook.engine.table.events import Action

from .about_your_hand import Prospect
from .claim import Claim
from .rules_of_thumb import Thumb
from .spot import Spot


class Leak(StrEnum):
    """The values are stored with a player's progress, so they never change."""

    LOOSE_START = "loose-start", "Playing weak starting hands"
    CALLED_BEATEN = "called-beaten", "Calling when beaten by the board"
    CHASED = "called-against-odds", "Calling with too little chance"
    FOLDED_LOCK = "folded-lock", "Folding an all but certain winner"
    FOLDED_TOO_SOON = "folded-with-odds", "Folding hands that are worth playing"
    MISSED_STEAL = "missed-steal", "Passing up a chance to steal the antes"
    MISSED_BET = "missed-bet", "Checking or calling when a bet earns more"
    WEAK_BET = "weak-bet", "Betting or raising with too little"
    WRONG_SIZE = "wrong-size", "Betting the wrong amount"
    WRONG_WAY = "declared-wrong-way", "Declaring the wrong way"
    WRONG_CARDS = "wrong-cards", "Choosing the wrong cards"
    OVERPAID = "overpaid", "Paying too much for a card"
    PASSED_UP = "passed-up", "Passing up a card that is worth its price"

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        leak = str.__new__(cls, value)
        leak._value_, leak.label = value, label
        return leak


def leak_of(spot: Spot, made: Any, best: Any, claims: tuple[Claim, ...], thumb: Thumb | None) -> Leak:
    """`claims` and `thumb` are the reasons for the best answer."""
    did, should = spot.as_wager(made), spot.as_wager(best)
    if did is None or should is None:
        return _with_cards(spot, made, best)
    if thumb is Thumb.STEAL and not did.aggressive:
        return Leak.MISSED_STEAL
    if did is Action.FOLD:
        return Leak.FOLDED_LOCK if any(claim.kind is Prospect.LOCK for claim in claims) else Leak.FOLDED_TOO_SOON
    if should.aggressive:
        return Leak.WRONG_SIZE if did.aggressive else Leak.MISSED_BET
    if should is Action.FOLD and spot.first_round:
        return Leak.LOOSE_START
    if did.aggressive:
        return Leak.WEAK_BET
    return Leak.CALLED_BEATEN if thumb is Thumb.BEATEN else Leak.CHASED


def _with_cards(spot: Spot, made: Any, best: Any) -> Leak:
    def paid(answer: Any) -> int:
        if isinstance(spot.choice, OfferChoice):
            return spot.cost if answer else 0
        return answer.price if isinstance(answer, Lot) else answer if isinstance(answer, int) else 0

    if isinstance(spot.choice, DeclareChoice):
        return Leak.WRONG_WAY
    if isinstance(spot.choice, PlacesChoice) or paid(made) == paid(best):
        return Leak.WRONG_CARDS
    return Leak.OVERPAID if paid(made) > paid(best) else Leak.PASSED_UP
