"""What a seat knows of each hand, and how many cards it must imagine to finish the deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.odds.arrays import NUMBERS, Ints
from rulebook.engine.odds.hands import DealtCard
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.table import Seat


@dataclass(frozen=True, slots=True)
class Holding:
    """One hand, as far as it is known."""

    cards: tuple[Card, ...]  # those that are known, up or down
    up: tuple[Card, ...]
    hidden: int  # held now, face down and unknown
    more_up: int  # still to come
    more_down: int
    pile: tuple[Card, ...] = ()
    declared: str | None = None

    @property
    def unknown(self) -> int:
        return self.hidden + self.to_come

    @property
    def to_come(self) -> int:
        return self.more_up + self.more_down

    def finished(self, drawn: Sequence[Ints]) -> list[DealtCard]:
        """With these for its unknown cards, the hidden ones first. A deck that runs short leaves it without some."""
        known = [DealtCard(NUMBERS[card], up=False) for card in self.cards if card not in self.up]
        known += [DealtCard(NUMBERS[card], up=True) for card in self.up]
        faces = [False] * self.hidden + [True] * self.more_up + [False] * self.more_down
        return [*known, *map(DealtCard, drawn, faces)]

    def taking(self, card: Card) -> Self:
        """With this as its next card, face up."""
        return self.shortened().plus(card)

    def plus(self, card: Card | None) -> Self:
        """With an extra card: this one face up, or an unknown one face down."""
        if card is None:
            return replace(self, more_down=self.more_down + 1)
        return replace(self, cards=(*self.cards, card), up=(*self.up, card))

    def shortened(self) -> Self:
        """With one card fewer to come."""
        if self.more_up:
            return replace(self, more_up=self.more_up - 1)
        return replace(self, more_down=max(self.more_down - 1, 0))

    def without(self, gone: Sequence[Card]) -> Self:
        cards, up = (tuple(card for card in held if card not in gone) for held in (self.cards, self.up))
        return replace(self, cards=cards, up=up)

    def replacing(self, gone: Sequence[Card]) -> Self:
        """With unknown cards in the place of these, the same way up."""
        up = sum(card in self.up for card in gone)
        return replace(self.without(gone), more_up=self.more_up + up, more_down=self.more_down + len(gone) - up)


class Unknowns(NamedTuple):
    holdings: dict[int, Holding]  # of each live seat
    unseen: list[Card]
    shared: int  # how many shared cards are still to come
    markers: tuple[str, ...]  # those still face down
    exchanges: bool  # cards may yet be swapped or passed

    @property
    def dealt_out(self) -> bool:
        """Whether every card that will play is already in a hand."""
        to_come = any(holding.to_come for holding in self.holdings.values())
        return not (to_come or self.shared or self.markers or self.exchanges)


def unknowns(seen: Observation) -> Unknowns:
    table, stages = seen.table, seen.variant.shape.stages
    known = {*seen.cards, *seen.thrown, *table.shared, *table.centre, *table.markers.values(), *table.seen_dead}
    known.update(card for seat in table.seats for card in seat.up)
    unseen = [card for card in seen.variant.deck if card not in known]
    holdings = {seat: _holding(seen, seat) for seat in table.live}
    shared = sum(stage.moves.shared for stage in stages[seen.place + 1 :])
    markers = tuple(name for name in table.markers if name not in table.turned)
    # Where the deck cannot cover a round, one shared card stands in for it.
    while (short := sum(each.unknown for each in holdings.values()) + shared + len(markers) - len(unseen)) > 0:
        if not any(holding.to_come for holding in holdings.values()):
            shared = max(shared - short, 0)
            break
        holdings = {seat: holding.shortened() for seat, holding in holdings.items()}
        shared += 1
    exchanges = any(stage.moves.swaps or stage.moves.passes for stage in stages[seen.place :])
    return Unknowns(holdings, unseen, shared, markers, exchanges)


def discards_ahead(seen: Observation) -> int:
    """Those that matter. With no more cards to come, a hand is as good as the best that can be kept of it."""
    later = [stage.moves for stage in seen.variant.shape.stages[seen.place + 1 :]]
    return sum(moves.discard for moves in later) if any(moves.dealt for moves in later) else 0


def _holding(seen: Observation, index: int) -> Holding:
    seat, stages = seen.table.seats[index], seen.variant.shape.stages
    now, later = stages[seen.place], [stage.moves for stage in stages[seen.place + 1 :]]
    due = sum(stage.moves.dealt for stage in stages[: seen.place + 1])
    owed = min(max(due - seen.dealt[index], 0), now.moves.dealt)
    to_come = owed + sum(moves.dealt for moves in later)
    more_up = min(min(owed, now.moves.up) + sum(moves.up + moves.expose for moves in later), to_come)
    held = seen.cards if index == seen.seat else seat.cards
    cards = tuple(card for card in held if card is not HIDDEN)
    pile = seen.pile if index == seen.seat and HIDDEN not in seen.pile else ()
    holding = Holding(cards, tuple(seat.up), len(held) - len(cards), more_up, to_come - more_up, pile, seat.declared)
    discards = discards_ahead(seen)
    if index != seen.seat and len(held) > len(now.faces):
        discards += now.moves.discard  # its turn has not come
    for _ in range(discards):
        holding = _discarding(seen, holding)
    return holding


def _discarding(seen: Observation, holding: Holding) -> Holding:
    """Less the card that it can best spare."""
    if holding.hidden:
        return replace(holding, hidden=holding.hidden - 1)
    kept = [holding.without([card]) for card in holding.cards if card not in holding.up]
    if not kept:
        return holding.shortened()
    return max(kept, key=lambda each: promise(seen, Seat(cards=list(each.cards), up=list(each.up))))


def promise(seen: Observation, seat: Seat) -> float:
    """How some cards look, for the share that they have declared for, or else the one that suits them best."""
    variant = seen.variant
    held = variant.cards_of(seen.table, seat)
    if len(variant.shares) == 1:
        return variant.shares[0].promise(variant, held)
    shares = [share for share in variant.shares if share.name == seat.declared] or variant.shares
    return max([share.promise(variant, held) for share in shares])
