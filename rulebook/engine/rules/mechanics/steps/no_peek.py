"""No-peek games: each seat turns its cards until it beats the best board."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rulebook.engine.ranking.scores import Category, pack
from rulebook.engine.rules.betting_round import SMALL_ROUNDS, betting_round
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import board_score, leader
from rulebook.engine.table.events import Peeked, Rolled
from rulebook.engine.table.table import Table
from rulebook.engine.words import number, sentences

from ..hooks_and_traits import PLAIN, RoutineStep, Step, Trait
from ..key_errors import unknown_marker
from ..key_types import ANY_CASE, Title, key
from .bet_discard_expose import turn_together


def beats_the_rest(variant: Variant, table: Table, seat: int, marker: str | None) -> bool:
    """The `marker` is the board to beat while no other seat shows a card."""
    score = board_score(variant, table, seat)
    showing = [other for other in table.live if other != seat and table.seats[other].up]
    if not showing and marker in table.turned:
        return score > pack(Category.HIGH_CARD, [table.markers[marker].rank])
    return bool(table.seats[seat].up) and all(score > board_score(variant, table, other) for other in showing)


class Roll(Step):
    """No-peek turning, with its own betting."""

    effort = 2
    traits = Trait.KNOWN_SHAPE | Trait.UP_CARDS_STAY
    fixed_caption = "turn cards"

    cards: Annotated[
        Literal["all", "keep one"],
        ANY_CASE,
        key("Cards turned", "With `all`, a player who cannot take the lead is out. Otherwise one card stays down."),
    ] = "all"
    beat: Annotated[
        Title | None, key("Card to beat", "A marker that is the board to beat while nobody shows a card")
    ] = None

    @property
    def keep(self) -> int:
        return int(self.cards == "keep one")

    def movement(self) -> Moves:
        return Moves(rolls=True, knocks_out=not self.keep)

    def run(self, game: Game) -> None:
        seat = self._next_roller(game, 0)
        while seat is not None:
            self._take_turn(game, seat)
            if any(player.up for player in game.table.seats):
                betting_round(game, big=game.rounds >= SMALL_ROUNDS)
            seat = self._next_roller(game, seat + 1)

    def _can_turn(self, game: Game, seat: int) -> bool:
        return len(game.table.seats[seat].down) > self.keep

    def _next_roller(self, game: Game, start: int) -> int | None:
        ahead = leader(game.variant, game.table)
        chasers = [seat for seat in game.table.clockwise(start) if seat != ahead]
        if self.keep:
            return next((seat for seat in chasers if self._can_turn(game, seat)), None)
        return chasers[0] if any(self._can_turn(game, seat) for seat in game.table.live) else None

    def _take_turn(self, game: Game, seat: int) -> None:
        player, leads = game.table.seats[seat], False
        while not leads and self._can_turn(game, seat):
            turn_together(game, [(seat, player.down[0])])
            if not player.live:
                return
            leads = beats_the_rest(game.variant, game.table, seat, self.beat)
        game.emit(Rolled(game.rule, seat, leads))
        if not leads and not self.keep:
            game.fold(game.rule, seat, "is out")

    def describe(self, variant: Variant, street: str) -> str:
        house = variant.house
        first = f"turns cards until they beat the {self.beat}" if self.beat else "turns up one card"
        start = (
            f"The player on the dealer’s left {first}. Going clockwise, each player then turns cards one at a time "
            "until their board beats the best one showing, and stops there."
        )
        sizes = house.bet_size(big=False)
        if not house.spread:
            sizes += f" in the hand’s first {number(SMALL_ROUNDS)} betting rounds, and then {house.bet_size(big=True)}"
        bets = f"After every player’s turn, the first included, bet {sizes}."
        if self.keep:
            fails = "One card must always stay down, and a player who cannot take the lead stays in."
            return sentences(start, fails, bets, "The turning is over when nobody but the leader can turn a card.")
        fails = "A player who runs out of cards without taking the lead is out."
        return sentences(start, fails, bets, "Go on until every card is up or one player is left.")

    def short_text(self, variant: Variant, street: str) -> str:
        end = "Always keep one down." if self.keep else "Run out and you’re out."
        return f"No peeking: turn cards until you beat the leader. {end}"

    def rulings(self, variant: Variant) -> Iterable[str]:
        skipped = "The leader, and anyone with nothing left to turn, are" if self.keep else "The leader is"
        alone = (
            f"the {self.beat} is, and there is no betting until someone beats it"
            if self.beat
            else "the next player turns one card"
        )
        yield "A tie does not beat the leader, even on a player’s last card."
        yield (
            f"If the leader folds, the best board still in the hand is the one to beat. With no board showing, {alone}."
        )
        yield f"{skipped} skipped without a betting round."
        yield "There is still a betting round after a turn in which the player folds or is put out."

    def faults(self, variant: Variant, street: str) -> list[str]:
        return unknown_marker("beat", self.beat, variant.markers) if self.beat else []


class Peek(RoutineStep):
    """No-peek players look at their down cards."""

    effort = 0
    traits = PLAIN
    fixed_caption = "look"

    def run(self, game: Game) -> None:
        game.emit(Peeked(game.rule))

    def describe(self, variant: Variant, street: str) -> str:
        return "Everyone may now look at their own down cards."
