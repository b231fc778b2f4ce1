"""Choices of cards, and the declare: each way is tried in the same deals, and its price set against what it gains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb
from statistics import fmean
from typing import Any, NamedTuple

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.choices import (
    BidChoice,
    Choice,
    DeclareChoice,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    TargetChoice,
)
from rulebook.engine.rules.mechanics.base import ForcedOutcome
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.table import Seat

from .staying import bets_ahead
from .trials import Estimate, Trials
from .unknowns import Holding, promise

SHORTLIST = 3  # the ways that look best at a glance, which alone are dealt out
_MOST_GLANCED_AT = 40
_PART_BID = 0.3  # of what first pick is worth, since every bid is paid and only one wins


class Way(NamedTuple):
    answer: Any
    equity: Estimate
    price: int = 0

    def worth(self, pot: int) -> float:
        return self.equity.percent * pot / 100 - self.price


@dataclass(frozen=True, slots=True)
class Choosing:
    ways: tuple[Way, ...]  # the best first
    pot: int  # a guess at the final pot

    @property
    def answer(self) -> Any:
        return self.ways[0].answer


@dataclass(frozen=True, slots=True)
class Bidding:
    answer: int
    card: Card  # the one that it wants
    equity: Estimate  # with that card
    usual: int  # the percentage with an average one of those on offer
    pot: int

    @property
    def best(self) -> int:
        return self.equity.percent

    @property
    def worth(self) -> float:
        return (self.best - self.usual) * self.pot / 100


@dataclass(frozen=True, slots=True)
class Scrambling:
    answer: bool
    equity: Estimate
    even: int


def final_pot(seen: Observation) -> int:
    """As if two players paid one bet in every round left."""
    return seen.table.pot + 2 * bets_ahead(seen)


def _weighed(trials: Trials, options: Sequence[tuple[Any, Holding, int]]) -> Choosing:
    estimates = trials.compare([hand for _, hand, _ in options])
    ways = [Way(answer, equity, price) for (answer, _, price), equity in zip(options, estimates, strict=True)]
    return _ranked(trials.seen, ways)


def _ranked(seen: Observation, ways: Sequence[Way]) -> Choosing:
    """Of equal ways, the earlier comes first."""
    pot = final_pot(seen)
    return Choosing(tuple(sorted(ways, key=lambda way: -way.worth(pot))), pot)


def _look(seen: Observation, hand: Holding) -> float:
    return promise(seen, Seat(cards=list(hand.cards), up=list(hand.up)))


def is_fatal(seen: Observation, card: Card | None) -> bool:
    return card is not None and any(
        listener.forced_outcome(card) is ForcedOutcome.FOLDS for listener in seen.variant.listeners
    )


def judge_lots(choice: LotChoice, trials: Trials) -> Choosing:
    seen, own = trials.seen, trials.own
    lots = [lot for lot in choice.lots if not is_fatal(seen, lot.card)] or choice.lots
    shown = [(lot, own.taking(lot.card), lot.price) for lot in lots if lot.card]
    shown.sort(key=lambda option: option[2] / final_pot(seen) - _look(seen, option[1]) / 4)
    return _weighed(trials, shown[:SHORTLIST] + [(lot, own, lot.price) for lot in lots if not lot.card])


def judge_target(choice: TargetChoice, trials: Trials) -> Choosing:
    """It counts what the card adds to this hand. A down card comes from the best board."""
    seen, own = trials.seen, trials.own
    shown = [(target, own.plus(target.card), 0) for target in choice.targets if target.card]
    shown.sort(key=lambda option: -_look(seen, option[1]))
    down = {target.seat: target for target in choice.targets if target.seat is not None and not target.card}
    best = sorted(down, key=lambda seat: -_look(seen, trials.unknown.holdings[seat]))[:1]
    blind = [(down[seat], own.plus(None), 0) for seat in best]
    return _weighed(trials, [*shown[: SHORTLIST - 1], *blind, (choice.least, own, 0)])


def judge_bid(choice: BidChoice, trials: Trials) -> Bidding | None:
    cards = trials.seen.table.centre
    if not cards:
        return None
    equities = trials.compare([trials.own.taking(card) for card in cards])
    best, usual = max(equities), round(100 * fmean(equity.share for equity in equities))
    bidding = Bidding(0, cards[equities.index(best)], best, usual, final_pot(trials.seen))
    return replace(bidding, answer=min(int(bidding.worth * _PART_BID * (0.5 if choice.short_text else 1)), choice.most))


def judge_declare(choice: DeclareChoice, trials: Trials) -> Choosing:
    return _weighed(trials, [(way, replace(trials.own, declared=way), 0) for way in choice.ways])


def judge_offer(choice: OfferChoice, trials: Trials) -> Choosing | Scrambling | None:
    own, seen = trials.own, trials.seen
    if choice.offer is Offer.SCRAMBLE:
        equity, even = trials.estimate(), round(100 / len(seen.table.live))
        return Scrambling(equity.percent < even, equity, even)
    if choice.offer is Offer.MAKE_WILD:
        tamed = trials.on(replace(seen.table, tame=seen.table.tame.union(own.up[-1:])))
        return _ranked(seen, [Way(False, tamed.estimate()), Way(True, trials.estimate(), choice.price)])
    if choice.offer is Offer.MORE_CARDS:
        changed = own.plus(None)
    elif choice.offer is Offer.SWAP and own.cards:
        hands = sorted((own.replacing([card]) for card in own.cards), key=lambda hand: -_look(seen, hand))
        both = _weighed(trials, [(False, own, 0), *((True, hand, choice.price) for hand in hands[:SHORTLIST])])
        return _ranked(seen, [next(way for way in both.ways if way.answer is answer) for answer in (False, True)])
    elif choice.offer is Offer.OTHER_WAY_UP:
        step = -1 if seen.variant.shape.stages[seen.place].moves.up else 1
        if min(own.more_up + step, own.more_down - step) < 0:
            return None
        changed = replace(own, more_up=own.more_up + step, more_down=own.more_down - step)
    else:
        return None
    return _weighed(trials, [(False, own, 0), (True, changed, choice.price)])


def judge_places(choice: PlacesChoice, trials: Trials) -> Choosing | None:
    """None where the seat cannot see its cards, or where no way of choosing changes who wins."""
    seen = trials.seen
    if any(seen.cards[place] is HIDDEN for place in choice.places):
        return None
    if choice.purpose is Purpose.EXPOSE and not seen.variant.faces_matter:
        return None
    if _after(choice, trials, choice.least) is None:
        return None

    def look(places: Sequence[int]) -> float:
        hand = _after(choice, trials, places)
        assert hand
        if not hand.pile:
            return _look(seen, hand)
        held = seen.variant.cards_of(seen.table, Seat(cards=list(hand.cards), up=list(hand.up), pile=hand.pile))
        return sum(share.promise(seen.variant, held) for share in seen.variant.shares)

    places = list(choice.places)
    if comb(len(places), choice.count) > _MOST_GLANCED_AT:
        places.sort(key=lambda place: -look([place]))
        while comb(len(places), choice.count) > _MOST_GLANCED_AT:
            places.pop()
    ways = choice.allowed[:_MOST_GLANCED_AT] or combinations(sorted(places), choice.count)
    best = sorted(ways, key=look, reverse=True)[:SHORTLIST]
    return _weighed(trials, [(each, hand, 0) for each in best if (hand := _after(choice, trials, each))])


def way_off_the_shortlist(choice: Choice[Any], trials: Trials, answer: Any, deals: int) -> Way:
    """Given fresh `trials` and the number of `deals` that the shortlist had, it is tried as those were."""
    own, price = trials.own, 0
    hand: Holding | None
    if isinstance(choice, PlacesChoice):
        hand = _after(choice, trials, answer)
    elif isinstance(choice, LotChoice):
        if is_fatal(trials.seen, answer.card):
            return Way(answer, Estimate(0, 0, deals, 1), answer.price)
        hand, price = own.taking(answer.card) if answer.card else own, answer.price
    else:
        assert isinstance(choice, TargetChoice)
        hand = own.plus(answer.card)
    assert hand
    return Way(answer, trials.compare([hand], deals)[0], price)


def _after(choice: PlacesChoice, trials: Trials, places: Sequence[int]) -> Holding | None:
    own, cards = trials.own, tuple(trials.seen.cards[place] for place in places)
    match choice.purpose:
        case Purpose.DISCARD:
            return own.without(cards)
        case Purpose.GIVE | Purpose.PASS | Purpose.SWAP:
            return own.replacing(cards)
        case Purpose.EXPOSE:
            return replace(own, up=own.up + cards)
        case Purpose.SET_ASIDE:
            return replace(own, pile=cards)
    return None
