"""Which options are dealt out, where there are many: a few bet sizes, and the ways with cards that look best."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.odds.bulk.card_bitmasks import Hands, sets_held
from rulebook.engine.odds.position import Position
from rulebook.engine.players.deciding.simulated_hand_strength import outlook_of
from rulebook.engine.rules.choices import (
    BidChoice,
    Choice,
    DrawChoice,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    TargetChoice,
    Wager,
)
from rulebook.engine.rules.mechanics.hooks_and_traits import ForcedOutcome
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.table import Seat, Table

from ..quick_bot import QuickBot

_SHORTLIST = 4
_MOST_WAYS = 70
_RULE_OF_THUMB = 0.03  # of the stake: what the quick bot's answer is taken to gain, where nothing else tells
_EXTRA_CARD = 2  # multiplies a hand's odds of winning


def stake_of(seen: Observation) -> float:
    """The pot, and a big bet from two players in half of the rounds to come."""
    rounds = sum(bool(stage.moves.bet) + 2 * stage.moves.rolls for stage in seen.variant.shape.stages[seen.place :])
    return seen.table.pot + seen.stakes.big * rounds


def is_fatal(variant: Variant, card: Card) -> bool:
    """Whether a player who takes it face up is out."""
    return any(listener.forced_outcome(card) is ForcedOutcome.FOLDS for listener in variant.listeners)


def guesses(choice: Choice[Any], seen: Observation, position: Position) -> dict[Any, float]:
    """In chips. Only the differences mean anything."""
    quick, glance = choice.checked(QuickBot("").answer(choice, seen)), _Glance(seen, position)
    found: dict[Any, float] | None = None
    match choice:
        case PlacesChoice() if HIDDEN not in seen.cards and choice.purpose is not Purpose.STACK:
            found = glance.at_places(choice, quick)
        case LotChoice():
            found = {lot: glance.with_card(lot.card) - lot.price for lot in choice.options}
        case TargetChoice():
            found = {each: glance.with_card(each.card, extra=each.seat is not None) for each in choice.options}
        case OfferChoice():
            found = glance.at_offer(choice)
    if found:
        return found
    ways = choice.options[:_MOST_WAYS]
    if isinstance(choice, BidChoice):
        ways = [min(bid, choice.most) for bid in (0, seen.stakes.small // 2, seen.stakes.small, seen.stakes.big)]
    return dict.fromkeys(map(choice.checked, ways), 0.0) | {quick: _RULE_OF_THUMB * stake_of(seen)}


class _Glance:
    def __init__(self, seen: Observation, position: Position) -> None:
        self.seen, self.variant, self.own, self.unseen = seen, seen.variant, seen.own, position.unseen
        others = [seen.table.seats[seat] for seat in seen.table.live if seat != seen.seat]
        self._field = self._odds([Seat(cards=each.up, up=each.up) for each in others], seen.table).sum(axis=1)

    def _odds(self, seats: list[Seat], table: Table) -> Any:
        sets = np.array([sets_held(self.variant, table, seat) for seat in seats]).T
        chance = np.clip(outlook_of(self.variant, Hands(*sets)).mean(axis=1), 0.001, 0.999)
        return chance / (1 - chance)

    def worth(self, seats: list[Seat], table: Table | None = None, extra: bool = False) -> list[float]:
        odds = self._odds(seats, table or self.seen.table) * (_EXTRA_CARD if extra else 1)
        worth: list[float] = (stake_of(self.seen) * (odds / (odds + self._field[:, None])).mean(axis=0)).tolist()
        return worth

    def with_card(self, card: Card | None, extra: bool = False) -> float:
        """One that is not known is as good as the average."""
        if card and is_fatal(self.variant, card):
            return 0
        seats = [self.own.with_up_card(each) for each in ([card] if card else self.unseen)]
        return float(np.mean(self.worth(seats or [self.own], extra=extra)))

    def at_offer(self, choice: OfferChoice) -> dict[Any, float] | None:
        (now,), table = self.worth([self.own]), self.seen.table
        match choice.offer:
            case Offer.STAY_IN:
                no, yes = 0.0, now * (1 + choice.price / stake_of(self.seen))
            case Offer.MORE_CARDS:
                no, (yes,) = now, self.worth([self.own], extra=True)
            case Offer.MAKE_WILD:
                (no,), yes = self.worth([self.own], replace(table, tame=table.tame.union(self.own.up[-1:]))), now
            case Offer.SWAP if self.own.cards:
                no, yes = now, max(self.worth([self.own.without([card]) for card in self.own.cards]))
            case _:
                return None
        return {False: no, True: yes - choice.price}

    def at_places(self, choice: PlacesChoice, quick: tuple[int, ...]) -> dict[Any, float] | None:
        ways = list(dict.fromkeys([quick, *map(choice.checked, choice.options[:_MOST_WAYS])]))
        chosen, own = [[self.seen.cards[place] for place in way] for way in ways], self.own
        if choice.purpose is Purpose.EXPOSE:
            seats = [Seat(cards=own.cards, up=own.up + cards) for cards in chosen]
        elif choice.purpose is Purpose.SET_ASIDE:
            seats = [replace(own, pile=tuple(cards)) for cards in chosen]
        else:
            seats = list(map(self.own.without, chosen))
        finished = choice.purpose is Purpose.DISCARD and self.seen.place > self.variant.shape.last_deal
        to_come = any(stage.moves.passes or stage.moves.swaps for stage in self.variant.shape.stages[self.seen.place :])
        if choice.purpose is Purpose.SET_ASIDE or (finished and not to_come):
            worths = [_RULE_OF_THUMB * stake_of(self.seen) * self._promise(seat) for seat in seats]
        else:
            worths = self.worth(seats)
        worths[0] += _RULE_OF_THUMB * stake_of(self.seen) / 10  # to settle ties
        price = choice.price if isinstance(choice, DrawChoice) else 0
        return {way: worth - price * len(way) for way, worth in zip(ways, worths, strict=True)}

    def _promise(self, seat: Seat) -> float:
        held = self.variant.cards_of(self.seen.table, seat)
        return sum(share.promise(self.variant, held) for share in self.variant.shares)


def likeliest(guessed: Mapping[Any, float]) -> list[Any]:
    return sorted(guessed, key=guessed.__getitem__, reverse=True)[:_SHORTLIST]


def sizes_to_try(bets: Sequence[Wager]) -> set[Wager]:
    """Of many sizes, the least, the most and one between."""
    return {*bets[:1], *bets[len(bets) // 2 :][:1], *bets[-1:]}
