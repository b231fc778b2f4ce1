"""Jokers that are shuffled into the deck."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rulebook.engine.cards.card import JOKER, JOKERS, SECOND_JOKER, Card
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.showdown_payouts import Showdown
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names

from ..hooks_and_traits import NotableEvent, Trait
from ..key_types import ANY_CASE, key
from .what_is_wild import BY_RANK_ALONE, Wild


def _a_bug_wins(showdown: Showdown) -> bool:
    hands = showdown.winning_hands(*showdown.variant.shares)
    return any((made.category or 0) >= Category.STRAIGHT and JOKERS.intersection(made.cards) for made in hands)


class Jokers(Wild):
    """One or two jokers are shuffled into the deck, to be wild or the bug."""

    traits = BY_RANK_ALONE & ~Trait.AS_STACKED

    count: Annotated[int, key("Jokers", "How many go in the deck", ge=1, le=2)] = 1
    plays: Annotated[
        Literal["wild", "bug"], ANY_CASE, key("Plays as", "The bug is only an ace, or part of a straight or a flush")
    ] = "wild"

    @property
    def jokers(self) -> tuple[Card, ...]:
        return (JOKER, SECOND_JOKER)[: self.count]

    @property
    def bug(self) -> bool:
        return self.plays == "bug"

    @property
    def weight(self) -> float:
        return self.count / (8 if self.bug else 4)

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        return frozenset(self.jokers)

    def notes(self, table: Table, names: Names) -> list[str]:
        return ["A joker is only an ace, or part of a straight or a flush."] if self.bug else []

    def brief(self) -> str:
        jokers = "a joker" if self.count == 1 else "two jokers"
        return f"{jokers}, as the bug" if self.bug else jokers

    def heading(self) -> str:
        return "The bug" if self.bug else "The joker" if self.count == 1 else "The jokers"

    def short_text(self, variant: Variant) -> str:
        jokers = "The joker in the deck is" if self.count == 1 else "Each of the two jokers in the deck is"
        return f"{jokers} {'an ace, or fills a straight or a flush' if self.bug else 'wild'}."

    def describe(self, variant: Variant) -> str:
        start = (
            "One joker is shuffled into the deck. It"
            if self.count == 1
            else "Two jokers are shuffled into the deck. Each"
        )
        if not self.bug:
            return f"{start} is wild, {variant.up_or_down}."
        five = " So the only five of a kind is aces." if len(variant.wilds) == 1 else ""
        return f"{start} is an ace, or any card that completes a straight, a flush or a straight flush.{five}"

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "Ties that go by suit ignore a joker."
        if self.bug:
            yield f"On a {'high board' if variant.low_share else 'board'} the joker is an ace."
        if self.bug and not variant.high.double_ace:
            yield "In a flush the joker is the best card of that suit that the hand lacks."
        if self.bug and (variant.low_share or any(share.wants_suits for share in variant.shares)):
            yield "For low, the joker is whichever card helps most."
        if variant.markers or any(listener.lays_marker for listener in variant.listeners):
            yield "A joker that turns up in the centre as a marker stands for an ace."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        if self.bug and variant.high_share:
            return [self.at_the_end("wins", "The joker plays in a winning straight or better", _a_bug_wins)]
        return super().notable_events(variant)

    def faults(self, variant: Variant) -> list[str]:
        if variant.joker or len(variant.deck_jokers) > self.count:
            return ["the variant has other jokers already. Keep one way of using them."]
        if self.bug and variant.high.four_card:
            return ["the bug cannot be used with four-card straights and flushes. Make the joker wild."]
        return []
