"""Puts claims into words: a sentence for the player's hand, one for an opponent's, and one for anything else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.engine.cards.card import DECK, Rank
from rulebook.engine.ranking.hand_names import dashed
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import Seat, SeatCards
from rulebook.engine.words import Names, an, counted, listed, lower_first, number, seats_named, upper_first

from .claim_kinds import Claim, Holds, Outlook, Says, Shows, Suggests
from .facts_of_a_choice import Spot

_DID = {
    Action.CHECK: "checked",
    Action.CALL: "called",
    Action.BET: "bet",
    Action.COMPLETE: "completed",
    Action.RAISE: "raised",
}
_CHEAP = 4  # times the price, in the pot
_MOST_NAMED = 3  # cards or players; more are counted


class Sentence(NamedTuple):
    """It has no full stop yet."""

    text: str
    good: bool | None  # whether it ends on something that speaks for the player's hand; None if it only sets the scene


@dataclass(frozen=True, slots=True)
class Wording:
    spot: Spot
    names: Names

    def sentences(self, claims: Sequence[Claim], opening: str) -> list[Sentence]:
        """The `opening` leads into the player's hand: "You have"."""
        told = []
        if held := [claim for claim in claims if isinstance(claim.kind, Holds)]:
            outlooks = [claim for claim in claims if isinstance(claim.kind, Outlook)]
            text = f"{opening} {self._hand(held)}" + "".join(self._outlook(claim, held) for claim in outlooks)
            told.append(Sentence(text, all(claim.good for claim in outlooks[-1:] or held)))
        for board in (claim for claim in claims if isinstance(claim.kind, Shows)):
            suggested = [claim for claim in claims if isinstance(claim.kind, Suggests)]
            text = self._board(board) + "".join(self._suggests(claim, board, suggested) for claim in suggested)
            bare = not suggested and board.kind in (Shows.TOP_CARD, Shows.NOTHING)
            told.append(Sentence(text, None if bare and not board.good else [board, *suggested][-1].good))
        return told + [Sentence(self._says(claim), claim.good) for claim in claims if isinstance(claim.kind, Says)]

    def argued(self, told: Sequence[Sentence], staying: bool | None) -> list[str]:
        """Whatever points away from the advice is answered by a "But".

        The advice is for `staying` in, for holding back, or neither. That someone has bet is a reason to hold back,
        but needs no answer from a player who stays.
        """
        texts, unanswered = [], False
        for text, good in told:
            if staying is not None and (good is not None or not staying):
                agrees = bool(good) == staying
                if agrees and unanswered:
                    named = text.startswith(tuple(f"{name}{after}" for name in self.names for after in " ,"))
                    text = f"But {text if named else lower_first(text)}"
                unanswered = not agrees
            texts.append(text)
        return texts

    def _for_share(self, claim: Claim) -> str:
        return f" for {self.spot.share(claim.share).aim}" if len(self.spot.variant.shares) > 1 else ""

    def _high(self, claim: Claim) -> str:
        return self.spot.variant.high.read(claim.naturals, claim.wilds).phrase

    def _ranks(self, claim: Claim) -> str:
        naturals = claim.naturals
        ranks = dashed([card.rank for card in naturals]) if len(naturals) > 1 else listed(naturals)
        return listed(filter(None, (ranks, counted(len(claim.wilds), "wild") if claim.wilds else "")))

    # The player's hand

    def _hand(self, held: list[Claim]) -> str:
        """What speaks for it comes first."""
        good, poor = ([claim for claim in held if claim.good is side] for side in (True, False))
        unseen = [self._holds(claim, held) for claim in good if claim.kind is Holds.UNSEEN]
        has = [self._holds(claim, held) for claim in good if claim.kind is not Holds.UNSEEN]
        lacks = [self._holds(claim, held, "" if place else "only ") for place, claim in enumerate(poor)]
        hand = ", but ".join(_joined(part) for part in (has, lacks) if part)
        return ", with ".join(filter(None, (hand, *unseen)))

    def _holds(self, claim: Claim, held: list[Claim], only: str = "") -> str:
        cards = claim.cards
        told = any(each.wilds == claim.wilds for each in held[: held.index(claim)])
        wilds = f" (with {listed(claim.wilds)} wild)" if claim.wilds and not told else ""
        match claim.kind:
            case Holds.HIGH if len(cards) == 1 and claim.wilds:
                return f"a wild {cards[0]}"
            case Holds.HIGH:
                piled = self.spot.share(claim.share).pile and not self.spot.to_come
                start = f" ({dashed(claim.ranks)})" if claim.ranks else ""
                return f"{only}{self._high(claim)}{start}{wilds}{self._for_share(claim) if piled else ''}"
            case Holds.UNQUALIFIED:
                share = self.spot.share(claim.share)
                needed = f"the {getattr(share, 'qualifier', '')} that {share.aim} needs"
                return f"{only}{self._high(claim)}{wilds}, short of {needed}"
            case Holds.HIDDEN_PAIR:
                return f"a hidden pair of {cards[0].rank.plural}"
            case Holds.FLUSH_DRAW:
                return f"{number(len(cards))} {cards[0].suit.plural} towards a flush"
            case Holds.STRAIGHT_DRAW if claim.ranks:
                outs = [an(Rank(rank).word) for rank in claim.ranks]
                if any(card in self.spot.wild and card.rank not in claim.ranks for card in self.spot.live_cards):
                    outs.append("a wild card")
                return f"a straight draw that needs {listed(outs, 'or')}"
            case Holds.STRAIGHT_DRAW:
                return f"three in a row ({dashed([card.rank for card in cards])})"
            case Holds.LOW_DRAW if any(each.kind is Holds.LOW for each in held):
                return f"a draw to a better one ({self._ranks(claim)})"
            case Holds.LOW_DRAW if cards:
                paired = "different low card" if len(cards) > 1 else "low rank"
                noun = "low card" if claim.amounts == (len(cards),) or claim.good else paired
                return f"{only}{counted(len(cards), noun)} ({self._ranks(claim)})"
            case Holds.LOW_DRAW:
                return "no low card"
            case Holds.SIDE_HAND if not claim.good and (suit := self.spot.share(claim.share).hole_suit) is not None:
                return f"no better {suit.word} in the hole than {cards[0]}"
            case Holds.NO_LOW:
                return "no way to make a low" if self.spot.to_come else "no low"
            case Holds.NO_SIDE_CARD if (suit := self.spot.share(claim.share).hole_suit) is not None:
                return f"no {suit.word} in the hole"
            case Holds.TRUMPS:
                return f"{number(len(cards))} real {cards[0].rank.plural}, which beat any ordinary hand"
            case Holds.BARRED:
                prize = self.spot.share(claim.share).prize_name(self.spot.variant)
                return f"no claim to {prize} (barred by {listed(cards)})"
            case Holds.UNFAVOURED:
                return f"no {listed((Rank(rank).word for rank in claim.ranks), 'or')}"
            case Holds.NO_WILD:
                return "nothing wild"
            case Holds.UNSEEN:
                return f"{counted(claim.amounts[0], 'card')} still unseen"
        alone = SeatCards(claim.naturals, list(claim.wilds), Seat(cards=list(cards)))
        share = self.spot.share(claim.share)
        if share.wants_suits and len(cards) < 4:
            return f"{only}{counted(len(cards), 'card')} towards a badugi"
        return f"{only}{share.name_hand(self.spot.variant, alone).phrase}{wilds}"

    def _outlook(self, claim: Claim, held: list[Claim]) -> str:
        """It follows on from the hand."""
        cards, count = claim.cards, len(claim.cards)
        are = "is" if count == 1 else "are"
        agrees = claim.good == all(each.good for each in held)
        joint = ", and " if agrees else ", but "
        only = "only " if claim.good and cards else ""
        match claim.kind:
            case Outlook.RANK_DEAD:
                rank = Rank(claim.ranks[0])
                gone = f"both other {rank.plural} are {'dead' if cards else 'live'}"
                return joint + (f"{cards[0]} is dead" if count == 1 else gone)
            case Outlook.SUIT_DEAD:
                suit = next(each.cards[0].suit for each in held if each.kind is Holds.FLUSH_DRAW)
                others = f"{only}{counted(count, f'other {suit.word}')} {are} dead"
                return joint + (others if cards else f"all the other {suit.plural} are live")
            case Outlook.STRAIGHT_DEAD | Outlook.LOWS_DEAD:
                which = (
                    "low cards that you need" if claim.kind is Outlook.LOWS_DEAD else "cards that fill your straight"
                )
                return joint + (
                    f"{only}{number(count)} of the {which} {are} dead" if cards else f"all the {which} are live"
                )
            case Outlook.BAD_CARDS:
                bad = "a bad one" if count == 1 else f"{number(count)} bad ones"
                return f", {'with' if agrees else 'but also'} {bad} ({listed(cards)})"
            case Outlook.ROUGH:
                showing = ", and it is showing" if cards[0] in self.spot.seen.own.up else ""
                return f"{joint}{cards[0]} makes it a rough low{showing}"
            case Outlook.BETTER_UNSEEN if len(claim.ranks) > _MOST_NAMED:
                return f"{joint}{number(len(claim.ranks))} unseen {cards[0].suit.plural} can beat {cards[0]}"
            case Outlook.BETTER_UNSEEN:
                better = (card for card in DECK if card.suit is cards[0].suit and card.rank in claim.ranks)
                return f"{joint}{only}{listed(better, 'or')} can beat {cards[0]}"
            case Outlook.NEEDS_BOTH:
                return f"{joint}a low needs both of your last two cards"
            case Outlook.LOCK:
                share = self.spot.share(claim.share)
                unbeatable = "your low" if share.as_low() else f"{cards[0]} for {share.prize_name(self.spot.variant)}"
                return f"{joint}nobody can beat {unbeatable}"
        return f", with {listed(cards)} still hidden"

    # The others

    def _board(self, claim: Claim) -> str:
        name, did = self.names[claim.seats[0]], _DID.get(claim.action or Action.FOLD)
        if claim.kind is Shows.NOTHING:
            return f"{name} {did or 'shows nothing'}"
        what, which = self._showing(claim)
        which = which and f" ({which})"
        return f"{name} {did} with {what} showing{which}" if did else f"{name} shows {what}{which}"

    def _showing(self, claim: Claim) -> tuple[str, str]:
        """A board, and anything to add in brackets."""
        cards, wilds = claim.cards, f"with {listed(claim.wilds)} wild" if claim.wilds else ""
        match claim.kind:
            case Shows.MADE:
                return self._high(claim), wilds
            case Shows.SUITED:
                return f"{number(len(cards))} {cards[0].suit.plural}", ""
            case Shows.LOWS:
                return counted(len(cards), "low card"), self._ranks(claim)
            case Shows.BAD_LOWS:
                noun = "paired card" if all(map(self.spot.is_low, cards)) else "bad card"
                return counted(len(cards), noun) if len(cards) > 1 else an(noun), listed(cards)
        if claim.wilds:
            return f"a wild {cards[0]}", ""
        only = "only " if claim.good and claim.amounts != (1,) else ""
        return only + (listed(cards) if claim.amounts == (len(cards),) else self._high(claim)), ""

    def _suggests(self, claim: Claim, board: Claim, suggested: list[Claim]) -> str:
        """It follows on from the board. A bad card is a weakness, even on a board that has bet."""
        joint = ", and" if claim.good == (board.good or board.kind is Shows.BAD_LOWS) else ", but"
        match claim.kind:
            case Suggests.YOURS_IS_WORSE:
                return f"{joint if claim is suggested[0] else ':'} your {claim.cards[0]} is worse"
            case Suggests.BEATS_YOU:
                return f", which already beats you{self._for_share(claim)}"
            case Suggests.TRIPS:
                return f", and pairing the first up card can mean three {claim.cards[0].rank.plural}"
            case Suggests.LOWER_CARDS:
                return f", {'both' if len(board.cards) == 2 else 'all'} lower than your {claim.cards[0]}"
            case Suggests.LIKELY_AHEAD:
                leads = "is probably ahead of" if self.spot.to_come else "probably beats"
                return f"{joint} {leads} you{self._for_share(claim)}"
            case Suggests.LIKELY_BEHIND:
                return f"{joint} you are probably ahead{self._for_share(claim)}"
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

    def _says(self, claim: Claim) -> str:
        cards, seats, spoken = claim.cards, claim.seats, self.spot.variant.money.spoken
        who = (
            seats_named(seats, self.names) if len(seats) <= _MOST_NAMED else upper_first(counted(len(seats), "player"))
        )
        are, have = ("is", "has") if len(seats) == 1 else ("are", "have")
        match claim.kind:
            case Says.BEST_DOOR:
                best = "highest" if any(share.ranks_high for share in self.spot.variant.shares) else "lowest"
                left = f", and only {who} {are} left" if len(seats) < _MOST_NAMED else ""
                return f"Your {cards[0]} is the {best} card showing{left}"
            case Says.BETTER_DOORS if len(seats) == 1:
                return f"{who} is still to act with {cards[0]}, a better up card than yours"
            case Says.BETTER_DOORS:
                which = f" ({listed(cards)})" if len(cards) <= _MOST_NAMED else ""
                return f"{upper_first(number(len(cards)))} better up cards{which} are still to act"
            case Says.FEW_LEFT:
                return f"Only {who} {are} left, showing {listed(cards)}"
            case Says.TO_ACT:
                return f"{who} {are} still to act"
            case Says.CALLERS:
                return f"{who} {have} only called" if claim.good else f"{who} {are} already in"
            case Says.LIKELY_BEST:
                return (
                    f"You probably have the best hand{self._for_share(claim)}{' so far' if self.spot.to_come else ''}"
                )
            case Says.NO_OTHER_LOW:
                return "Nobody else can make a low"
            case Says.UNOPPOSED:
                return f"Nobody else has declared for {self.spot.share(claim.share).aim}"
            case Says.OPPOSED:
                return f"{who} {have} declared for {self.spot.share(claim.share).aim} too"
            case Says.PRICE:
                cost, pot = claim.amounts
                if claim.good and _CHEAP * cost <= pot:
                    return f"It costs only {spoken(cost)} with {spoken(pot)} in the pot, so a modest chance is enough"
                worth = ", and your chance is worth that" if claim.good else ""
                return f"It costs {spoken(cost)} with {spoken(pot)} in the pot{worth}"
            case Says.HALF_PRICE:
                cost, pot = claim.amounts
                half = f"half of a pot of {spoken(pot)}"
                return f"It costs {spoken(cost)} to play for {half}, and your chance is worth that"
            case Says.TOO_DEAR:
                cost, pot = claim.amounts
                return f"It costs {spoken(cost)} with {spoken(pot)} in the pot, which is more than your chance is worth"
            case Says.BREAKS_UP:
                made = "your low" if self.spot.share(claim.share).as_low() else self._high(claim)
                if len(cards) > claim.amounts[0]:
                    return f"That breaks up {made}, but you may keep only {counted(claim.amounts[0], 'card')}"
                return f"That breaks up {made}, but what is left has the better chance"
            case Says.LAST_PRICE:
                cost, pot = claim.amounts
                chances = (pot + cost) // cost
                odds = f"one time in {number(chances)}" if chances > 1 else "nearly every time"
                return f"It costs {spoken(cost)} to win {spoken(pot)}, so a call pays if you win {odds}"
            case Says.WOULD_HELP:
                return f"{upper_first(listed(cards, 'or'))} would help"
        return f"{cards[0]} would add little" if len(cards) == 1 else "None of the cards on offer adds much"


def _joined(parts: Sequence[str]) -> str:
    """A hand's name may hold a comma or an "and" of its own."""
    return ", and ".join(parts) if len(parts) == 2 and "," in parts[0] else listed(parts)
