"""Finishes a position's hands, many deals at a time: off the deck where it can, or else by the game's steps."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from math import comb, prod
from operator import attrgetter
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.table.events import Reshuffled
from rulebook.engine.table.table import Seat

from ..playing_out_by_steps import Opening, Watched, play_out
from ..position import Position
from ..ranges import drawn_together
from ..which_hands_have_odds import simply_dealt
from ..work_budget import CARD, EVENT, GAME, OPENING, SEAT, Work
from .card_bitmasks import NUMBERS, Bools, DealtCard, Hands, Ints, Scores, hands_of, numbers_of, sets_held
from .look_up_scores import look_up_cost, one_by_one_cost, scores_of
from .shuffling import every_deal, every_set, likely_holes, shuffled

Draws = NDArray[np.int8]  # card numbers, one draw in each column, from the lowest up

_FEWEST_TRIES = 2048  # at seating the ranges, since each try is weighed against the best of its batch


class Moment(NamedTuple):
    """The deals at some point on their way: as they began, or at a betting round."""

    place: int  # in the variant's plan
    big: bool
    hands: Ints  # by field of `Hands`, seat and deal
    live: Bools  # by seat and deal. Nobody is, in a deal that never gets here.
    fees: Ints  # by seat and deal, since the position


class Deals(NamedTuple):
    """Finished deals. Its seats are those that were live in the position."""

    hands: Sequence[Hands]  # by seat
    scores: Scores  # by share, seat and deal
    live: Bools | None = None  # by seat and deal, where a rule can put a seat out. Nobody is live in a misdeal.
    moments: Sequence[Moment] = ()  # where the position has players


class Sampler:
    most: int  # deals in a batch
    fewest: int
    finest = 0.0  # the narrowest margin that is worth its time

    def __init__(self, position: Position, work: Work) -> None:
        self.position, self.work = position, work

    def sample(self, rng: np.random.Generator, count: int) -> Deals:
        """Up to so many deals, since those in which ranges clash are dropped."""
        raise NotImplementedError

    def _holdings(self, rng: np.random.Generator, count: int) -> tuple[list[Ints], int]:
        """The cards for each of the position's `patterns`, and in how many deals."""
        if likely := list(self.position.likely.values()):
            return likely_holes(likely, numbers_of(self.position.unseen), rng, count), count
        patterns, tries = self.position.patterns, max(count, _FEWEST_TRIES)
        self.work.left -= tries * sum(each.cost for each in patterns)
        drawn = [cards[:, :count] for cards in drawn_together(patterns, rng, tries)]
        return drawn, drawn[0].shape[1] if drawn else count

    def _scored(self, hands: Sequence[Hands], live: Bools | None, moments: Sequence[Moment]) -> Deals:
        variant = self.position.variant
        self.work.left -= len(hands) * len(hands[0].cards) * look_up_cost(variant)
        return Deals(hands, np.stack([scores_of(variant, each, self.work) for each in hands], axis=1), live, moments)


def sampler_for(position: Position, work: Work) -> Sampler:
    """Dealing the hand out once shows what everyone gets, even if the deck runs short, unless that can vary."""
    if simply_dealt(position):
        game, stood = play_out(position, Random(0))
        dead_return = any(isinstance(event, Reshuffled) and not event.burns for event in game.events)
        if stood and not dead_return and game.table.live == position.live:
            return OffTheDeck(position, work, game)
    return ByTheSteps(position, work)


