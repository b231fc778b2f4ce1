"""What a hand keeps so as to outlive its game, the bots and the shuffle: its rules, its cards and its answers."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any

from rulebook.engine.cards.card import DECK, JOKERS, Card
from rulebook.engine.cards.deck import shuffled
from rulebook.engine.loading.merging_inherited_keys import build, read_front
from rulebook.engine.loading.split_front_matter import split_page
from rulebook.engine.loading.writing_variant_files import written
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.engine.rules.variant import Variant
from trainer.models.hands import GameFile, Hand

_CARDS = {card.code: card for card in (*DECK, *JOKERS)}


def file_of(variant: Variant) -> GameFile:
    return GameFile.of(variant.derived(written))


def variant_in(file: GameFile, hand: Hand) -> Variant:
    """The game as it was when the hand's sitting began, under that table's house rules."""
    variant = _built(hand.variant, file.text)
    return variant.under(read_kept_house(hand.rules, {variant.slug: variant}))


@lru_cache(256)
def _built(slug: str, text: str) -> Variant:
    settings, prose = split_page(text)
    return build(slug, read_front(settings), prose, None, own=True)


def answer_as_json(answer: Any) -> Any:
    """As ["raise", 10], ["Ks", 2], [0, 3], true or "high"."""
    if isinstance(answer, tuple):
        return [part.code if isinstance(part, Card) else part for part in answer]
    return answer


def answer_from_json(stored: Any) -> Any:
    """Equal to the answer that was stored. Its choice's `checked` gives it back its type."""
    return tuple(_CARDS.get(part, part) for part in stored) if isinstance(stored, list) else stored


class Shuffles:
    """Repeats a hand's shuffles, and notes any new one. Each is its cards' codes, and the last is dealt first."""

    def __init__(self, kept: list[str], rng: Random) -> None:
        self._kept, self._rng = kept, rng
        self.made: list[str] = []

    def __call__(self, cards: Iterable[Card]) -> list[Card]:
        order = shuffled(self._rng, cards)
        if len(self.made) < len(self._kept):
            kept = [_CARDS[code] for code in self._kept[len(self.made)].split()]
            if sorted(kept) == sorted(order):  # another line can bring other cards to a reshuffle
                order = kept
        self.made.append(" ".join(card.code for card in order))
        return order
