"""The words by which a variant file names each mechanic. A new mechanic needs only a line here."""

from .base import Mechanic
from .debts import Debt
from .high_low import High, Low
from .markers import FoldShowing, LoseCards, MarkPair
from .markets import Draft, Market
from .pushing import Push
from .side_shares import Badugi, HoleCard, Points
from .triggers import Buy, Extra, Fold, PayOrFold, Redeal, Scramble
from .wilds import Fixed, Follow, LowHole, Marker

KINDS: dict[str, dict[str, type[Mechanic]]] = {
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
    "supply": {"push": Push, "market": Market, "draft": Draft},
    "share": {"high": High, "low": Low, "hole card": HoleCard, "points": Points, "badugi": Badugi},
}
