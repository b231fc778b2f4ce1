"""The screen on the deal: one player's cards, round by round, and where the betting comes."""

from itertools import islice, pairwise

from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.mechanics.hooks_and_traits import Step
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import Seen, view_of
from rulebook.engine.table.events import PaidOut, ShownDown, StreetBegan
from rulebook.engine.words import counted, listed, number, sentences, upper_first
from rulebook.web.card_table import Marks

from .sample_hands import A_FEW, sample_hands
from .screen_parts import CardRow, Passage, explaining


def the_deal(variant: Variant) -> Passage:
    hand = next(filter(_is_plain, islice(sample_hands(variant), A_FEW)), None) or next(sample_hands(variant))
    sees = "Even you may not peek at" if variant.no_peek else "Only you may see"
    streets = any(street.numbered for street in variant.streets)
    opening = sentences(
        f"{sees} your *down cards*, or cards *in the hole*. Everyone sees your *up cards*, or *board*.",
        "Each round of cards is a *street*." if streets else "",
        "To *bet* is to put chips in the pot.",
    )
    ending = "Last comes the *showdown*: those still in show all their cards."
    if variant.knocks_out:
        ending = "Only cards that have been turned up count."
    return Passage("deal", "", explaining(opening), rows=_streets(hand), after=explaining(ending))


def _is_plain(hand: PlayedHand) -> bool:
    """The first seat should get just the cards that the rules name."""
    seat, variant = hand.table.seats[0], hand.variant
    as_named = len(seat.cards) == len(variant.faces) and (variant.no_peek or len(seat.up) == sum(variant.faces))
    return not hand.table.redeals and seat.live and as_named


def _streets(hand: PlayedHand) -> list[CardRow]:
    """The first seat's cards as each street ends, as the others see them."""
    variant, rows, before = hand.variant, [], list[Seen]()
    if markers := rules_by_key(variant).get("markers"):
        rows.append(CardRow("First", markers.words, [Seen(None, up=False)] * len(variant.markers)))
    stops = hand.cuts((StreetBegan, ShownDown, PaidOut))
    ends = {began.name: end for start, end in pairwise(stops) if isinstance(began := hand.events[start], StreetBegan)}
    for street in variant.streets:
        said, betting = [], ""
        for step in street.plan:
            if step.moves.bet:
                betting = "Then betting"
            else:
                said.append("Then there is a round of betting." if betting else "")
                said.append(_in_brief(variant, street, step))
                betting = "Betting after each turn" if step.moves.rolls else ""
        cards, shared, pile = [], [], []
        if street.name in ends:
            view = view_of(variant, hand.table_before(ends[street.name]), tell_wilds=False)
            shared, pile = [spot.seen for spot in view.centre if spot.shared], list(view.seats[0].pile)
            cards = [*view.seats[0].cards, *shared]
        new = [seen.card for seen in cards + pile if seen.card and seen not in before]
        marks = Marks(lifted=[seen.card for seen in shared if seen.card], fresh=new)
        rows.append(
            CardRow(street.heading(), sentences(*said), cards if cards + pile != before else [], marks, betting, pile)
        )
        before = cards + pile
    return rows


def _in_brief(variant: Variant, street: Street, step: Step) -> str:
    """The cards beside it show a plain deal, and the screen on the twist gives the whole of a rule."""
    moves = step.moves
    if moves.dealt and moves == Moves(moves.down, moves.up) and not (moves.up and variant.supply_on(street.name)):
        ways = {"down": moves.down, "up": moves.up}
        return upper_first(f"{listed(f'{number(cards)} {way}' for way, cards in ways.items() if cards)}.")
    if moves.passes:
        return f"Pass {counted(moves.passes, 'card')} to the {'left' if moves.passes_left else 'right'}."
    if moves.declares and not variant.shares_needed:
        return "Everyone declares."
    if moves.pile:
        return f"Set {counted(moves.pile, 'card')} aside, as a small pile."
    return (step.short_text if moves.rolls else step.describe)(variant, street.name)
