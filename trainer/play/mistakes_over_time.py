"""What a learner's hands add up to, for the progress page."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, Sum
from django.urls import reverse

from rulebook.engine.explain.coach.mistake_kinds import Leak
from rulebook.engine.words import times
from trainer.models.hands import Hand, Mistake
from trainer.models.learners import Learner

from .grading_and_saving_reviews import catch_up

LEAKS_SHOWN = 3
SHORTEST_STRETCH = 20  # hands
MOST_STRETCHES = 8


class Stretch(NamedTuple):
    """A run of graded hands, counted from 1."""

    first: int
    last: int
    rate: float  # big bets lost to mistakes in 100 hands


def hands_played(learner: Learner | None) -> dict[str, Any]:
    """For play/mistakes_over_time.html."""
    hands = Hand.objects.filter(learner=learner).finished()
    if not (learner and (played := hands.count())):
        return {}
    waiting = hands.filter(review__isnull=True, old_review__isnull=True, game_file__isnull=False)
    catch_up(waiting)
    graded = hands.filter(review__isnull=False).values("key").order_by("started_at")
    costs = [cost or 0 for cost in graded.annotate(cost=Sum("mistakes__cost")).values_list("cost", flat=True)]
    runs = stretches(costs)
    return {
        "hands": played,
        "unreviewed": waiting.count(),
        "graded": costs and _stretch(costs, 0, len(costs)),
        "stretches": runs,
        "worst_rate": max((run.rate for run in runs), default=0),
        "leaks": list(_commonest(learner)),
    }


def _stretch(costs: Sequence[float], start: int, stop: int) -> Stretch:
    return Stretch(start + 1, stop, 100 * sum(costs[start:stop]) / (stop - start))


def stretches(costs: Sequence[float]) -> list[Stretch]:
    """Runs of equal length. The last takes in the hands that are too few for a run of their own."""
    length = SHORTEST_STRETCH * max(ceil(len(costs) / SHORTEST_STRETCH / MOST_STRETCHES), 1)
    starts = range(0, len(costs) - length // 2 + 1, length)
    return [_stretch(costs, start, stop) for start, stop in zip(starts, [*starts[1:], len(costs)], strict=False)]


def _commonest(learner: Learner) -> Iterator[dict[str, Any]]:
    """Each links to the review of the last hand in which it was made."""
    mistakes = Mistake.objects.filter(hand__learner=learner)
    counts = mistakes.values_list("key").annotate(count=Count("pk"), lost=Sum("cost"))
    for key, count, lost in counts.order_by("-count", "-lost", "key")[:LEAKS_SHOWN]:
        latest = mistakes.filter(key=key).order_by("-hand__started_at")
        slug, hand, choice = latest.values_list("hand__variant", "hand", "choice")[0]
        url = reverse("play-review", args=[slug, hand], fragment=f"choice-{choice + 1}")
        yield {"label": Leak(key).label, "times": times(count), "cost": lost, "url": url}
