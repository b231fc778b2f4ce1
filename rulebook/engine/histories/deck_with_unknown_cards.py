"""The cards of one deal, as its history gives them, with a stand-in for each that it does not."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.cards.deck import Deck
from rulebook.engine.rules.variant import Variant

from .parsed_history import History, HistoryAction, HistoryError, Verb


class Due(NamedTuple):
    """A card that has yet to be dealt."""

    place: int  # of its entry
    card: Card


class WrittenDeck(Deck):
    """It holds only what the history deals. Whether a room burns cards is not recorded, so no burn is a real card."""

    def __init__(self, history: History, places: range) -> None:
        super().__init__(list, cards=())
        self.short = False  # the history has one shared card stand for the next round
        self.due: dict[int | None, deque[Due]] = defaultdict(deque)
        self._history, self._known = history, set[Card]()
        for place in places:
            entry = history.entries[place]
            if entry.verb in (Verb.DEAL, Verb.SHARE):
                self._note(entry, entry.cards)
                self.due[entry.seat].extend(Due(place, card) for card in entry.cards)
        for place in places:
            if history.entries[place].verb is Verb.SHOW:
                self._fill_in(history.entries[place], place)
        self._spare = [card for card in history.variant.deck if card not in self._known]
        self.stand_ins = frozenset(self._spare)

    def __len__(self) -> int:
        return 1 if self.short else len(self._history.variant.deck)

    def __bool__(self) -> bool:
        return True

    def shuffle_in(self, cards: Iterable[Card]) -> None:
        """The history has settled the order."""

    def burn(self) -> Card:
        return HIDDEN

    def draw(self, seat: int | None) -> Card:
        place, card = self.due[seat].popleft() if self.due[seat] else Due(-1, HIDDEN)
        if card is HIDDEN and not self._spare:
            raise HistoryError(self._history.entries[place].line, "This deals more cards than the deck holds.")
        return self._spare.pop() if card is HIDDEN else card

    def _note(self, entry: HistoryAction, cards: Iterable[Card]) -> None:
        for card in cards:
            if card in self._known:
                raise HistoryError(entry.line, f"{card} is in this hand twice.")
            if card is not HIDDEN:
                if card not in self._history.variant.deck:
                    raise HistoryError(entry.line, f"{self._history.variant.name} does not deal {card}.")
                self._known.add(card)

    def _fill_in(self, show: HistoryAction, place: int) -> None:
        """Rooms shuffle the cards that they show, so those not yet known go to the unknown places in turn."""
        held = self.due[show.seat]
        dealt = {due.card for due in (*held, *self.due[None])} | {HIDDEN}
        new = [card for card in show.cards if card not in dealt]
        gaps = [index for index, due in enumerate(held) if due.card is HIDDEN and due.place < place]
        named = [card for card in show.cards if card is not HIDDEN]
        if len(new) > len(gaps) or len(set(named)) < len(named):
            raise HistoryError(show.line, "The cards shown here are not the ones that this player was dealt.")
        self._note(show, new)
        for index, card in zip(gaps, new, strict=False):
            held[index] = held[index]._replace(card=card)


def deals_in(variant: Variant, entries: Sequence[HistoryAction]) -> list[range]:
    """The places of each deal's entries. Where a card can force a redeal, a second whole first street marks one."""
    opening, *later = (stage.moves.dealt for stage in variant.shape.stages if stage.moves.dealt)
    starts, served = [0], set[int | None]()
    laid_first = len(list(takewhile(lambda entry: entry.verb is Verb.SHARE, entries)))  # markers, as a deal begins
    if variant.triggers and opening > max(later, default=1):
        for place, entry in enumerate(entries):
            if entry.verb is Verb.DEAL and len(entry.cards) == opening:
                if entry.seat in served:
                    starts.append(place - laid_first)
                    served.clear()
                served.add(entry.seat)
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(entries)], strict=True)]
