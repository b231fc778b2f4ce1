"""How one game, at one table, ranks high hands."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulebook.engine.cards.card import JOKERS, Card

from .best_five_and_name import MadeHand, read_high
from .bug_joker import bug_score, read_bug
from .four_card import Four, best_four, read_four
from .high import high_score
from .scores import Category, category_of


@dataclass(frozen=True, slots=True)
class HighRules:
    double_ace: bool = False
    bug: bool = False  # a joker among the wilds is only the bug
    four_card: bool = False  # four-card straights and flushes count

    @property
    def ordinary(self) -> bool:
        """Whether `high_score` alone ranks a hand."""
        return not (self.bug or self.four_card)

    def score(self, naturals: Sequence[Card], wilds: Sequence[Card], on_board: bool = False) -> int:
        if self.bug and not JOKERS.isdisjoint(wilds):
            return bug_score(naturals, wilds, self.double_ace, on_board)
        if self.four_card and (four := self._four(naturals, wilds)):
            return four.score
        return high_score(naturals, len(wilds), self.double_ace)

    def read(self, naturals: Sequence[Card], wilds: Sequence[Card], on_board: bool = False) -> MadeHand:
        if self.bug and not JOKERS.isdisjoint(wilds):
            return read_bug(naturals, wilds, self.double_ace, on_board)
        if self.four_card and (four := self._four(naturals, wilds)):
            return read_four(four, wilds)
        return read_high(naturals, wilds, self.double_ace)

    def _four(self, naturals: Sequence[Card], wilds: Sequence[Card]) -> Four | None:
        if category_of(high_score(naturals, len(wilds))) > Category.PAIR:
            return None
        return best_four(naturals, len(wilds))
