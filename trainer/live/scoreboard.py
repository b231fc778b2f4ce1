"""Who stands where, and who chose what. Only revealed replies are read, so nothing here gives an answer away."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from trainer.drills.question import Question
from trainer.models.rooms import Guest, Reply, Room


class Placing(NamedTuple):
    guest: Guest
    place: int  # equal scores share one
    score: int
    gained: int  # on the question in view


class ChosenAnswer(NamedTuple):
    text: str
    right: bool
    names: list[str]


class Fooler(NamedTuple):
    number: int  # of the question
    fooled: int
    answered: int


def standings(room: Room) -> list[Placing]:
    guests = room.guests.annotate(
        score=Sum("replies__points", default=0),
        gained=Sum("replies__points", filter=Q(replies__number=room.number), default=0),
    ).order_by("-score", "pk")
    scores = [guest.score for guest in guests]
    return [Placing(guest, scores.index(guest.score) + 1, guest.score, guest.gained) for guest in guests]


def choices(room: Room, question: Question) -> list[ChosenAnswer]:
    """The right answers come first, and then the most chosen."""
    names = defaultdict(list)
    replies = Reply.objects.filter(guest__room=room, number=room.number, points__isnull=False)
    for reply in replies.select_related("guest").order_by("pk"):
        names[question.told(reply.given), bool(reply.points)].append(reply.guest.name)
    chosen = [ChosenAnswer(text, right, who) for (text, right), who in names.items()]
    return sorted(chosen, key=lambda choice: (not choice.right, -len(choice.names)))


def fooled_most(room: Room) -> Fooler | None:
    """The earliest of the questions that most people missed, if anyone missed any."""
    counts = Reply.objects.filter(guest__room=room).values("number")
    counted = counts.annotate(fooled=Count("pk", filter=Q(points=0)), answered=Count("pk"))
    worst = counted.filter(fooled__gt=0).order_by("-fooled", "number").first()
    return Fooler(**worst) if worst else None
