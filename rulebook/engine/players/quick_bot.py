"""A player sensible enough that its hands look like real ones. It sees only what its seat may see."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.high import high_score
from rulebook.engine.rules.boards import board
from rulebook.engine.rules.choices import Lot, Offer, Purpose
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import BOTH, Seat, SeatCards

if TYPE_CHECKING:
    from rulebook.engine.rules.betting import Wager
    from rulebook.engine.rules.game import Game

# Promise is measured by the shares: about 0 for an ordinary hand, 1 for a strong one, -1 for a poor one.
_WORTH_OF_A_CHIP = 0.1


class Bot:
    def __init__(self, folds: bool = True) -> None:
        self.folds = folds
        self._round: tuple[int, int] | None = None
        self._confidence: dict[int, float] = {}

    def wager(self, game: Game, seat: int, options: Sequence[Wager]) -> Wager:
        if self._round != (game.deal_began, game.rounds):
            self._round, self._confidence = (game.deal_began, game.rounds), {}
        if seat not in self._confidence:
            held, variant = _known(game, seat), game.variant
            # Everyone's hand is better where there are two ways to win, or where up cards are chosen.
            par = 0.3 * (len(variant.shares) - 1) + 0.2 * len(held.seat.up) * len(variant.supplies)
            self._confidence[seat] = _promise(game, held) - par + 0.8 * game.rng.random() - 0.4
        confidence, stay = self._confidence[seat], options[0]
        pressure = stay.total / game.stakes.big
        stronger = [option for option in options if option.action.aggressive] if confidence > 0.35 else None
        if stronger and confidence > 0.35 + 1.1 * pressure:
            return stronger[-1]
        if self.folds and stay.action is Action.CALL:
            cost = stay.total - game.table.seats[seat].bet
            if confidence < 1.6 * cost / (cost + game.table.pot) + 0.1 * pressure - 0.75:
                return options[-1]
        return stay

    def accepts(self, game: Game, seat: int, offer: Offer, price: int) -> bool:
        promise, luck = _promise(game, _known(game, seat)), game.rng.random()
        match offer:
            case "stay in":
                return not self.folds or promise + luck > price / (8 * game.stakes.big)
            case "more cards":
                return luck > price / (2 * game.stakes.big)
            case "scramble":
                return promise < luck - 0.4
        return promise + luck > 0.7 + price * _WORTH_OF_A_CHIP  # a good hand pays to keep its wilds as they are

    def select(self, game: Game, seat: int, purpose: Purpose, cards: Sequence[Card], count: int) -> Sequence[Card]:
        held = _known(game, seat)
        if purpose == "set aside":
            return max(combinations(cards, count), key=lambda pile: _balance(held, pile))
        if len(cards) > 5:  # too many ways to try them all: let the least useful cards go
            return sorted(cards, key=lambda card: -_promise(game, _without(held, [card])))[:count]
        if purpose == "expose":
            return max(combinations(cards, count), key=lambda shown: _hidden_strength(game, seat, shown))
        return max(combinations(cards, count), key=lambda gone: _promise(game, _without(held, gone)))

    def take(self, game: Game, seat: int, lots: Sequence[Lot]) -> Lot:
        unseen = _promise(game, _known(game, seat)) - 0.1  # most cards leave a hand looking a little worse

        def worth(lot: Lot) -> float:
            promise = _promise(game, _known(game, seat, lot.card)) if lot.card else unseen
            return promise - lot.price * _WORTH_OF_A_CHIP

        return max(lots, key=worth)

    def bid(self, game: Game, seat: int, most: int) -> int:
        gains = [_promise(game, _known(game, seat, card)) for card in game.table.centre]
        spread = max(gains) - fmean(gains)
        return min(int(spread * game.rng.random() * game.stakes.small), most)

    def declare(self, game: Game, seat: int, allowed: Sequence[str]) -> str:
        held = _known(game, seat)
        hopes = {
            share.name: share.promise(game.variant, held) for share in game.variant.shares if share.name in allowed
        }
        if BOTH in allowed and min(hopes.values()) > 1.2 - game.rng.random():
            return BOTH
        return max(hopes, key=hopes.__getitem__)


def _known(game: Game, seat: int, extra: Card | None = None) -> SeatCards:
    """What a seat knows it holds, with one more up card if it is thinking of taking one."""
    player = game.table.seats[seat]
    if game.variant.no_peek and not game.table.peeked:
        return SeatCards(*board(game.variant, game.table, seat), Seat(cards=player.up, up=player.up))
    if extra:
        player = Seat(cards=[*player.cards, extra], up=[*player.up, extra])
    return game.variant.cards_of(game.table, player)


def _promise(game: Game, held: SeatCards) -> float:
    return max([share.promise(game.variant, held) for share in game.variant.shares])


def _without(held: SeatCards, gone: Sequence[Card]) -> SeatCards:
    seat = Seat(cards=[card for card in held.seat.cards if card not in gone], up=held.seat.up)
    return held.only([card for card in held.cards if card not in gone])._replace(seat=seat)


def _hidden_strength(game: Game, seat: int, shown: Sequence[Card]) -> tuple[float, int]:
    """Turn up whatever leaves the hand best, and after that whatever leaves the most in the hole."""
    player = game.table.seats[seat]
    held = game.variant.cards_of(game.table, Seat(cards=player.cards, up=[*player.up, *shown]))
    hole = _without(held, held.seat.up)
    return _promise(game, held), high_score(hole.naturals, len(hole.wilds))


def _balance(held: SeatCards, pile: Sequence[Card]) -> int:
    """A category gained in the small pile is worth about two in the large."""
    large, small = _without(held, pile), held.only(pile)
    return high_score(large.naturals, len(large.wilds)) + 2 * high_score(small.naturals, len(small.wilds))
