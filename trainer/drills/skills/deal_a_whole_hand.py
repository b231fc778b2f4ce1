"""Be the dealer for one whole hand: call each deal, each opener, each event and the showdown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile

from rulebook.engine import play
from rulebook.engine.explain import Reason
from rulebook.engine.explain.narrator import Narrator
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Dealt, Noted, Opened, Rolled, Shared, ShownDown, StreetBegan, TurnsSet
from rulebook.engine.words import SEAT_NAMES, counted, number, upper_first

from .. import work_limit
from ..question import Explanation, Question, choice_part
from ..toolkit.question_builder import QuestionBuilder, require, skill
from .what_happens_now import ask_event, ask_turn, landings, rule_of
from .who_acts_first import ask_first
from .who_wins import ask_last_cards, ask_winners, last_cards

MOST_CALLS = 40
SHARED = "One up card, shared by all"
SKIPPED = "Nothing: the deal is skipped"


def _cards(down: int, up: int) -> str:
    if down and up:
        return upper_first(f"{number(down)} down and {number(up)} up")
    return upper_first(f"{counted(down or up, 'card')} {'down' if down else 'up'}")


def _deals(hand: PlayedHand, street: str) -> list[Moves]:
    return [moves for moves in hand.variant.shape.of_street(street) if moves.dealt]


def _ask_deal(builder: QuestionBuilder, hand: PlayedHand, cut: int) -> Question:
    variant, table = hand.variant, hand.table_before(cut + 1)
    street, moves = variant.street(table.street), _deals(hand, table.street)[0]
    right = planned = _cards(moves.down, moves.up)
    ways = [(0, 1), (1, 0), (0, 2)] if any(seat.cards for seat in table.seats) else [(2, 1), (3, 0), (4, 0), (2, 0)]
    labels, facts, reasons = [planned, *(_cards(*way) for way in ways)], [], [rule_of(variant, street.key)]
    left = table.undealt + len(table.centre) + len(table.burns if variant.burns else table.dead)
    if left < 2 * len(table.live):
        labels = [planned, SHARED, SKIPPED, *labels]
        facts.append(f"Counting everything that can be shuffled in, the cards left to deal number {left}.")
        dealing = takewhile(lambda event: not isinstance(event, Dealt | Opened | StreetBegan), hand.events[cut + 1 :])
        for event in dealing:
            if event.rule == "running-out" and isinstance(event, Shared | Noted):
                right = SHARED if isinstance(event, Shared) else SKIPPED
                reasons = [Reason(event.tell(SEAT_NAMES, variant.money), event.rule)]
    free = ", unless they ask for it the other way up" if moves.flip_fee is not None else ""
    if moves.either_way:
        free = ", unless they buy the unseen card"
    return Question(
        prompt=f"What does each player get next{free}?",
        view=view_of(variant, table, events=hand.events[:cut]),
        parts=(choice_part("deal", builder.shuffled(list(dict.fromkeys(labels))[:4]), right),),
        explain=lambda _: Explanation(reasons),
        facts=tuple(facts),
    )


def _calls(builder: QuestionBuilder, hand: PlayedHand) -> list[tuple[int, Callable[[], Question]]]:
    """Each call, with how many events the dealer has seen by then."""
    variant, triggers = hand.variant, landings(hand)
    calls: list[tuple[int, Callable[[], Question]]] = []
    for cut, event in enumerate(hand.events):
        if isinstance(event, StreetBegan) and _deals(hand, event.name):
            calls.append((cut, partial(_ask_deal, builder, hand, cut)))
        elif isinstance(event, Opened):
            calls.append((cut, partial(ask_first, hand, cut)))
        elif isinstance(event, TurnsSet):
            calls.append((cut, partial(ask_turn, hand, cut)))
        elif triggers.get(cut):
            calls.append((cut, partial(ask_event, builder, hand, cut, triggers[cut])))
        elif isinstance(event, ShownDown):
            calls.append((cut + 1, partial(ask_winners, variant, hand.table_before(cut + 1), hand.events[:cut])))
    if not hand.table.shown_down:
        moments, cut = last_cards(hand), max(hand.cuts(Rolled), default=0)
        require(variant.knocks_out and moments and moments[-1][0] is hand.events[cut] and calls[-1][0] < cut)
        calls.append((cut, partial(ask_last_cards, variant, *moments[-1], hand.events[:cut])))
    return calls


@skill("dealing", "Dealing a whole hand", "deal")
def whole_hand(builder: QuestionBuilder) -> Question:
    players = min(builder.players, 4 if builder.variant.no_peek else 6)
    hand = work_limit.counted(
        play(builder.variant, players, builder.seed, folds=builder.level > 1 and builder.chance(0.7))
    )
    require(hand.table.redeals <= 1 and len(hand.showdown.awards) == 1)
    calls = _calls(builder, hand)
    require(builder.step < len(calls) <= MOST_CALLS)
    cut, ask = calls[builder.step]
    since = hand.events[calls[builder.step - 1][0] if builder.step else 0 : cut]
    return replace(ask(), story=Narrator(since, hand.variant.money).tell(), steps=len(calls))
