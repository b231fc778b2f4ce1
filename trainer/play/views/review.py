"""The review of a finished hand, and trying a choice again."""

from contextlib import nullcontext
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST, require_safe

from rulebook.engine.explain.coach import MISTAKES, merged
from rulebook.engine.explain.reasons import Reason
from rulebook.engine.explain.why_wins import Explainer
from rulebook.engine.histories.writing import CODES
from rulebook.engine.words import counted, times, upper_first
from rulebook.library import visitors
from rulebook.web.heavy import turn
from rulebook.web.house_rules import Rules
from rulebook.web.responses import page
from rulebook.web.tables import cited
from trainer.models.hands import Hand

from .. import sitting
from ..position import Decision, Position
from ..replay import decisions_in
from ..review import Remark, reviewed
from ..table import table_then
from .finding import at_a_hand, frame_of, may_be_slow


@require_safe
@at_a_hand
def show(request: HttpRequest, hand: Hand, position: Position) -> HttpResponse:
    if not position.played:
        return HttpResponseRedirect(hand.get_absolute_url())
    # A review that is stored is only read, and a saved game's hand has its turn already.
    with turn() if hand.review is None and not may_be_slow(hand.variant) else nullcontext():
        remarks = reviewed(hand, position)
    context = frame_of(request, hand, position)
    context |= review_context(position, decisions_in(hand), remarks, context["rules"])
    context["can_try_again"] = not context["watching"]
    context["has_phh"] = position.variant.slug in CODES
    return page(request, "play/review.html", context, "review")


def review_context(
    position: Position, decisions: list[Decision], remarks: list[Remark], rules: Rules
) -> dict[str, Any]:
    """For play/remarks.html. The hand need not be stored, or finished. There is a remark for each decision."""
    reasons: list[Reason] = []
    if position.played and position.table.shown_down:
        explainer = Explainer(position.played.showdown, position.names)
        reasons = [*explainer.reasons(), *explainer.payout()]
    return {
        "summary": _summary(remarks),
        "remarks": [
            {**remark, "table": table_then(position, then), "mistake": MISTAKES.get(remark["mistake"] or "")}
            for remark, (then, _) in zip(remarks, decisions, strict=False)
        ],
        "assumptions": merged(remark["assumes"] for remark in remarks),
        "reasons": cited(position.variant, reasons, rules.query),
    }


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


@require_POST
@at_a_hand
def try_again(request: HttpRequest, hand: Hand, position: Position, number: int) -> HttpResponse:
    """Only once the hand is over, or a line would show the cards to come."""
    if not position.played or number >= len(hand.choices):
        raise Http404("There is no such choice to try again. A hand’s choices can be tried again once it is over.")
    line = sitting.another_line(hand, number, visitors.ensure_cookie(request))
    return visitors.remember(request, HttpResponseRedirect(line.get_absolute_url()))