class ByTheSteps(Sampler):
    """For games in which a later card can set something off."""

    most, fewest, finest = 500, 50, 0.005

    def sample(self, rng: np.random.Generator, count: int) -> Deals:
        position, variant = self.position, self.position.variant
        (drawn, count), seed = self._holdings(rng, count), int(rng.integers(1 << 62))
        random = Random(seed)
        sets = np.zeros((count, len(position.live), len(Hands._fields)), np.int64)
        live = np.zeros((len(position.live), count), bool)
        watched = []
        for deal in range(count):
            if position.players:
                if deal and (self.work.left < 0 or deal == self.most):
                    sets, live = sets[:deal], live[:, :deal]
                    break
                random.seed(seed + deal)  # so that a choice made otherwise meets the same decks
            game, stood = play_out(position, random, [cards[:, deal].tolist() for cards in drawn])
            self.work.left -= GAME + EVENT * len(game.events) + SEAT * len(position.live)
            for place, index in enumerate(position.live if stood else ()):
                seat = game.table.seats[index]
                sets[deal, place], live[place, deal] = sets_held(variant, game.table, seat), seat.live
            if isinstance(game, Watched):
                game.place = len(variant.plan)
                game.note()
                self.work.left -= OPENING * len(game.openings) * len(position.live)
                watched.append(game.openings)
        return self._scored([Hands(*each) for each in sets.transpose(1, 2, 0)], live, self._moments(watched))

    def _moments(self, deals: Sequence[Sequence[Opening]]) -> list[Moment]:
        """A step in which cards are turned has more betting rounds in one deal than in another."""
        found: dict[tuple[int, int, bool], Ints] = {}
        for deal, openings in enumerate(deals):
            for place, rounds in groupby(openings, key=attrgetter("place")):
                for nth, (_, big, seats) in enumerate(rounds):
                    if (place, nth, big) not in found:
                        found[place, nth, big] = np.zeros((*np.shape(seats)[::-1], len(deals)), np.int64)
                    found[place, nth, big][..., deal] = np.transpose(seats)
        stacks = np.array([[self.position.table.seats[seat].stack] for seat in self.position.live])
        return [
            Moment(place, big, rows[:-1], rows[0] != 0, (stacks - rows[-1]) * rows.any(axis=(0, 1)))
            for (place, _, big), rows in sorted(found.items())
        ]


class _Hand(NamedTuple):
    """How one seat's hand ends."""

    cards: list[tuple[Card, bool]]  # in the order dealt, each with whether it is up. Those not known are HIDDEN.
    ranged: list[int]  # the places that its range fills
    drawn: list[list[int]]  # and those that the deck does, in groups within which the order cannot matter

    @property
    def draws(self) -> int:
        return sum(map(len, self.drawn))


