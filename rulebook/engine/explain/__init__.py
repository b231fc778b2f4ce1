"""Puts rules, deals and rulings into words."""

from typing import NamedTuple

from rulebook.engine.cards.card import Card


class Reason(NamedTuple):
    text: str
    rule: str = ""  # the key of a variant's rule, a section of the common rules, or the name of a switch
    cards: tuple[Card, ...] = ()  # the cards that decide it, for a table to point at
