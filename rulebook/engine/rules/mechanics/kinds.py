"""The words by which a variant file names each mechanic. A new mechanic needs only a line here."""

from .base import Piece
from .dealing import Deal, ShareCard
from .debts import Debt
from .following import Follow
from .high_low import High, Low
from .markers import FoldShowing, LoseCards, MarkPair, TurnMarker
from .markets import Draft, Market
from .pushing import Push
from .rolling import Peek, Roll
from .side_shares import Badugi, HoleCard, Points
from .steps import Arrange, Bet, Declare, Discard, Expose
from .triggers import Buy, Extra, Fold, PayOrFold, Redeal, Scramble
from .wilds import Fixed, LowHole, Marker

KINDS: dict[str, dict[str, type[Piece]]] = {
    "step": {
        "deal": Deal,
        "share": ShareCard,
        "discard": Discard,
        "expose": Expose,
        "turn": TurnMarker,
        "roll": Roll,
        "peek": Peek,
        "arrange": Arrange,
        "declare": Declare,
        "bet": Bet,
    },
    "supply": {"push": Push, "market": Market, "draft": Draft},
    "wild": {"fixed": Fixed, "follow": Follow, "marker": Marker, "low hole": LowHole},
    "trigger": {
        "extra": Extra,
        "pay or fold": PayOrFold,
        "fold": Fold,
        "redeal": Redeal,
        "buy": Buy,
        "scramble": Scramble,
        "mark": MarkPair,
        "lose cards": LoseCards,
        "fold showing": FoldShowing,
        "debt": Debt,
    },
    "share": {"high": High, "low": Low, "hole card": HoleCard, "points": Points, "badugi": Badugi},
}


def kind_of(piece: Piece) -> str:
    """Nothing for a street, which has no kinds."""
    return next((word for word, kind in KINDS.get(piece.group, {}).items() if type(piece) is kind), "")


def kind_word(text: object) -> str:
    """A kind's name, however it was spaced or capitalised."""
    return " ".join(str(text).lower().replace("_", " ").replace("-", " ").split())
