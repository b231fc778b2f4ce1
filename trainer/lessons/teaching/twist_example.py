"""Finds the clearest deal in which a twist happens, and the moment of it to show."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rulebook.engine.cards.card import Card, Rank
from rulebook.engine.explain.example_hand_frames import frame_ends, frames
from rulebook.engine.explain.hand_name_by_each_seat import seat_results, winning_cards
from rulebook.engine.explain.narrator import Narrator, on_street
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.rules.mechanics.wilds.what_is_wild import a_wild_wins
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import Seen, TableView, view_of
from rulebook.engine.table.events import (
    Dealt,
    Discarded,
    Event,
    Folded,
    Noted,
    Opened,
    Owed,
    PaidFee,
    Redealt,
    ShownDown,
    Triggered,
    WildCalled,
)
from rulebook.engine.table.you_or_name import YOU, capital
from rulebook.engine.words import SEAT_NAMES, Names, listed, sentences
from rulebook.web.card_table import Drawn, Marks, drawn

from .sample_hands import sample_hands
from .screen_parts import CardRow, Passage
from .twists_of_a_game import Twist

SEEDS = 1000  # for each screen
MOST_HANDS = 24  # in which the twist happens
CANDIDATES = 8  # of those, to draw and narrate
SHORT_STORY = 200  # characters; the search ends at the first such story with no distraction
MOST_REASONS = 2  # after a showdown's result


_FROM_THE_FIRST_SEAT = (YOU, *SEAT_NAMES[1:])


class _Example(NamedTuple):
    table: Drawn
    story: str
    distractions: int  # things in it that take the eye from the twist
    before: Sequence[CardRow] = ()


def with_example(variant: Variant, twist: Twist, place: int, order: int, passage: Passage) -> Passage:
    """Each screen's `place` has hands of its own. A twist that never turns up is told, and not shown.

    One that is not first in `order` on its screen shows only the seats that it touches.
    """
    showing = (hand for hand in sample_hands(variant, twist.betting, place * SEEDS) if _shows(twist, hand))
    moments, key = list[_Example](), f"-{variant.slug}-twist-{place}-{order}"
    for hand in islice(showing, MOST_HANDS):
        cut = 0 if twist.at_showdown else _cut(twist, hand)
        if moments and _other_twists(twist, hand, cut):
            continue
        moments.append(_in_play(twist, hand, cut, key) if cut else _at_the_showdown(twist, hand, key))
        if len(moments) == CANDIDATES or (not moments[-1].distractions and len(moments[-1].story) <= SHORT_STORY):
            break
    if not moments:
        return passage
    table, story, _, before = min(moments, key=lambda moment: (moment.distractions, len(moment.story)))
    if order:
        touched = [row for row in table.rows if any(seen.card in table.marks.lifted for seen in row.seat.cards)]
        table = replace(table, rows=touched or table.rows, classes=table.classes.replace("oval", ""))
    return replace(passage, rows=before, table=table, story=story)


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


def _in_play(twist: Twist, hand: PlayedHand, cut: int, key: str) -> _Example:
    ends = frame_ends(hand.events)
    place = min(bisect_left(ends, cut - 1), len(ends) - 1)
    starts, end = [0, *(each + 1 for each in ends)], ends[place] + 1
    hand = replace(hand, events=hand.events[:end])  # the rest would only cost time to narrate
    *earlier, frame = frames(hand, viewer=0 if twist.yours else None)
    view, lifted, start, before = frame.view, set(frame.lifted), starts[place], []
    cue_untold = bool(twist.wild and twist.cards and not twist.cards & lifted)
    if cue_untold and earlier and twist.cards & earlier[-1].lifted:
        start, cue_untold = starts[place - 1], False
    if twist.yours:
        held, holds = hand.table_before(cut - 1).seats[0], {seen.card for seen in view.seats[0].cards if seen.card}
        if gone := set(held.cards) - holds:
            cards = [Seen(card, card in held.up) for card in held.cards]
            before = [CardRow("You held", "The lifted cards go.", cards, Marks(lifted=gone))]
        lifted |= holds - set(held.cards)
    elif loss := _first_loss(hand, range(cut - 1, end), lifted):
        view, lost = loss
        lifted |= lost
    in_view = [seen for seat in view.seats for seen in seat.cards if seen.card]
    wilds = {seen.card for seen in in_view if seen.card and seen.wild and twist.wild}
    cues = twist.cards if len(twist.cards) <= len(Rank) else frozenset()
    lifted |= wilds | cues.intersection(seen.card for seen in in_view)
    money, names = "bets" if twist.betting else "", _FROM_THE_FIRST_SEAT if twist.yours else SEAT_NAMES
    table = drawn(view, lifted, [capital(name) for name in names], money=money, hands=frame.results, key=key, few=0)
    distractions = sum(not seat.live for seat in view.seats) + (not lifted) + cue_untold
    distractions += _other_twists(twist, hand) + any(isinstance(event, Noted) for event in hand.events[start:])
    distractions += twist.wild and len(wilds - hand.variant.fixed_wilds) < 2
    story = sentences(_wild_until_now(twist, hand.events[:start]), _story(hand, start, names))
    return _Example(table, story, distractions, before)


def _other_twists(twist: Twist, hand: PlayedHand, cut: int = 0) -> int:
    """How many other rules have given a seat a card or taken one away, which the story would leave unexplained."""
    others = {listener.key for listener in hand.variant.listeners} - twist.keys
    events = hand.events[:cut] if cut else hand.events
    return len({event.rule for event in events if isinstance(event, Dealt | Discarded | Folded)} & others)


def _wild_until_now(twist: Twist, events: Sequence[Event]) -> str:
    """Where a cue card calls a new rank, the one that an earlier cue card called."""
    cue, told = None, ""
    for event in events:
        if isinstance(event, Triggered) and event.card in twist.cards:
            cue = event.card
        elif cue and isinstance(event, WildCalled) and event.rule in twist.keys and event.ranks:
            told = f"After {cue}, {listed(rank.plural for rank in event.ranks)} were wild."
    return told


def _story(hand: PlayedHand, start: int, names: Names) -> str:
    """Who opens is beside the point. The table shows the pot after any payment, so the story ends there too."""
    start, end = start + isinstance(hand.events[start], Opened), len(hand.events)
    paid = hand.variant.matches_pot and isinstance(hand.events[-1], PaidFee)
    pot = f"That makes the pot {hand.variant.money.told(hand.table_before(end).pot)}." if paid else ""
    return sentences(Narrator.of(hand, names).tell(start, end), pot)


def _first_loss(hand: PlayedHand, places: range, causes: set[Card]) -> tuple[TableView, set[Card]] | None:
    """The table just before a rule takes cards or a player off it, since afterwards there is nothing to see."""
    for place in places:
        event = hand.events[place]
        if isinstance(event, Discarded | Folded) and not on_street(event):
            table, ranks = hand.table_before(place), {card.rank for card in causes}
            if isinstance(event, Discarded):
                holes, cards = [event.seat], set(event.cards)
            else:
                holes, cards = [], {card for card in table.seats[event.seat].up if card.rank in ranks}
            return view_of(hand.variant, table, holes, tell_leader=False, events=hand.events[:place]), cards
    return None


def _at_the_showdown(twist: Twist, hand: PlayedHand, key: str) -> _Example:
    variant, shown_down = hand.variant, hand.cuts(ShownDown)
    table = hand.table_before(shown_down[0] + 1) if shown_down else hand.table
    showdown = settle(variant, table)
    explainer, hands = Explainer(showdown), seat_results(showdown, variant.shares)
    winners = sorted({seat for seats in showdown.winners.values() for seat in seats})
    reasons = [*map(explainer.result, variant.shares), *explainer.failures()]
    why = explainer.share_reasons(twist.share)[1:] if twist.share else []
    reasons += why[:MOST_REASONS]
    reasons += explainer.overall() if shown_down else ()
    told = [
        *(wild.remark(table, table.seats[seat], SEAT_NAMES[seat]) for seat in winners for wild in variant.wilds),
        *(reason.text for reason in reasons),
        *(event.tell(SEAT_NAMES, variant.money) for event in hand.events if isinstance(event, Owed)),
    ]
    view = view_of(variant, table, tell_leader=False, events=hand.events)
    distractions = len(explainer.failures()) + sum(len(seats) != 1 for seats in showdown.winners.values())
    distractions += _other_twists(twist, hand) + (len(why) > MOST_REASONS)
    distractions += len(winners) < min(len(variant.shares), 2)
    distractions += twist.wild and not a_wild_wins(hand.events, showdown)
    drawing = drawn(view, winning_cards(hands), hands=hands, key=key, few=0)
    return _Example(drawing, sentences(*dict.fromkeys(told)), distractions)
