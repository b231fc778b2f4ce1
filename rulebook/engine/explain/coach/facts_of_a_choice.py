"""The plain facts of one choice, from what its player can see."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.choices import Choice, WagerChoice
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.mechanics.shares.winners_and_conditions import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Acted, Action
from rulebook.engine.table.table import BOTH, Seat, SeatCards, Table

LOW_CARD = 8  # the highest, where the game has no qualifier


@dataclass(frozen=True)
class Spot:
    choice: Choice[Any]
    seen: Observation

    @property
    def variant(self) -> Variant:
        return self.seen.variant

    @property
    def table(self) -> Table:
        return self.seen.table

    @cached_property
    def held(self) -> SeatCards:
        return self.variant.cards_of(self.table, self.seen.own)

    def holding(self, seat: int, hole: tuple[Card, ...] = ()) -> SeatCards:
        """Another seat's cards: its board, and any down cards that are imagined for it."""
        up = self.table.seats[seat].up
        return self.variant.cards_of(self.table, Seat(cards=[*hole, *up], up=up))

    @cached_property
    def rivals(self) -> list[int]:
        """In turn, from the player's left."""
        return self.table.clockwise(self.seen.seat)[1:]

    @cached_property
    def dead(self) -> frozenset[Card]:
        """The cards that the player has seen go elsewhere."""
        showing = (card for seat in self.rivals for card in self.table.seats[seat].up)
        return frozenset({*self.table.seen_dead, *showing}.difference(self.seen.cards))

    @property
    def live_cards(self) -> list[Card]:
        return [card for card in self.variant.deck if card not in self.dead and card not in self.held.cards]

    @cached_property
    def wild(self) -> frozenset[Card]:
        """The cards that are wild for the player, wherever they are."""
        return self.variant.wild_cards(self.table, self.seen.own)

    @cached_property
    def later(self) -> list[Moves]:
        return [stage.moves for stage in self.variant.shape.stages[self.seen.place + 1 :]]

    @property
    def unseen(self) -> int:
        """How many of their own cards the player may not look at."""
        return self.seen.cards.count(HIDDEN)

    @cached_property
    def to_deal(self) -> int:
        return sum(moves.dealt + moves.shared for moves in self.later)

    @cached_property
    def to_come(self) -> int:
        """How many more cards may help the player."""
        return self.to_deal + self.unseen + sum(moves.swaps + moves.passes for moves in self.later)

    @cached_property
    def cards_stay(self) -> bool:
        """Whether each hand is sure to keep its cards as they lie, and to gain only those that the plan deals."""
        moved = any(moves.swaps or moves.passes or moves.discard or moves.expose or moves.pile for moves in self.later)
        between_deals = self.variant.shape.stages[self.seen.place].moves
        settled = bool(between_deals.bet or between_deals.declares) and not (self.variant.triggers or self.unseen)
        return settled and self.variant.shape_known and not moved

    # The shares

    def share(self, name: str) -> Share:
        return next(share for share in self.variant.shares if share.name == name)

    @cached_property
    def high(self) -> Share | None:
        return next((share for share in self.variant.shares if share.ranks_high), None)

    @cached_property
    def declared(self) -> Share | None:
        """The one share for which the player has declared, if they have."""
        way = self.table.seats[self.seen.seat].declared
        return self.share(way) if way and way != BOTH else None

    @property
    def split(self) -> bool:
        return len(self.variant.shares) > 1 and not self.variant.shares_needed

    @property
    def low_only(self) -> bool:
        return bool(self.variant.low_share) and not self.high

    def is_low(self, card: Card) -> bool:
        low = self.variant.low_share
        return self.variant.low_scale.weigh(card.rank) <= ((low and low.qualifier) or LOW_CARD)

    def low_cards(self, held: SeatCards) -> list[Card]:
        """One of each low rank, from the highest, and then the wilds."""
        ranks = {self.variant.low_scale.weigh(card.rank): card for card in held.naturals if self.is_low(card)}
        return [ranks[rank] for rank in sorted(ranks, reverse=True)] + held.wilds

    # The betting

    @cached_property
    def actions(self) -> list[Acted]:
        """Those of the betting round that is under way."""
        return list(self.seen.rounds[-1]) if isinstance(self.choice, WagerChoice) else []

    @property
    def first_round(self) -> bool:
        return len(self.seen.rounds) == 1 and not self.last_round

    @property
    def last_round(self) -> bool:
        return not (self.to_come or any(moves.bet for moves in self.later))

    @cached_property
    def bettor(self) -> int | None:
        """Whoever last put the bet up in this round."""
        return next((acted.seat for acted in reversed(self.actions) if acted.action.aggressive), None)

    @property
    def first_in(self) -> bool:
        """Whether nobody has yet come in after the bring-in."""
        return self.first_round and self.bettor is None and not self.callers and bool(self.variant.bring_in)

    def is_a_limp(self, answer: Any) -> bool:
        """Just calling the bring-in, when first in and able to complete."""
        may_bet = isinstance(self.choice, WagerChoice) and bool(self.choice.bets)
        return may_bet and self.first_in and answer.action is Action.CALL

    def pot_for(self, cost: int) -> int:
        """What paying so much can win: an all-in player wins from nobody more than they put in themselves."""
        own = self.table.seats[self.seen.seat]
        if cost < own.stack or not isinstance(self.choice, WagerChoice):
            return self.table.pot
        return self.table.dead_money + sum(min(seat.paid, own.paid + cost) for seat in self.table.seats)

    @cached_property
    def callers(self) -> list[int]:
        return [seat for seat in self.rivals if self.did(seat) is Action.CALL]

    @cached_property
    def behind(self) -> list[int]:
        """Those who have yet to act in this round."""
        waiting = (seat for seat in self.rivals if self.did(seat) is None and self.table.seats[seat].stack)
        return list(waiting) if isinstance(self.choice, WagerChoice) else []

    def did(self, seat: int) -> Action | None:
        return next((acted.action for acted in reversed(self.actions) if acted.seat == seat), None)
