"""The screen on the deal: one player's cards, round by round, and where the betting comes."""

from itertools import islice, pairwise

from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view import Seen, view_of
from rulebook.engine.table.events import PaidOut, ShownDown, StreetBegan
from rulebook.engine.words import sentences
from rulebook.web.cards import Marks

from .sample_hands import A_FEW, sample_hands
from .screen_parts import CardRow, Passage, explaining


def the_deal(variant: Variant) -> Passage:
    hand = next(filter(_is_plain, islice(sample_hands(variant), A_FEW)), None) or next(sample_hands(variant))
    sees = "Even you may not peek at" if variant.no_peek else "Only you may see"
    streets = any(street.numbered for street in variant.streets)
    opening = sentences(
        f"{sees} your *down cards*, which are *in the hole*. Everyone sees your *up cards*, which are your *board*.",
        "Each round of cards is a *street*." if streets else "",
        "To *bet* is to put chips in the pot.",
    )
    ending = "Last comes the *showdown*: those still in show all their cards, to see who wins."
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
    stops = hand.cuts((StreetBegan, ShownDown, PaidOut))
    ends = {began.name: end for start, end in pairwise(stops) if isinstance(began := hand.events[start], StreetBegan)}
    for street in variant.streets:
        said, betting = [], ""
        for step in street.plan:
            if step.moves.bet:
                betting = "Then betting"
            else:
                said.append("Then there is a round of betting." if betting else "")
                said.append((step.short_text if step.moves.rolls else step.describe)(variant, street.name))
                betting = "Betting after each turn" if step.moves.rolls else ""
        cards, shared = [], []
        if street.name in ends:
            view = view_of(variant, hand.table_before(ends[street.name]), tell_wilds=False)
            shared = [spot.seen for spot in view.centre if spot.shared]
            cards = [*view.seats[0].cards, *view.seats[0].pile, *shared]
        new = [seen.card for seen in cards if seen.card and seen not in before]
        marks = Marks(lifted=[seen.card for seen in shared if seen.card], fresh=new)
        about = " ".join(filter(None, said))
        rows.append(CardRow(street.heading(), about, cards if cards != before else [], marks, betting))
        before = cards
    return rows
