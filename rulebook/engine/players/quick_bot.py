"""A quick player, sensible enough that its hands look like real ones. It never reads another's board."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import accumulate, combinations
from math import comb
from statistics import fmean
from typing import Any

from rulebook.engine.cards.card import HIDDEN, Card, Rank, card_of
from rulebook.engine.ranking.high import high_score
from rulebook.engine.rules.choices import (
    BidChoice,
    Choice,
    DeclareChoice,
    DrawChoice,
    Lot,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    Target,
    TargetChoice,
    Wager,
    WagerChoice,
)
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import BOTH, Seat, SeatCards

# Promise is measured by the shares: about 0 for an ordinary hand, 1 for a strong one, -1 for a poor one.
_GAIN_FROM_A_PASS = 0.1  # for each card passed, in everyone's hand
_MOST_WAYS_TRIED = 40
_USUAL_SIZE = 7
_EACH_RANK = [card_of(rank, rank % 4) for rank in Rank]


def _worth_of_a_chip(seen: Observation) -> float:
    """A big bet is worth 1 in promise."""
    return 1 / seen.stakes.big


def quick_bots(players: int, seed: int, folds: bool = True) -> list["QuickBot"]:
    """One for each seat. Their luck comes from a hash of the seed, so it tells them nothing of the deck."""
    stream = blake2b(str(seed).encode(), digest_size=8).hexdigest()
    return [QuickBot(f"{stream} {seat}", folds) for seat in range(players)]


class QuickBot:
    """Its luck depends only on its `stream` and on how far the hand has got, so it plays the same in a resumed hand."""

    def __init__(self, stream: str, folds: bool = True, ways: int = _MOST_WAYS_TRIED) -> None:
        """With more `ways` than that to choose some cards, it judges each card alone."""
        self.stream, self.folds, self.ways = stream, folds, ways
        self._sized_up: tuple[object, float] = (None, 0)

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        match choice:
            case WagerChoice():
                return self._wager(choice, seen)
            case OfferChoice():
                return self._accepts(choice, seen)
            case DrawChoice():
                return self._draw(choice, seen)
            case PlacesChoice():
                return _select(choice, seen, self.ways)
            case LotChoice():
                return _take(choice, seen)
            case TargetChoice():
                return self._target(choice, seen)
            case BidChoice():
                return self._bid(choice, seen)
            case DeclareChoice():
                return self._declare(choice, seen)
        return choice.least

    def _luck(self, occasion: object) -> float:
        return int.from_bytes(blake2b(f"{self.stream} {occasion}".encode(), digest_size=4).digest()) / 2**32

    def _confidence(self, seen: Observation) -> float:
        """It is fixed for a betting round."""
        began = len(seen.betting) - 1 - len(seen.rounds[-1])
        if self._sized_up[0] != (began, seen.cards):
            held, variant = _known(seen), seen.variant
            # Everyone's hand is better where there are two ways to win, or where up cards are chosen.
            par = 0.3 * (len(variant.shares) - 1) + 0.2 * len(held.seat.up) * len(variant.supplies)
            par += _GAIN_FROM_A_PASS * _passed_so_far(seen)
            self._sized_up = (began, seen.cards), _promise(seen, held) - par + 0.8 * self._luck(-began) - 0.4
        return self._sized_up[1]

    def _wager(self, choice: WagerChoice, seen: Observation) -> Wager:
        confidence, stay = self._confidence(seen), choice.wagers[0]
        pressure = stay.total / seen.stakes.big
        if (margin := confidence - (0.35 + 1.1 * pressure)) > 0:
            if choice.span:  # the surer it is, the more it bets
                return choice.bets[min(int(2 * margin * len(choice.bets)), len(choice.bets) - 1)]
            return (choice.bets or [stay])[-1]
        if self.folds and stay.action is Action.CALL:
            price = choice.to_call / (choice.to_call + seen.table.pot)
            if confidence < 1.6 * price + 0.1 * pressure - 0.75:
                return choice.wagers[-1]
        return stay

    def _accepts(self, choice: OfferChoice, seen: Observation) -> bool:
        promise, luck, price = _promise(seen, _known(seen)), self._luck(seen.turn), choice.price
        match choice.offer:
            case Offer.STAY_IN:
                return not self.folds or promise + luck > price / (8 * seen.stakes.big)
            case Offer.MORE_CARDS | Offer.MAKE_WILD:
                return luck > price / (2 * seen.stakes.big)
            case Offer.SWAP:
                held = _known(seen)
                spare = max((_promise(seen, _without(held, [card])) for card in held.seat.cards), default=promise)
                return spare - promise > luck * price * _worth_of_a_chip(seen)  # some card is doing nothing
            case Offer.SCRAMBLE:
                return promise < luck - 0.4
        return promise + luck > 0.7 + price * _worth_of_a_chip(seen)  # a good hand pays to keep its wilds as they are

    def _draw(self, choice: DrawChoice, seen: Observation) -> tuple[int, ...]:
        """It throws away its least useful card, for as long as that looks worth the price."""
        held, gone = _known(seen), list[Card]()
        promise, cost = _promise(seen, held), self._luck(seen.turn) * choice.price * _worth_of_a_chip(seen)
        for _ in range(min(choice.count, len(held.seat.cards))):
            without = {c: _promise(seen, _without(held, [*gone, c])) for c in held.seat.cards if c not in gone}
            spare = max(without, key=without.__getitem__)
            if without[spare] - promise <= cost:
                break
            promise, gone = without[spare], [*gone, spare]
        return tuple(sorted(map(seen.cards.index, gone)))

    def _target(self, choice: TargetChoice, seen: Observation) -> Target:
        """An up card that helps, or else anyone's down card."""
        unseen = _promise(seen, _known(seen))

        def worth(target: Target) -> float:
            if target.card:
                return _promise(seen, _known(seen, target.card))
            return unseen - (1 if target.seat is None else 0.1 * self._luck((seen.turn, target.seat)))

        return max(choice.options, key=worth)

    def _bid(self, choice: BidChoice, seen: Observation) -> int:
        gains = [_promise(seen, _known(seen, card)) for card in seen.table.centre]
        spread = max(gains) - fmean(gains)
        return min(int(spread * self._luck(seen.turn) * seen.stakes.small), choice.most)

    def _declare(self, choice: DeclareChoice, seen: Observation) -> str:
        held, variant = _known(seen), seen.variant
        hopes = {share.name: share.promise(variant, held) for share in variant.shares if share.name in choice.options}
        if BOTH in choice.options and min(hopes.values()) > 1.2 - self._luck(seen.turn):
            return BOTH
        return max(hopes, key=hopes.__getitem__)


