"""Why to bet, call, check or fold: which claims bear the advice out, what it costs, and which rule of thumb."""

from collections.abc import Iterator, Sequence
from enum import auto

from rulebook.engine.players.deciding.pricing import Prices
from rulebook.engine.rules.choices import WagerChoice
from rulebook.engine.table.events import Action
from rulebook.engine.words import number

from .about_your_hand import ROUGH, Holds, Prospect, for_share, holdings, prospect_for, strengths
from .claim import Claim, Kind, Point
from .opponents_and_who_leads import FEW, Opponents, Says, Shows, Suggests
from .rules_of_thumb import Thumb
from .spot import Spot

Reasons = tuple[list[Claim], Thumb | None]

_STRONG = 1.15  # times an even share of the pot
_OFTEN = 0.25  # of taking the pot at once, or of scooping it
_SELDOM = 0.1
_CHEAP = 4  # times the price, in the pot
_DRAWS = (Holds.FLUSH_DRAW, Holds.STRAIGHT_DRAW, Holds.LOW_DRAW)
_DEAD = (Prospect.RANK_DEAD, Prospect.SUIT_DEAD, Prospect.STRAIGHT_DEAD, Prospect.LOWS_DEAD)


class Costs(Kind):
    """What it takes to stay in. `amounts` is the cost and the pot."""

    PRICE = auto()
    LAST_PRICE = auto()  # with no more to pay
    HALF_PRICE = auto()  # where a board has already won the other half
    TOO_DEAR = auto()  # where the player's chance is not worth it


def price_points(spot: Spot, claims: Sequence[Claim]) -> Iterator[Point]:
    return (Point(_costs(spot, claim), claim.good) for claim in claims if isinstance(claim.kind, Costs))


def _costs(spot: Spot, claim: Claim) -> str:
    (chips, prize), (cost, pot) = claim.amounts, map(spot.variant.money.spoken, claim.amounts)
    match claim.kind:
        case Costs.HALF_PRICE:
            return f"it costs {cost} to play for half of a pot of {pot}, and your chance is worth that"
        case Costs.TOO_DEAR:
            return f"it costs {cost} with {pot} in the pot, which is more than your chance is worth"
        case Costs.LAST_PRICE:
            odds = f"one time in {number(prize // chips + 1)}" if prize >= chips else "nearly every time"
            return f"it costs {cost} to win {pot}, so a call pays if you win {odds}"
    if claim.good and _CHEAP * chips <= prize:
        return f"it costs only {cost} with {pot} in the pot, so a modest chance is enough"
    return f"it costs {cost} with {pot} in the pot{', and your chance is worth that' if claim.good else ''}"


