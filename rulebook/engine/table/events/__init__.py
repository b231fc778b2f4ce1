"""Everything that can happen in a hand. Each event changes the table, and tells itself without naming a hidden card."""

from .base import Event, Noted
from .cards import (
    Arranged,
    Burned,
    Dealt,
    Discarded,
    Exposed,
    LaidOut,
    MarkerLaid,
    MarkerTurned,
    Reshuffled,
    Scrambled,
    Shared,
    Source,
    Swept,
)
from .chips import Acted, Action, Anted, Bid, Opened, Owed, PaidFee, PaidOut, Pushed, RoundEnded
from .flow import (
    Banished,
    Declared,
    Folded,
    Peeked,
    Redealt,
    Rolled,
    ShownDown,
    StreetBegan,
    Triggered,
    TurnBasis,
    TurnsSet,
    Waiting,
    WildCalled,
)

__all__ = [
    "Acted", "Action", "Anted", "Arranged", "Banished", "Bid", "Burned", "Dealt", "Declared", "Discarded", "Event",
    "Exposed", "Folded", "LaidOut", "MarkerLaid", "MarkerTurned", "Noted", "Opened", "Owed", "PaidFee", "PaidOut",
    "Peeked", "Pushed", "Redealt", "Reshuffled", "Rolled", "RoundEnded", "Scrambled", "Shared", "ShownDown",
    "Source", "StreetBegan", "Swept", "Triggered", "TurnBasis", "TurnsSet", "Waiting", "WildCalled",
]  # fmt: skip
