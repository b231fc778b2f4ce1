"""Wilds that are named in advance, but that depend on the rest of a hand, or last only until a card comes up."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from rulebook.engine.cards.card import Card, of_ranks, whole_ranks
from rulebook.engine.errors import KeyFault
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Event, WildCalled
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names, an, listed, upper_first

from ..hooks_and_traits import NotableEvent, Trait
from ..key_types import ANY_CASE, Cards, Match, Ranks, key
from .fixed_and_marker import Fixed
from .what_is_wild import BY_RANK_ALONE, NO_CARDS, Wild

MOST_NEEDED = 4
_NOT_A_PAIR = "name ranks, single cards, a suit or a colour here, and not a pair."


def _minds_suits(match: Match) -> bool:
    return match.cards != of_ranks(whole_ranks(match.cards))


class Conditional(Fixed):
    """Some cards are wild only in a hand that holds, or lacks, certain cards."""

    effort = 1.5
    fixed_heading = "Wild in some hands"
    private: ClassVar[bool] = True

    hand: Annotated[
        Literal["holds one", "holds each", "holds none"],
        ANY_CASE,
        key("Only if the hand", "How many of the deciding cards it must hold"),
    ] = "holds one"
    of: Annotated[Cards, key("Of these", "The deciding cards, which count up, down or shared")]

    def promises(self) -> Trait:
        return super().promises() & ~Trait.IGNORES_SUITS if _minds_suits(self.of) else super().promises()

    @property
    def weight(self) -> float:
        return super().weight / 2

    @cached_property
    def _groups(self) -> dict[str, frozenset[Card]]:
        """The deciding cards, by name, in groups of which one card is as good as another."""
        if self.hand != "holds each":
            return {self.of.one: self.of.cards}
        ranks = whole_ranks(self.of.cards)
        singles = {f"the {card}": frozenset([card]) for card in sorted(self.of.cards - of_ranks(ranks))}
        return {an(rank.word): of_ranks([rank]) for rank in ranks} | singles

    def _held(self, table: Table, seat: Seat) -> tuple[bool, ...]:
        return tuple(not cards.isdisjoint(seat.cards + table.shared) for cards in self._groups.values())

    def depends_on(self, table: Table, seat: Seat) -> Hashable:
        return self._held(table, seat)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        met = seat and all(self._held(table, seat)) != (self.hand == "holds none")
        return self._cards if met else NO_CARDS

    @property
    def _condition(self) -> str:
        return f"{'without' if self.hand == 'holds none' else 'with'} {listed(self._groups)}"

    def brief(self) -> str:
        return f"{self._named} in a hand {self._condition}"

    def short_text(self, variant: Variant) -> str:
        return f"{self._are} wild, but only in a hand {self._condition}."

    def describe(self, variant: Variant) -> str:
        return f"{self.short_text(variant)} Up and down cards count alike, so a later card can change it."

    def notes(self, table: Table, names: Names) -> list[str]:
        return [f"{self._are} wild only in a hand {self._condition}."]

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        if self._cards.isdisjoint(seat.cards + table.shared):
            return ""
        held = dict(zip(self._groups, self._held(table, seat), strict=True))
        lacked = listed((words for words, has in held.items() if not has), "or")
        why = f"is without {lacked}" if lacked else f"has {listed(held)}"
        verb = f"{'is' if len(self._cards) == 1 else 'are'}{'' if self.cards(table, seat) else ' not'}"
        return f"{name}’s hand {why}, so {self._named} {verb} wild in it."

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield (
            "The deciding cards go by what is printed on them, so a wild cannot stand in for one. Any card of the "
            "hand counts, shared ones too, and need not be among the five that play."
        )
        yield "On a board these wilds count at face value."

    def faults(self, variant: Variant) -> list[str]:
        if self.of.pair:
            return [KeyFault("of", _NOT_A_PAIR)]
        if len(self._groups) > MOST_NEEDED:
            return [KeyFault("of", f"a hand can be asked to hold each of at most {MOST_NEEDED} ranks or cards.")]
        if self.hand == "holds none" and self._cards and self._cards <= self.of.cards:
            return [KeyFault("of", "the wild cards are among these, so they would never be wild.")]
        if variant.no_peek:
            return ["it depends on the whole hand, which nobody can see in a no-peek game."]
        return super().faults(variant)


class Until(Wild):
    """Some ranks are wild only until a certain card comes face up."""

    effort = 1.5
    moves = True
    fixed_heading = "Wild for now"
    needs_history: ClassVar[bool] = False

    ranks: Annotated[Ranks, key("Ranks", "The ranks that start wild")]
    until: Annotated[Cards, key("Until one of these comes face up", "The cards that end it, for everyone")]

    def promises(self) -> Trait:
        traits = BY_RANK_ALONE & ~Trait.IGNORES_FACES
        return traits & ~Trait.IGNORES_SUITS if _minds_suits(self.until) else traits

    @property
    def weight(self) -> float:
        return len(self.ranks) / 2

    @property
    def trigger_cards(self) -> frozenset[Card]:
        return self.until.cards

    @property
    def ended_by(self) -> frozenset[Card]:
        return self.until.cards

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        ended = self.key in table.called or any(not self.ended_by.isdisjoint(each.up) for each in table.seats)
        return NO_CARDS if ended else of_ranks(self.ranks)

    @property
    def _named(self) -> str:
        return listed(rank.plural for rank in self.ranks)

    def effects(self, money: Money) -> tuple[str, ...]:
        return (f"It ends the rule that makes {self._named} wild",)

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and card in self.ended_by and self.key not in game.table.called:
            self.announce(game, seat, card)
            still_wild = game.variant.wild_ranks(game.table)
            game.emit(WildCalled(self.key, (), tuple(rank for rank in self.ranks if rank not in still_wild)))

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        cards = self.announced(events)
        return [f"{cards[-1]} has come face up." if cards else f"No {self.until.words} has come face up."]

    def remark(self, table: Table, seat: Seat, name: str) -> str:
        if self.cards(table, seat):
            return ""
        return f"{upper_first(self.until.one)} has come face up, which ends the rule that makes {self._named} wild."

    def assumed(self, variant: Variant) -> str:
        return (
            f"If {self.until.one} came face up and has since gone, {self._named} are not wild. This ruling knows of "
            "that only if you have said so."
        )

    def brief(self) -> str:
        return f"{self._named} until {self.until.one} comes up"

    def short_text(self, variant: Variant) -> str:
        return f"{upper_first(self._named)} are wild until {self.until.one} comes face up."

    def describe(self, variant: Variant) -> str:
        return (
            f"{upper_first(self._named)} are wild, {variant.up_or_down}, until {self.until.one} comes face up in "
            "anyone’s hand. That ends it for everyone, for the rest of the deal."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "They do not become wild again if that card is later folded or thrown away."
        yield "A card in the centre does not end it, and nor does a down card that is shown at the showdown."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        ended = self.when_it_causes(WildCalled, f"{upper_first(self._named)} stop being wild")
        return [ended, *super().notable_events(variant)]

    def faults(self, variant: Variant) -> list[str]:
        return [KeyFault("until", _NOT_A_PAIR)] if self.until.pair else []
