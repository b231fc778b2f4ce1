"""What the coach says of the others: what their boards and their betting suggest, and who is still to act."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import auto
from functools import partial
from math import prod

import numpy as np

from rulebook.engine.cards.card import Card, Rank, Suit
from rulebook.engine.odds.bulk.card_bitmasks import CARDS
from rulebook.engine.players.deciding.pricing import Prices
from rulebook.engine.ranking.low import low_score
from rulebook.engine.ranking.scores import Category, category_of
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import BOTH, SeatCards
from rulebook.engine.words import Names, an, counted, listed, number, seats_named

from .about_your_hand import without_kickers
from .claim import MOST_NAMED, Claim, Kind, Point
from .spot import LOW_CARD, Spot

LIKELY = 0.7  # the least chance that is called probable
FEW = 2  # opponents
_HOLES = 150  # of each opponent's, that are looked at
_DID = {
    Action.CHECK: "checked",
    Action.CALL: "called",
    Action.BET: "bet",
    Action.COMPLETE: "completed",
    Action.RAISE: "raised",
}


class Shows(Kind):
    """One opponent's up cards, with what they last did."""

    MADE = auto()  # a pair or better
    SUITED = auto()
    LOWS = auto()
    BAD_LOWS = auto()  # too high for a low, or paired
    TOP_CARD = auto()
    NOTHING = auto()


class Suggests(Kind):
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


class Says(Kind):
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


