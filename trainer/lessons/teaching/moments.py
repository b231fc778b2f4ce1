"""Finds the clearest deal in which a twist happens, and the moment of it to show."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from rulebook.engine.cards.card import shown
from rulebook.engine.explain.narration import frame_ends, frames
from rulebook.engine.explain.seat_results import seat_results, winning_cards
from rulebook.engine.explain.why_wins import Explainer
from rulebook.engine.rules.showdown import settle
from rulebook.engine.running.hand import PlayedHand
from rulebook.engine.running.view import view_of
from rulebook.engine.table.events import Owed, Redealt, ShownDown
from rulebook.engine.words import SEAT_NAMES, sentences
from rulebook.web.tables import Drawn, drawn

from .twists import Twist

CANDIDATES = 10
MOST_REASONS = 2  # after a showdown's result


class Moment(NamedTuple):
    hand: PlayedHand
    table: Drawn
    story: str
    distractions: int  # things in it that take the eye from the twist


def clearest(twist: Twist, hands: Iterable[PlayedHand], key: str) -> Moment | None:
    """`key` tells its table from others on a page."""
    showing = islice((hand for hand in hands if _shows(twist, hand)), CANDIDATES)
    moments = (_moment(twist, hand, key) for hand in showing)
    return min(moments, key=lambda moment: (moment.distractions, len(moment.story)), default=None)


def _shows(twist: Twist, hand: PlayedHand) -> bool:
    """In the hand's first deal."""
    if not twist.happened(hand.events, hand.showdown):
        return False
    return not hand.table.redeals or 0 < _cut(twist, hand) <= hand.cuts(Redealt)[0] + 1


def _cut(twist: Twist, hand: PlayedHand) -> int:
    """How many events it takes for the twist to have happened. For one that lies in the showdown, that is none."""

    def has_happened(cut: int) -> bool:
        return bool(twist.happened(hand.events[:cut], hand.showdown))

    return bisect_left(range(len(hand.events)), True, key=has_happened)


def _moment(twist: Twist, hand: PlayedHand, key: str) -> Moment:
    cut = 0 if twist.at_showdown else _cut(twist, hand)
    return _in_play(twist, hand, cut, key) if cut else _at_the_showdown(twist, hand, key)


def _in_play(twist: Twist, hand: PlayedHand, cut: int, key: str) -> Moment:
    steps = frames(hand, viewer=0 if twist.yours else None)
    frame = steps[min(bisect_left(frame_ends(hand.events), cut - 1), len(steps) - 1)]
    in_view = [seen for seat in frame.view.seats for seen in seat.cards]
    lifted = {seen.card for seen in in_view if seen.card and seen.card in twist.cards} or frame.lifted
    held = hand.table_before(cut - 1).seats[0].cards
    story = frame.text
    if twist.yours and set(held) != {seen.card for seen in frame.view.seats[0].cards}:
        story = sentences(f"{SEAT_NAMES[0]} held {shown(held)}.", story)
    wilds = [seen.card for seen in in_view if seen.card and seen.wild]
    if twist.wild:
        lifted = {*lifted, *wilds}
    money, tags = "bets" if twist.betting else "", {0: "You"} if twist.yours else {}
    table = drawn(frame.view, lifted, money=money, hands=frame.results, tags=tags, key=key, few=0)
    gone = sum(not seat.live for seat in frame.view.seats)
    return Moment(hand, table, story, gone + (twist.wild and len(set(wilds) - hand.variant.fixed_wilds) < 2))


def _at_the_showdown(twist: Twist, hand: PlayedHand, key: str) -> Moment:
    variant, shown_down = hand.variant, hand.cuts(ShownDown)
    table = hand.table_before(shown_down[0] + 1) if shown_down else hand.table
    showdown = settle(variant, table)
    explainer, hands = Explainer(showdown), seat_results(showdown, variant.shares)
    winners = sorted({seat for seats in showdown.winners.values() for seat in seats})
    reasons = [*map(explainer.result, variant.shares), *explainer.failures()]
    reasons += islice(explainer.share_reasons(twist.share), 1, 1 + MOST_REASONS) if twist.share else ()
    reasons += explainer.overall() if shown_down else ()
    told = [
        *(wild.remark(table, table.seats[seat], SEAT_NAMES[seat]) for seat in winners for wild in variant.wilds),
        *(reason.text for reason in reasons),
        *(event.tell(SEAT_NAMES, variant.money) for event in hand.events if isinstance(event, Owed)),
    ]
    view = view_of(variant, table, tell_leader=False, events=hand.events)
    distractions = len(explainer.failures()) + sum(len(seats) != 1 for seats in showdown.winners.values())
    distractions += len(winners) < min(len(variant.shares), 2)
    drawing = drawn(view, winning_cards(hands), hands=hands, key=key, few=0)
    return Moment(hand, drawing, sentences(*dict.fromkeys(told)), distractions)
