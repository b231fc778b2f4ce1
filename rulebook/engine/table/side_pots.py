"""Cuts the money on the table into a main pot and side pots."""

from typing import NamedTuple

from .table import Table


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]  # who can win it


def pots_of(table: Table) -> list[Pot]:
    """A player wins from each other player no more than they put in themselves. Fees go to the main pot."""
    live = table.live
    levels = sorted({table.seats[seat].paid for seat in live})
    pots, counted = [], 0
    for level in levels:
        # Whatever folded players put in above the last live level still belongs to the last pot.
        reach = table.pot if level == levels[-1] else table.dead_money + sum(min(s.paid, level) for s in table.seats)
        pots.append(Pot(reach - counted, tuple(seat for seat in live if table.seats[seat].paid >= level)))
        counted = reach
    return pots
