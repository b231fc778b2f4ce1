"""Plays one hand, from the ante to the payout."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from rulebook.engine.cards.card import Card
from rulebook.engine.cards.deck import Stacking
from rulebook.engine.errors import InputError
from rulebook.engine.players.quick_bot import Bot
from rulebook.engine.rules.choices import Decider
from rulebook.engine.rules.game import Game, HandWon, Misdeal
from rulebook.engine.rules.showdown import Showdown, settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Anted, Event, PaidOut, Redealt, RoundEnded, ShownDown
from rulebook.engine.table.house import Setup
from rulebook.engine.table.table import Seat, Table

DEFAULT_SETUP = Setup()


@dataclass(frozen=True, slots=True)
class PlayedHand:
    """A finished hand. Its events are the whole record; the table and showdown are where they lead."""

    variant: Variant
    setup: Setup
    events: tuple[Event, ...]
    table: Table
    showdown: Showdown
    stub: tuple[Card, ...]  # the cards never dealt

    def replay(self) -> Iterator[tuple[Event, Table]]:
        """Each event with the table just after it. It is one table throughout, so read it before going on."""
        table = self._empty_table()
        for event in self.events:
            event.apply(table)
            yield event, table

    def table_before(self, cut: int) -> Table:
        """The table after the first `cut` events."""
        table = self._empty_table()
        for event in self.events[:cut]:
            event.apply(table)
        return table

    def cuts(self, kind: type[Event] | tuple[type[Event], ...]) -> list[int]:
        """Where the events of a kind stand in the list."""
        return [place for place, event in enumerate(self.events) if isinstance(event, kind)]

    def _empty_table(self) -> Table:
        return Table([Seat(stack) for stack in self.setup.stacks[: len(self.table.seats)]])


def play(
    variant: Variant,
    players: int,
    seed: int,
    *,
    folds: bool = True,
    setup: Setup = DEFAULT_SETUP,
    stacking: Stacking | None = None,
    decider: Decider | None = None,
) -> PlayedHand:
    """One hand, played by bots unless a `decider` is given. With `folds=False`, nobody folds by choice."""
    if not 2 <= players <= variant.players:
        raise InputError(f"{variant.name} is for 2 to {variant.players} players, not {players}.")
    variant = variant.under(setup.house or variant.house)
    game = Game(variant, players, setup, Random(seed), decider or Bot(folds), stacking)
    game.emit(Anted("betting", setup.stakes.ante))
    while not _deal(game):
        game.shuffle()
    showdown = settle(variant, game.table)
    game.emit(PaidOut("splitting", showdown.chips))
    for watcher in variant.watchers:
        watcher.after_payout(game, showdown)
    return PlayedHand(variant, setup, tuple(game.events), game.table, showdown, tuple(game.deck.cards))


def _deal(game: Game) -> bool:
    """Plays the streets, and says whether the deal stood."""
    try:
        for street in game.variant.streets:
            street.run(game)
        game.emit(ShownDown("high-hands"))
    except HandWon:
        game.emit(RoundEnded("betting"))
    except Misdeal as misdeal:
        game.emit(Redealt(misdeal.rule))
        if misdeal.ante:
            game.emit(Anted(misdeal.rule, game.stakes.ante))
        return False
    return True
