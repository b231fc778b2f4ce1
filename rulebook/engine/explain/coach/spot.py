"""The plain facts of one choice, from what its player can see."""

from typing import Any

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.choices import Choice, Offer, OfferChoice, Wager, WagerChoice
from rulebook.engine.rules.mechanics.shares.high_low import Low
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import BOTH, Seat, SeatCards

LOW_CARD = 8  # the highest, where the game has no qualifier


class Spot:
    def __init__(self, choice: Choice[Any], seen: Observation) -> None:
        self.choice, self.seen = choice, seen
        self.variant, self.table = variant, table = seen.variant, seen.table
        self.rivals = table.clockwise(seen.seat)[1:]  # in turn, from the player's left

        # The cards
        self.held = variant.cards_of(table, seen.own)
        self.wild = variant.wild_cards(table, seen.own)  # for the player, wherever they are
        showing = [card for seat in self.rivals for card in table.seats[seat].up]
        self.dead = table.seen_dead.union(showing).difference(seen.cards)  # seen to go elsewhere
        self.unseen = seen.cards.count(HIDDEN)  # how many of their own the player may not look at
        self._later = later = [stage.moves for stage in variant.shape.stages[seen.place + 1 :]]
        self.to_deal = sum(moves.dealt + moves.shared for moves in later)
        self.to_come = self.to_deal + self.unseen + sum(moves.swaps + moves.passes for moves in later)  # that may help

        # The shares
        self.high = variant.high_share
        way = table.seats[seen.seat].declared
        self.declared = self.share(way) if way and way != BOTH else None  # if for one share alone
        self.split = len(variant.shares) > 1 and not variant.shares_needed
        self.low_only = bool(variant.low_share) and not self.high

        # The betting round, if the choice is a turn in one
        wager = choice if isinstance(choice, WagerChoice) else None
        self.actions = list(seen.rounds[-1]) if wager else []
        self.bets = wager.bets if wager else []  # that are on offer
        self.cost = wager.to_call if wager else choice.price if isinstance(choice, OfferChoice) else 0
        self.last_round = not (self.to_come or any(moves.bet for moves in later))
        self.first_round = len(seen.rounds) == 1 and not self.last_round
        self.bettor = next((acted.seat for acted in reversed(self.actions) if acted.action.aggressive), None)
        self.callers = [seat for seat in self.rivals if self.did(seat) is Action.CALL]
        self.behind = [seat for seat in self.rivals if wager and not self.did(seat) and table.seats[seat].stack]
        # Nobody has yet come in after the bring-in.
        self.first_in = self.first_round and self.bettor is None and not self.callers and bool(variant.bring_in)

    def holding(self, seat: int, hole: tuple[Card, ...] = ()) -> SeatCards:
        """Another seat's cards: its board, and any down cards that are imagined for it."""
        up = self.table.seats[seat].up
        return self.variant.cards_of(self.table, Seat(cards=[*hole, *up], up=up))

    @property
    def live_cards(self) -> list[Card]:
        return [card for card in self.variant.deck if card not in self.dead and card not in self.held.cards]

    @property
    def cards_stay(self) -> bool:
        """Whether each hand is sure to keep its cards as they lie, and to gain only those that the plan deals."""
        moved = any(moves.swaps or moves.passes or moves.discard or moves.expose or moves.pile for moves in self._later)
        between_deals = self.variant.shape.stages[self.seen.place].moves
        settled = bool(between_deals.bet or between_deals.declares) and not (self.variant.triggers or self.unseen)
        return settled and self.variant.shape_known and not moved

    def share(self, name: str) -> Share:
        return next(share for share in self.variant.shares if share.name == name)

    def is_low(self, card: Card) -> bool:
        low = self.variant.low_share
        return self.variant.low_scale.weigh(card.rank) <= ((low and low.qualifier) or LOW_CARD)

    def low_cards(self, held: SeatCards) -> list[Card]:
        """One of each low rank, from the highest, and then the wilds."""
        ranks = {self.variant.low_scale.weigh(card.rank): card for card in held.naturals if self.is_low(card)}
        return [ranks[rank] for rank in sorted(ranks, reverse=True)] + held.wilds

    def cannot_qualify(self, low: Low | None, lows: int) -> bool:
        """Whether a hand with at most so many low cards is sure to end with too few."""
        certain = self.cards_stay and not self.variant.has_wilds
        return bool(low and low.qualifier and certain) and lows + self.to_deal < 5

    def as_wager(self, answer: Any) -> Action | None:
        """Paying to stay in is a call."""
        if isinstance(self.choice, OfferChoice) and self.choice.offer is Offer.STAY_IN:
            return Action.CALL if answer else Action.FOLD
        return answer.action if isinstance(answer, Wager) else None

    def is_a_limp(self, answer: Any) -> bool:
        """Just calling the bring-in, when first in and able to complete."""
        return bool(self.bets) and self.first_in and answer.action is Action.CALL

    def did(self, seat: int) -> Action | None:
        return next((acted.action for acted in reversed(self.actions) if acted.seat == seat), None)
