"""The learner's own wrong answers again, from the latest back. Nothing is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from rulebook.catalogue.registry import variants
from rulebook.engine.errors import InputError
from rulebook.engine.rules.amounts import read_house
from rulebook.web.forms import cleaned
from rulebook.web.preferences import link
from trainer.drills.registry import DRILLS, SKILLS
from trainer.drills.tokens import NotAToken, Outdated, Ticket, read_ticket
from trainer.models import Attempt
from trainer.progress import stored, titles

from .forms import PlaceForm
from .frame import Frame, Onward
from .mode import Address, Mode
from .visit import Visit

WHERE = "Replay, not scored"


@dataclass(frozen=True)
class Misses(Mode):
    name = "misses"
    scores = False

    attempt_id: int = 0  # the miss on show, or 0 before the first

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        return cls(attempt_id=cleaned(PlaceForm(query))["n"])

    @property
    def place(self) -> Mapping[str, object]:
        return {"n": self.attempt_id}

    def deal(self, visit: Visit) -> str:
        misses = Attempt.objects.filter(learner=visit.learner, right=False).order_by("-id")
        miss = (misses.filter(id__lt=self.attempt_id) if self.attempt_id else misses).first()
        return self.url_of_miss(miss) if miss else link(reverse("progress"), {"done": "misses"})

    @classmethod
    def url_of_miss(cls, miss: Attempt) -> str:
        """The question to answer again or, if too little was stored for that, the record of it."""
        mode = cls(attempt_id=miss.pk)
        if ticket := _dealt_again(miss):
            return mode.url_of(ticket)
        return mode._stored_url(miss) if stored.replay_of(miss) else reverse("miss", args=[miss.pk])

    def where(self, ticket: Ticket) -> str:
        return WHERE

    def onward(self, ticket: Ticket, visit: Visit) -> Onward:
        return self.to_the_next

    @property
    def to_the_next(self) -> Onward:
        """Each miss has its own rules, so none are carried. The last leads to the progress page."""
        return Onward(self.next_url({}), "Next miss", swaps=False)

    def recall(self, address: Address, visit: Visit) -> Frame | None:
        miss = Attempt.objects.filter(
            pk=self.attempt_id, learner=visit.learner, variant=address.slug, drill=address.drill, token=address.token
        ).first()
        replay = stored.replay_of(miss) if miss else None
        if not miss or not replay or _dealt_again(miss):
            return None
        return Frame(
            question=replay.question,
            game=replay.game,
            title=titles.of_drill(miss.drill),
            action=self._stored_url(miss),
            onward=self.to_the_next,
            skill=SKILLS.get(miss.skill),
            small_print=replay.small_print,
            where=WHERE,
            first_look=miss.drill in DRILLS and DRILLS[miss.drill].first_look,
            scores=False,
        )

    def _stored_url(self, miss: Attempt) -> str:
        return link(reverse("question", args=(miss.variant, miss.drill, miss.token)), self.fields)


def _dealt_again(miss: Attempt) -> Ticket | None:
    """A question dealt afresh can explain any new mistake, so it is preferred while it is still the very same one."""
    try:
        variant = variants()[miss.variant].under(read_house(miss.rules, variants()))
        ticket = read_ticket(variant, miss.drill, miss.token)
    except (KeyError, InputError, NotAToken, Outdated):
        return None
    replay = stored.replay_of(miss)
    if (
        replay
        and replace(replay.question, explain=ticket.question.explain, parts=ticket.question.parts) != ticket.question
    ):
        return None
    return ticket
