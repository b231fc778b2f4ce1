"""Takes cards of a wanted kind from a shuffled deck, so that a question need not wait for them to turn up."""

from collections.abc import Callable, Iterable

from rulebook.engine.cards.card import DECK, Card

from ..skill import QuestionBuilder, Unsuitable

Test = Callable[[Card], object]


class Stock:
    def __init__(self, builder: QuestionBuilder, cards: Iterable[Card] = DECK) -> None:
        self.cards = builder.shuffled(list(cards))

    def take(self, test: Test = lambda card: True) -> Card:
        card = next(filter(test, self.cards), None)
        if card is None:
            raise Unsuitable
        # The cards passed over go to the bottom, or the next ones taken would tend to fail this test.
        place = self.cards.index(card)
        self.cards = self.cards[place + 1 :] + self.cards[:place]
        return card

    def several(self, count: int, test: Test = lambda card: True) -> list[Card]:
        return [self.take(test) for _ in range(count)]

    def unpaired(self, count: int, test: Test) -> list[Card]:
        cards: list[Card] = []
        for _ in range(count):
            cards.append(self.take(lambda card: test(card) and all(card.rank is not held.rank for held in cards)))
        return cards