class Opponents:
    def __init__(self, spot: Spot, prices: Prices, share: Share | None = None) -> None:
        """Hands are compared for one share: the one given, the one declared for, the high, or else the first."""
        self._spot, self._reads = spot, prices.reads
        self.share = share or spot.declared or spot.high or spot.variant.shares[0]
        comparable = self.share.place == 1 and not (self.share.pile or spot.unseen or spot.variant.knocks_out)
        self._own = self._score(spot.held) if comparable else None
        self._wins = prices.showing.by_share.get(self.share.name, 0)  # once all the cards are out
        self._hands: dict[int, list[SeatCards]] = {}

    def _likely_hands(self, seat: int) -> list[SeatCards]:
        """Equally likely, going by its betting. There are none for a seat that has not been read."""
        if (read := self._reads.get(seat)) and seat not in self._hands:
            picks = np.searchsorted(read.chances.cumsum(), (np.arange(_HOLES) + 0.5) / _HOLES)
            holes = (tuple(CARDS[number] for number in hole) for hole in read.holes[:, picks].T.tolist())
            self._hands[seat] = [self._spot.holding(seat, hole) for hole in holes]
        return self._hands.get(seat, [])

    def _chance(self, seat: int, test: Callable[[SeatCards], bool]) -> float:
        return sum(map(test, self._likely_hands(seat))) / _HOLES

    def _probably_leads(self, seats: list[int]) -> bool:
        """With something made, which beats their cards as they stand and is also the likeliest to win in the end."""
        spot = self._spot
        if self._own is None or (self.share.ranks_high and spot.to_come and not self._has_a_pair(spot.held)):
            return False
        if self._wins * len(spot.table.live) < 1.1 or not self._reads.keys() >= set(seats):
            return False
        return prod(1 - self._chance(seat, self._beats) for seat in seats) >= LIKELY

    def _probably_trails(self, seat: int) -> bool:
        """A draw that wins its fair part in the end is not behind, and nor is one high card behind another."""
        spot = self._spot
        if self._wins * len(spot.table.live) > 0.85:
            return False
        if self.share.ranks_high and spot.to_come:
            return self._chance(seat, lambda held: self._beats(held) and self._has_a_pair(held)) >= LIKELY
        return self._chance(seat, self._beats) >= LIKELY

    def _has_a_pair(self, held: SeatCards) -> bool:
        return category_of(self._spot.variant.high.score(held.naturals, held.wilds)) >= Category.PAIR

    def _score(self, held: SeatCards) -> int | None:
        """A low with no qualifier is read as it stands, with however few cards."""
        variant, low = self._spot.variant, self.share.as_low()
        if low and not (low.qualifier or low.conditions):
            return -low_score(held.naturals, len(held.wilds), low.scale_in(variant))
        return self.share.score(variant, held)

    def _beats(self, held: SeatCards) -> bool:
        own, theirs = self._own, self._score(held)
        return own is not None and theirs is not None and theirs > own

    def likely_best(self) -> list[Claim]:
        rivals = self._spot.rivals
        return [Claim(Says.LIKELY_BEST, seats=tuple(rivals), share=self.share.name)] * self._probably_leads(rivals)

    def declarations(self) -> list[Claim]:
        """Once the player has declared one way: who else has, and the board of the one to fear."""
        spot, way = self._spot, self.share.name
        against = tuple(seat for seat in spot.rivals if spot.table.seats[seat].declared in (way, BOTH))
        if not against:
            return [Claim(Says.UNOPPOSED, seats=tuple(spot.rivals), share=way)]
        board, *suggested = self.about(spot.bettor if spot.bettor in against else against[0])
        return [board, *suggested] if suggested else [Claim(Says.OPPOSED, good=False, seats=against, share=way)]

    def most_dangerous(self) -> int:
        """The bettor, or else whoever's board looks best."""
        spot = self._spot
        if spot.bettor in spot.rivals:
            return spot.bettor
        return max(spot.rivals, key=lambda seat: self.share.promise(spot.variant, spot.holding(seat)))

    def about(self, seat: int, good: bool | None = None) -> list[Claim]:
        """A seat's board, and the weightiest thing that it suggests: of those that are `good`, if that is given."""
        board = self._board(seat, bool(good))
        found = [replace(claim, seats=(seat,)) for claim in self._suggested(seat, board) if good in (None, claim.good)]
        did = self._spot.did(seat)
        if not board.cards and not (did and did.aggressive):  # nothing in view bears a guess out
            found = []
        weak = board.good and not (did and did.aggressive) and (board.kind is Shows.BAD_LOWS or bool(good))
        if board.kind is Shows.TOP_CARD and self.share.ranks_high and max(board.cards).rank >= Rank.KING:
            weak = False
        worse = [] if good or any(claim.good for claim in found[:1]) else self._yours_is_worse(seat, board)
        return [replace(board, seats=(seat,), action=did, good=weak), *found[:1], *worse]

    def _yours_is_worse(self, seat: int, board: Claim) -> list[Claim]:
        """Another's bad card is no comfort to a player who shows as many, and a higher one."""
        spot, weigh = self._spot, self._spot.variant.low_scale.weigh
        if board.kind is not Shows.BAD_LOWS or any(map(spot.is_low, board.cards)):
            return []
        own = [card for card in spot.holding(spot.seen.seat).naturals if card in spot.seen.own.up]
        bad = sorted((card for card in own if not spot.is_low(card)), key=lambda card: weigh(card.rank))
        if len(bad) < len(board.cards) or weigh(bad[-1].rank) <= max(weigh(card.rank) for card in board.cards):
            return []
        return [Claim(Suggests.YOURS_IS_WORSE, (bad[-1],), good=False, seats=(seat,))]

    def _board(self, seat: int, weakness: bool) -> Claim:
        """A mixed low board is told by its bad cards if its `weakness` is the point, unless it has three low ones."""
        spot, up = self._spot, self._spot.table.seats[seat].up
        if not up:
            return Claim(Shows.NOTHING)
        wild = spot.variant.wild_cards(spot.table, spot.table.seats[seat], known_to_all=True)
        held = SeatCards([c for c in up if c not in wild], [c for c in up if c in wild], spot.table.seats[seat])
        made = without_kickers(spot.variant.high.read(held.naturals, held.wilds))
        lows = spot.low_cards(held) if spot.variant.low_share else []
        suited = max(([card for card in held.naturals if card.suit is suit] for suit in Suit), key=len)
        for_low = bool(self.share.as_low())
        if len(up) == 1:
            kind, cards = Shows.TOP_CARD, up
        elif len(made) > 1 and not for_low:
            kind, cards = Shows.MADE, list(made)
        elif len(lows) == len(up) or (len(lows) >= 3 and not for_low):
            kind, cards = Shows.LOWS, lows
        elif for_low:
            bad = [card for card in up if card not in lows]
            kind, cards = (Shows.BAD_LOWS, bad) if len(lows) < (3 if weakness else 2) else (Shows.LOWS, lows)
        elif len(suited) >= 3:
            kind, cards = Shows.SUITED, suited
        else:
            kind, cards = Shows.TOP_CARD, up if len(up) == 2 else list(made)
        wilds = tuple(card for card in cards if card in wild)
        return Claim(kind, tuple(cards), kind in (Shows.BAD_LOWS, Shows.TOP_CARD), wilds, amounts=(len(up),))

    def _suggested(self, seat: int, board: Claim) -> list[Claim]:
        spot, share, claims = self._spot, self.share, []
        private = any(wild.private for wild in spot.variant.wilds)
        telling = board.kind is Shows.MADE or (board.cards and not spot.to_come)
        if board.kind is Shows.MADE and spot.to_come and self._paired_door(seat, board):
            claims.append(Claim(Suggests.TRIPS, board.cards, good=False))
        if telling and share.ranks_high and not private and self._beats(spot.holding(seat)):
            claims.append(Claim(Suggests.BEATS_YOU, good=False, share=share.name))
        if board.kind is Shows.LOWS and (top := self._rough_top(board)):
            claims.append(Claim(Suggests.LOWER_CARDS, (top,), good=False))
        if self.cannot_go_low(seat) and len(spot.low_cards(spot.held)) >= 4:
            claims.append(Claim(Suggests.CANNOT_GO_LOW))
        if board.kind is Shows.TOP_CARD and self._likely_pair(seat):
            claims.append(Claim(Suggests.LIKELY_PAIR, good=False))
        if lows := self._likely_lows(seat, board):
            claims.append(Claim(Suggests.LIKELY_LOWS, good=False, amounts=(lows,)))
        if self._probably_trails(seat):
            claims.append(Claim(Suggests.LIKELY_AHEAD, good=False, share=share.name))
        if self._probably_leads([seat]):
            claims.append(Claim(Suggests.LIKELY_BEHIND, share=share.name))
        if board.kind is not Shows.SUITED and self._has_a_worse_board(seat):
            claims.append(Claim(Suggests.WORSE_BOARD, tuple(spot.seen.own.up), share=share.name))
        return claims

    def _rough_top(self, board: Claim) -> Card | None:
        """The highest card of the player's draw to a low, if a board's low cards are all well below it."""
        lows, weigh = self._spot.low_cards(self._spot.held), self._spot.variant.low_scale.weigh
        if len(lows) not in (3, 4) or self._spot.variant.has_wilds or not self._spot.to_come:
            return None
        return lows[0] if weigh(board.cards[0].rank) < weigh(lows[0].rank) - 1 else None

    def _has_a_worse_board(self, seat: int) -> bool:
        spot, boards = self._spot, [self._spot.holding(each) for each in (self._spot.seen.seat, seat)]
        if len(spot.variant.shares) > 1 or len(spot.rivals) > 1 or spot.variant.has_wilds or self.share.conditions:
            return False
        own, theirs = map(self._score, boards)
        return len(boards[0].cards) == len(boards[1].cards) > 1 and (theirs or 0) < (own or 0)

    def _paired_door(self, seat: int, board: Claim) -> bool:
        """With the other two of its rank unseen."""
        spot, door = self._spot, self._spot.table.seats[seat].up[0]
        seen = sum(card.rank is door.rank for card in {*spot.dead, *spot.held.cards})
        plain = spot.variant.bring_in and not (spot.variant.has_wilds or spot.variant.has_card_choice)
        return bool(plain) and len(board.cards) == 2 and door in board.cards and seen == 2

    def _likely_pair(self, seat: int) -> bool:
        """It is worth saying only to someone who has none."""
        spot = self._spot
        if not self.share.ranks_high or spot.variant.has_wilds or spot.unseen or self._has_a_pair(spot.held):
            return False
        return self._chance(seat, self._has_a_pair) >= LIKELY

    def _likely_lows(self, seat: int, board: Claim) -> int:
        """How many low cards a seat probably holds, where that is more than it shows and more than the player has."""
        spot, low = self._spot, self._spot.variant.low_share
        if not low or low.conditions or spot.variant.low_scale.strict or spot.declared or spot.unseen:
            return 0
        if board.kind not in (Shows.LOWS, Shows.TOP_CARD):
            return 0
        ordinary = min(len(spot.held.cards) - 1, 3) if spot.to_come else 4
        known = max(len(spot.low_cards(spot.held)), len(spot.low_cards(spot.holding(seat))), ordinary)
        counts = sorted(len(spot.low_cards(held)) for held in self._likely_hands(seat))
        count = min(counts[int((1 - LIKELY) * _HOLES) - 1], 5) if counts else 0
        return count if count > known else 0

    def cannot_go_low(self, seat: int) -> bool:
        spot, hidden = self._spot, len(self._spot.table.seats[seat].down)
        return spot.cannot_qualify(spot.variant.low_share, len(spot.low_cards(spot.holding(seat))) + hidden)

    def doors(self, action: Action) -> list[Claim]:
        """Position in a first round that nobody has opened, where each seat shows one card."""
        spot, attacking, folding = self._spot, action.aggressive, action is Action.FOLD
        seats, rivals = spot.table.seats, tuple(spot.rivals)
        if spot.bettor is not None or any(len(seats[seat].up) != 1 for seat in spot.table.live):
            return []
        door, wild = seats[spot.seen.seat].up[0], spot.variant.wild_cards(spot.table)

        def worth(card: Card) -> int:
            return 15 if card in wild else -spot.variant.low_scale.weigh(card.rank) if spot.low_only else card.rank

        if attacking and all(worth(seats[seat].up[0]) < worth(door) for seat in rivals) and door not in wild:
            return [Claim(Says.BEST_DOOR, (door,), seats=rivals)]
        better = tuple(seat for seat in spot.behind if worth(seats[seat].up[0]) > worth(door))
        # A high card is no better than a low one where the pot is split between them.
        fearsome = any(worth(seats[seat].up[0]) >= (-LOW_CARD if spot.low_only else Rank.JACK) for seat in better)
        exposed = (folding or not spot.is_low(door)) if spot.low_only else not spot.variant.low_share
        if fearsome and exposed and not attacking:
            return [Claim(Says.BETTER_DOORS, tuple(seats[seat].up[0] for seat in better), good=False, seats=better)]
        if spot.callers:
            return [Claim(Says.CALLERS, good=not folding, seats=tuple(spot.callers))]
        if attacking and len(rivals) <= FEW < len(seats) - 1:
            return [Claim(Says.FEW_LEFT, tuple(seats[seat].up[0] for seat in rivals), seats=rivals)]
        return self.to_act() if len(spot.behind) > FEW and not attacking else []

    def to_act(self) -> list[Claim]:
        return [Claim(Says.TO_ACT, good=False, seats=tuple(self._spot.behind))] if self._spot.behind else []


