"""Turns what a seat sees into a position for the sampler, and makes the choices in the hands that are dealt from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.cards.deck import Deck, Stacking
from rulebook.engine.odds.position import CardsOwed, Position, copied
from rulebook.engine.odds.work_budget import WAY, Work
from rulebook.engine.rules.choices import (
    BidChoice,
    Choice,
    DeclareChoice,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    WagerChoice,
)
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.mechanics.hooks_and_traits import Listener
from rulebook.engine.running.player_observation import Observation, may_look
from rulebook.engine.table.events import Arranged

from ..quick_bot import QuickBot

_WAYS = 8  # that an imagined player tries, of choosing some cards


def position_seen(choice: Choice[Any], seen: Observation) -> Position:
    """It starts after the step being played, which `SimulatedChoosers.begin` and the owed cards will finish."""
    table = copied(seen.table)
    table.seats[seen.seat].cards, table.seats[seen.seat].pile = list(seen.cards), seen.pile
    for card in seen.thrown:
        if card not in table.dead and HIDDEN in table.dead:
            table.dead[table.dead.index(HIDDEN)] = card
    owed = tuple(_owed(choice, seen, seat) for seat in range(len(table.seats)))
    return Position(seen.variant, table, seen.place + 1, owed)


def _is_about_its_card(choice: Choice[Any]) -> bool:
    return isinstance(choice, LotChoice) or (isinstance(choice, OfferChoice) and choice.offer is Offer.OTHER_WAY_UP)


def _owed(choice: Choice[Any], seen: Observation, seat: int) -> CardsOwed:
    stages = seen.variant.shape.stages[: seen.place + 1]
    short = min(sum(stage.moves.dealt for stage in stages) - seen.dealt[seat], stages[-1].moves.dealt)
    short -= isinstance(choice, BidChoice) or (seat == seen.seat and _is_about_its_card(choice))
    if short <= 0 or not seen.table.seats[seat].live or isinstance(choice, WagerChoice | DeclareChoice):
        return CardsOwed()
    up = min(short, stages[-1].moves.up)
    return CardsOwed(short - up, up)


class SimulatedChoosers:
    """The seat gives one answer to its choice. Every other choice is the quick bot's, made on its own seat's cards."""

    def __init__(self, choice: Choice[Any], seen: Observation, given: Any, work: Work) -> None:
        self.choice, self.seen, self.given, self.work = choice, seen, given, work
        self.stakes, self._bot = seen.stakes, QuickBot("", ways=_WAYS)
        self._asker: int | None = None  # until the choice comes round again: whose yes leads to it

    def begin(self, game: Game) -> None:
        choice, step = self.choice, game.variant.plan[game.place].step
        game.rounds, self._asker = len(self.seen.rounds), choice.seat
        self._sort_piles(game)
        if listener := next((each for each in game.variant.listeners if each.key == choice.rule), None):
            self._set_off(game, listener)
        elif _is_about_its_card(choice):
            self._take_card(game)
        elif isinstance(choice, BidChoice) and (supply := game.variant.supply_on(game.table.street)):
            _put_back(game, {None: game.table.centre.copy()})
            supply.hand_out(game, last=False)
        elif isinstance(choice, PlacesChoice | OfferChoice):
            self._repeat_step(game)
        self._asker = None
        if step.moves.rolls:
            step.run(game)

    def answer(self, game: Game, choice: Choice[Any]) -> Any:
        if self._asker is not None and choice.rule == self.choice.rule:
            if choice == self.choice or (isinstance(choice, BidChoice) and choice.seat == self.choice.seat):
                self._asker = None
                return self.given
            if isinstance(choice, OfferChoice):
                return choice.seat == self._asker
        if isinstance(choice, DeclareChoice) or (isinstance(choice, PlacesChoice) and choice.purpose is Purpose.STACK):
            return choice.least  # `SimulatedHands` declares, and a stack changes no hand
        ways = len(choice.allowed or choice.places) if isinstance(choice, PlacesChoice) else len(game.table.centre) + 2
        self.work.left -= WAY * ways
        seat, luck = game.table.seats[choice.seat], len(game.events) + sum(game.table.seats[choice.seat].cards)
        known = seat.cards if may_look(game.variant, game.table) else seat.up + [HIDDEN] * len(seat.down)
        view = choice.seat, game.table, tuple(known), seat.pile, (), luck, game.place, (), Counter[int](), ()
        return self._bot.answer(choice, Observation(game.variant, game.stakes, *view))

    def _sort_piles(self, game: Game) -> None:
        """A pile that is already made gets the down cards that suit it best."""
        for index, seat in enumerate(game.table.seats):
            if HIDDEN in seat.pile:
                shown = [seat.cards.index(card) for card in seat.pile if card is not HIDDEN]
                rest = combinations(map(seat.cards.index, seat.down), seat.pile.count(HIDDEN))
                ways, places = tuple(tuple(sorted((*shown, *each))) for each in rest), tuple(range(len(seat.cards)))
                chosen = game.ask(PlacesChoice("", index, Purpose.SET_ASIDE, places, len(seat.pile), allowed=ways))
                game.emit(Arranged(game.rule, index, tuple(seat.cards[place] for place in chosen)))

    def _set_off(self, game: Game, listener: Listener) -> None:
        """Lands again the card that led to the choice."""
        for index in game.table.clockwise(self.choice.seat):
            seat = game.table.seats[index]
            for card in reversed(seat.up):
                if card in listener.trigger_cards if listener.trigger_cards else seat.pairs_with(card):
                    self._asker = index
                    listener.on_landing(game, index, card, up=True)
                    game.end_round()
                    return

    def _take_card(self, game: Game) -> None:
        """Unless they are for sale, the cards that it leaves in the centre go to those who are still waiting."""
        choice, supply = self.choice, game.variant.supply_on(game.table.street)
        card: Card | None = None
        if isinstance(choice, OfferChoice):
            price, up = choice.price * self.given, bool(game.variant.plan[game.place].step.moves.up) != self.given
        else:
            card, price = self.given
            up = bool(card) or not (supply and supply.may_stay_down)
        game.charge(choice.rule, choice.seat, price, "")
        if card or game.available:
            game.give(choice.rule, choice.seat, up, card)
        if supply and not supply.stalls:
            waiting = [seat for seat in game.table.clockwise(choice.seat) if _owed(choice, self.seen, seat).up]
            _put_back(game, {seat: [left] for seat, left in zip(waiting, game.table.centre, strict=False)})

    def _repeat_step(self, game: Game) -> None:
        """Where seats discard or swap in turn, those that have had theirs sit it out."""
        step = game.variant.plan[game.place].step
        done: Sequence[int] = [seat for seat in game.table.live if seat < self.choice.seat]
        done = done if step.moves.discard or step.moves.swaps else ()
        for seat in done:
            game.table.seats[seat].live = False
        try:
            step.run(game)
        finally:
            for seat in done:
                game.table.seats[seat].live = True


def _put_back(game: Game, stacking: Stacking) -> None:
    """Clears the centre, and has the deck deal its cards next."""
    game.deck = Deck(game.deck.shuffled, stacking, game.deck.cards)
    game.table.centre.clear()
