"""What a learner's hands add up to, for the progress page."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Count
from django.urls import reverse

from rulebook.engine.explain.coach import MISTAKES
from rulebook.engine.words import times
from rulebook.web.heavy import Busy, turn
from trainer.models.hands import Hand, Mistake
from trainer.models.learners import Learner

from .replay import Lost, position_of
from .review import reviewed

CAUGHT_UP = 3  # hands reviewed on a visit. A browser with JavaScript leaves none, as it asks when each hand ends.


class Commonest(NamedTuple):
    label: str
    times: str
    url: str  # the review of the last hand in which it was made


class HandsPlayed(NamedTuple):
    hands: int
    unreviewed: int = 0
    mistakes: int = 0
    commonest: Commonest | None = None


def _catch_up(hands: Iterable[Hand]) -> None:
    """A busy server leaves them for the next visit."""
    with suppress(Busy):
        for hand in hands:
            with turn():
                try:
                    reviewed(hand, position_of(hand))
                except Lost:
                    Hand.objects.filter(pk=hand.pk).update(review=[])


def record_of(learner: Learner) -> HandsPlayed:
    hands = Hand.objects.filter(learner=learner).finished().order_by("-started_at")
    if not (played := hands.count()):
        return HandsPlayed(0)
    waiting = hands.filter(review__isnull=True, game_file__isnull=False)
    _catch_up(waiting[:CAUGHT_UP])
    found = Mistake.objects.filter(hand__learner=learner, key__in=MISTAKES)
    counts = list(found.values_list("key").annotate(count=Count("pk")).order_by("-count", "key"))
    if not counts:
        return HandsPlayed(played, waiting.count())
    key, count = counts[0]
    *address, review = hands.filter(mistakes__key=key).values_list("variant", "key", "review")[0]
    choice = next(number for number, remark in enumerate(review or (), 1) if remark["mistake"] == key)
    url = reverse("play-review", args=address, fragment=f"choice-{choice}")
    commonest = Commonest(MISTAKES[key].label, times(count), url)
    return HandsPlayed(played, waiting.count(), sum(count for _, count in counts), commonest)
