"""Refuses ranges that cannot be dealt, and says why."""

from math import factorial

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.errors import InputError
from rulebook.engine.table.table import Table
from rulebook.engine.words import Names, listed, seats_named

from .position import Position, copied
from .ranges import Holdings, RangeError, may_be

MOST_ORDERS = 150  # of a range's patterns and their down cards, each of which is checked in every deal
_MOST_SHUFFLES = 20_000  # of the same, before those that are alike are counted as one


def with_up_cards(position: Position, names: Names) -> Table:
    """The table, with a card that fits in place of each up card that is given as a pattern."""
    table = copied(position.table)
    for seat, holdings in position.holdings.items():
        shuffles = len(position.ranges[seat]) * factorial(sum(not holdings.faces[place] for place in holdings.places))
        if shuffles > _MOST_SHUFFLES or len(holdings.orders) > MOST_ORDERS:
            raise RangeError(f"{names[seat]}’s range has too many different parts. Make it simpler.", seat)
        if not holdings.count:
            raise RangeError(f"No holding fits {names[seat]}’s range. {_why_none(position, seat)}", seat)
        _refuse_unknown_effects(position, seat, names)
    if position.example is None and not position.ranges:
        raise InputError("Too few cards are left for all the dead cards and markers that are given.")
    if position.example is None:
        who = seats_named(list(position.ranges), names)
        raise RangeError(f"Too few cards are left to deal {who} what is given, all at once.", max(position.ranges))
    for (seat, holdings), cards in zip(position.holdings.items(), position.example, strict=False):
        example = table.seats[seat] = holdings.seat(cards)
        for place in holdings.places:
            if not holdings.faces[place]:
                example.cards[place] = HIDDEN
    return table


def _why_none(position: Position, seat: int) -> str:
    patterns, own = position.ranges[seat], position.table.seats[seat].cards
    free = position.may_be_held
    gone = [card for card in position.variant.deck if card not in free and card not in own]
    if not Holdings(patterns, [*free, *gone]).count:
        loose = tuple(pattern._replace(no_pair=False) for pattern in patterns)
        if Holdings(loose, [*free, *gone]).count:
            return "Its first three cards always hold a pair."
        return "It asks for more such cards than the deck has."
    # A card is to blame only if it is one of those that the tightest part of the range could be.
    blamed: set[Card] = set()
    for pattern in patterns:
        places = [each.cards for each, card in zip(pattern.cards, own, strict=True) if card is HIDDEN]
        short = [cards for cards in places if sum(other <= cards for other in places) > len(cards.intersection(free))]
        blamed.update(*(short or [cards for cards in places if not cards.issuperset(free)]))
    cards = [card for card in gone if card in blamed] or gone
    return f"{listed(cards)} {'is' if len(cards) == 1 else 'are'} already out."


def _refuse_unknown_effects(position: Position, seat: int, names: Names) -> None:
    """An up card has already done whatever it does, so every card that it may be must do the same."""
    for place in zip(*(pattern.cards for pattern in position.ranges[seat]), strict=True):
        cards = may_be(place).intersection(position.may_be_held) if place[0].up else frozenset()
        for listener in position.variant.listeners:
            triggers = cards & listener.trigger_cards
            if triggers and (triggers != cards or len({card.rank for card in cards}) > 1):
                raise RangeError(
                    f"One of {names[seat]}’s up cards could be {min(triggers)}, which sets something off in "
                    f"{position.variant.name}. Say which card it is.",
                    seat,
                )
