"""A mode is one way to practise. It travels in the URL from one question to the next, so tabs never interfere."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from django.db.models import Count, Q
from django.http import QueryDict
from django.urls import reverse

from rulebook.web.preferences import link
from trainer.drills.registry import DRILLS
from trainer.drills.skill import LEVELS
from trainer.drills.tokens import Ticket
from trainer.progress import learners

from .forms import read_scope
from .frame import Clock, Frame, HandScore, LevelLink, Onward
from .scope import WHOLE_HAND, Scope
from .visit import Visit


class Address(NamedTuple):
    """The path of a question's own URL."""

    slug: str
    drill: str
    token: str


@dataclass(frozen=True)
class Mode(ABC):
    """A mode says what comes next. It overrides the rest only where it differs from plain practice."""

    name: ClassVar[str]  # as `mode` in a URL
    scores: ClassVar[bool] = True
    offers_levels: ClassVar[bool] = False
    own_page: ClassVar[bool] = True

    scope: Scope = field(default_factory=Scope)

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        """Raises InputError for a query that this mode never made."""
        return cls(read_scope(query))

    @abstractmethod
    def deal(self, visit: Visit) -> str:
        """The URL of the next question or, when there are no more, of the page that ends them. May raise NoQuestion."""

    @property
    def place(self) -> Mapping[str, object]:
        """The fields of a URL that say how far along it is."""
        return {}

    @property
    def fields(self) -> Mapping[str, object]:
        given = {"mode": self.name, **self.scope.fields, **self.place}
        return {name: value for name, value in given.items() if value}

    def url_of(self, ticket: Ticket) -> str:
        """A question's own URL names its rules, and is read without regard to cookies."""
        path = reverse("question", args=(ticket.variant.slug, ticket.drill, ticket.token))
        return link(path, ticket.variant.house.changes, self.fields)

    def next_url(self, carried: Mapping[str, str]) -> str:
        """The link that has this mode deal."""
        return link(reverse("next-question"), self.fields, carried)

    def where(self, ticket: Ticket) -> str:
        steps = ticket.question.steps
        return f"Call {ticket.step + 1} of {steps}" if steps > 1 else ""

    def onward(self, ticket: Ticket, visit: Visit) -> Onward:
        if call := ticket.following:
            return Onward(self.url_of(call), "Carry on")
        url = self.next_url(visit.rules.carried)
        return Onward(url, "Deal another hand") if ticket.drill == WHOLE_HAND else Onward(url)

    def clock(self, visit: Visit) -> Clock | None:
        return None

    def run(self, ticket: Ticket) -> str:
        """What ties this question's attempt to others."""
        return f"deal:{ticket.variant.slug}:{ticket.seed}" if ticket.drill == WHOLE_HAND else ""

    def count(self, ticket: Ticket, right: bool, visit: Visit) -> None:  # noqa: B027 (most modes keep no score)
        """Adds a first answer to the mode's own score, in the transaction that stores the answer."""

    def recall(self, address: Address, visit: Visit) -> Frame | None:
        """The question at an address, where the mode has it in store and it cannot be dealt the same again."""
        return None

    def frame(self, ticket: Ticket, visit: Visit) -> Frame:
        return Frame(
            question=ticket.question,
            game=ticket.variant.name,
            title=DRILLS[ticket.drill].title,
            action=self.url_of(ticket),
            onward=self.onward(ticket, visit),
            variant=ticket.variant,
            skill=ticket.skill,
            small_print=ticket.small_print,
            carried=visit.rules.carried,
            where=self.where(ticket),
            levels=self._levels(ticket, visit),
            clock=self.clock(visit),
            streak=learners.tally_of(visit.learner).streak,
            hand_score=self._hand_score(ticket, visit),
            first_look=DRILLS[ticket.drill].first_look,
            scores=self.scores,
            own_page=self.own_page,
        )

    def _levels(self, ticket: Ticket, visit: Visit) -> list[LevelLink]:
        def url(level: int) -> str:
            return replace(self, scope=replace(self.scope, level=level)).next_url(visit.rules.carried)

        if not self.offers_levels:
            return []
        return [LevelLink(level, about, url(level), level == ticket.level) for level, about in LEVELS.items()]

    def _hand_score(self, ticket: Ticket, visit: Visit) -> HandScore | None:
        if ticket.drill != WHOLE_HAND or ticket.following or not (self.scores and visit.learner):
            return None
        calls = visit.learner.attempts.filter(run=self.run(ticket))
        return HandScore(**calls.aggregate(calls=Count("id"), correct=Count("id", filter=Q(right=True))))
