"""Runs one hand, from the ante to the payout, or resumes it by playing it again from its seed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from rulebook.engine.cards.deck import Deck, Shuffle, Stacking
from rulebook.engine.errors import InputError
from rulebook.engine.rules.choices import Choice, IllegalAnswer, Wager, WagerChoice
from rulebook.engine.rules.hand_in_progress import Game, HandWon, Misdeal
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Anted, PaidOut, Redealt, RoundEnded
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.table import Seat, Table

from .hand_record import PausedHand, PlayedHand
from .player_observation import Observer, Player

Habit = Callable[[WagerChoice], Wager]


class _Unanswered(Exception):
    def __init__(self, choice: Choice[Any]) -> None:
        self.choice = choice


def checking(choice: WagerChoice) -> Wager:
    """The habit of only checking and calling."""
    return choice.wagers[0]


def run(
    variant: Variant,
    players: Sequence[Player],
    seed: int,
    setup: Setup | None = None,
    stacking: Stacking | None = None,
    habit: Habit | None = None,
) -> PlayedHand:
    """One hand, with a player for each seat. Raises IllegalAnswer if one of them gives one.

    A `habit` takes everyone's turns to bet. It is not shown the table, which saves copying one.
    """
    hand = resume(variant, players, seed, (), setup, stacking, habit)
    assert isinstance(hand, PlayedHand)
    return hand


def resume(
    variant: Variant,
    players: Sequence[Player | None],
    seed: int | Shuffle,
    answers: Sequence[Any],
    setup: Setup | None = None,
    stacking: Stacking | None = None,
    habit: Habit | None = None,
) -> PlayedHand | PausedHand:
    """Gives the first choices these `answers`, whoever's they are, and asks the players after that.

    It stops at the first choice of a seat whose player is None. The seed shuffles the deck, and nothing else;
    a function in its place makes every shuffle.
    With no setup, the hand is played at the stakes of the variant's house.
    """
    if not 2 <= len(players) <= variant.players:
        raise InputError(f"{variant.name} is for 2 to {variant.players} players, not {len(players)}.")
    setup = setup or Setup.at(variant.house.stakes)
    variant, observer = variant.under(setup.house or variant.house), Observer(len(players))
    rng = seed if callable(seed) else Random(seed)

    def answer(game: Game, choice: Choice[Any]) -> Any:
        if answers and len(game.answers) < len(answers):
            return answers[len(game.answers)]
        if habit and isinstance(choice, WagerChoice):
            return habit(choice)
        if (player := players[choice.seat]) is None:
            raise _Unanswered(choice)
        return player.answer(choice, observer.observe(game, choice.seat))

    table = Table([Seat(stack) for stack in setup.stacks[: len(players)]], dead_money=setup.pot)
    game = Game(variant, table, Deck(rng, stacking, variant.deck), setup.stakes, answer)
    game.betting = setup.betting
    game.emit(Anted("betting", setup.stakes.ante))
    try:
        while not _deal(game):
            game.start_deal(Deck(rng, cards=variant.deck))
    except _Unanswered as stop:
        seen = observer.observe(game, stop.choice.seat)
        return PausedHand(variant, setup, tuple(game.events), tuple(game.answers), table, stop.choice, seen)
    if len(game.answers) < len(answers):
        raise IllegalAnswer("The hand is over, so there is nothing more to choose.")
    showdown = settle(variant, table)
    game.emit(PaidOut("splitting", showdown.chips))
    for listener in variant.listeners:
        listener.after_payout(game, showdown)
    return PlayedHand(variant, setup, tuple(game.events), tuple(game.answers), table, showdown, tuple(game.deck.cards))


def _deal(game: Game) -> bool:
    """Plays the streets, and says whether the deal stood."""
    try:
        game.run_steps()
        game.show_down()
    except HandWon:
        game.emit(RoundEnded("betting"))
    except Misdeal as misdeal:
        game.emit(Redealt(misdeal.rule))
        if misdeal.ante:
            game.emit(Anted(misdeal.rule, game.stakes.ante))
        return False
    return True