# In words


def opponent_points(spot: Spot, names: Names, claims: Sequence[Claim]) -> Iterator[Point]:
    suggested = [claim for claim in claims if isinstance(claim.kind, Suggests)]
    for board in (claim for claim in claims if isinstance(claim.kind, Shows)):
        text = _shows(spot, names, board) + "".join(_suggests(spot, claim, board, suggested) for claim in suggested)
        bare = not suggested and board.kind in (Shows.TOP_CARD, Shows.NOTHING)
        yield Point(text, None if bare and not board.good else [board, *suggested][-1].good, named=True)
    yield from (_says(spot, names, claim) for claim in claims if isinstance(claim.kind, Says))


def _shows(spot: Spot, names: Names, claim: Claim) -> str:
    name, did = names[claim.seats[0]], _DID.get(claim.action or Action.FOLD)
    if claim.kind is Shows.NOTHING:
        return f"{name} {did or 'shows nothing'}"
    what, which = _showing(spot, claim)
    which = which and f" ({which})"
    return f"{name} {did} with {what} showing{which}" if did else f"{name} shows {what}{which}"


def _showing(spot: Spot, claim: Claim) -> tuple[str, str]:
    """A board, and anything to add in brackets."""
    cards, wilds = claim.cards, f"with {listed(claim.wilds)} wild" if claim.wilds else ""
    match claim.kind:
        case Shows.MADE:
            return claim.as_high(spot), wilds
        case Shows.SUITED:
            return f"{number(len(cards))} {cards[0].suit.plural}", ""
        case Shows.LOWS:
            return counted(len(cards), "low card"), claim.as_low()
        case Shows.BAD_LOWS:
            noun = "paired card" if all(map(spot.is_low, cards)) else "bad card"
            return counted(len(cards), noun) if len(cards) > 1 else an(noun), listed(cards)
    if claim.wilds:
        return f"a wild {cards[0]}", ""
    only = "only " if claim.good and claim.amounts != (1,) else ""
    return only + (listed(cards) if claim.amounts == (len(cards),) else claim.as_high(spot)), ""


