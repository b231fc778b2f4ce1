"""The rules for a round of betting: who starts it, how boards rank, and what may be bet."""

from collections.abc import Iterator

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import sentences

from ..house_rules_that_decide import switches_in
from .rule_item_and_phases import Item, Phase, when

_SUITS = "Suits rank from clubs, the lowest, through diamonds and hearts to spades"


def bring_in(variant: Variant) -> Item:
    house, told = variant.house, variant.money.told
    low = variant.bring_in == "low card"
    ace = "low" if not low and variant.low_scale.ace_low else "high"
    worst = "2♣" if low else "K♠" if ace == "low" else "A♠"
    forced = min(house.bring_in, house.stakes.small)
    full = house.stakes.big if variant.shape.bets[0].moves.bet == "big" else house.stakes.small
    if house.spread or forced == full:
        pays = f"a bet of {'at least ' if house.spread else ''}{told(forced)}"
        others = "The others may fold, call or raise."
    else:
        pays = f"{told(forced)}, or a full bet of {told(full)}"
        others = f"The others may fold, call the {told(forced)}, or complete it to {told(full)}, which is not a raise."
    words = sentences(
        f"The {variant.bring_in_extreme} door card must start the first round with {pays}.",
        f"The ace is {ace}, and suits break a tie.",
        f"{_SUITS}{'' if variant.has_wilds else f', so {worst} always brings it in'}.",
        others,
    )
    known_wilds = variant.joker or any(not wild.private for wild in variant.wilds)
    wilds_count = known_wilds and house.board_wilds == "count"
    rulings = when(wilds_count, "A door card that everyone knows is wild counts as the best rank there is.")
    return Item("bring-in", Phase.DEAL, "The bring-in", words, rulings)


def betting(variant: Variant) -> Iterator[Item]:
    yield _opener(variant)
    if scales := _scales_of_boards(variant):
        yield _boards(variant, scales)
    yield _limits(variant)
    if any(variant.open_pair_on(stage.street) and stage.moves.bet == "small" for stage in variant.shape.bets):
        small, big = variant.house.stakes.small, variant.house.stakes.big
        words = (
            "If anyone shows a pair on fourth street, any player may bet or raise either "
            f"{variant.money.told_each([small, big], 'or')}. Once someone has chosen {variant.money.told(big)}, so "
            "must everyone who raises in that round."
        )
        yield Item("open-pair", Phase.BETTING, "An open pair", words)


def board_that_opens(variant: Variant) -> str:
    """Where two lows split the pot, it names the scale."""
    two_lows = sum(bool(share.as_low()) for share in variant.shares) > 1
    return f"{variant.low_scale} low board" if two_lows and variant.opener == "low board" else variant.opener


def _opener(variant: Variant) -> Item:
    rounds = "each round after the first" if variant.bring_in else "every round"
    by_seat = "the first player still in, from the dealer’s left, acts first"
    best = f"the best {board_that_opens(variant)} still in the hand acts first"
    if not variant.boards_decide:
        words = f"In {rounds}, {by_seat}."
    elif not variant.no_peek and not all(stage.up for stage in variant.shape.bets):
        words = f"While nobody has an up card of their own, {by_seat}. After that, {best}."
    else:
        words = f"In {rounds}, {best}."
    rulings = when(not variant.bring_in, "There is no bring-in, so the first player may check.")
    return Item("opener", Phase.BETTING, "Who opens", words, rulings)


def _scales_of_boards(variant: Variant) -> set[str]:
    """Of "high board" and "low board", those by which anything is decided."""
    if variant.shape.last_showing < 0:
        return set()
    drafts = [each for each in variant.supplies if not each.follows_order]
    picking = ["low board" if each.ranks_low_boards else "high board" for each in drafts] or [variant.order]
    return {variant.opener, *picking, *when(variant.no_peek, "high board")} & {"high board", "low board"}


def _boards(variant: Variant, scales: set[str]) -> Item:
    house, shared = variant.house, variant.shape.shared + variant.joker
    five = max(variant.board_sizes, default=0) + shared >= 5
    said = [f"A board is a player’s up cards{', with any shared from the centre' if shared else ''}."]
    if "high board" in scales:
        runs = "count only with five cards showing" if five else "do not count"
        if variant.high.four_card:
            runs = "count with four cards showing"
        said.append(f"High boards rank as hands do: by matching cards, then kickers. Straights and flushes {runs}.")
        said.append("" if variant.even_boards else "A missing kicker loses to any card.")
    if "low board" in scales:
        scale = variant.low_scale
        runs = "count against you with five cards showing" if five and scale.strict else "are ignored"
        said.append(
            f"For {scale} low, compare from the top card down, with the ace {'low' if scale.ace_low else 'high'}. "
            f"A pair counts against you. Straights and flushes {runs}."
        )
    if variant.boards_decide or variant.order in scales:
        said.append(house.rule("equal-boards"))
        said.append(f"{_SUITS}." if house.equal_boards == "suit" and not variant.bring_in else "")
    rulings = when(switches_in(variant, ["board-wilds"]), house.rule("board-wilds"))
    return Item("boards", Phase.BETTING, "Boards", sentences(*said), rulings, general=True)


def _limits(variant: Variant) -> Item:
    house = variant.house
    spread = f"A raise is at least the last bet or raise, and at most {variant.money.told(house.stakes.big)}."
    words = sentences(
        "Going clockwise, check or bet. Once someone has bet, fold, call or raise.",
        spread if house.spread else "",
        house.rule("raises"),
        house.rule("heads-up-cap") if variant.bring_in and not variant.lifts_cap_heads_up else "",
        "If all the others fold, the last player takes the whole pot.",
    )
    no_open_pair = bool(variant.bring_in) and not (house.spread or variant.open_pair_on("fourth"))
    uncapped = "Raises are unlimited in a round that starts with only two players able to bet."
    rulings = when(variant.lifts_cap_heads_up, uncapped) + when(no_open_pair, "A pair showing never raises the limit.")
    return Item("limits", Phase.BETTING, "Bets and raises", words, rulings, general=True)
