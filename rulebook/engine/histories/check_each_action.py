"""A game that takes its cards and its bets from a history, and objects at the first line that does not fit."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.coach.option_labels import wager_label
from rulebook.engine.rules.choices import Choice, Wager, WagerChoice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.who_acts_first import first_to_act
from rulebook.engine.table.events import (
    Acted,
    Action,
    Event,
    Exposed,
    MarkerTurned,
    Opened,
    Shared,
    Source,
    StreetBegan,
)
from rulebook.engine.table.house_rule_switches import House, Setup
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import listed, lower_first

from .deck_with_unknown_cards import WrittenDeck, deals_in
from .parsed_history import History, HistoryAction, HistoryError, OtherGame, Verb

UNKNOWN_STACK = 1000  # big bets
_ACTIONS = {
    Verb.BRING_IN: (Action.BRING_IN,),
    Verb.CALL: (Action.CHECK, Action.CALL),
    Verb.FOLD: (Action.FOLD,),
    Verb.RAISE: (Action.BET, Action.COMPLETE, Action.RAISE),
}


class Stopped(Exception):
    """The history goes no further, or no more of it was wanted."""

    def __init__(self, choice: WagerChoice | None = None) -> None:
        self.choice = choice


class Misfit(HistoryError):
    """Other house rules might explain it."""

    def __init__(self, line: int, fault: str, events: int) -> None:
        super().__init__(line, fault)
        self.events = events  # how far the hand got


class FollowedGame(Game):
    deck: WrittenDeck

    def __init__(self, history: History, house: House, most_answers: int | None = None) -> None:
        self.history, self._most_answers = history, most_answers
        self.asked: list[int] = []  # the seat that gave each answer
        self.stand_ins: set[Card] = set()
        self.unknown_hands: set[int] = set()
        self._unknown_boards: set[int] = set()
        self._deals = deque(deals_in(history.variant, history.entries))
        stacks = tuple(stack or UNKNOWN_STACK * house.stakes.big + house.stakes.ante for stack in history.stacks)
        self.setup, table = Setup(house, house.stakes, stacks), Table([Seat(stack) for stack in stacks])
        super().__init__(history.variant.under(house), table, self.next_deck(), house.stakes)

    def next_deck(self) -> WrittenDeck:
        entries = self.history.entries
        self.places = self._deals.popleft() if self._deals else range(len(entries), len(entries))
        self._bets = deque(place for place in self.places if entries[place].verb in _ACTIONS)
        self._answered = False
        return WrittenDeck(self.history, self.places)

    def misfit(self, entry: HistoryAction, fault: str) -> Misfit:
        return Misfit(entry.line, fault, len(self.events))

    def _name(self, seat: int | None) -> str:
        return "the table" if seat is None else self.history.names[seat]

    @property
    def _next_bet(self) -> HistoryAction | None:
        return self.history.entries[self._bets[0]] if self._bets else None

    def _next_card(self) -> HistoryAction | None:
        """The first that the history deals before its next bet, and that has not been dealt here."""
        places = [cards[0].place for cards in self.deck.due.values() if cards]
        if places and (not self._bets or min(places) < self._bets[0]):
            return self.history.entries[min(places)]
        return None

    def refuse_more(self, redealt: bool = False) -> None:
        """The deal is over, so its history must be."""
        self._pass_idle_bets()
        if entry := self._next_bet if redealt else self._next_card() or self._next_bet:
            raise self.misfit(entry, "The hand is over before this line.")
        if self._deals and not redealt:
            raise self.misfit(self.history.entries[self._deals[0].start], "The hand is over before this line.")

    # Cards

    @property
    def available(self) -> int:
        return len(self.deck)

    def draw(self, seat: int | None) -> Card:
        if seat is not None:
            self._pass_idle_bets()
            due = self.deck.due[seat]
            if not due or (self._bets and self._bets[0] < due[0].place):
                raise self._no_card(f"{self._name(seat)} is due a card before this line.")
        self.drawn += 1
        self.deck.short = False
        if (card := self.deck.draw(seat)) in self.deck.stand_ins:
            self.stand_ins.add(card)
        return card

    def _no_card(self, fault: str) -> Exception:
        entries = self.history.entries
        later = (entries[place] for place in self.places[-1:] if entries[place].verb in (Verb.SHOW, Verb.MUCK))
        if entry := self._next_bet:
            return self.misfit(entry, fault)
        if self._deals:
            return self.misfit(entries[self._deals[0].start], fault)
        if self.history.result_lines:
            return Misfit(next(later, entries[-1]).line if entries else self.history.line, fault, len(self.events))
        return Stopped()

    def give(self, rule: str, seat: int, up: bool, card: Card | None = None, source: Source = Source.DEALT) -> None:
        entry = self.history.entries[due[0].place] if (due := self.deck.due[seat]) else None
        card = card or self.draw(seat)
        if entry and card in self.deck.stand_ins:
            self.unknown_hands.add(seat)
            if up and self.variant.listeners:
                raise HistoryError(entry.line, f"Every up card matters in {self.variant.name}, so it must be given.")
            if up:  # nobody noted it, so it is as good as a down card
                self._unknown_boards.add(seat)
                up = False
        super().give(rule, seat, up, card, source)

    def emit(self, event: Event) -> None:
        if isinstance(event, Acted):
            if not self._answered:
                self._pass_forced_bet(event)
            self._answered = False
        elif isinstance(event, Opened):
            self._opened, self._odd_all_in = event, False
        elif isinstance(event, StreetBegan):
            self._pass_idle_bets()
            shares = (entry := self._next_card()) and entry.verb is Verb.SHARE and not self.variant.shape.shared
            self.deck.short = bool(shares) and self.table.undealt < len(self.table.live) + 2
        elif isinstance(event, Exposed | MarkerTurned | Shared) and event.card in self.deck.stand_ins:
            raise self._no_card("A card is turned up before this line, and the history does not say which.")
        super().emit(event)

    # Bets

    def first_to_act(self, bring_in: bool) -> int:
        usual, entry, table = super().first_to_act(bring_in), self._next_bet, self.table
        if entry is None or entry.seat is None or entry.seat == usual:
            return usual
        unknown = entry.seat in self._unknown_boards.intersection(table.live) and table.seats[entry.seat].stack
        return entry.seat if unknown or entry.seat in self._possible_openers(bring_in) else usual

    def _possible_openers(self, bring_in: bool) -> Iterator[int]:
        """Some rooms pass over an all-in player to the next-best board, and some count a shared river on the boards."""
        table = self.table
        with_chips = [replace(seat, live=seat.live and seat.stack > 0) for seat in table.seats]
        for seats, shared in product((table.seats, with_chips), (table.on_every_board, table.shared)):
            yield first_to_act(self.variant, replace(table, seats=seats, on_every_board=shared), bring_in)

    def _pass_idle_bets(self) -> None:
        """A room may have the last player with chips check, or bring it in and take it back."""
        while (entry := self._next_bet) and entry.verb in (Verb.BRING_IN, Verb.CALL) and not self._next_card():
            if [seat for seat in self.table.live if self.table.seats[seat].stack] != [entry.seat]:
                return
            self._bets.popleft()

    def _pass_forced_bet(self, acted: Acted) -> None:
        """The engine does not ask a player who has one option, but a history may record it."""
        self._odd_all_in |= acted.action is Action.BRING_IN
        entry = self._next_bet
        if entry and entry.seat == acted.seat and not self._next_card():
            if entry.verb is Verb.FOLD or entry.total not in (None, acted.total):
                only = self._told(WagerChoice(acted.rule, acted.seat, (Wager(acted.action, acted.total),), 0))
                raise self.misfit(entry, f"No house rule allows this. {self._name(acted.seat)} could only {only}.")
            self._bets.popleft()

    def ask(self, choice: Choice[Any]) -> Any:
        entry = self._next_bet
        if not isinstance(choice, WagerChoice):
            line = entry.line if entry else self.history.entries[-1].line
            raise OtherGame(line, f"{self._name(choice.seat)} has a choice that is not a bet, which PHH cannot record.")
        if early := self._next_card():
            raise self.misfit(early, f"A card goes to {self._name(early.seat)}, but {self._turn(choice)}.")
        if entry is None:
            if self._deals or self.history.result_lines:
                raise self.misfit(self.history.entries[-1], f"The betting stops here, but {self._turn(choice)}.")
            raise Stopped(choice)
        if entry.seat != choice.seat:
            raise self.misfit(entry, f"{self._name(entry.seat)} acts, but {self._turn(choice)}.")
        wager = self._wager(choice, entry)
        if len(self.answers) == self._most_answers:
            raise Stopped(_offering(choice, wager))
        player = self.table.seats[choice.seat]
        self._odd_all_in |= wager.total == player.bet + player.stack and wager.action is not Action.CALL
        self._bets.popleft()
        self._answered = True
        self.answers.append(wager)
        self.asked.append(choice.seat)
        return wager

    def _turn(self, choice: WagerChoice) -> str:
        name = self._name(choice.seat)
        if self.events[-1] is not self._opened:
            return f"it is {name}’s turn"
        if self._opened.bring_in:
            return f"the door cards give {name} the bring-in"
        return f"the boards have {name} act first"

    def _wager(self, choice: WagerChoice, entry: HistoryAction) -> Wager:
        actions, player = _ACTIONS[entry.verb], self.table.seats[choice.seat]
        for wager in choice.wagers:
            if wager.action in actions and entry.total in (None, wager.total):
                return wager
        if entry.verb is Verb.FOLD and choice.least.action is Action.CHECK:
            return Wager(Action.FOLD, player.bet)
        if (total := entry.total) is not None and total <= player.bet + player.stack:
            if entry.verb is Verb.RAISE and (total in choice.span or self._may_raise_to(choice, total)):
                return Wager(choice.bets[0].action if choice.bets else Action.RAISE, total)
            if entry.verb is Verb.CALL and self._odd_all_in and total == max(seat.bet for seat in self.table.seats):
                return Wager(Action.CALL, total)
        raise self.misfit(entry, f"No house rule allows this. {self._name(choice.seat)} could {self._told(choice)}.")

    def _may_raise_to(self, choice: WagerChoice, total: int) -> bool:
        """Rooms differ over raising a short all-in, betting more than anyone can call, and the cap heads up."""
        seats = self.table.seats
        level = max(seat.bet for seat in seats)
        others = [seats[seat].bet + seats[seat].stack for seat in self.table.live if seat != choice.seat]
        size = self.stakes.big if self._opened.big or self.variant.open_pair_shows(self.table) else self.stakes.small
        past_the_cap = not choice.bets and total == level + size and sum(most > level for most in others) <= 1
        return level < total <= level + size and (self._odd_all_in or total >= max(others) or past_the_cap)

    def _told(self, choice: WagerChoice) -> str:
        def told(wager: Wager) -> str:
            price = f" {self.money.spoken(choice.to_call)}" if wager.action is Action.CALL else ""
            return lower_first(wager_label(wager, self.money)) + price

        return listed(map(told, choice.wagers), "or")


def _offering(choice: WagerChoice, wager: Wager) -> WagerChoice:
    """The choice with what the room allowed among its options."""
    if wager in choice.wagers or (wager.action.aggressive and wager.total in choice.span):
        return choice
    wagers = [each for each in choice.wagers if each.action is not wager.action] + [wager]
    wagers.sort(key=lambda each: (each.action is Action.FOLD, each.total))
    to_call = choice.to_call + wagers[0].total - choice.least.total
    return replace(choice, wagers=tuple(wagers), to_call=to_call)
