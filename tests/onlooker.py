"""Follows a hand as an onlooker would, to say which cards anyone has been shown so far."""

import re
from dataclasses import fields, is_dataclass

from rulebook.engine.cards.card import DECK, Card
from rulebook.engine.ranking.best_five_and_name import MadeHand

BY_LABEL = {card.label: card for card in DECK}
LABEL = re.compile(rf"(?<!\w)(?:{'|'.join(BY_LABEL)})")
IN_THE_DECK = frozenset(DECK)


def face_up(table):
    """The cards that lie face up at this moment."""
    hands = (card for seat in table.seats for card in (seat.cards if table.shown_down else seat.up))
    return {*hands, *table.shared, *table.centre, *(table.markers[name] for name in table.turned)}


def shown_by_each_event(hand):
    """For each event, the cards shown since the deck was last shuffled whole, up to and including it."""
    shown, redeals = set(), 0
    for _, table in hand.replay():
        shown = face_up(table) | (shown if table.redeals == redeals else set())
        redeals = table.redeals
        yield shown


def cards_named(text):
    """The cards that a sentence names, apart from those that wilds stand for."""
    text = re.sub(r"stands? for \S+", "", text)
    return {BY_LABEL[label] for label in LABEL.findall(text)}


def cards_within(value):
    """Every card of the deck that can be reached from a value, other than through the variant's own rules."""
    if isinstance(value, Card):
        return {value} & IN_THE_DECK
    if isinstance(value, str):
        return cards_named(value)
    if isinstance(value, MadeHand):
        value = value.cards
    elif isinstance(value, dict):
        value = list(value.items())
    elif is_dataclass(value) and not hasattr(value, "spec"):
        value = [getattr(value, field.name) for field in fields(value)]
    return set().union(*map(cards_within, value)) if isinstance(value, list | tuple | set | frozenset) else set()
