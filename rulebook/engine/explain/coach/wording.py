"""Puts a judgement into words: what to do, and the figures that say why."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.players.good_bot.choosing import Bidding, Choosing, Scrambling, is_fatal
from rulebook.engine.players.good_bot.judgement import Judgement
from rulebook.engine.players.good_bot.staying import Staying
from rulebook.engine.rules.choices import (
    BidChoice,
    Choice,
    DeclareChoice,
    Lot,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    TargetChoice,
    WagerChoice,
)
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import BOTH
from rulebook.engine.words import Names, counted, listed, lower_first, number, sentences, upper_first

from .mistakes import beaten_by
from .starting import Starting

_WAGERS = {
    Action.FOLD: "Fold",
    Action.CHECK: "Check",
    Action.CALL: "Call",
    Action.BRING_IN: "Bring it in for {}",
    Action.BET: "Bet {}",
    Action.COMPLETE: "Complete to {}",
    Action.RAISE: "Raise to {}",
}
# Each as an order, and as it reads after "if you".
_OFFERS = {
    (Offer.STAY_IN, True): ("Pay to stay in", "pay"),
    (Offer.STAY_IN, False): ("Fold", "fold"),
    (Offer.MORE_CARDS, True): ("Buy", "buy"),
    (Offer.MORE_CARDS, False): ("Pass", "pass"),
    (Offer.SCRAMBLE, True): ("Call it", "call it"),
    (Offer.SCRAMBLE, False): ("Leave the cards as they are", "leave them"),
    (Offer.SWAP, True): ("Swap a card", "swap"),
    (Offer.SWAP, False): ("Stand pat", "stand pat"),
    (Offer.MAKE_WILD, True): ("Pay to make it wild", "pay"),
    (Offer.MAKE_WILD, False): ("Leave it at face value", "leave it"),
}
_PURPOSES = {
    Purpose.DISCARD: "throw away",
    Purpose.EXPOSE: "turn up",
    Purpose.GIVE: "give up",
    Purpose.SET_ASIDE: "set aside",
    Purpose.PASS: "pass",
    Purpose.SWAP: "swap",
    Purpose.STACK: "stack",
}


def about(percent: int) -> str:
    """An estimate never claims certainty."""
    return {0: "almost no chance", 100: "close to 100%"}.get(percent, f"about {percent}%")


@dataclass(frozen=True, slots=True)
class Wording:
    choice: Choice[Any]
    seen: Observation
    names: Names

    def amount(self, chips: int) -> str:
        return self.seen.variant.money.spoken(chips)

    def action(self, answer: Any) -> str:
        order = self._doing(answer)[0]
        return f"{order[0].upper()}{order[1:]}."

    def reason(self, judgement: Judgement, given: Any = None) -> str:
        """`given` is another answer, which the player made."""
        match judgement:
            case Starting():
                return self._starting(judgement)
            case Staying():
                return self._staying(judgement, given)
            case Choosing():
                return sentences(self._choosing(judgement), self._both_ways(judgement))
            case Bidding():
                return sentences(self._bidding(judgement), self._bid_made(judgement, given))
            case Scrambling(answer=answer, equity=equity, even=even):
                gain = "more to gain than to lose" if answer else "nothing to gain"
                return (
                    f"You have {about(equity.percent)} as the cards lie, and an even share is {even}%, so you have "
                    f"{gain} by mixing them up."
                )
        return self._rule_of_thumb()

    def _doing(self, answer: Any) -> tuple[str, str]:
        """An answer as an order, and as it reads after "if you"."""
        match self.choice:
            case WagerChoice():
                words = _WAGERS[answer.action].format(self.amount(answer.total))
            case OfferChoice(offer=Offer.OTHER_WAY_UP):
                up = bool(self.seen.variant.shape.stages[self.seen.place].moves.up) != answer
                return f"Take the card face {'up' if up else 'down'}", f"take it face {'up' if up else 'down'}"
            case OfferChoice(offer=offer):
                return _OFFERS.get((offer, answer), ("Say yes", "say yes") if answer else ("Say no", "say no"))
            case LotChoice():
                words = self._taking(answer)
            case TargetChoice():
                words = lower_first(answer.label(self.names))
            case BidChoice(short_text=True):
                words = f"add {self.amount(answer) if answer else 'nothing'} to your bid"
            case BidChoice():
                words = f"bid {self.amount(answer) if answer else 'nothing'}"
            case DeclareChoice():
                aims = {
                    share.name: share.aim if not share.pile else f"for {share.aim}"
                    for share in self.seen.variant.shares
                }
                words = f"declare {'both ways' if answer == BOTH else aims[answer]}"
            case PlacesChoice(purpose=purpose, count=count):
                cards = [self.seen.cards[place] for place in answer]
                which = f"any {counted(count, 'card')}" if HIDDEN in cards else listed(cards)
                words = f"{_PURPOSES.get(purpose, 'choose')} {which}"
            case _:
                words = "take the plainest choice" if answer == self.choice.least else "let the coach choose"
        return words, words

    def _taking(self, lot: Lot) -> str:
        supply = self.seen.variant.supply_on(self.seen.table.street)
        if supply and supply.push_fees:
            return f"keep {lot.card}" if lot.card else "push it"
        return f"{'buy' if lot.price else 'take'} {lot.card or 'the unseen card'}"

    def _starting(self, judgement: Starting) -> str:
        have = about(judgement.equity.percent)
        if judgement.answer.action in (Action.FOLD, Action.CHECK, Action.BRING_IN):
            return f"{judgement.why} You have {have} only if you pay to see every card, and you will seldom want to."
        return f"{judgement.why} You have {have}."

    def _staying(self, judgement: Staying, given: Any) -> str:
        price, percent = judgement.price, judgement.equity.percent
        action, taken = (getattr(answer, "action", None) for answer in (judgement.answer, given))
        have, even = about(percent), round(100 / price.players)
        rivals = "heads up" if price.players == 2 else f"among {number(price.players)} players"
        may_bet = judgement.bar is not None and (percent > even or bool(taken and taken.aggressive))
        if action and action.aggressive:
            risk = ", even with the pot to match if you lose" if price.debt and not price.indebted else ""
            return sentences(
                f"You have {have}, and an even share {rivals} is {even}%, so it pays to build the pot{risk}.",
                f"A call needs only {price.needed}%." if taken in (Action.CALL, Action.FOLD) and price.cost else "",
            )
        if action in (Action.CHECK, Action.BRING_IN):
            if may_bet:
                more = ", more than an even share, but" if percent > even else ", and"
                return f"You have {have}{more} {self._wants(judgement, 'a bet')}."
            keep = "pay no more than you must" if action is Action.BRING_IN else "keep the pot small"
            return f"You have {have}, and an even share {rivals} is {even}%, so {keep}."
        if not judgement.stays and (winner := beaten_by(self.seen, judgement)) is not None:
            return f"What {self.names[winner]} has showing already beats you, and there are no cards to come."
        odds = f"It costs {self.amount(price.cost)} to win {self.amount(price.called)}"
        if price.called > price.pot:
            odds += " if the others call"
        if price.indebted:
            odds += f" and escape a debt of {self.amount(price.debt)}"
        if price.needed == price.needed_now:
            odds += f", so you need {price.needed_now}%; you have {have}."
        else:
            later = "you may pay" if price.needed > price.needed_now else "you may win"
            odds += (
                f", which needs {price.needed_now}%, or about {price.needed}% counting the bets that {later} later; "
                f"you have {have}."
            )
        if may_bet and (judgement.stays or (taken and taken.aggressive)):
            return f"{odds} {upper_first(self._wants(judgement, 'a raise'))}."
        return odds

    def _wants(self, judgement: Staying, wager: str) -> str:
        price = judgement.price
        risk = (
            "losing it means matching the pot"
            if price.debt and not price.indebted
            else "weaker hands may fold and better ones will not"
        )
        return f"{wager} needs {judgement.bar}% here, since {risk}"

    def _choosing(self, judgement: Choosing) -> str:
        best, *others = judgement.ways
        have = about(best.equity.percent)
        if not others:
            lots = self.choice.lots if isinstance(self.choice, LotChoice) else ()
            fatal = [lot.card for lot in lots if is_fatal(self.seen, lot.card)]
            why = f"{listed(fatal, 'or')} would put you out of the hand." if fatal else "There is nothing else to take."
            return f"{why} This leaves you {have}."
        other = others[0]
        instead = self._doing(other.answer)[1]
        gap, dearer = best.equity.percent - other.equity.percent, best.price - other.price
        if not best.equity.percent and not gap:
            return "You have almost no chance either way."
        if not gap and dearer <= 0:
            saving = f", which costs {self.amount(-dearer)} more" if dearer else ""
            return f"That leaves you {have}, and you do no better if you {instead}{saving}."
        shares = f"That leaves you {have}, against {about(other.equity.percent)} if you {instead}."
        if not dearer or (gap > 0) != (dearer > 0) or other.worth(judgement.pot) > best.worth(judgement.pot):
            return shares
        gain = abs(gap) * judgement.pot / 100
        return sentences(
            shares,
            f"In a pot heading for {self.amount(judgement.pot)}, the difference is worth {self._roughly(gain)}"
            f"{', and costs' if dearer > 0 else ', which does not repay the extra'} {self.amount(abs(dearer))}.",
        )

    def _both_ways(self, judgement: Choosing) -> str:
        if not isinstance(self.choice, DeclareChoice) or all(way.answer != BOTH for way in judgement.ways[:2]):
            return ""
        win = "win or tie each half" if self.seen.variant.house.both_ways_tie == "shares" else "win each half outright"
        return f"Going both ways, you must {win}."

    def _bid_made(self, judgement: Bidding, bid: int | None) -> str:
        if not bid:
            return ""
        points = counted(ceil(100 * bid / max(judgement.pot, 1)), "point")
        return f"To pay for itself, your bid of {self.amount(bid)} must add {points} to your share."

    def _bidding(self, judgement: Bidding) -> str:
        if judgement.best == judgement.usual:
            return f"You have {about(judgement.best)} whichever card you get, and every bid is paid."
        verdict = "offer only a part of that" if judgement.answer else "it is too little to bid for"
        return (
            f"{judgement.card} would leave you {about(judgement.best)}, against {about(judgement.usual)} for an "
            f"average pick, which is worth {self._roughly(judgement.worth)} in a pot heading for "
            f"{self.amount(judgement.pot)}. You pay even if you are outbid, so {verdict}."
        )

    def _roughly(self, chips: float) -> str:
        told = self.seen.variant.money.told
        return f"about {told(round(chips))}" if round(chips) else f"less than {told(1)}"

    def _rule_of_thumb(self) -> str:
        choice = self.choice
        if isinstance(choice, PlacesChoice) and any(self.seen.cards[place] is HIDDEN for place in choice.places):
            return "You have not seen them all, so there is little to choose between them."
        if isinstance(choice, PlacesChoice) and choice.purpose in (Purpose.EXPOSE, Purpose.STACK):
            return "Your hand is as good either way, so keep the best of it hidden for as long as you can."
        return "That is a rule of thumb: the coach has no figures for this choice."
