"""Each seat's hand by name, for a ruling to show beside its cards."""

from typing import NamedTuple

from .cards import Card
from .mechanics.shares import Share
from .readings import Reading
from .showdown import Showdown


class Named(NamedTuple):
    """A seat's hand for one share."""

    seat: int
    label: str  # the share, where there are several
    reading: Reading | None
    wins: bool


def named_hands(showdown: Showdown, shares: tuple[Share, ...]) -> list[Named]:
    return [
        Named(
            seat,
            share.label if len(shares) > 1 else "",
            showdown.reading(share, seat),
            seat in showdown.winners[share.name],
        )
        for seat in showdown.holdings
        for share in shares
    ]


def winning_cards(hands: list[Named]) -> frozenset[Card]:
    return frozenset(card for named in hands if named.wins and named.reading for card in named.reading.cards)