class OffTheDeck(Sampler):
    """For positions in which each seat just gets the next cards. It can also list every deal."""

    most, fewest = 8192, 1024

    def __init__(self, position: Position, work: Work, example: Game) -> None:
        super().__init__(position, work)
        self._end = end = example.table
        self._openings = example.openings if isinstance(example, Watched) else []
        self.seats = [self._hand(seat, end.seats[seat]) for seat in position.live]
        self._unseen = numbers_of(position.unseen)
        self._known_shared = [NUMBERS[card] for card in end.shared if card not in position.unseen]
        self.shared = len(end.shared) - len(self._known_shared)  # those still to be drawn
        self._cuts = list(accumulate(hand.draws for hand in self.seats))

    def _hand(self, index: int, end: Seat) -> _Hand:
        variant, seat = self.position.variant, self.position.table.seats[index]
        holdings, up = self.position.holdings.get(index), iter(seat.up)
        faces = holdings.faces if holdings else [card in seat.up for card in seat.cards]
        cards = [(next(up) if face else card, face) for card, face in zip(seat.cards, faces, strict=True)]
        cards += [(HIDDEN, card in end.up) for card in end.cards[len(cards) :]]
        ranged = holdings.places if holdings else []
        if index in self.position.likely:
            ranged = [place for place, card in enumerate(seat.cards) if card is HIDDEN]
        places = [place for place, (card, _) in enumerate(cards) if card is HIDDEN and place not in ranged]
        if not variant.faces_matter:
            return _Hand(cards, ranged, [places])
        down, shown = ([place for place in places if cards[place][1] is face] for face in (False, True))
        door = 0 if seat.up else 1  # it may pick a wild
        return _Hand(cards, ranged, [down, shown[:door], shown[door:]])

    @property
    def cost(self) -> float:
        """Of one deal, leaving out the hands that must be ranked one by one."""
        return CARD * (self._cuts[-1] + self.shared) + len(self.seats) * look_up_cost(self.position.variant)

    def sample(self, rng: np.random.Generator, count: int) -> Deals:
        held, count = self._holdings(rng, count)
        taken = np.vstack([np.zeros((0, count), np.int64), *held])
        return self._deals(held, shuffled(self._unseen, self._cuts[-1] + self.shared, rng, taken))

    def _deals(self, held: Sequence[Ints], drawn: Ints) -> Deals:
        self.work.left -= CARD * drawn.size
        *own, shared = np.split(drawn, self._cuts)
        by_seat = dict(zip(self.position.ranges or self.position.likely, held, strict=False))
        cards = [
            self._cards(hand, [*by_seat.get(seat, ()), *rows])
            for seat, hand, rows in zip(self.position.live, self.seats, own, strict=True)
        ]
        moments = [self._moment(opening, cards, shared) for opening in self._openings]
        return self._scored([self._hands(each, shared) for each in cards], None, moments)

    def _moment(self, opening: Opening, cards: Sequence[Sequence[DealtCard]], shared: Ints) -> Moment:
        """Each seat has as many of its cards as it then had in the example, and the same way up."""
        hands = []
        for seat, dealt, (held, up, common, *_) in zip(self.position.live, cards, opening.seats, strict=True):
            faces = [bool(up >> NUMBERS[card] & 1) for card in self._end.seats[seat].cards[: held.bit_count()]]
            so_far = [DealtCard(card.number, face) for card, face in zip(dealt, faces, strict=False)]
            hands.append(self._hands(so_far, shared[: common.bit_count() - len(self._known_shared)]))
        sets = np.stack(hands, axis=1)
        return Moment(opening.place, opening.big, sets, np.ones(sets.shape[1:], bool), np.zeros_like(sets[0]))

    def _cards(self, hand: _Hand, rows: Sequence[Ints]) -> list[DealtCard]:
        places = [*hand.ranged, *(place for group in hand.drawn for place in group)]
        filled = dict(zip(places, rows, strict=True))
        return [
            DealtCard(filled[place] if card is HIDDEN else NUMBERS[card], up)
            for place, (card, up) in enumerate(hand.cards)
        ]

    def _hands(self, cards: Sequence[DealtCard], shared: Ints) -> Hands:
        position = self.position
        return hands_of(position.variant, position.table, cards, [*self._known_shared, *shared], shared.shape[1])

    # Counting, as opposed to sampling

    def _ways(self, sizes: Sequence[int], taken: int = 0) -> int:
        before = accumulate(sizes, initial=taken)
        return prod(comb(len(self._unseen) - gone, size) for size, gone in zip(sizes, before, strict=False))

    @property
    def _sizes(self) -> list[int]:
        return [*(len(group) for hand in self.seats for group in hand.drawn), self.shared]

    @property
    def deals(self) -> float:
        """How many there are, at most. Ranges that clash make fewer."""
        patterns = self.position.patterns
        if any(each.listed is None for each in patterns):
            return float("inf")
        held = prod(each.count for each in patterns)
        return held * self._ways(self._sizes, sum(len(each.places) for each in patterns))

    def draws(self, place: int) -> int:
        """How many ways one seat's hand can end, whatever the others get."""
        hand, holdings = self.seats[place], self.position.holdings.get(self.position.live[place])
        held = holdings.count if holdings else 1
        return held * self._ways([*map(len, hand.drawn), self.shared], len(hand.ranged))

    @property
    def one_by_one_cost(self) -> float:
        """Of every seat's every draw, where no table holds its score."""
        shared = len(self._known_shared) + self.shared
        return sum(
            self.draws(place) * one_by_one_cost(self.position.variant, len(hand.cards) + shared)
            for place, hand in enumerate(self.seats)
        )

    def every_deal(self) -> Iterator[Deals]:
        listed = [each.listed for each in self.position.patterns if each.listed is not None]
        cuts = list(accumulate(map(len, listed)))
        for cards in every_deal([*listed, *(every_set(self._unseen, size) for size in self._sizes)]):
            *held, drawn = np.split(cards, cuts)
            yield self._deals(held, drawn)

    def every_draw(self, place: int) -> tuple[Draws, Scores]:
        """Each way that one seat's hand can end, and its scores, where there is no range and no shared card to come."""
        hand = self.seats[place]
        choices = [every_set(self._unseen, len(group)) for group in hand.drawn]
        draws, scores = [], []
        for cards in every_deal(choices):
            draws.append(np.sort(cards, axis=0).astype(np.int8))
            scores.append(scores_of(self.position.variant, self._hands(self._cards(hand, list(cards)), cards[:0])))
        return np.hstack(draws), np.hstack(scores)