class Wagering:
    """Paying to stay in counts as a call."""

    def __init__(self, spot: Spot, prices: Prices, action: Action) -> None:
        self._spot, self._action, self._showing, self._takes_it = spot, action, prices.showing, prices.best.takes_it
        self._strong = self._showing.share * len(spot.table.live) >= _STRONG
        self._favourite = self._showing.share * len(spot.table.live) >= 1
        folding = action is Action.FOLD
        self._own = for_share(spot, spot.declared, spot.held) if spot.declared else holdings(spot, spot.held, folding)
        if action.aggressive or action is Action.CALL:
            self._own = strengths(self._own)
        self._claims = [*self._own, *prospect_for(spot, self._own, action)]
        self._playable = any(claim.good and claim.cards for claim in self._own)
        self._made = any(claim.good and claim.cards and claim.kind not in _DRAWS for claim in self._own)
        least = min(len(spot.held.cards), 4)  # four cards, or a whole start of three
        self._good_draw = spot.to_come and any(each.kind in _DRAWS and len(each.cards) >= least for each in self._own)
        big_high = any(claim.kind is Holds.HIGH and len(claim.cards) > 2 for claim in self._own)
        for_low = self._has(Holds.LOW, good=True) and not (big_high or spot.declared or self._has(Prospect.LOCK))
        self._opponents = Opponents(spot, prices, spot.variant.low_share if for_low else None)
        others = self._others()
        if folding and all(claim.good for claim in others or self._claims):
            others = [self._cost(Costs.TOO_DEAR)]
        if self._has(Prospect.LOCK) and not spot.split:  # it is then more than likely
            others = [each for each in others if each.kind not in (Suggests.LIKELY_BEHIND, Says.LIKELY_BEST)]
        self._claims += others

    def reasons(self) -> Reasons:
        if any(share.place > 1 for share in self._spot.variant.shares) and self._action is not Action.BRING_IN:
            return self._claims, Thumb.SECOND_BEST
        if self._action.aggressive:
            return self._claims, self._for_a_bet()
        if self._action is Action.FOLD:
            return self._claims, self._for_a_fold()
        if self._action is not Action.CALL:
            return self._claims, self._for_a_check()
        if thumb := self._for_a_call():
            return self._claims, thumb
        return [*self._claims, self._cost(self._price())], None

    def _price(self) -> Costs:
        spot, variant = self._spot, self._spot.variant
        if spot.to_come or variant.matches_pot:
            return Costs.PRICE
        if spot.split and len(variant.shares) == 2 and not variant.declares and self._has(Suggests.BEATS_YOU):
            return Costs.HALF_PRICE
        return Costs.LAST_PRICE if spot.last_round and not spot.split else Costs.PRICE

    def _cost(self, kind: Costs) -> Claim:
        """An all-in player wins from nobody more than they put in themselves."""
        spot, table = self._spot, self._spot.table
        own, pot = table.seats[spot.seen.seat], table.pot
        if spot.cost >= own.stack and isinstance(spot.choice, WagerChoice):
            pot = table.dead_money + sum(min(seat.paid, own.paid + spot.cost) for seat in table.seats)
        return Claim(kind, good=kind is not Costs.TOO_DEAR, amounts=(spot.cost, pot))

    def _others(self) -> list[Claim]:
        spot, opponents, attacking = self._spot, self._opponents, self._action.aggressive
        if spot.declared:
            return opponents.declarations()
        if spot.first_round and spot.actions and (doors := opponents.doors(self._action)):
            return doors
        if attacking and len(spot.rivals) > 1:
            if len(spot.low_cards(spot.held)) >= 4 and all(map(opponents.cannot_go_low, spot.rivals)):
                return [Claim(Says.NO_OTHER_LOW, seats=tuple(spot.rivals))]
            if spot.bettor is None and (best := opponents.likely_best()):
                return best
        if self._action is Action.BRING_IN:
            return []
        if self._action is Action.FOLD and not spot.actions:
            return [self._cost(Costs.TOO_DEAR)]
        good = None if self._action is Action.CALL else attacking
        board, *suggested = opponents.about(opponents.most_dangerous(), good)
        if suggested or spot.bettor is not None:
            return [board, *suggested]
        if attacking:  # a frightening board is no reason to bet
            return [board] if board.good and len(spot.rivals) == 1 else []
        return [board] if board.kind in (Shows.MADE, Shows.SUITED, Shows.LOWS) else opponents.to_act()

    def _has(self, *kinds: Kind, good: bool | None = None) -> bool:
        return any(claim.kind in kinds and good in (None, claim.good) for claim in self._claims)

    @property
    def _behind_for(self) -> set[str]:
        """The shares for which the advice says that someone else leads."""
        return {claim.share for claim in self._claims if claim.kind in (Suggests.BEATS_YOU, Suggests.LIKELY_AHEAD)}

    @property
    def _plays_for_half(self) -> bool:
        """With a hand for a share in which it is not behind, while someone else can win another."""
        spot = self._spot
        aims = {claim.share for claim in self._own if claim.good and claim.cards}
        whole = self._has(Holds.NO_LOW) and all(map(self._opponents.cannot_go_low, spot.rivals))
        return spot.split and bool(aims - self._behind_for) and not whole

    @property
    def _locked(self) -> bool:
        """Sure to be paid for a share."""
        return self._has(Prospect.LOCK) and not (self._spot.variant.declares or self._spot.variant.shares_needed)

    def _for_a_bet(self) -> Thumb:
        spot, takes_it = self._spot, self._takes_it
        if self._has(Says.UNOPPOSED):
            return Thumb.HALF_LOCKED if len(spot.rivals) > 1 else Thumb.CANNOT_LOSE
        if self._locked:
            if not spot.split:
                return Thumb.CANNOT_LOSE
            if len(spot.variant.shares) == 2:
                return Thumb.HALF_LOCKED if len(spot.rivals) > 1 else Thumb.FREEROLL
        for_a_draw = Thumb.DRAWS_LIKE_CALLERS if takes_it < _SELDOM and len(spot.rivals) > 1 else Thumb.BET_A_DRAW
        first_in, crowd = spot.first_in, len(spot.rivals) > FEW
        if first_in and not self._playable:
            if crowd:
                return Thumb.NO_CROWDS
            return Thumb.STEAL if self._has(Says.BEST_DOOR, Says.FEW_LEFT) else Thumb.FIRST_IN
        told_ahead = self._has(Suggests.LIKELY_BEHIND, Says.LIKELY_BEST)
        leading = told_ahead or self._strong or (self._made and self._favourite)
        if self._good_draw and (not leading or not (self._made or spot.variant.low_share)):
            return Thumb.FIRST_IN if first_in else for_a_draw
        if not leading or not (self._made or self._good_draw or (told_ahead and self._playable)):
            if self._has(Shows.BAD_LOWS, good=True) and spot.to_come:
                return Thumb.BET_THE_BOARD
            if told_ahead or (leading and takes_it < _OFTEN):
                return Thumb.BEST_OF_A_BAD_LOT
            if spot.low_only and spot.to_come and self._has(Holds.LOW_DRAW, good=True):
                return for_a_draw
            if takes_it:
                return Thumb.NO_CROWDS if crowd else Thumb.TWO_WAYS_TO_WIN
            drawing = self._has(*_DRAWS, good=True) and len(spot.rivals) > 1
            return Thumb.DRAWS_LIKE_CALLERS if drawing else Thumb.THIN_BET
        if not spot.to_come:
            return Thumb.BET_AT_THE_END
        if spot.split and self._showing.scoops >= _OFTEN:
            return Thumb.BUILD_A_SCOOP
        if not self._made and spot.split:
            return for_a_draw
        a_pair = any(len(each.cards) == 2 for each in self._own if each.kind in (Holds.HIGH, Holds.HIDDEN_PAIR))
        plain = not (spot.variant.has_wilds or spot.split)
        return Thumb.THIN_THE_FIELD if a_pair and plain and crowd else Thumb.BET_THE_BEST

    def _for_a_call(self) -> Thumb | None:
        """None leaves it to the price."""
        spot = self._spot
        unopposed = self._has(Says.UNOPPOSED) and self._has(Holds.HIGH, Holds.HIDDEN_PAIR, Holds.LOW)
        if (self._locked or unopposed) and len(spot.variant.shares) == 2 and spot.bettor is not None:
            return Thumb.KEEP_THEM_IN if len(spot.rivals) > 1 else Thumb.NEVER_FOLD
        if self._strong and self._made and self._showing.share > 0.5 and spot.cost and spot.bettor is not None:
            return Thumb.JUST_CALL if spot.bets and not (spot.last_round or self._behind_for) else None
        if spot.first_in and spot.bets:
            return Thumb.LIMP
        if not (spot.first_round and spot.to_deal and self._playable):
            return None
        if self._strong or self._smooth_start:
            return Thumb.STRONG_START
        return Thumb.CHEAP_LOOK if spot.cost <= spot.seen.stakes.small and not self._made else None

    @property
    def _smooth_start(self) -> bool:
        """In a low game, nothing but different cards of six or lower."""
        spot, lows = self._spot, self._spot.low_cards(self._spot.held)
        smooth = all(spot.variant.low_scale.weigh(card.rank) < ROUGH for card in spot.held.naturals)
        return spot.low_only and smooth and len(lows) == len(spot.held.cards)

    def _for_a_check(self) -> Thumb:
        spot = self._spot
        if self._action is Action.BRING_IN:
            return Thumb.LEAST_BRING_IN
        if any(listener.debt_street == spot.table.street for listener in spot.variant.listeners):
            return Thumb.MAY_OWE_THE_POT
        if self._strong and spot.behind and self._showing.share > 0.6:
            return Thumb.LET_THEM_BET
        if spot.last_round:
            return Thumb.FREE_SHOWDOWN
        return Thumb.FREE_CARD if spot.to_deal and not self._favourite else Thumb.SMALL_POT

    def _for_a_fold(self) -> Thumb:
        spot, variant = self._spot, self._spot.variant
        if spot.last_round and self._plays_for_half and self._showing.share > _SELDOM > self._showing.scoops:
            return Thumb.HALF_A_POT
        if self._has(Suggests.BEATS_YOU) and not (spot.split or spot.to_come):
            return Thumb.BEATEN
        if spot.last_round:
            return Thumb.NO_HOPE_CALL
        if self._has(*_DEAD):
            return Thumb.DEAD_CARDS
        if self._has(Holds.NO_WILD) and not spot.unseen:
            return Thumb.WILDS_WIN
        if variant.wildness >= 1 and self._made and spot.high:
            return Thumb.WILDS_RAISE_THE_BAR
        if spot.first_round and not self._playable and (start := self._start()):
            return start
        if spot.low_only and self._has(Prospect.ROUGH) and self._has(Says.BETTER_DOORS):
            return Thumb.ROUGH_START
        if self._has(Suggests.LOWER_CARDS) and not self._has(Prospect.BAD_CARDS):
            return Thumb.SECOND_BEST_LOW
        if sum(acted.action.aggressive for acted in spot.actions) > 1 and spot.cost > spot.seen.stakes.small:
            return Thumb.TWO_BETS
        if self._plays_for_half and self._showing.scoops < _OFTEN:
            return Thumb.HALF_A_POT
        if self._behind_for and self._has(Holds.NO_LOW) and len(variant.shares) == 2:
            return Thumb.NO_OTHER_WAY
        if spot.low_only and self._has(Holds.LOW, good=True):
            return Thumb.LOW_OUTDONE if self._behind_for and spot.bettor is not None else Thumb.NO_CHASING
        if spot.low_only and self._shows_fewer_lows():
            return Thumb.BOARDS_DRIVE
        if self._has(Suggests.LIKELY_AHEAD, Suggests.BEATS_YOU, Suggests.TRIPS) and self._one_pair():
            return Thumb.SMALLER_PAIR
        if self._bet_has_doubled():
            return Thumb.BET_DOUBLES
        return Thumb.WAIT if spot.first_round else Thumb.NO_CHASING

    def _start(self) -> Thumb | None:
        """The starting hands of the three cardroom games, for those that begin like them."""
        spot, shares = self._spot, self._spot.variant.shares
        if len(spot.held.cards) != 3 or spot.unseen or spot.variant.has_wilds or spot.to_deal < 3:
            return None
        if any(share.conditions for share in shares):
            return None
        if spot.variant.low_share and len(shares) <= 2:
            return Thumb.START_LOW if spot.low_only else Thumb.START_SPLIT
        return Thumb.START_HIGH if len(shares) == 1 else None

    def _one_pair(self) -> bool:
        plain = self._spot.to_come and not (self._spot.split or self._spot.variant.has_wilds)
        return bool(plain) and [len(claim.cards) for claim in self._own if claim.good] == [2]

    def _shows_fewer_lows(self) -> bool:
        """Than the board that the advice speaks of."""
        own = self._spot.low_cards(self._spot.holding(self._spot.seen.seat))
        return any(claim.kind is Shows.LOWS and len(claim.cards) > len(own) for claim in self._claims)

    def _bet_has_doubled(self) -> bool:
        spot, stakes = self._spot, self._spot.seen.stakes
        bets = [stage.moves.bet for stage in spot.variant.shape.stages[: spot.seen.place + 1] if stage.moves.bet]
        return bets[-2:] == ["small", "big"] and stakes.big == 2 * stakes.small and not spot.variant.house.spread
