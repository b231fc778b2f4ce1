"""Everything that can happen in a hand. Each event changes the table, and tells itself without naming a hidden card."""

from .base import Deed, Event, Noted
from .cards import (
    Arranged,
    Burned,
    Dealt,
    Discarded,
    Exposed,
    LaidOut,
    MarkerLaid,
    MarkerTurned,
    Passed,
    Reshuffled,
    Scrambled,
    Shared,
    Source,
    Stacked,
    Swapped,
    Swept,
    Taken,
)
from .chips import Acted, Action, Anted, Bid, Opened, Owed, PaidFee, PaidOut, Pushed, RoundEnded, SidePotTaken
from .flow import (
    Banished,
    Declared,
    Folded,
    JokersAdded,
    Peeked,
    Redealt,
    Rolled,
    ShownDown,
    StreetBegan,
    Tamed,
    Triggered,
    TurnBasis,
    TurnsSet,
    Waiting,
    WildCalled,
)

__all__ = [
    "Acted", "Action", "Anted", "Arranged", "Banished", "Bid", "Burned", "Dealt", "Declared", "Deed", "Discarded",
    "Event", "Exposed", "Folded", "JokersAdded", "LaidOut", "MarkerLaid", "MarkerTurned", "Noted", "Opened", "Owed",
    "PaidFee", "PaidOut", "Passed", "Peeked", "Pushed", "Redealt", "Reshuffled", "Rolled", "RoundEnded", "Scrambled",
    "Shared", "ShownDown", "SidePotTaken", "Source", "Stacked", "StreetBegan", "Swapped", "Swept", "Taken", "Tamed",
    "Triggered", "TurnBasis", "TurnsSet", "Waiting", "WildCalled",
]  # fmt: skip
