"""The points for an answer, who stands where, and who chose what. It reads only replies that have been revealed."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q, Sum, Window
from django.db.models.functions import Rank

from trainer.drills.question import Question
from trainer.models.rooms import Reply, Room

RIGHT = 100  # points
QUICKEST = 20  # more, for a right answer given at once. They run out over QUICK_FOR.
QUICK_FOR = 30_000  # milliseconds


def points(milliseconds: int) -> int:
    """For a right answer."""
    return RIGHT + round(QUICKEST * max(1 - milliseconds / QUICK_FOR, 0))


def standings(room: Room) -> list[Any]:
    """The guests, each with a `score`, what they `gained` on the question in view, and a `place` that equals share."""
    guests = room.guests.annotate(
        score=Sum("replies__points", default=0),
        gained=Sum("replies__points", filter=Q(replies__number=room.number), default=0),
        place=Window(Rank(), order_by="-score"),
    )
    return list(guests.order_by("place", "pk"))


def choices(room: Room, question: Question) -> list[tuple[str, bool, list[str]]]:
    """Each answer and whether it is right, with who gave it. The right ones come first, and then the most chosen."""
    names = defaultdict(list)
    replies = Reply.objects.filter(guest__room=room, number=room.number, points__isnull=False)
    for reply in replies.select_related("guest").order_by("pk"):
        names[question.told(reply.given), bool(reply.points)].append(reply.guest.name)
    ranked = sorted(names, key=lambda answer: (not answer[1], -len(names[answer])))
    return [(text, right, names[text, right]) for text, right in ranked]


def fooled_most(room: Room) -> Mapping[str, Any] | None:
    """The earliest of the questions that most people missed, if anyone missed any."""
    counts = Reply.objects.filter(guest__room=room).values("number")
    counted = counts.annotate(fooled=Count("pk", filter=Q(points=0)), answered=Count("pk"))
    return counted.filter(fooled__gt=0).order_by("-fooled", "number").first()
