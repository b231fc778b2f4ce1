"""Everything that the page of a hand shows."""

from itertools import islice
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from rulebook.engine.explain.coach import Coach
from rulebook.engine.explain.reasons import switches_in
from rulebook.web.links import link
from rulebook.web.tables import Drawn

from ..controls import Controls
from ..position import Position
from ..story import Step, steps
from ..table import drawn_table
from .finding import frame_of, result_told, table_of

NAMING_COOKIE = "naming"
MOST_STILLS = 24
TURN_PROMPT = "Turn your cards until you beat the best board."


class Still(NamedTuple):
    """The table after a step that the script plays on its way to the table as it stands."""

    step: Step
    table: Drawn


def names_best_hand(request: HttpRequest) -> bool:
    return request.COOKIES.get(NAMING_COOKIE) != "off"


def scene(request: HttpRequest, position: Position, *, advise: bool, stills: bool) -> dict[str, Any]:
    hand, variant, naming, told = position.hand, position.variant, names_best_hand(request), steps(position)
    news = [step for step in told if step.end > hand.since]
    focus, fresh = None if position.played else hand.seat, news[-1].cards if news else ()
    context = frame_of(request, position)
    context |= {
        "table": drawn_table(position, position.cut, position.table, naming=naming, focus=focus, fresh=fresh),
        "stills": _stills(position, news[:-1][-MOST_STILLS:], naming) if stills else [],
        "parts": _parts(told),
        "news": news,
        "naming": naming,
        "house_rules": variant.house.changed_rules(switches_in(variant)),
        "stakes": variant.house.stakes_told(bool(variant.bring_in)),
        "another_table": link(reverse("play-lobby"), {"game": variant.slug}, table_of(hand), context["rules"].query),
    }
    if position.played:
        return context | _result(position)
    if not position.paused:
        return context | {"prompt": TURN_PROMPT}
    choice, seen = position.paused.choice, position.paused.seen
    advice = Coach(position.names).advise(choice, seen) if advise or hand.coached else None
    return context | {"prompt": choice.prompt, "controls": Controls(position.paused, position.names), "advice": advice}


def _parts(told: list[Step]) -> list[list[Step]]:
    """A paragraph for each street."""
    parts: list[list[Step]] = []
    for step in told:
        if step.heading or not parts:
            parts.append([])
        parts[-1].append(step)
    return parts


def _stills(position: Position, news: list[Step], naming: bool) -> list[Still]:
    ends = {step.end: step for step in news}
    return [
        Still(step, drawn_table(position, end, table, naming=naming, focus=step.seat, fresh=step.cards))
        for end, (_, table) in enumerate(islice(position.record.replay(), position.cut), 1)
        if (step := ends.get(end))
    ]


def _result(position: Position) -> dict[str, Any]:
    hand, stack = position.hand, position.table.seats[position.hand.seat].stack
    net, money = stack - hand.stacks[hand.seat], position.variant.money
    prompt = result_told(net, money)
    ahead = stack - hand.bought
    standing = f"{'Up' if ahead > 0 else 'Down'} {money.spoken(abs(ahead))}" if ahead else "Level"
    return {"over": True, "prompt": prompt, "net": str(net), "standing": standing}
