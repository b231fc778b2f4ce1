"""The page of a hand. It has one URL from its deal to its end, so going back never reaches an earlier choice."""

from dataclasses import replace
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from rulebook.engine.explain.hand_move_by_move import Move, moves
from rulebook.engine.explain.house_rules_that_decide import changed_switches
from rulebook.engine.table.you_or_name import agreed, does
from rulebook.engine.words import sentences
from rulebook.library import visitors
from rulebook.web.card_table import Drawn
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx, page
from trainer.models.hands import Hand

from .buy_in_and_next_hand import buy_in, next_hand
from .choice_form import Controls
from .coach_effort_and_cache import advice_at
from .drawing_the_table import drawn_table
from .hand_from_url import at_a_hand, frame_of, is_anothers, result_told
from .hide_hand_name_and_folds import Aids
from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import LOOSE

MOST_STILLS = 24
TURN_PROMPT = "Turn your cards until you beat the best board."
NOT_YOURS = "This hand is being played in another browser, so nothing changed. You can watch it, or start your own."


@require_safe
@at_a_hand
def show(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    return show_table(request, hand, position)


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_hand
def deal_next(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    """Asking for it leads to the sitting's latest hand, which tells a page whether a lost request arrived."""
    if request.method != "POST":
        return redirect(hand.latest())
    if not position.played or hand.original_id:
        return redirect(hand)
    if is_anothers(request, hand):
        return show_table(request, hand, position, NOT_YOURS, 403)
    return visitors.remember(request, redirect(next_hand(hand, position, visitors.ensure_cookie(request))))


def show_table(
    request: HttpRequest, hand: Hand, position: SeatPosition, notice: str = "", status: int = 200
) -> HttpResponse:
    asked, swapped = "advice" in request.GET, from_htmx(request)
    context = _scene(request, hand, position, asked=asked, stills=swapped and not asked and not notice)
    # htmx swaps only a success, and a stale table must give way to the true one.
    response = page(request, "play/hand.html", context | {"notice": notice}, "play", status=200 if swapped else status)
    return visitors.remember(request, response)


def _scene(request: HttpRequest, hand: Hand, position: SeatPosition, *, asked: bool, stills: bool) -> dict[str, Any]:
    variant, aids = position.variant, Aids.of(request)
    told = _story(hand, position, aids)
    news = [move for move in told if move.end > hand.since]
    focus, fresh = None if position.played else hand.seat, news[-1].cards_since(hand.since) if news else ()
    context = frame_of(request, hand, position)
    paused, advice = None if context["watching"] else position.paused, None
    if paused and (asked or hand.coached):
        advice = advice_at(paused, position.names, hand.opponents == LOOSE)
    terms = {"players": len(hand.stacks), "opponents": hand.opponents, "coach": "on" if hand.coached else "off"}
    cards = advice.cards if advice else frozenset()
    context |= {
        "table": drawn_table(position, position.cut, position.table, aids, focus=focus, fresh=fresh, deciding=cards),
        "stills": _stills(position, news[:-1][-MOST_STILLS:], aids, hand.since) if stills else [],
        "parts": _parts(told),
        "news": news,
        "asked": asked,
        "aids": aids,
        "house_rules": changed_switches(variant),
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
    ahead = stack - hand.bought
    standing = f"{'Up' if ahead > 0 else 'Down'} {money.spoken(abs(ahead))}" if ahead else "Level"
    return {"over": True, "prompt": result_told(net, money), "net": str(net), "standing": standing}
