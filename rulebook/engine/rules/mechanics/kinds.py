"""The words by which a variant file names each mechanic. A new mechanic needs only a line here."""

from .base import Piece
from .buying import Buy
from .dealing import Deal, ShareCard
from .debts import Debt
from .following import Follow
from .high_low import High, Low
from .jokers import Jokers
from .markers import FoldShowing, Kill, LoseCards, MarkPair, TurnMarker
from .markets import Draft, Market
from .paid_wilds import Paid
from .personal_wilds import LowHole, Personal
from .piles import Arrange
from .pushing import Push
from .riding import Ride
from .rolling import Peek, Roll
from .running_wilds import Countdown, InSequence
from .side_shares import Badugi, HoleCard, OneCardShare, Points
from .steps import Bet, Declare, Discard, Expose
from .taking import Scramble, Take
from .trading import Pass, Reveal, Stack, Swap
from .triggers import Extra, Fold, PayOrFold, Redeal
from .wilds import Fixed, Marker

KINDS: dict[str, dict[str, type[Piece]]] = {
    "step": {
        "deal": Deal,
        "share": ShareCard,
        "discard": Discard,
        "expose": Expose,
        "swap": Swap,
        "pass": Pass,
        "stack": Stack,
        "reveal": Reveal,
        "turn": TurnMarker,
        "roll": Roll,
        "peek": Peek,
        "arrange": Arrange,
        "declare": Declare,
        "bet": Bet,
    },
    "supply": {"push": Push, "market": Market, "draft": Draft},
    "wild": {
        "fixed": Fixed,
        "follow": Follow,
        "marker": Marker,
        "low hole": LowHole,
        "personal": Personal,
        "sequence": InSequence,
        "countdown": Countdown,
        "joker": Jokers,
        "paid": Paid,
    },
    "trigger": {
        "extra": Extra,
        "pay or fold": PayOrFold,
        "fold": Fold,
        "redeal": Redeal,
        "buy": Buy,
        "scramble": Scramble,
        "take": Take,
        "mark": MarkPair,
        "lose cards": LoseCards,
        "fold showing": FoldShowing,
        "kill": Kill,
        "debt": Debt,
        "ride": Ride,
    },
    "share": {
        "high": High,
        "low": Low,
        "hole card": HoleCard,
        "card": OneCardShare,
        "points": Points,
        "badugi": Badugi,
    },
}


def kind_of(piece: Piece) -> str:
    """Nothing for a street, which has no kinds."""
    return next((word for word, kind in KINDS.get(piece.group, {}).items() if type(piece) is kind), "")


def kind_word(text: object) -> str:
    """A kind's name, however it was spaced or capitalised."""
    return " ".join(str(text).lower().replace("_", " ").replace("-", " ").split())
