"""The deal and the betting, each shown in a hand that was really played."""

from itertools import groupby, islice, pairwise

from rulebook.engine.explain.narrator import Narrator
from rulebook.engine.rules.betting_round import SMALL_ROUNDS
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view import Seen, view_of
from rulebook.engine.table.events import Acted, Action, Opened, PaidOut, RoundEnded, ShownDown, StreetBegan
from rulebook.engine.words import counted, sentences
from rulebook.web.card_table import drawn
from rulebook.web.cards import Marks

from .deals import Deals
from .pieces import CardRow, TeachingScreen, explaining, saying

A_FEW = 4  # hands, to choose the clearest from
_CHOICES = {
    "Check": "Pay nothing, if nobody has bet.",
    "Bet": "Be the first to put chips in.",
    "Call": "Match the bet, to stay in.",
    "Raise": "Match the bet, and add to it.",
    "Fold": "Give up, and lose what you put in.",
}


def the_deal(deals: Deals) -> TeachingScreen:
    variant = deals.variant
    hand = max(islice(deals.hands(), A_FEW), key=_plainness)
    sees = "even you may not peek at" if variant.no_peek else "only you may see"
    opening = sentences(
        f"A *down card*, or *hole card*, is one that {sees}. Everyone sees your *up cards*, which are your *board*.",
        "Each round of cards is a *street*." if any(street.numbered for street in variant.streets) else "",
    )
    ending = "Last comes the *showdown*: those still in show all their cards."
    if variant.knocks_out:
        ending = "Only cards that have been turned up count."
    return TeachingScreen("deal", "The deal", explaining(opening), rows=_streets(hand), after=explaining(ending))


def _plainness(hand: PlayedHand) -> tuple[bool, ...]:
    """The first seat should get just the cards that the rules name."""
    seat, variant = hand.table.seats[0], hand.variant
    return not hand.table.redeals, seat.live, len(seat.cards) == len(variant.faces), len(seat.up) == sum(variant.faces)


def _streets(hand: PlayedHand) -> list[CardRow]:
    """The first seat's cards as each street ends, as the others see them."""
    variant, rows, before = hand.variant, [], list[Seen]()
    stops = hand.cuts((StreetBegan, ShownDown, PaidOut))
    ends = {began.name: end for start, end in pairwise(stops) if isinstance(began := hand.events[start], StreetBegan)}
    for street in variant.streets:
        steps = [step for step in street.plan if not step.moves.bet]
        if not steps:
            continue
        cards, shared = [], []
        if street.name in ends:
            view = view_of(variant, hand.table_before(ends[street.name]), tell_wilds=False)
            shared = [spot.seen for spot in view.centre if spot.shared]
            cards = [*view.seats[0].cards, *view.seats[0].pile, *shared]
        said = sentences(
            *(
                step.short_text(variant, street.name) if step.moves.rolls else step.describe(variant, street.name)
                for step in steps
            )
        )
        new = [seen.card for seen in cards if seen.card and seen not in before]
        marks = Marks(lifted=[seen.card for seen in shared if seen.card], fresh=new)
        rows.append(CardRow(street.heading(), said, cards if cards != before else [], marks))
        before = cards
    return rows


def betting(deals: Deals) -> TeachingScreen:
    variant = deals.variant
    told, ante = variant.money.told, variant.house.stakes.ante
    lines = explaining(
        sentences(
            f"Before the deal, everyone puts in an *ante* of {told(ante)}." if ante else "",
            "In each round of betting, go clockwise until everyone has paid the same or given up.",
        )
    )
    ending = sentences(_sizes(variant), variant.house.rule("raises"), "If all the others fold, you win the pot.")
    after = [*explaining(_who_starts(variant)), *saying(ending)]
    rounds = [(hand, *cuts) for hand in islice(deals.hands(betting=True), A_FEW) for cuts in _rounds(hand)]
    if not rounds:
        return TeachingScreen("betting", "Betting", lines, _CHOICES, after=after)
    hand, start, end = max(rounds, key=lambda each: _interest(*each))
    view = view_of(variant, hand.table_before(end), tell_wilds=False, events=hand.events[:end])
    table = drawn(view, money="bets", key=f"-{variant.slug}-betting", rows_only=True)
    story = saying(Narrator.of(hand, names_folded=False).tell(start + 1, end))
    return TeachingScreen("betting", "Betting", lines, _CHOICES, table=table, after=[*story, *after])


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
