"""What the coach can say, as data. Reviews store the values of these enums, so none may change."""

from dataclasses import dataclass
from enum import StrEnum, auto

from rulebook.engine.cards.card import Card
from rulebook.engine.table.events import Action


class Holds(StrEnum):
    """What the player has."""

    HIGH = auto()  # the cards of their best high hand, without its kickers
    HIDDEN_PAIR = auto()
    UNQUALIFIED = auto()  # as HIGH, but short of the least hand that can win
    FLUSH_DRAW = auto()
    STRAIGHT_DRAW = auto()
    LOW = auto()  # five cards
    LOW_DRAW = auto()  # one card of each low rank, and any wilds; `amounts` counts the low cards, pairs and all
    NO_LOW = auto()  # too few cards are to come
    SIDE_HAND = auto()  # for a share that does not go to a poker hand
    NO_SIDE_CARD = auto()
    TRUMPS = auto()
    BARRED = auto()  # these cards keep them out of the share
    UNFAVOURED = auto()  # they hold none of the ranks that beat any hand without one
    NO_WILD = auto()
    UNSEEN = auto()  # `amounts` counts their own cards that they may not look at


class Outlook(StrEnum):
    """What may become of it. In the first four, the cards are those seen elsewhere that would have helped."""

    RANK_DEAD = auto()
    SUIT_DEAD = auto()
    STRAIGHT_DEAD = auto()
    LOWS_DEAD = auto()
    BAD_CARDS = auto()  # those held that are no use for a low
    ROUGH = auto()  # the highest card of a start to a low, which is a seven or an eight
    NEEDS_BOTH = auto()  # of the last two cards, for a low
    LOCK = auto()  # nobody can beat or tie it for the share
    BETTER_UNSEEN = auto()  # `ranks` are the unseen cards that would beat this hole card
    CONCEALED = auto()  # these cards of it stay face down


class Shows(StrEnum):
    """One opponent's up cards, with what they last did."""

    MADE = auto()  # a pair or better
    SUITED = auto()
    LOWS = auto()
    BAD_LOWS = auto()  # too high for a low, or paired
    TOP_CARD = auto()
    NOTHING = auto()


class Suggests(StrEnum):
    """What follows from that."""

    BEATS_YOU = auto()  # with the up cards alone
    TRIPS = auto()  # they have paired their first up card
    LOWER_CARDS = auto()  # their low cards are all below this, the top of the player's draw
    LIKELY_AHEAD = auto()
    LIKELY_BEHIND = auto()
    LIKELY_PAIR = auto()
    LIKELY_LOWS = auto()  # `amounts` is how many different low cards, at least
    CANNOT_GO_LOW = auto()
    WORSE_BOARD = auto()  # than the player's
    YOURS_IS_WORSE = auto()  # this up card of the player's, than any of their bad ones


class Says(StrEnum):
    """Each is a sentence of its own."""

    BEST_DOOR = auto()  # among the seats that are left
    BETTER_DOORS = auto()  # of seats that are still to act
    FEW_LEFT = auto()
    TO_ACT = auto()
    CALLERS = auto()
    LIKELY_BEST = auto()  # probably none of the seats has a better hand for the share
    NO_OTHER_LOW = auto()
    UNOPPOSED = auto()  # everyone else has declared, and none for the share
    OPPOSED = auto()  # these seats have
    PRICE = auto()  # `amounts` is the cost and the pot
    LAST_PRICE = auto()  # the same, with no more to pay
    HALF_PRICE = auto()  # the same, where a board has already won the other half
    TOO_DEAR = auto()  # the same, where the player's chance is not worth it
    BREAKS_UP = auto()  # a made hand, by giving up cards; `amounts` is how many are kept
    WOULD_HELP = auto()
    NONE_HELPS = auto()


Kind = Holds | Outlook | Shows | Suggests | Says


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    cards: tuple[Card, ...] = ()  # the table points at them
    good: bool = True  # for the player
    wilds: tuple[Card, ...] = ()  # among its cards
    seats: tuple[int, ...] = ()
    share: str = ""
    action: Action | None = None
    ranks: tuple[int, ...] = ()  # those that would help; of a bare high card, those held
    amounts: tuple[int, ...] = ()

    @property
    def naturals(self) -> list[Card]:
        return [card for card in self.cards if card not in self.wilds]
