"""Everything that the page of a hand shows."""

from dataclasses import replace
from itertools import islice
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from rulebook.engine.explain.hand_move_by_move import Move, moves
from rulebook.engine.explain.house_rules_that_decide import switches_in
from rulebook.engine.table.you_or_name import agreed, does
from rulebook.engine.words import sentences
from rulebook.web.card_table import Drawn
from rulebook.web.links_and_qr_codes import link
from trainer.models.hands import Hand

from ..choice_buttons import Controls
from ..drawing_the_table import drawn_table
from ..grading_and_saving_reviews import advice_at
from ..hand_from_your_seat import SeatPosition
from ..resume_and_run_bots import LOOSE
from ..show_or_hide_aids import Aids
from ..sitting import buy_in
from .hand_from_url import frame_of, result_told

MOST_STILLS = 24
TURN_PROMPT = "Turn your cards until you beat the best board."


def scene(request: HttpRequest, hand: Hand, position: SeatPosition, *, advise: bool, stills: bool) -> dict[str, Any]:
    variant, aids = position.variant, Aids.of(request)
    told = _story(hand, position, aids)
    news = [move for move in told if move.end > hand.since]
    focus, fresh = None if position.played else hand.seat, news[-1].cards_since(hand.since) if news else ()
    context = frame_of(request, hand, position)
    paused, advice = None if context["watching"] else position.paused, None
    if paused and (advise or hand.coached):
        advice = advice_at(paused, position.names, hand.opponents == LOOSE)
    terms = {"players": len(hand.stacks), "opponents": hand.opponents, "coach": "on" if hand.coached else "off"}
    cards = advice.cards if advice else frozenset()
    context |= {
        "table": drawn_table(position, position.cut, position.table, aids, focus=focus, fresh=fresh, deciding=cards),
        "stills": _stills(position, news[:-1][-MOST_STILLS:], aids, hand.since) if stills else [],
        "parts": _parts(told),
        "news": news,
        "aids": aids,
        "house_rules": variant.house.changed_rules(switches_in(variant)),
        "stakes": variant.house.stakes_told(bool(variant.bring_in)),
        "another_table": link(reverse("play-lobby"), {"game": variant.slug}, terms),
    }
    if position.played:
        return context | _result(hand, position)
    if not paused:
        return context | {"prompt": TURN_PROMPT}
    return context | {"prompt": paused.choice.prompt, "controls": Controls(paused, position.names), "advice": advice}


def _story(hand: Hand, position: SeatPosition, aids: Aids) -> list[Move]:
    ante, *rest = moves(position.record, position.names, position.cut, aids.folded)
    more = position.variant.money.spoken(buy_in(position.variant.house.stakes))
    short = (position.names[seat] for seat in hand.rebuys)
    rebuys = (f"{does(name, 'is')} short of chips, and {agreed(name, 'takes')} another {more}." for name in short)
    return [replace(ante, text=sentences(*rebuys, ante.text)), *rest]


def _parts(told: list[Move]) -> list[list[Move]]:
    """A paragraph for each street."""
    parts: list[list[Move]] = []
    for move in told:
        if move.heading or not parts:
            parts.append([])
        parts[-1].append(move)
    return parts


def _stills(position: SeatPosition, news: list[Move], aids: Aids, since: int) -> list[tuple[Move, Drawn]]:
    """The table after each move that the script plays on its way to the table as it stands."""
    ends = {move.end: move for move in news}
    return [
        (move, drawn_table(position, end, table, aids, focus=move.seat, fresh=move.cards_since(since)))
        for end, (_, table) in enumerate(islice(position.record.replay(), position.cut), 1)
        if (move := ends.get(end))
    ]


def _result(hand: Hand, position: SeatPosition) -> dict[str, Any]:
    stack = position.table.seats[hand.seat].stack
    net, money = stack - hand.stacks[hand.seat], position.variant.money
    prompt = result_told(net, money)
    ahead = stack - hand.bought
    standing = f"{'Up' if ahead > 0 else 'Down'} {money.spoken(abs(ahead))}" if ahead else "Level"
    return {"over": True, "prompt": prompt, "net": str(net), "standing": standing}
