"""Finds rules that are well spelt but cannot be dealt, or cannot finish."""

from collections import Counter

from rulebook.engine.errors import KeyFault
from rulebook.engine.explain.outline.rules_in_order import replaceable
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.mechanics.triggers.redeal_and_ride import must_stand
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Redealt
from rulebook.engine.words import counted, did_you_mean, listed, lower_first

from .file_limits import limits_passed

TRIAL_HANDS = 6
MOST_EVENTS_IN_TRIAL = 10_000
MOST_REDEALS_IN_TRIAL = 25


def faults_in(variant: Variant) -> list[str]:
    advice = "Add one, or start from another game."
    if not variant.streets:
        return [KeyFault("street", f"there are no streets, so nothing is dealt. {advice}")]
    if not variant.shares:
        return [KeyFault("share", f"nobody can win. {advice}")]
    faults: list[str] = [KeyFault(each.entry, fault) for each in variant.mechanics for fault in each.faults(variant)]
    if len(variant.supplies) > 1:
        fault = "a variant can have only one supply of up cards. Remove one."
        faults.append(KeyFault(f"supply.{variant.supplies[0].name}", fault))
    if sum(moves.joker for moves in variant.shape.moves) > 1:
        faults.append(KeyFault("street", "there is only one joker to share."))
    if not (variant.shape.bets or variant.no_peek):
        faults.append(KeyFault("street", "no street has a bet."))
    faults += limits_passed(variant)
    return faults + _dealing_faults(variant) or _unknown_rules(variant)


def _unknown_rules(variant: Variant) -> list[str]:
    keys = list(replaceable(variant)) if variant.spec.instead else []
    faults: list[str] = []
    for key in (key for key, _ in variant.spec.instead if key not in keys):
        fault = f"this game has no such rule to replace. {did_you_mean(key, keys)} It has {listed(keys)}."
        faults.append(KeyFault(f"instead.{key}", fault))
    return faults


def _dealing_faults(variant: Variant) -> list[str]:
    """Follows one player's cards through the steps. Only the last card of the hand may have to be shared."""
    shape, centre = variant.shape, len(variant.markers)
    down_before, betting_began = 0, False
    for place, stage in enumerate(shape.stages):
        key, moves, held = f"street.{stage.street}", stage.moves, len(stage.faces)
        street = lower_first(variant.street(stage.street).heading())
        centre += moves.shared
        may_share = place >= shape.last_deal and shape.stages[shape.last_deal].street != shape.stages[0].street
        if (needed := (held - may_share) * variant.players + centre + may_share) > len(variant.deck):
            deck = f"a deck of {len(variant.deck)}"
            return [KeyFault(key, f"{variant.players} players need {needed} cards by now, from {deck}. Seat fewer.")]
        if (wanted := moves.discard + moves.expose) > down_before + moves.down:
            return [KeyFault(key, f"it discards or exposes {wanted} of only {counted(down_before, 'down card')}.")]
        if moves.passes > stage.down:
            return [KeyFault(key, f"it passes {moves.passes} of only {counted(stage.down, 'down card')}.")]
        if moves.trades and any(earlier.moves.pile for earlier in shape.stages[:place]):
            return [KeyFault(key, "cards cannot be swapped, passed or stacked once the piles are made.")]
        if moves.either_way and variant.bring_in and not betting_began:
            fault = f"it needs an up card from everyone, and on {street} a bought card may stay down."
            return [KeyFault("bring_in", fault)]
        if not held:
            return [KeyFault(key, "the players hold no cards.")]
        if moves.rolls and stage.down < 2:
            return [KeyFault(f"{key}.roll", "the players need at least two down cards to turn.")]
        if moves.pile >= held:
            return [KeyFault(f"{key}.arrange", "that would leave nothing in the large pile.")]
        if moves.pile and place < shape.last_deal:
            return [KeyFault(f"{key}.arrange", "piles are made after the last card is dealt.")]
        if (moves.bet or moves.rolls) and not betting_began and variant.bring_in and (stage.up != 1 or moves.rolls):
            leaves = f"{street} leaves {stage.up}"
            fault = f"it needs exactly one up card each at the first bet, and {leaves}. Do without one."
            return [KeyFault("bring_in", fault)]
        down_before, betting_began = stage.down, betting_began or bool(moves.bet)
    if variant.low_share and len(variant.shares) == 1 and len(variant.faces) + variant.joker + centre < 5:
        return [KeyFault("share.low", "a low needs five cards, and the players never hold that many.")]
    return []


def trial_faults(variant: Variant) -> list[str]:
    """Plays a few hands at a full table, where a redeal is likeliest."""
    events = endless = 0
    for seed in range(TRIAL_HANDS if variant.triggers else 0):
        hand = run(variant, quick_bots(variant.players, seed, folds=False), seed)
        causes = Counter(event.rule for event in hand.events if isinstance(event, Redealt))
        cause = max(variant.triggers, key=lambda trigger: causes[trigger.key])
        if cause.shares_needed:  # a pot may fairly ride for a long time, but seldom to the limit
            endless += must_stand(hand.table)
        elif hand.table.redeals > MOST_REDEALS_IN_TRIAL:
            fault = "nearly every deal is redealt, so the hand cannot finish. Give it a limit."
            return [KeyFault(f"trigger.{cause.name}", fault)]
        if endless > 1:
            fault = "hardly anyone can win so many shares, so the pot would always ride."
            return [KeyFault(f"trigger.{cause.name}", fault)]
        if (events := events + len(hand.events)) > MOST_EVENTS_IN_TRIAL * (1 + endless):
            break
    return []
