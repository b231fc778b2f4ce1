"""The points for an answer, who stands where, and who chose what. It reads only replies that have been revealed."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from trainer.models.rooms import Guest, Reply, Room

from .room_questions import question_in_view

RIGHT = 100  # points
QUICKEST = 20  # more, for a right answer given at once. They run out over QUICK_FOR.
QUICK_FOR = 30_000  # milliseconds


class Placing(NamedTuple):
    guest: Guest
    place: int  # equal scores share one
    score: int
    gained: int  # on the question in view


def points(milliseconds: int) -> int:
    """For a right answer."""
    return RIGHT + round(QUICKEST * max(1 - milliseconds / QUICK_FOR, 0))


def standings(room: Room) -> list[Placing]:
    guests = room.guests.annotate(
        score=Sum("replies__points", default=0),
        gained=Sum("replies__points", filter=Q(replies__number=room.number), default=0),
    ).order_by("-score", "pk")
    scores = [guest.score for guest in guests]
    return [Placing(guest, scores.index(guest.score) + 1, guest.score, guest.gained) for guest in guests]


def choices(room: Room) -> list[tuple[str, bool, list[str]]]:
    """Each answer and whether it is right, with who gave it. The right ones come first, and then the most chosen."""
    question, names = question_in_view(room), defaultdict(list)
    replies = Reply.objects.filter(guest__room=room, number=room.number, points__isnull=False)
    for reply in replies.select_related("guest").order_by("pk"):
        names[question.told(reply.given), bool(reply.points)].append(reply.guest.name)
    ranked = sorted(names, key=lambda answer: (not answer[1], -len(names[answer])))
    return [(text, right, names[text, right]) for text, right in ranked]


def fooled_most(room: Room) -> Mapping[str, int] | None:
    """The earliest of the questions that most people missed, if anyone missed any."""
    counts = Reply.objects.filter(guest__room=room).values("number")
    counted = counts.annotate(fooled=Count("pk", filter=Q(points=0)), answered=Count("pk"))
    return counted.filter(fooled__gt=0).order_by("-fooled", "number").first()
