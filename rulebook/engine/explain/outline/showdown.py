"""The rules for the end of a hand: how hands rank, who takes each share, and how the chips are split."""

from collections.abc import Iterator

from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import sentences

from ..house_rules_that_decide import odd_chip_rules
from .reworded_rules import if_still_used, odd_chip_left_open
from .rule_item_and_phases import Item, Phase, item_of, when


def showdown(variant: Variant) -> Iterator[Item]:
    yield from (item_of(share, variant, Phase.SHOWDOWN) for share in variant.shares)
    yield from (item_of(each, variant, Phase.SHOWDOWN) for each in variant.triggers if each.shares_needed)
    if len(variant.shares) > 1 and not variant.shares_needed:
        yield _split(variant)
    if variant.declares:
        yield _both_ways(variant)
    if variant.high_share:
        yield _high_hands(variant, variant.high_share)
    if variant.joker or any(not wild.bug for wild in variant.wilds):
        yield _wilds_in_a_hand(variant)
    if not variant.shares_needed:
        words = sentences("Equal hands split what they win.", odd_chip_left_open(variant) or odd_chip_rules(variant))
        yield Item("ties", Phase.SHOWDOWN, "Ties", words, _nobody_qualifies(variant), general=True)


def _nobody_qualifies(variant: Variant) -> tuple[str, ...]:
    unwon = all(share.may_go_unwon(variant) for share in variant.shares)
    return when(unwon, "If nobody qualifies for any of a pot, the players still in that pot split it.")


def _split(variant: Variant) -> Item:
    if variant.declares:
        how = "You can win only the half that you declare for. If everyone goes the same way, that way takes it all."
    else:
        how = "Nobody declares: every hand is tried for each share, and one player can win the whole pot."
    unwon = "If nobody qualifies for one half, the other takes the whole pot."
    if len(variant.shares) > 2:
        unwon = "A share that nobody wins goes to the other winners."
    hands = sum(share.counts_cards and bool(share.common_rule) and not share.pile for share in variant.shares)
    words = sentences(
        how,
        "You may play different cards for each share." if hands > 1 and variant.hand_sizes[1] > 5 else "",
        unwon if any(share.may_go_unwon(variant) for share in variant.shares) else "",
    )
    return Item("split", Phase.SHOWDOWN, "The split", words, _nobody_qualifies(variant))


def _both_ways(variant: Variant) -> Item:
    must = "win both halves, with no tie" if variant.house.both_ways_tie == "loses" else "win or tie both halves"
    rulings = (
        "If you fail, the pot is settled as though you had folded, but your hand can still beat another player who "
        "went both ways.",
        "If everyone goes both ways and fails, the cards speak.",
    )
    words = f"Declare both ways and you must {must}, or you get nothing."
    return Item("both-ways", Phase.SHOWDOWN, "Both ways", words, rulings)


def _high_hands(variant: Variant, share: Share) -> Item:
    kinds = [kind for kind in reversed(share.kinds) if variant.has_wilds or kind is not Category.FIVE_OF_A_KIND]
    least, most = (size + variant.shape.shared + variant.joker for size in variant.hand_sizes)
    words = sentences(
        if_still_used(variant, (each for each in variant.shares if each.ranks_high)),
        "Only turned cards count." if variant.knocks_out else "",
        "Your best five cards play." if most > 5 and not share.pile else "",
        f"From the best down: {', '.join(kind.words for kind in kinds)}.",
        "A-2-3-4-5 is the lowest straight, and no suit beats another.",
        "With fewer than five cards there are no straights or flushes." if least < 5 and variant.shape_known else "",
    )
    return Item("ranking", Phase.SHOWDOWN, "High hands", words, general=True)


def _wilds_in_a_hand(variant: Variant) -> Item:
    hands = sum(bool(share.common_rule or share.wants_suits) and not share.without for share in variant.shares)
    words = sentences(
        if_still_used(variant, variant.shares),
        f"A wild is whichever card helps its holder most{', chosen afresh for each share' if hands > 1 else ''}.",
        "Five of a kind beats a straight flush." if variant.high_share else "",
        variant.house.rule("double-ace-flush") if variant.high_share else "",
        "A hand with wilds ties the same hand without.",
    )
    return Item("wilds-in-a-hand", Phase.SHOWDOWN, "Wilds in a hand", words, general=True)
