"""What the players can see at one point of many deals: each their own hand, and everyone's board."""

from typing import NamedTuple

import numpy as np

from rulebook.engine.odds.bulk.card_bitmasks import Bools, Hands, Ints
from rulebook.engine.odds.bulk.outlooks import Outlook, boards_of, outlook_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH, Table

from .betting_network import Reals

_SURE = 0.002  # no outlook is taken to be nearer than this to 0 or 1
_BOTH_WAYS = 0.9  # the outlook in each share with which a player declares both ways


class Strengths(NamedTuple):
    """Each has four figures from 0 to 1, by seat and deal: the outlook for the first share, and for the best other."""

    hands: Reals
    boards: Reals


def picks_before(variant: Variant, place: int) -> float:
    """Players who pass or swap cards come to hold better ones. It is as if each had the best of so many hands."""
    return 1 + sum(stage.moves.passes + 0.5 * stage.moves.swaps for stage in variant.shape.stages[:place])


def outlooks(variant: Variant, sets: Ints, place: int) -> tuple[Outlook, Outlook]:
    """Of the hands as their holders know them at a step, and of their boards. `sets` is by field of `Hands`."""
    boards = outlook_of(variant, boards_of(variant, Hands(*sets)))
    if any(stage.moves.rolls for stage in variant.shape.stages[place:]):
        return boards, boards
    hands, picks = outlook_of(variant, Hands(*sets)), picks_before(variant, place)
    return hands if picks == 1 else hands**picks, boards


def strengths_of(hands: Outlook, boards: Outlook, table: Table, declared: Bools | None = None) -> Strengths:
    """From the outlooks of a table's live seats. Nobody has any in a share that they have not `declared` for."""
    if declared is not None:
        hands, boards = hands * declared[:, None], boards * declared[:, None]
    found, seats = np.zeros((2, 4, len(table.seats), hands.shape[-1]), np.float32), table.live
    for figures, outlook in zip(found, (hands, boards), strict=True):
        figures[:2, seats] = _spread(outlook[0])
        if len(outlook) > 1:
            figures[2:, seats] = _spread(outlook[1:].max(axis=0))
    return Strengths(*found)


def _spread(outlook: Outlook) -> Reals:
    """Log odds, which set the very good and the very bad hands further apart."""
    chance = np.clip(outlook, _SURE, 1 - _SURE)
    spread: Reals = 0.5 + np.log(chance / (1 - chance)) / np.float32(2 * np.log(1 / _SURE))
    return spread


def _leads(hands: Outlook, boards: Outlook) -> Reals:
    """How far each hand looks ahead of the best other board, by share, seat and deal."""
    own, shown = _spread(hands[:, 0]), _spread(boards[:, 0])
    others = [np.delete(shown, seat, axis=1).max(axis=1) for seat in range(shown.shape[1])]
    lead: Reals = own - np.stack(others, axis=1)
    return lead


def shares_meant(variant: Variant, way: str | None) -> Bools:
    """By share, and then for any deal."""
    return np.array([[way in (BOTH, share.name)] for share in variant.shares])


def declared_at(variant: Variant, table: Table) -> Bools | None:
    """Which shares the live seats play for, by share and seat, once they have said."""
    ways = [table.seats[seat].declared for seat in table.live]
    return np.stack([shares_meant(variant, way) for way in ways], axis=1) if all(ways) else None


def declarations(hands: Outlook, boards: Outlook) -> Bools:
    """Which shares each player would play for, by share, seat and deal."""
    lead = _leads(hands, boards)
    best = np.arange(len(lead))[:, None, None] == lead.argmax(axis=0)
    declared: Bools = best | (hands[:, 1] > _BOTH_WAYS).all(axis=0)
    return declared
