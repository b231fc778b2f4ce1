"""Replays a history through the engine, under whichever house rules explain it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.hand_in_progress import HandWon, Misdeal
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.running.hand_record import HandRecord, PausedHand, PlayedHand
from rulebook.engine.running.player_observation import Observer
from rulebook.engine.table.events import Anted, Dealt, PaidFee, PaidOut, Redealt, RoundEnded
from rulebook.engine.table.house_rule_switches import House

from .check_each_action import FollowedGame, Misfit, Stopped
from .mucks_and_payout import agreed_winnings, show_down, stated_winnings, uncalled_bets
from .parsed_history import History, HistoryError

_ROOM_SWITCHES = ("equal-boards", "open-pair", "raises", "heads-up-cap")  # spread limit would explain any slip


class Decision(NamedTuple):
    then: PausedHand  # with the choice, and what the player saw
    answer: Any  # None where a history stops


@dataclass(frozen=True, slots=True)
class Replay:
    history: History
    record: HandRecord  # a PlayedHand if it was paid out, and a PausedHand if it stops at someone's turn
    asked: tuple[int, ...]  # the seat that gave each of the record's answers
    stand_ins: frozenset[Card]  # in the last deal, for cards that the history never gives, so never to be shown
    known: frozenset[int]  # the seats of which it gives every card that their player saw
    won: Mapping[int, int]  # what each winner took of the pot, after any rake
    pot: int  # without any bet that went uncalled

    @property
    def rake(self) -> int:
        return self.record.table.dead_money if isinstance(self.record, PlayedHand) else 0

    def seat_of(self, name: str = "") -> int:
        return self.history.seat_to_follow(name, self.known)

    def turns(self, seat: int) -> Iterator[Decision]:
        for number, asked in enumerate(self.asked):
            if asked == seat:
                then = _follow(self.history, self.record.setup.house or self.history.house, number).record
                assert isinstance(then, PausedHand)
                yield Decision(then, self.record.answers[number])
        if isinstance(self.record, PausedHand) and self.record.choice.seat == seat:
            yield Decision(self.record, None)


def replay(history: History) -> Replay:
    """Changes one house rule at a time, for as long as that gets further. Raises HistoryError."""
    houses, furthest = [history.house], None
    while houses:
        house = houses.pop(0)
        try:
            return _follow(history, house)
        except Misfit as misfit:
            if furthest is None or misfit.events > furthest.events:
                furthest = misfit
                houses = [other for switch in _ROOM_SWITCHES for other in house.switched_otherwise(switch)]
        except HistoryError as error:
            raise error.or_unread(history.unread) from None
    assert furthest
    raise furthest.or_unread(history.unread)


def _follow(history: History, house: House, most_answers: int | None = None) -> Replay:
    game = FollowedGame(history, house, most_answers)

    def ended(record: HandRecord, won: Mapping[int, int], pot: int) -> Replay:
        dealt = frozenset(event.seat for event in game.events if isinstance(event, Dealt))
        known = dealt if game.variant.no_peek else dealt - game.unknown_hands
        return Replay(history, record, tuple(game.asked), frozenset(game.stand_ins), known, won, pot)

    _ante(game)
    try:
        while not _deal(game):
            game.start_deal(game.next_deck())
    except Stopped as stop:
        so_far = game.variant, game.setup, tuple(game.events), tuple(game.answers), game.table
        if stop.choice:
            seen = Observer(len(game.table.seats)).observe(game, stop.choice.seat)
            return ended(PausedHand(*so_far, stop.choice, seen), {}, game.table.pot)
        return ended(HandRecord(*so_far), stated_winnings(game), game.table.pot)
    showdown, uncalled = settle(game.variant, game.table), uncalled_bets(game)
    won = {seat: chips - uncalled[seat] for seat, chips in enumerate(showdown.chips) if chips > uncalled[seat]}
    pot = sum(won.values())
    won = agreed_winnings(game, won)
    game.emit(PaidOut("splitting", tuple(won.get(seat, 0) + back for seat, back in enumerate(uncalled))))
    hand = PlayedHand(game.variant, game.setup, tuple(game.events), tuple(game.answers), game.table, showdown, ())
    return ended(hand, won, pot)


def _ante(game: FollowedGame) -> None:
    """Where one player antes for the table, that is dead money."""
    ante, antes = game.stakes.ante, game.history.antes
    if all(min(own, seat.stack) == min(ante, seat.stack) for own, seat in zip(antes, game.table.seats, strict=True)):
        game.emit(Anted("betting", ante))
        return
    for seat, own in enumerate(antes):
        if own:
            game.emit(PaidFee("betting", seat, min(own, game.table.seats[seat].stack), "as an ante"))


def _deal(game: FollowedGame) -> bool:
    """Follows one deal, and says whether it stood."""
    try:
        game.run_steps()
        show_down(game)
    except HandWon:
        game.emit(RoundEnded("betting"))
    except Misdeal as misdeal:
        game.refuse_more(redealt=True)
        game.emit(Redealt(misdeal.rule))
        game.stand_ins.clear()
        if misdeal.ante:
            _ante(game)
        return False
    game.refuse_more()
    return True
