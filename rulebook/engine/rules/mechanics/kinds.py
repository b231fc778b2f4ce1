"""The words by which a variant file names each mechanic, and the kind that an entry is. A new one needs a line here."""

from typing import Any, TypeVar

from rulebook.engine.errors import InputError, KeyFault
from rulebook.engine.words import did_you_mean, listed, quoted

from .hooks_and_traits import Rule, Step
from .key_errors import validated
from .shares.high_low import High, Low
from .shares.single_card_points_badugi import Badugi, HoleCard, OneCardShare, Points
from .steps.bet_discard_expose import Bet, Discard, Expose, TurnMarker
from .steps.deal_and_burn import Deal, ShareCard
from .steps.declare import Declare
from .steps.no_peek import Peek, Roll
from .steps.swap_pass_stack import Pass, Reveal, Stack, Swap
from .steps.two_piles import Arrange
from .supplies.market_and_auction import Draft, Market
from .supplies.pushing import Push
from .triggers.bet_and_lose import Debt
from .triggers.extra_cards import Buy, Extra
from .triggers.markers_and_kill_card import FoldShowing, Kill, LoseCards, MarkPair
from .triggers.pay_or_fold import Fold, PayOrFold
from .triggers.redeal_and_ride import Redeal, Ride
from .triggers.scramble_and_take import Scramble, Take
from .wilds.conditional_and_until import Conditional, Until
from .wilds.fixed_and_marker import Fixed, Marker
from .wilds.follow_the_card import Follow
from .wilds.jokers import Jokers
from .wilds.low_hole_and_personal import LowHole, Personal
from .wilds.paid import Paid
from .wilds.sequence_and_countdown import Countdown, InSequence

_R = TypeVar("_R", bound=Rule)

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


def _unknown_kind(group: str, word: str) -> str:
    kinds = KINDS[group]
    return f"{quoted(word)} is not a kind of {group}. {did_you_mean(word, kinds)} The kinds are {listed(kinds)}."


def read_mechanic(group: str, name: str, settings: dict[str, Any]) -> Rule:
    """An entry's kind is its name, unless it has a `kind` of its own."""
    word, entry = kind_word(settings.get("kind", name)), f"{group}.{name}"
    if word not in KINDS[group]:
        where = f"{entry}.kind" if "kind" in settings else entry
        advice = "" if "kind" in settings else ' To give it a name of your own, add kind = "…".'
        raise InputError(KeyFault(where, _unknown_kind(group, word) + advice))
    return read_entry(KINDS[group][word], name, {key: value for key, value in settings.items() if key != "kind"}, entry)


def read_entry(kind: type[_R], name: str, settings: dict[str, Any], entry: str) -> _R:
    if "name" in settings:
        raise InputError(KeyFault(f"{entry}.name", "unknown key. An entry’s name is the word after the dot."))
    return validated(kind, settings | {"name": name}, entry)


def read_step(value: Any) -> Rule:
    if isinstance(value, Step):
        return value
    settings = dict(value) if isinstance(value, dict) else {"kind": value}
    kinds, word = KINDS["step"], kind_word(settings.pop("kind", ""))
    if word not in kinds:
        missing = f"A step needs a kind. The kinds are {listed(kinds)}."
        raise InputError(_unknown_kind("step", word) if word else missing)
    return validated(kinds[word], settings, word)