def _passed_so_far(seen: Observation) -> int:
    passes = seen.variant.derived(_passes_by_street)
    return passes[seen.table.street] if passes else 0


def _passes_by_street(variant: Variant) -> dict[str, int]:
    stages = variant.shape.stages
    totals = list(accumulate(stage.moves.passes for stage in stages))
    return {stage.street: total for stage, total in zip(stages, totals, strict=True)} if totals[-1] else {}


def _take(choice: LotChoice, seen: Observation) -> Lot:
    unseen = _promise(seen, _known(seen)) - 0.1  # most cards leave a hand looking a little worse
    if len(seen.variant.faces) < _USUAL_SIZE:  # but in a short hand one card is too much to guess at
        some = (card for card in _EACH_RANK if card not in seen.cards)
        unseen = fmean([_promise(seen, _known(seen, card)) for card in some] or [unseen])

    def worth(lot: Lot) -> float:
        promise = _promise(seen, _known(seen, lot.card)) if lot.card else unseen
        return promise - lot.price * _worth_of_a_chip(seen)

    return max(choice.options, key=worth)


def _select(choice: PlacesChoice, seen: Observation, ways: int) -> tuple[int, ...]:
    if any(seen.cards[place] is HIDDEN for place in choice.places):
        return choice.least
    held = _known(seen)

    def worth(places: Sequence[int]) -> tuple[float, int]:
        cards = [seen.cards[place] for place in places]
        if choice.purpose is Purpose.SET_ASIDE:
            return _balance(held, cards), 0
        if choice.purpose in (Purpose.EXPOSE, Purpose.STACK):
            return _hidden_strength(seen, cards)
        return _promise(seen, _without(held, cards)), 0

    if choice.allowed:
        return max(choice.allowed, key=worth)
    if comb(len(choice.places), choice.count) <= ways:
        return max(combinations(choice.places, choice.count), key=worth)
    return tuple(sorted(choice.places, key=lambda place: worth([place]), reverse=True)[: choice.count])


def _known(seen: Observation, extra: Card | None = None) -> SeatCards:
    """What a seat knows it holds, with one more up card if it is thinking of taking one."""
    return seen.variant.cards_of(seen.table, seen.own.with_up_card(extra) if extra else seen.own)


def _promise(seen: Observation, held: SeatCards) -> float:
    variant = seen.variant
    if len(variant.shares) == 1:
        return variant.shares[0].promise(variant, held)
    return max([share.promise(variant, held) for share in variant.shares])


def _without(held: SeatCards, gone: Sequence[Card]) -> SeatCards:
    seat = Seat(cards=[card for card in held.seat.cards if card not in gone], up=held.seat.up)
    return held.only([card for card in held.cards if card not in gone])._replace(seat=seat)


def _hidden_strength(seen: Observation, shown: Sequence[Card]) -> tuple[float, int]:
    """Turn up whatever leaves the hand best, and after that whatever leaves the most in the hole."""
    own = seen.own
    held = seen.variant.cards_of(seen.table, Seat(cards=own.cards, up=[*own.up, *shown]))
    hole = _without(held, held.seat.up)
    return _promise(seen, held), high_score(hole.naturals, len(hole.wilds))


def _balance(held: SeatCards, pile: Sequence[Card]) -> int:
    """A category gained in the small pile is worth about two in the large."""
    large, small = _without(held, pile), held.only(pile)
    return high_score(large.naturals, len(large.wilds)) + 2 * high_score(small.naturals, len(small.wilds))
