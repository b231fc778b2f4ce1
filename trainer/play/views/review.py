"""The review of a finished hand, and trying a choice again."""

from contextlib import nullcontext
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST, require_safe

from rulebook.engine.explain.coach import MISTAKES, merged
from rulebook.engine.explain.reasons import Reason
from rulebook.engine.explain.why_wins import Explainer
from rulebook.engine.rules.showdown import Showdown
from rulebook.engine.words import counted, times, upper_first
from rulebook.library import visitors
from rulebook.web.heavy import turn
from rulebook.web.responses import page
from rulebook.web.tables import cited, drawn

from .. import sitting
from ..position import Position
from ..review import Remark, reviewed
from ..table import seen_from_seat
from ..voice import addressed
from .finding import at_a_hand, frame_of, may_be_slow


@require_safe
@at_a_hand
def show(request: HttpRequest, position: Position) -> HttpResponse:
    if not position.played:
        return HttpResponseRedirect(position.hand.get_absolute_url())
    # A review that is stored is only read, and a saved game's hand has its turn already.
    with turn() if position.hand.review is None and not may_be_slow(position.hand.variant) else nullcontext():
        remarks = reviewed(position)
    context = frame_of(request, position)
    reasons = _ruling(position, position.played.showdown) if position.table.shown_down else []
    context |= {
        "summary": _summary(remarks),
        "remarks": [_with_its_table(position, remark, number) for number, remark in enumerate(remarks)],
        "assumptions": merged(remark["assumes"] for remark in remarks),
        "reasons": cited(position.variant, reasons, context["rules"].query),
    }
    return page(request, "play/review.html", context, "review")


def _summary(remarks: list[Remark]) -> str:
    if not remarks:
        return "You had no choice to make in this hand."
    mistakes = sum(bool(remark["mistake"]) for remark in remarks)
    if len(remarks) == 1:
        return f"You had one choice to make, and {'made a' if mistakes else 'made no'} clear mistake."
    found = upper_first(counted(mistakes, "clear mistake")) if mistakes else "No clear mistake"
    summary = f"{found} in {counted(len(remarks), 'choice')}."
    if (timid := sum(remark.get("timid", False) for remark in remarks)) > 1:
        summary += f" You checked or called {times(timid)} where the coach would bet or raise."
    return summary


def _with_its_table(position: Position, remark: Remark, number: int) -> dict[str, Any]:
    then = position.before_choice(number)
    view = seen_from_seat(position, then.table, then.events)
    table = drawn(
        view, names=position.names, focus=(position.hand.seat,), money="bets", key=str(number), rows_only=True
    )
    return {**remark, "number": number, "table": table, "mistake": MISTAKES.get(remark["mistake"] or "")}


def _ruling(position: Position, showdown: Showdown) -> list[Reason]:
    """With the reason that the visitor's own hand lost, even where it was not the closest."""
    explainer, seat = Explainer(showdown, position.names), position.hand.seat
    lost = [share for share in position.variant.shares if seat not in showdown.winners[share.name]]
    own = [
        explainer.why_not(share, seat) for share in lost if seat in showdown.holdings and showdown.winners[share.name]
    ]
    reasons = dict.fromkeys([*explainer.reasons(), *own, *explainer.payout()])
    return [reason._replace(text=addressed(reason.text)) for reason in reasons]


@require_POST
@at_a_hand
def try_again(request: HttpRequest, position: Position, number: int) -> HttpResponse:
    """Only once the hand is over, or a line would show the cards to come."""
    if not position.played or number >= len(position.hand.choices):
        raise Http404("There is no such choice to try again. A hand’s choices can be tried again once it is over.")
    line = sitting.another_line(position, number, visitors.ensure_cookie(request))
    return visitors.remember(request, HttpResponseRedirect(line.get_absolute_url()))
