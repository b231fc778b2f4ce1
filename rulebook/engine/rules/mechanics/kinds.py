"""The words by which a variant file names each mechanic. A new mechanic needs only a line here."""

from .base import Rule
from .shares.high_low import High, Low
from .shares.side_shares import Badugi, HoleCard, OneCardShare, Points
from .steps.dealing import Deal, ShareCard
from .steps.piles import Arrange
from .steps.rolling import Peek, Roll
from .steps.simple import Bet, Declare, Discard, Expose, TurnMarker
from .steps.trading import Pass, Reveal, Stack, Swap
from .supplies.markets import Draft, Market
from .supplies.pushing import Push
from .triggers.buying import Buy
from .triggers.debts import Debt
from .triggers.markers import FoldShowing, Kill, LoseCards, MarkPair
from .triggers.riding import Ride
from .triggers.taking import Scramble, Take
from .triggers.up_cards import Extra, Fold, PayOrFold, Redeal
from .wilds.conditional import Conditional, Until
from .wilds.fixed import Fixed, Marker
from .wilds.following import Follow
from .wilds.jokers import Jokers
from .wilds.paid import Paid
from .wilds.personal import LowHole, Personal
from .wilds.running import Countdown, InSequence

KINDS: dict[str, dict[str, type[Rule]]] = {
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
        "conditional": Conditional,
        "until": Until,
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


def kind_of(piece: Rule) -> str:
    """Nothing for a street, which has no kinds."""
    return next((word for word, kind in KINDS.get(piece.group, {}).items() if type(piece) is kind), "")


def kind_word(text: object) -> str:
    """A kind's name, however it was spaced or capitalised."""
    return " ".join(str(text).lower().replace("_", " ").replace("-", " ").split())
