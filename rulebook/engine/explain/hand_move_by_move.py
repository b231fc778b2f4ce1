"""Cuts a hand into single moves, for the log of a hand in play and for a replay. The narrator words them."""

from dataclasses import dataclass
from itertools import pairwise

from rulebook.engine.cards.card import Card
from rulebook.engine.running.hand_record import HandRecord
from rulebook.engine.table.events import Anted, Dealt, Deed, Exposed, Noted, PaidOut, StreetBegan, Triggered
from rulebook.engine.words import Names

from .narrator import Narrator


@dataclass(frozen=True, slots=True)
class Move:
    """One player's action, one run of cards that they turn, or one round of cards."""

    heading: str  # where it begins a part of the hand
    text: str
    end: int  # how many events have happened once it is done
    seat: int | None  # whose it is
    cards: dict[int, list[Card]]  # those that it deals or turns, hidden ones too, by their event's place

    def cards_since(self, cut: int) -> list[Card]:
        return [card for place, cards in self.cards.items() if place >= cut for card in cards]


def moves(hand: HandRecord, names: Names, cut: int, names_folded: bool = True) -> list[Move]:
    """The first `cut` events, for the player who is named YOU."""
    narrator, events = Narrator.of(hand, names, names_folded), hand.events
    starts = [
        place
        for place in range(cut)
        if not (narrator.carries_on(place) or (narrator.in_the_deal(place) and narrator.in_the_deal(place - 1)))
    ]
    told, street = list[Move](), ""
    for start, end in pairwise([*starts, cut]):
        first, dealing = events[start], narrator.in_the_deal(start)
        if isinstance(first, StreetBegan):
            street = hand.variant.street(first.name).heading()
        if (text := narrator.tell(start, end)) or dealing:
            title = "" if isinstance(first, Anted | PaidOut) else first.heading
            cards = {
                place: [event.card] if isinstance(event, Dealt | Exposed) else narrator.received.get(place, [])
                for place, event in enumerate(events[start:end], start)
            }
            seat = first.seat if isinstance(first, Deed | Triggered | Noted) and not dealing else None
            told.append(Move(title or street, text, end, seat, cards))
            street = ""
    return [*told, Move(street, "", cut, None, {})] if street else told
