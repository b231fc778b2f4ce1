"""Puts a judgement into words: what to do, and the figures that say why."""

from dataclasses import dataclass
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
    (Offer.MORE_CARDS, True): ("Take the extra cards", "take them"),
    (Offer.MORE_CARDS, False): ("Pass up the extra cards", "pass"),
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

    def reason(self, judgement: Judgement) -> str:
        match judgement:
            case Staying():
                return self._staying(judgement)
            case Choosing():
                return self._choosing(judgement)
            case Bidding():
                return self._bidding(judgement)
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
            case BidChoice(aloud=True):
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

    def _staying(self, judgement: Staying) -> str:
        price, percent, bar = judgement.price, judgement.equity.percent, judgement.bar
        action = getattr(judgement.answer, "action", None)
        have, even = about(percent), round(100 / price.players)
        rivals = "heads up" if price.players == 2 else f"among {number(price.players)} players"
        if action and action.aggressive:
            risk = ", even with the pot to match if you lose" if price.debt and not price.indebted else ""
            return f"You have {have}, and an even share {rivals} is {even}%, so it pays to build the pot{risk}."
        if action in (Action.CHECK, Action.BRING_IN):
            if percent > even:
                return f"You have {have}, more than an even share, but {self._wants(judgement, 'a bet')}."
            keep = "pay no more than you must" if action is Action.BRING_IN else "keep the pot small"
            return f"You have {have}, and an even share {rivals} is {even}%, so {keep}."
        if not judgement.stays and (winner := beaten_by(self.seen, judgement)) is not None:
            return f"What {self.names[winner]} has showing already beats you, and there are no cards to come."
        odds = f"It costs {self.amount(price.cost)} to win {self.amount(price.called)}"
        if price.called > price.pot:
            odds += " if the others call"
        if price.indebted:
            odds += f" and escape a debt of {self.amount(price.debt)}"
        if (percent >= price.needed_now) == judgement.stays:
            odds += f", so you need {price.needed_now}%; you have {have}."
        else:
            later = "you may pay" if price.needed > price.needed_now else "you may win"
            odds += (
                f", which needs {price.needed_now}%, or about {price.needed}% counting the bets that {later} later; "
                f"you have {have}."
            )
        if judgement.stays and bar is not None and percent > even:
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
        if not gap:
            saving = f", which costs {self.amount(-dearer)} more" if dearer else ""
            return f"That leaves you {have}, and you do no better if you {instead}{saving}."
        shares = f"That leaves you {have}, against {about(other.equity.percent)} if you {instead}."
        if not dearer or (gap > 0) != (dearer > 0):
            return shares
        gain = abs(gap) * judgement.pot / 100
        return sentences(
            shares,
            f"In a pot heading for {self.amount(judgement.pot)}, the difference is worth {self._roughly(gain)}"
            f"{', and costs' if dearer > 0 else ', which does not repay the extra'} {self.amount(abs(dearer))}.",
        )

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
