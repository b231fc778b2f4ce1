"""Finds the clearest deal in which a twist happens, and the moment of it to show."""

from bisect import bisect_left
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rulebook.engine.cards.card import Card, Rank, shown
from rulebook.engine.explain.example_hand_frames import frame_ends, frames
from rulebook.engine.explain.hand_name_by_each_seat import seat_results, winning_cards
from rulebook.engine.explain.narrator import Narrator, on_street
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.rules.mechanics.wilds.base import a_wild_wins
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view import TableView, view_of
from rulebook.engine.table.events import Discarded, Folded, Opened, Owed, PaidFee, Redealt, ShownDown
from rulebook.engine.words import SEAT_NAMES, sentences
from rulebook.web.card_table import Drawn, drawn

from .sample_hands import sample_hands
from .screen_parts import Passage
from .twists_of_a_game import Twist

SEEDS = 1000  # for each screen
CANDIDATES = 8
SHORT_STORY = 200  # characters; the search ends at the first such story with no distraction
MOST_REASONS = 2  # after a showdown's result


class _Example(NamedTuple):
    table: Drawn
    story: str
    distractions: int  # things in it that take the eye from the twist


def with_example(variant: Variant, twist: Twist, place: int, passage: Passage) -> Passage:
    """Each `place` has hands of its own. A twist that never turns up is told, and not shown."""
    showing = (hand for hand in sample_hands(variant, twist.betting, place * SEEDS) if _shows(twist, hand))
    moments = []
    for hand in islice(showing, CANDIDATES):
        cut, key = 0 if twist.at_showdown else _cut(twist, hand), f"-{variant.slug}-twist-{place}"
        moments.append(_in_play(twist, hand, cut, key) if cut else _at_the_showdown(twist, hand, key))
        if not moments[-1].distractions and len(moments[-1].story) <= SHORT_STORY:
            break
    if not moments:
        return passage
    clearest = min(moments, key=lambda moment: (moment.distractions, len(moment.story)))
    return replace(passage, table=clearest.table, story=clearest.story)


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
    hand = replace(hand, events=hand.events[: ends[place] + 1])  # the rest would only cost time to narrate
    *earlier, frame = frames(hand, viewer=0 if twist.yours else None)
    view, lifted = frame.view, set(frame.lifted)
    story = _story(hand, ends[place - 1] + 1 if place else 0, ends[place] + 1)
    cue_untold = bool(twist.wild and twist.cards and not twist.cards & lifted)
    if cue_untold and earlier and twist.cards & earlier[-1].lifted:
        story, cue_untold = sentences(earlier[-1].text, story), False
    if twist.yours:
        held = hand.table_before(cut - 1).seats[0].cards
        if set(held) != {seen.card for seen in view.seats[0].cards}:
            story = sentences(f"{SEAT_NAMES[0]} held {shown(held)}.", story)
    elif loss := _first_loss(hand, range(cut - 1, ends[place] + 1), lifted):
        view, lost = loss
        lifted |= lost
    in_view = [seen for seat in view.seats for seen in seat.cards if seen.card]
    wilds = {seen.card for seen in in_view if seen.card and seen.wild and twist.wild}
    cues = twist.cards if len(twist.cards) <= len(Rank) else frozenset()
    lifted |= wilds | cues.intersection(seen.card for seen in in_view)
    money, tags = "bets" if twist.betting else "", {0: "You"} if twist.yours else {}
    table = drawn(view, lifted, money=money, hands=frame.results, tags=tags, key=key, few=0)
    distractions = sum(not seat.live for seat in frame.view.seats) + (not frame.lifted) + cue_untold
    return _Example(table, story, distractions + (twist.wild and len(wilds - hand.variant.fixed_wilds) < 2))


def _story(hand: PlayedHand, start: int, end: int) -> str:
    """Who opens is beside the point. The table shows the pot after any payment, so the story ends there too."""
    start += isinstance(hand.events[start], Opened)
    paid = hand.variant.matches_pot and isinstance(hand.events[end - 1], PaidFee)
    pot = f"That makes the pot {hand.variant.money.told(hand.table_before(end).pot)}." if paid else ""
    return sentences(Narrator.of(hand).tell(start, end), pot)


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
    distractions += twist.wild and not a_wild_wins(hand.events, showdown)
    drawing = drawn(view, winning_cards(hands), hands=hands, key=key, few=0)
    return _Example(drawing, sentences(*dict.fromkeys(told)), distractions)
