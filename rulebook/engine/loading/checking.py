"""Finds rules that are well spelt but cannot be dealt, or cannot finish."""

from rulebook.engine.cards.card import DECK
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import play
from rulebook.engine.words import counted

TRIAL_HANDS = 6
MOST_REDEALS_IN_TRIAL = 25


def faults_in(variant: Variant) -> list[str]:
    if not variant.streets or not variant.shares:
        missing = (
            "street: there are no streets, so nothing is dealt" if not variant.streets else "share: nobody can win"
        )
        return [f"{missing}. Add one, or name a parent with extends."]
    faults = [f"{entry.group}.{entry.name}: {fault}" for entry in variant.mechanics for fault in entry.faults(variant)]
    if len(variant.supplies) > 1:
        faults.append(
            f"supply: a variant can have only one. Remove the other, as supply.{variant.supplies[0].name} = false."
        )
    if sum(street.shared == "joker" for street in variant.streets) > 1:
        faults.append("street: there is only one joker to share.")
    if not any(street.bet or street.roll for street in variant.streets):
        faults.append("street: no street has a bet.")
    return faults + _dealing_faults(variant)


def _dealing_faults(variant: Variant) -> list[str]:
    """Follows one player's cards through the streets. Only the last card of the hand may have to be shared."""
    down = up = 0
    centre = len(variant.markers)
    betting_began = False
    for street in variant.streets:
        key = f"street.{street.name}"
        down, up, centre = down + street.down, up + street.up, centre + (street.shared == "card")
        may_share = street is variant.last_deal and street is not variant.streets[0]
        if (needed := (down + up - may_share) * variant.players + centre + may_share) > len(DECK):
            return [f"{key}: {variant.players} players need {needed} cards by now, from a deck of 52. Lower players."]
        if street.discard + street.expose > down:
            return [
                f"{key}: it discards or exposes {street.discard + street.expose} of only {counted(down, 'down card')}."
            ]
        down, up = down - street.discard - street.expose, up + street.expose
        if not down + up:
            return [f"{key}: the players hold no cards."]
        if street.roll and down < 2:
            return [f"{key}.roll: the players need at least two down cards to turn."]
        if street.arrange >= down + up:
            return [f"{key}.arrange: that would leave nothing in the large pile."]
        if street.arrange and variant.streets.index(street) < variant.streets.index(variant.last_deal):
            return [f"{key}.arrange: piles are made after the last card is dealt."]
        if (street.bet or street.roll) and not betting_began and variant.bring_in and (up != 1 or street.roll):
            return [
                f"bring_in: it needs exactly one up card each at the first bet, and {key} leaves {up}. Set it to false."
            ]
        betting_began = betting_began or bool(street.bet)
    if variant.low_share and len(variant.shares) == 1 and down + up + bool(variant.joker) + centre < 5:
        return ["share.low: a low needs five cards, and the players never hold that many."]
    return []


def trial_faults(variant: Variant) -> list[str]:
    """Plays a few hands at a full table, where a redeal is likeliest."""
    for seed in range(TRIAL_HANDS if variant.triggers else 0):
        hand = play(variant, variant.players, seed, folds=False)
        if hand.table.redeals > MOST_REDEALS_IN_TRIAL:
            cause = max(variant.triggers, key=lambda trigger: trigger.caused(hand))
            return [f"trigger.{cause.name}: nearly every deal is redealt, so the hand cannot finish. Give it a limit."]
    return []
