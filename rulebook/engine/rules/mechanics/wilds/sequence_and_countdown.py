"""Wild ranks that run up in sequence, or down with the number of players."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from rulebook.engine.cards.card import JOKERS, Card, Rank, of_ranks
from rulebook.engine.errors import KeyFault
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Event, WildCalled
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names, an, counted, listed, number, upper_first

from ..hooks_and_traits import NotableEvent, Trait
from ..key_types import OneRank, key
from .what_is_wild import BY_RANK_ALONE, NO_CARDS, Wild


class InSequence(Wild):
    """Ranks become wild one after another, each when a card of it lands face up in its turn."""

    effort = 2
    moves = True
    traits = BY_RANK_ALONE & ~Trait.AS_STACKED
    fixed_heading = "The sequence"
    runs_in_order = True

    first: Annotated[OneRank, key("First rank", "The rank that starts the run, which goes up to the ace")] = Rank.TWO
    keep: Annotated[bool, key("Keep earlier ranks", "Whether each rank stays wild when the next joins it")] = False

    @property
    def weight(self) -> float:
        return 2 if self.keep else 1

    @cached_property
    def _run(self) -> tuple[Rank, ...]:
        return tuple(rank for rank in Rank if rank >= self.first)

    @property
    def trigger_cards(self) -> frozenset[Card]:
        return of_ranks(self._run)

    def _next(self, table: Table) -> Rank | None:
        reached = max(self.called(table), default=0)
        return next((rank for rank in self._run if rank > reached), None)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        return of_ranks(self.called(table))

    def effects(self, money: Money) -> tuple[str, ...]:
        return ("It is next in the sequence, so its rank becomes wild for everyone",)

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and card not in JOKERS and card.rank is self._next(game.table):
            before = self.called(game.table)
            self.announce(game, seat, card)
            ended = () if self.keep else tuple(rank for rank in before if rank not in game.variant.fixed_wild_ranks)
            game.emit(WildCalled(self.key, (*before, card.rank) if self.keep else (card.rank,), ended))

    def notes(self, table: Table, names: Names) -> list[str]:
        rank = self._next(table) if table.called and not table.shown_down else None
        return [f"The sequence is waiting for an up {rank.word}."] if rank else []

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        cards = self.announced(events)
        if not cards:
            return [f"No {self.first.word} has landed face up, so the sequence has not begun."]
        began = f"The sequence began with {cards[0]}{f' and went on with {listed(cards[1:])}' if cards[1:] else ''}."
        rank = self._next(table)
        return [began, f"No {rank.word} has landed face up since then."] if rank else [began]

    def brief(self) -> str:
        return f"a run of ranks from the {self.first.plural} up"

    def short_text(self, variant: Variant) -> str:
        first, second = self._run[:2]
        how = "adds" if self.keep else "changes that to"
        then = f"After it, an up {second.word} {how} {second.plural}, and so on."
        return f"An up {first.word} makes {first.plural} wild. {then}"

    def describe(self, variant: Variant) -> str:
        first, second = self._run[:2]
        return (
            f"When {an(first.word)} lands face up, all {first.plural} become wild. After that, an up "
            f"{second.word} makes {second.plural} wild {'as well' if self.keep else 'instead'}, and so on up the "
            "ranks. Cards count in dealing order, and one that came before its turn does nothing."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "Each rank stays wild once it is reached." if self.keep else "Each wild rank replaces the one before it."
        yield "A fold undoes nothing: a rank stays wild even if the card that made it so is gone."
        yield "Aces end the run."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        moved = self.when_it_causes(WildCalled, f"The sequence gets past the {self.first.plural}", times=2)
        return [moved, *super().notable_events(variant)]

    def faults(self, variant: Variant) -> list[str]:
        return [KeyFault("first", "no rank comes after the ace. Start lower.")] if self.first is Rank.ACE else []


class Countdown(Wild):
    """The rank equal to the number of players still in is wild."""

    moves = True
    traits = BY_RANK_ALONE
    fixed_heading = "The countdown"
    needs_history: ClassVar[bool] = False

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        count = len(table.live)
        return of_ranks([Rank(count)]) if count > 1 else NO_CARDS

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        return [f"{upper_first(counted(len(table.live), 'player'))} are still in."]

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        count = len(table.live)
        return (
            f"{upper_first(number(count))} players are still in, so {Rank(count).plural} are wild." if count > 1 else ""
        )

    def assumed(self, variant: Variant) -> str:
        return "The wild rank is the number of players given here, so give cards for everyone who is still in."

    def brief(self) -> str:
        return "the rank equal to the number of players still in"

    def short_text(self, variant: Variant) -> str:
        return "Count the players still in: that rank is wild, and it drops with every fold."

    def describe(self, variant: Variant) -> str:
        return (
            "The rank equal to the number of players still in is wild for everyone: fives with five players, fours "
            "once one of them folds, and so on."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "The wild rank changes at every fold, even in the last betting round, and is final only at the showdown."
        yield "Players who are all-in count, and the same rank is wild for every pot."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        label = "A fold changes the wild rank"
        drops = self.at_the_end("drops", label, lambda showdown: 1 < len(showdown.holdings) < len(showdown.chips))
        return [drops, *super().notable_events(variant)]