def _suggests(spot: Spot, claim: Claim, board: Claim, suggested: list[Claim]) -> str:
    """It follows on from the board. A bad card is a weakness, even on a board that has bet."""
    joint = ", and" if claim.good == (board.good or board.kind is Shows.BAD_LOWS) else ", but"
    match claim.kind:
        case Suggests.YOURS_IS_WORSE:
            return f"{joint if claim is suggested[0] else ':'} your {claim.cards[0]} is worse"
        case Suggests.BEATS_YOU:
            return f", which already beats you{claim.for_share(spot)}"
        case Suggests.TRIPS:
            return f", and pairing the first up card can mean three {claim.cards[0].rank.plural}"
        case Suggests.LOWER_CARDS:
            return f", {'both' if len(board.cards) == 2 else 'all'} lower than your {claim.cards[0]}"
        case Suggests.LIKELY_AHEAD:
            leads = "is probably ahead of" if spot.to_come else "probably beats"
            return f"{joint} {leads} you{claim.for_share(spot)}"
        case Suggests.LIKELY_BEHIND:
            return f"{joint} you are probably ahead{claim.for_share(spot)}"
        case Suggests.LIKELY_PAIR:
            return f"{joint} probably has at least a pair"
        case Suggests.LIKELY_LOWS if claim.amounts == (5,):
            return f"{joint} probably has a low already"
        case Suggests.LIKELY_LOWS:
            count = number(claim.amounts[0])
            return f"{joint} probably has {count} {'in all' if board.kind is Shows.LOWS else 'low cards'}"
        case Suggests.WORSE_BOARD:
            return f"{joint} your board looks better"
    return f"{joint} cannot make a low"


