"""Schedules skills, not hands: a review always deals new cards."""

from collections.abc import Collection
from datetime import datetime
from random import Random

from fsrs import Card, Rating, Scheduler

Schedule = dict[str, str]  # each skill's fsrs card, left as JSON text so that an answer decodes only its own

_SCHEDULER = Scheduler(enable_fuzzing=False)


def record(schedule: Schedule, skill: str, right: bool, when: datetime) -> None:
    card = Card.from_json(schedule[skill]) if skill in schedule else Card(card_id=1, due=when)
    schedule[skill] = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, when)[0].to_json()


def due(schedule: Schedule, among: Collection[str], now: datetime) -> list[str]:
    return [skill for skill, card in schedule.items() if skill in among and Card.from_json(card).due <= now]


def next_skill(schedule: Schedule, among: Collection[str], now: datetime, rng: Random) -> str | None:
    """One that is due or, if none is, any that the learner has met. The shakier its memory, the likelier it is."""
    skills = due(schedule, among, now) or [skill for skill in schedule if skill in among]
    weights = [1 / max(Card.from_json(schedule[skill]).stability or 0, 0.2) for skill in skills]
    return rng.choices(skills, weights)[0] if skills else None
