"""Settles a table: who wins each share of each pot, and how many chips."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.table.side_pots import Pot, pots_of
from rulebook.engine.table.table import BOTH, Table

from .mechanics.shares.rules_of_every_share import Share
from .split_pot_and_odd_chips import Holdings, divide
from .variant import Variant

Scores = Mapping[str, Mapping[int, int]]  # by share, then by each seat that qualifies; greater wins
Winners = dict[str, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Award:
    """One pot, settled among its own players."""

    pot: Pot
    winners: Winners
    failed: tuple[int, ...]  # declared both ways and did not win both
    cards_speak: bool  # the declarations were set aside, because nobody was left in
    payments: dict[str, dict[int, int]]  # by share, then by seat; under "" where nobody won any share
    odd_chips: tuple[tuple[str, int], ...]  # each share in which tied players were one chip apart, and who got it
    taker: int | None = None  # who wins enough shares to take it whole, in a game that needs that
    rides: bool = False  # nobody does, so it is not paid


@dataclass(frozen=True, slots=True)
class Showdown:
    variant: Variant
    holdings: Holdings
    scores: Scores
    awards: tuple[Award, ...]  # the main pot first
    chips: tuple[int, ...]

    @property
    def winners(self) -> Winners:
        return self.awards[0].winners

    def made_hand(self, share: Share, seat: int) -> MadeHand | None:
        return share.read(self.variant, self.holdings[seat]) if seat in self.scores[share.name] else None

    def winning_hands(self, *shares: Share) -> list[MadeHand]:
        """In the main pot, for these shares."""
        return [share.read(self.variant, self.holdings[seat]) for share in shares for seat in self.winners[share.name]]


def settle(variant: Variant, table: Table) -> Showdown:
    holdings = {seat: variant.cards_of(table, table.seats[seat]) for seat in table.live}
    scores = {
        share.name: {
            seat: score for seat, held in holdings.items() if (score := share.score(variant, held)) is not None
        }
        for share in variant.shares
    }
    own_way = next((trigger for trigger in variant.triggers if trigger.shares_needed), None)
    awards = tuple(
        own_way.award(variant, table, holdings, scores, pot) if own_way else _award(variant, holdings, scores, pot)
        for pot in pots_of(table)
    )
    chips = [0] * len(table.seats)
    for award in awards:
        for payments in award.payments.values():
            for seat, amount in payments.items():
                chips[seat] += amount
    return Showdown(variant, holdings, scores, awards, tuple(chips))


def _award(variant: Variant, holdings: Holdings, scores: Scores, pot: Pot) -> Award:
    declared = {seat: holdings[seat].seat.declared if len(pot.seats) > 1 else None for seat in pot.seats}
    winners = best_hands(variant, scores, declared)
    both_ways = [seat for seat in pot.seats if declared[seat] == BOTH]
    may_tie = variant.house.both_ways_tie == "shares"
    failed = tuple(
        seat
        for seat in both_ways
        if not all(seat in seats and (may_tie or len(seats) == 1) for seats in winners.values())
    )
    if len(failed) < len(both_ways):
        # Someone won both. Ranking again without those who failed could move a second place away from them.
        winners = {name: tuple(seat for seat in seats if seat not in failed) for name, seats in winners.items()}
    elif failed:
        winners = best_hands(variant, scores, {seat: choice for seat, choice in declared.items() if seat not in failed})
    cards_speak = len(failed) == len(pot.seats)
    if cards_speak:
        winners = best_hands(variant, scores, dict.fromkeys(pot.seats))
    standing = pot.seats if cards_speak else [seat for seat in pot.seats if seat not in failed]
    return Award(pot, winners, failed, cards_speak, *divide(variant, holdings, pot.amount, winners, standing))


def best_hands(variant: Variant, scores: Scores, declared: Mapping[int, str | None]) -> Winners:
    """Among these seats. One that has declared is in for that share alone, or for both."""
    winners = {}
    for share in variant.shares:
        entered = {seat for seat, choice in declared.items() if choice in (None, BOTH, share.name)}
        winners[share.name] = share.winners({seat: own for seat, own in scores[share.name].items() if seat in entered})
    return winners