def _says(spot: Spot, names: Names, claim: Claim) -> Point:
    cards, seats, by_name = claim.cards, claim.seats, len(claim.seats) <= MOST_NAMED
    who = seats_named(seats, names) if by_name else counted(len(seats), "player")
    are, have = ("is", "has") if len(seats) == 1 else ("are", "have")
    point, of_them = partial(Point, good=claim.good), partial(Point, good=claim.good, named=by_name)
    match claim.kind:
        case Says.BEST_DOOR:
            left = f", and only {who} {are} left" if len(seats) < MOST_NAMED else ""
            return point(f"your {cards[0]} is the {'highest' if spot.high else 'lowest'} card showing{left}")
        case Says.BETTER_DOORS if len(seats) == 1:
            return of_them(f"{who} is still to act with {cards[0]}, a better up card than yours")
        case Says.BETTER_DOORS:
            which = f" ({listed(cards)})" if by_name else ""
            return point(f"{number(len(cards))} better up cards{which} are still to act")
        case Says.FEW_LEFT:
            return point(f"only {who} {are} left, showing {listed(cards)}")
        case Says.TO_ACT:
            return of_them(f"{who} {are} still to act")
        case Says.CALLERS:
            return of_them(f"{who} {have} only called" if claim.good else f"{who} {are} already in")
        case Says.LIKELY_BEST:
            return point(f"you probably have the best hand{claim.for_share(spot)}{' so far' if spot.to_come else ''}")
        case Says.NO_OTHER_LOW:
            return point("nobody else can make a low")
        case Says.UNOPPOSED:
            return point(f"nobody else has declared for {spot.share(claim.share).aim}")
    return of_them(f"{who} {have} declared for {spot.share(claim.share).aim} too")
