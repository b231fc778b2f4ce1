"""The screen on betting: what a player may do, a round that was really played, and the table's amounts."""

from dataclasses import replace
from functools import partial
from itertools import groupby, islice

from rulebook.engine.explain.narrator import Narrator
from rulebook.engine.rules.betting_round import SMALL_ROUNDS
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view import view_of
from rulebook.engine.table.events import Acted, Action, Opened, RoundEnded
from rulebook.engine.words import counted, sentences
from rulebook.web.card_table import drawn

from .sample_hands import A_FEW, sample_hands
from .screen_parts import Passage, explaining, saying

_CHOICES = {
    "Check": "Pay nothing, if nobody has bet.",
    "Bet": "Be the first to put chips in.",
    "Call": "Match the bet, to stay in.",
    "Raise": "Match the bet, and add to it.",
    "Fold": "Give up, and lose what you put in.",
}


def the_betting(variant: Variant) -> Passage:
    ante = variant.house.stakes.ante
    opening = sentences(
        f"Before the deal, everyone puts in an *ante* of {variant.money.told(ante)}." if ante else "",
        "In each round of betting, take turns clockwise until everyone has paid the same or given up.",
    )
    ending = sentences(_sizes(variant), variant.house.rule("raises"), "If all the others fold, you win the pot.")
    after = [*explaining(_who_starts(variant)), *saying(ending)]
    return Passage("betting", "", explaining(opening), _CHOICES, after=after, deal=partial(_with_a_round, variant))


def _with_a_round(variant: Variant, passage: Passage) -> Passage:
    rounds = [(hand, *cuts) for hand in islice(sample_hands(variant, betting=True), A_FEW) for cuts in _rounds(hand)]
    if not rounds:
        return passage
    hand, start, end = max(rounds, key=lambda each: _interest(*each))
    view = view_of(variant, hand.table_before(end), tell_wilds=False, events=hand.events[:end])
    table = drawn(view, money="bets", key=f"-{variant.slug}-betting", rows_only=True)
    so_far = replace(hand, events=hand.events[:end])
    return replace(passage, table=table, story=Narrator.of(so_far, names_folded=False).tell(start + 1, end))


def _rounds(hand: PlayedHand) -> list[tuple[int, int]]:
    """Where each of the first few rounds of betting opens, and where it ends."""
    return list(zip(hand.cuts(Opened), hand.cuts(RoundEnded), strict=False))[:3]


def _interest(hand: PlayedHand, start: int, end: int) -> tuple[bool, bool, int, int]:
    """A short round with a bet, a call and a fold in it is best, and one with no bring-in."""
    actions = [event.action for event in hand.events[start:end] if isinstance(event, Acted)]
    opened = hand.events[start]
    unforced = isinstance(opened, Opened) and not opened.bring_in
    return {Action.BET, Action.CALL} <= set(actions), unforced, min(len(set(actions)), 3), -len(actions)


def _who_starts(variant: Variant) -> str:
    by_seat, low = "the first player on the dealer’s left", variant.opener == "low board"
    best = f"whoever shows the {'lowest' if low else 'best'} cards" if variant.boards_decide else by_seat
    if variant.bring_in:
        forced = variant.money.told(min(variant.house.bring_in, variant.house.stakes.small))
        card = "lowest" if variant.bring_in == "low card" else "highest"
        first = f"At first, the {card} up card must bet at least {forced}: the *bring-in*."
        return f"{first} In later rounds, {best} goes first."
    if variant.boards_decide and not variant.no_peek and not all(stage.up for stage in variant.shape.bets):
        return f"In each round, {best} goes first. With none showing, it is {by_seat}."
    return f"In each round, {best} goes first."


def _sizes(variant: Variant) -> str:
    stakes, told = variant.house.stakes, variant.money.told
    if variant.house.spread:
        return f"A bet is anything from {told(stakes.small)} to {told(stakes.big)}, and a raise is at least as much."
    if variant.no_peek:
        early = counted(SMALL_ROUNDS, "round")
        return f"A bet or a raise is {told(stakes.small)} for {early}, and then {told(stakes.big)}."
    sizes = [stakes.big if stage.moves.bet == "big" else stakes.small for stage in variant.shape.bets]
    runs = [f"{told(size)} for {counted(len(list(run)), 'round')}" for size, run in groupby(sizes)]
    said = told(sizes[0]) if len(runs) == 1 else ", then ".join(runs)
    opens = any(variant.open_pair_on(stage.street) and stage.moves.bet == "small" for stage in variant.shape.bets)
    pair = f"A pair showing on fourth street lets anyone make it {told(stakes.big)} early." if opens else ""
    return sentences(f"A bet or a raise is {said}.", pair) if runs else ""
