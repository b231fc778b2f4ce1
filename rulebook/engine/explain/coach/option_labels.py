"""The words for each option of a choice, on its button and in the coach's advice."""

from typing import Any

from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.money import Money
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
    Wager,
    WagerChoice,
)
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Acted
from rulebook.engine.table.table import BOTH
from rulebook.engine.table.you_or_name import YOU, agreed
from rulebook.engine.words import Names, counted, listed, upper_first

# No, and then yes
_OFFERS = {
    Offer.STAY_IN: ("Fold", "Pay to stay in"),
    Offer.MORE_CARDS: ("Pass", "Buy"),
    Offer.SCRAMBLE: ("Leave the cards as they are", "Call it"),
    Offer.SWAP: ("Stand pat", "Swap a card"),
    Offer.MAKE_WILD: ("Leave it at face value", "Pay to make it wild"),
}
_PURPOSES = {
    Purpose.DISCARD: "Throw away",
    Purpose.EXPOSE: "Turn up",
    Purpose.GIVE: "Give up",
    Purpose.SET_ASIDE: "Set aside",
    Purpose.PASS: "Pass",
    Purpose.SWAP: "Swap",
    Purpose.STACK: "Stack",
}


def wager_label(wager: Wager, money: Money) -> str:
    """What the player would be said to do: "Bring it in for 2"."""
    return upper_first(agreed(YOU, Acted("betting", 0, *wager).deed([YOU], money)))


def order(choice: Choice[Any], seen: Observation, names: Names, answer: Any) -> str:
    """With no full stop: "Raise to 10"."""
    variant = seen.variant
    match choice:
        case WagerChoice():
            return wager_label(answer, variant.money)
        case OfferChoice(offer=Offer.OTHER_WAY_UP):
            up = bool(variant.shape.stages[seen.place].moves.up) != answer
            return f"Take the card face {'up' if up else 'down'}"
        case OfferChoice(offer=offer):
            return _OFFERS[offer][bool(answer)]
        case LotChoice():
            return _taking(seen, answer)
        case TargetChoice():
            return str(answer.label(names))
        case BidChoice(out_loud=more):
            amount = variant.money.spoken(answer) if answer else "nothing"
            return f"Add {amount} to your bid" if more else f"Bid {amount}"
        case DeclareChoice():
            aims = {share.name: f"for {share.aim}" if share.pile else share.aim for share in variant.shares}
            return f"Declare {'both ways' if answer == BOTH else aims[answer]}"
        case PlacesChoice() if not answer:
            return "Stand pat"
        case PlacesChoice(purpose=purpose):
            cards = [seen.cards[place] for place in answer]
            return f"{_PURPOSES[purpose]} {'any ' + counted(len(cards), 'card') if HIDDEN in cards else listed(cards)}"
    return f"Choose {answer}"


def _taking(seen: Observation, lot: Lot) -> str:
    supply = seen.variant.supply_on(seen.table.street)
    if supply and supply.push_fees:
        return f"Keep {lot.card}" if lot.card else "Push it"
    return f"{'Buy' if lot.price else 'Take'} {lot.card or 'the unseen card'}"
