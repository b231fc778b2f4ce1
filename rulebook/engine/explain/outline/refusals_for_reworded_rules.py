"""What cannot be worked out for a game once its table has put words in the place of a rule."""

from enum import Flag, auto

from rulebook.engine.rules.mechanics.hooks_and_traits import Listener, Trait
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed

from .rules_in_order import rules_by_key


class Matter(Flag):
    """What a rule decides."""

    CARDS = auto()  # how many a player has, and which way up
    DEALING = auto()  # where they come from, in what order and at what price
    EVENTS = auto()
    WILDS = auto()
    BRING_IN = auto()
    OPENER = auto()
    BETS = auto()
    HIGH_HANDS = auto()
    LOW_HANDS = auto()
    WINNERS = auto()
    TIES = auto()
    SIDE_POTS = auto()


# What each use of a game relies on
BRING_IN = Matter.CARDS | Matter.BRING_IN
OPENER = Matter.CARDS | Matter.OPENER
HANDS = Matter.CARDS | Matter.WILDS | Matter.HIGH_HANDS | Matter.LOW_HANDS
SHOWDOWN = HANDS | Matter.WINNERS
ODDS = SHOWDOWN | Matter.TIES | Matter.DEALING | Matter.EVENTS
FIGURES = ODDS | Matter.BETS
EXAMPLE = FIGURES | BRING_IN | OPENER
PLAY = ~Matter(0)

_OF_GENERAL_RULES = {
    "table": Matter.DEALING | Matter.BETS,
    "markers": Matter.DEALING,
    "order": Matter.DEALING,
    "short-deck": Matter.DEALING,
    "bring-in": Matter.BRING_IN,
    "opener": Matter.OPENER,
    "boards": Matter.OPENER,
    "limits": Matter.BETS,
    "open-pair": Matter.BETS,
    "split": Matter.WINNERS,
    "both-ways": Matter.WINNERS,
    "ranking": Matter.HIGH_HANDS,
    "wilds-in-a-hand": Matter.HIGH_HANDS | Matter.LOW_HANDS,
    "ties": Matter.TIES,
    "all-in": Matter.SIDE_POTS,
}


def declined(variant: Variant, needs: Matter, what: str = "this") -> str:
    """Why `what` is not on offer, if it `needs` a rule that words have replaced. Nothing, if it can be trusted."""
    if not variant.spec.instead:
        return ""
    decided = variant.derived(_decided)
    rules = [item for item in rules_by_key(variant).values() if item.replaced and needs & decided.get(item.key, PLAY)]
    if not rules:
        return ""
    names = listed(dict.fromkeys(f"“{item.title}”" for item in rules))
    return f"Studbook cannot give {what} for {variant.name}, because it cannot apply the table’s own words for {names}."


def _decided(variant: Variant) -> dict[str, Matter]:
    """By each rule's key. One that is not here may decide anything."""
    decided = _OF_GENERAL_RULES | {street.key: _of_street(variant, street) for street in variant.streets}
    if variant.order in ("high board", "low board") or variant.supplies or variant.no_peek:
        decided["boards"] |= Matter.DEALING
    for supply in variant.supplies:
        decided[supply.key] = Matter.DEALING | (Matter.CARDS if supply.may_stay_down else Matter(0))
    for wild in variant.wilds:
        on_boards = variant.house.board_wilds == "count" and not wild.private
        decided[wild.key] = Matter.WILDS | (Matter.BRING_IN | Matter.OPENER if on_boards else Matter(0))
    for share in variant.shares:
        hands = Matter.LOW_HANDS if share.as_low() else Matter.HIGH_HANDS if share.ranks_high else Matter(0)
        decided[share.key] = Matter.WINNERS | hands
    return decided | {trigger.key: _of_trigger(trigger) for trigger in variant.triggers}


def _of_street(variant: Variant, street: Street) -> Matter:
    """A street that only bets or declares leaves the cards alone."""
    decides = Matter.BETS
    for step in street.plan:
        if step.moves.declares:
            decides |= Matter.WINNERS
        elif not step.moves.bet:
            decides |= Matter.CARDS
    if street.name == next(iter(variant.shape.bets), variant.shape.end).street:
        decides |= Matter.BRING_IN
    return decides


def _of_trigger(trigger: Listener) -> Matter:
    if trigger.shares_needed:
        return Matter.WINNERS
    resizes = trigger.size_change(None) != (0, 0) or Trait.KNOWN_SHAPE not in trigger.promises()
    if resizes or any(map(trigger.forced_outcome, trigger.trigger_cards)):
        return Matter.EVENTS | Matter.CARDS
    return Matter.EVENTS | (Matter.WILDS if trigger.lays_marker else Matter(0))
