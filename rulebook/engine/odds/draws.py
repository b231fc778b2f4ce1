"""The cards that each seat has yet to draw, where they are simply dealt, and what each draw scores."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from rulebook.engine.cards.card import HIDDEN, RANKS_SHIFT, Card, Suit
from rulebook.engine.rules.mechanics.base import Trait
from rulebook.engine.rules.mechanics.shares.base import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Reshuffled
from rulebook.engine.table.table import Seat, SeatCards, Table

from .limits import simply_dealt
from .playout import play_out
from .position import Position, copied
from .tally import NO_HAND, Scores, Tally
from .work import FULL, HOLDING, OWN_WILDS

Draw = tuple[Card, ...]  # down cards first, then up cards, then shared ones

_EVERY_SUIT = sum(suit.bit for suit in Suit)
_NEAR_FLUSH = 11 * _EVERY_SUIT  # so that a suit's fifth card carries into the top bit of its counter
_FLUSH = 16 * _EVERY_SUIT
_WILD_SHIFT = 40  # clear of the ranks
_BY_RANK = Trait.IGNORES_FACES | Trait.IGNORES_SUITS


class Needs(NamedTuple):
    """What one seat will get. Where faces cannot matter, all its cards count as down."""

    down: int
    up: int

    def ways(self, cards: int) -> int:
        return comb(cards, self.down) * comb(max(cards - self.down, 0), self.up)

    def draws(self, cards: Sequence[Card]) -> Iterator[Draw]:
        for down in combinations(cards, self.down):
            if not self.up:
                yield down
                continue
            for up in combinations([card for card in cards if card not in down], self.up):
                yield down + up


class Future(NamedTuple):
    needs: list[Needs]  # for each live seat
    shared: int

    def deals(self, cards: int) -> int:
        count = 1
        for needs in (*self.needs, Needs(self.shared, 0)):
            count *= needs.ways(cards)
            cards -= sum(needs)
        return count


def future_of(position: Position) -> Future | None:
    """Dealing the hand out once shows what everyone gets, even if the deck runs short. None if that can vary."""
    if position.ranges or not simply_dealt(position):
        return None
    game, stood = play_out(position, Random(0))
    dead_return = any(isinstance(event, Reshuffled) and not event.burns for event in game.events)
    if dead_return or not stood or game.table.live != position.live:
        return None
    needs = []
    for seat in position.live:
        before, after = position.table.seats[seat], game.table.seats[seat]
        count = len(after.cards) - len(before.cards) + before.cards.count(HIDDEN)
        up = len(after.up) - len(before.up) if position.variant.faces_matter else 0
        needs.append(Needs(count - up, up))
    shared = [card for card in game.table.shared if card not in position.table.shared]
    return Future(needs, len(shared))


def _wilds_are_steady(variant: Variant) -> bool:
    """Whether what is wild for a seat is the same whatever it draws."""
    return all(Trait.IGNORES_FACES in wild.promises() and not wild.personal for wild in variant.wilds)


def goes_by_rank(variant: Variant, share: Share) -> bool:
    """Whether hands of the same ranks score the same, unless they make a flush."""
    return _wilds_are_steady(variant) and _BY_RANK in share.promises()


class Scorer:
    """Scores the draws of the live seats with each share's own scorer, and counts the work.

    Where a share looks only at ranks and flushes, hands of the same ranks that make no flush are scored once.
    Where it looks only at the best down card, each card is.
    """

    def __init__(self, position: Position, future: Future, tally: Tally) -> None:
        variant = self.variant = position.variant
        self.position, self.future, self.tally = position, future, tally
        self._table = copied(position.table)
        self._table.shown_down = True
        self._shared = [card for card in position.table.shared if card is not HIDDEN]
        self._seats = [position.table.seats[seat] for seat in position.live]
        self._known = [[card for card in seat.cards if card is not HIDDEN] for seat in self._seats]
        self._steady = _wilds_are_steady(variant)
        self._wild = [variant.wild_cards(position.table, seat) for seat in self._seats]
        self._weights = [{card: _weight(card, wild) for card in position.unseen}.__getitem__ for wild in self._wild]
        self._bases = [
            _NEAR_FLUSH + sum(_weight(card, wild) for card in known + self._shared)
            for known, wild in zip(self._known, self._wild, strict=True)
        ]
        self._by_rank = [goes_by_rank(variant, share) for share in variant.shares]
        self._all_by_rank = all(self._by_rank)
        self._scorers = [share.score if share.conditions else share.rank for share in variant.shares]
        self._holding = HOLDING if self._steady else HOLDING + OWN_WILDS
        self._by_ranks: dict[int, Scores] = {}
        others = [at for at, by_rank in enumerate(self._by_rank) if not by_rank]
        by_card = all(variant.shares[at].best_down_card and not variant.shares[at].conditions for at in others)
        # A drill's smaller budget goes without, since the question in a link depends on how many deals that buys.
        looked_up = others if by_card and tally.work.left >= FULL else []
        self._by_card = [[self._card_scores(at, seat) for at in looked_up] for seat in self._seats]

    def _card_scores(self, at: int, seat: Seat) -> tuple[int, Callable[[Card], int], int]:
        """A share's place, the seat's score for it with each further down card, and its score with none."""

        def score(*more: Card) -> int:
            cards = [*(card for card in seat.down if card is not HIDDEN), *more]
            found = self._scorers[at](self.variant, SeatCards(cards, [], Seat(cards=cards)))
            return NO_HAND if found is None else found

        return at, {card: score(card) for card in self.position.unseen}.__getitem__, score()

    def scores(self, place: int, draw: Draw) -> Scores:
        """For the live seat in this place, one score for each share."""
        tally = sum(map(self._weights[place], draw), self._bases[place])
        if tally & _FLUSH:
            return self._fresh(place, draw, None)
        known = self._by_ranks.get(tally >> RANKS_SHIFT)
        if known is None:
            known = self._by_ranks[tally >> RANKS_SHIFT] = self._fresh(place, draw, None)
            return known
        if self._all_by_rank:
            return known
        if not (by_card := self._by_card[place]):
            return self._fresh(place, draw, known)
        scores, down = list(known), draw[: self.future.needs[place].down]
        for at, with_card, without in by_card:
            scores[at] = score = max(map(with_card, down)) if down else without
            if score not in self.tally.examples[at]:
                return self._fresh(place, draw, known)
        return tuple(scores)

    def _fresh(self, place: int, draw: Draw, by_ranks: Scores | None) -> Scores:
        held, scores, spent = self._held(place, draw), [], self._holding
        costs = self.tally.costs(held)
        for at, scorer in enumerate(self._scorers):
            if by_ranks and self._by_rank[at]:
                scores.append(by_ranks[at])
                continue
            score = scorer(self.variant, held)
            spent += costs[at]
            scores.append(NO_HAND if score is None else score)
            self.tally.examples[at].setdefault(scores[-1], held)
        self.tally.work.left -= spent
        return tuple(scores)

    def _held(self, place: int, draw: Draw) -> SeatCards:
        down, up = self.future.needs[place]
        seat = Seat(0, [*self._known[place], *draw[: down + up]], [*self._seats[place].up, *draw[down : down + up]])
        if not self._steady:
            self._table.seats[self.position.live[place]] = seat
            self._table.shared = [*self._shared, *draw[down + up :]]
            return self.variant.cards_of(self._table, seat)
        cards, wild = [*seat.cards, *self._shared, *draw[down + up :]], self._wild[place]
        if not wild:
            return SeatCards(cards, [], seat)
        return SeatCards([card for card in cards if card not in wild], [card for card in cards if card in wild], seat)

    def table_with(self, draws: Sequence[Draw]) -> Table:
        """The table at the showdown, after a draw for each live seat."""
        seats = self.position.table.seats.copy()
        for place, draw in enumerate(draws):
            seats[self.position.live[place]] = self._held(place, draw).seat
        return replace(self._table, seats=seats, shared=[*self._shared, *draws[0][sum(self.future.needs[0]) :]])


def _weight(card: Card, wild: frozenset[Card]) -> int:
    """A hand's weights add up as its cards do, but a wild counts for every suit, and its rank is kept apart."""
    return (card >> RANKS_SHIFT << RANKS_SHIFT + _WILD_SHIFT) + _EVERY_SUIT if card in wild else int(card)
