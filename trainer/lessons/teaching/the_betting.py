"""The screen on betting: what a player may do, a round that was really played, and the table's amounts."""

from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from rulebook.engine.explain.narrator import Narrator
from rulebook.engine.rules.betting_round import SMALL_ROUNDS
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import board_score
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Acted, Action, Opened, Redealt, RoundEnded, Triggered
from rulebook.engine.table.table import Table
from rulebook.engine.words import counted, sentences
from rulebook.web.card_table import drawn

from .sample_hands import A_FEW, sample_hands
from .screen_parts import Passage, explaining

MOST_HANDS = 40  # to look through for a plain round
EARLY_ROUNDS = 3  # of each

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
        f"Everyone first pays an *ante* of {variant.money.told(ante)}." if ante else "",
        "Take turns clockwise, until all have paid the same or given up.",
    )
    ending = sentences(_sizes(variant), variant.house.rule("raises"), "If all the others fold, you win.")
    after = explaining(_who_starts(variant), ending)
    return Passage("betting", "", explaining(opening), _CHOICES, after=after, deal=partial(_with_a_round, variant))


def _with_a_round(variant: Variant, passage: Passage) -> Passage:
    """The twist comes on a later screen, so the round is one on which it has no bearing."""
    rounds: list[tuple[_Merits, PlayedHand, int, int]] = []
    for count, hand in enumerate(islice(sample_hands(variant, betting=True), MOST_HANDS), 1):
        spans = islice(zip(hand.cuts(Opened), hand.cuts(RoundEnded), strict=False), EARLY_ROUNDS)
        rounds += [(_merits(hand, start, end), hand, start, end) for start, end in spans]
        if count >= A_FEW and any(merits.will_do for merits, *_ in rounds):
            break
    if not rounds:
        return passage
    _, hand, start, end = max(rounds, key=itemgetter(0))
    view = view_of(variant, hand.table_before(end), events=hand.events[:end])
    view = replace(view, notes=(), centre=tuple(spot for spot in view.centre if spot.shared))
    table = drawn(view, money="bets", key=f"-{variant.slug}-betting", rows_only=True)
    so_far = replace(hand, events=hand.events[:end])
    return replace(passage, table=table, story=Narrator.of(so_far, names_folded=False).tell(start + 1, end))


class _Merits(NamedTuple):
    """Of a round as an example, the weightiest first."""

    plain_opener: bool  # the cards left in view say who went first
    untouched: bool  # no card has set anything off, and no seat shows a wild
    called: bool
    unforced: bool  # it has no bring-in
    kinds_of_action: int
    brevity: int

    @property
    def will_do(self) -> bool:
        return self.plain_opener and self.untouched and self.called


def _merits(hand: PlayedHand, start: int, end: int) -> _Merits:
    variant, opened, table = hand.variant, hand.events[start], hand.table_before(end)
    assert isinstance(opened, Opened)
    actions = [event.action for event in hand.events[start:end] if isinstance(event, Acted)]
    seats = [table.seats[seat] for seat in table.live]
    wild = any(variant.wild_cards(table, seat, known_to_all=True).intersection(seat.up) for seat in seats)
    return _Merits(
        plain_opener=len(seats) > 1 and opened.seat in table.live and _opens_at_face_value(variant, table, opened),
        untouched=not wild and not any(isinstance(event, Triggered | Redealt) for event in hand.events[:end]),
        called={Action.BET, Action.CALL} <= set(actions),
        unforced=not opened.bring_in,
        kinds_of_action=min(len(set(actions)), 3),
        brevity=-len(actions),
    )


def _opens_at_face_value(variant: Variant, table: Table, opened: Opened) -> bool:
    """With no wild, and no tie for a suit or a seat to break."""
    if not variant.boards_decide or not any(table.seats[seat].up for seat in table.live):
        return True
    plain = variant.under(variant.house.switched("board-wilds", "face-value"))
    low = variant.bring_in != "low card" if opened.bring_in else variant.opener == "low board"
    scores = {seat: board_score(plain, table, seat, low) for seat in table.live}
    own = scores.pop(opened.seat)
    return own < min(scores.values()) if opened.bring_in else own > max(scores.values())


def _who_starts(variant: Variant) -> str:
    by_seat, low = "the first player on the dealer’s left", variant.opener == "low board"
    best = f"whoever shows the {'lowest' if low else 'best'} cards" if variant.boards_decide else by_seat
    if variant.bring_in:
        forced = variant.money.told(min(variant.house.bring_in, variant.house.stakes.small))
        first = f"At first, the {variant.bring_in_extreme} up card must bet at least {forced}: the *bring-in*."
        return f"{first} In later rounds, {best} goes first."
    if variant.boards_decide and not variant.no_peek and not all(stage.up for stage in variant.shape.bets):
        return f"In each round, {best} goes first. With none showing, it is {by_seat}."
    return f"In each round, {best} goes first."


def _sizes(variant: Variant) -> str:
    stakes, told = variant.house.stakes, variant.money.told
    if variant.house.spread:
        return f"A bet is anything from {told(stakes.small)} to {told(stakes.big)}, and a raise is at least as much."
    small, big = f"{told(stakes.small)} (the *small bet*)", f"{told(stakes.big)} (the *big bet*)"
    if variant.no_peek:
        early = counted(SMALL_ROUNDS, "round")
        return f"A bet or a raise is {small} for {early}, and then {big}."
    sizes = [stakes.big if stage.moves.bet == "big" else stakes.small for stage in variant.shape.bets]
    runs = [(small if size == stakes.small else big, len(list(run))) for size, run in groupby(sizes)]
    lasting = [f"{size} for {counted(rounds, 'round')}" for size, rounds in runs[:-1]]
    said = told(sizes[0]) if len(runs) == 1 else ", then ".join([*lasting, *(size for size, _ in runs[-1:])])
    opens = any(variant.open_pair_on(stage.street) and stage.moves.bet == "small" for stage in variant.shape.bets)
    pair = f"A pair showing on fourth street lets anyone make it {told(stakes.big)} early." if opens else ""
    return sentences(f"A bet or a raise is {said}.", pair) if runs else ""
