"""A mode is one way to practise. It travels in the URL from one question to the next, so tabs never interfere."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from django.db.models import Count, Q
from django.http import QueryDict

from rulebook.engine.table.house import STANDARD
from rulebook.engine.words import sentences
from rulebook.web.preferences import link, path_to, spelt_out
from trainer.drills.registry import DRILLS
from trainer.drills.tokens import Ticket
from trainer.models import Attempt
from trainer.progress import pace, scoring
from trainer.progress.standing import WHOLE_HAND

from .forms import read_scope
from .frame import Frame, HandScore, Hurry, Onward, Option, Place
from .scope import Scope
from .visit import Visit


class Address(NamedTuple):
    """The path of a question's own URL."""

    slug: str
    drill: str
    token: str


class Dealt(NamedTuple):
    """A question that nobody has seen, under the rules of the visit, and its mode as it then stands."""

    mode: "Mode"
    ticket: Ticket

    @property
    def url(self) -> str:
        return self.mode.url_of(self.ticket)


@dataclass(frozen=True)
class Mode(ABC):
    """A mode says what comes next. It overrides the rest only where it differs from plain practice."""

    name: ClassVar[str]  # as `mode` in a URL
    own_page: ClassVar[bool] = True
    own_rules: ClassVar[bool] = True  # False where it deals by the standard rules, whatever the learner's own
    said_by_paths: ClassVar[tuple[str, ...]] = ()  # the fields that its links can leave out
    bookmarked: ClassVar[bool] = True  # the home page leads back to it

    scope: Scope = field(default_factory=Scope)

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        """Raises InputError for a query that this mode never made."""
        return cls(read_scope(query))

    @abstractmethod
    def deal(self, visit: Visit) -> Dealt | str:
        """A new question, or the URL of an old one or of the page that ends them. May raise NoQuestion."""

    @property
    def place(self) -> Mapping[str, object]:
        """The fields of a URL that say how far along it is."""
        return {}

    @cached_property
    def fields(self) -> Mapping[str, object]:
        given = {"mode": self.name, **self.scope.fields, **self.place}
        return {name: value for name, value in given.items() if value}

    @property
    def dealing_path(self) -> str:
        return path_to("next-question")

    def in_links(self, changes: Mapping[str, object]) -> dict[str, object]:
        fields = {**self.fields, **changes}
        return {name: value for name, value in fields.items() if value and name not in self.said_by_paths}

    @property
    def replays(self) -> int:
        """The id of the miss that is being asked again, if one is. Such an answer is not scored."""
        return 0

    def url_of(self, ticket: Ticket, **changes: object) -> str:
        """A question's own URL names its rules, and is read without regard to cookies."""
        path = path_to("question", ticket.variant.slug, ticket.drill, ticket.token)
        return link(path, ticket.variant.house.changes, self.in_links(changes))

    def next_url(self, carried: Mapping[str, str], **changes: object) -> str:
        """The link that has this mode deal."""
        return link(self.dealing_path, self.in_links(changes), carried)

    def following(self, ticket: Ticket) -> "Mode":
        """The mode that deals the question after this one."""
        return self

    def where(self, ticket: Ticket) -> str:
        return ""

    def onward(self, ticket: Ticket, visit: Visit) -> Onward:
        return Onward(self.following(ticket).next_url(visit.rules.carried))

    def run(self, ticket: Ticket) -> str:
        """What ties this question's attempt to others."""
        return ""

    def enter(self, attempt: Attempt, ticket: Ticket, visit: Visit) -> None:
        """Makes a first answer part of its run, in the transaction that is about to store it."""
        attempt.run = self.run(ticket)

    def hurries(self, ticket: Ticket) -> bool:
        """Whether an answer leads straight to the next question."""
        return False

    def hurry(self, ticket: Ticket, visit: Visit) -> Hurry | None:
        return None

    def last_answer(self, ticket: Ticket, visit: Visit) -> pace.Timed | None:
        """In this question's run."""
        return next(reversed(scoring.in_run(visit.learner, self.run(ticket))), None) if visit.learner else None

    def introduces(self, ticket: Ticket, visit: Visit) -> bool:
        """Whether to say, under the question, what its game is."""
        return False

    def levels(self, ticket: Ticket, visit: Visit) -> list[Option]:
        return []

    def switches(self, ticket: Ticket, visit: Visit) -> list[Option]:
        return []

    def recall(self, address: Address, visit: Visit) -> Frame | None:
        """The question at an address, where the mode has it in store and it cannot be dealt the same again."""
        return None

    def resumed(self, visit: Visit, carried: Mapping[str, str]) -> Place | None:
        """For a learner who comes back, having last answered in this mode."""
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
            small_print=sentences(ticket.variant.summary if self.introduces(ticket, visit) else "", ticket.small_print),
            carried=visit.rules.carried if self.own_rules or visit.rules.house == STANDARD else spelt_out(STANDARD),
            where=self.where(ticket),
            levels=self.levels(ticket, visit),
            switches=self.switches(ticket, visit),
            hurry=self.hurry(ticket, visit) if self.hurries(ticket) else None,
            flash=pace.flash(ticket) if self.scope.flash else 0,
            streak=visit.tally.streak,
            hand_score=self._hand_score(ticket, visit),
            first_look=DRILLS[ticket.drill].first_look,
            scores=not self.replays,
            own_page=self.own_page,
        )

    def _hand_score(self, ticket: Ticket, visit: Visit) -> HandScore | None:
        if ticket.drill != WHOLE_HAND or ticket.following or self.replays or not visit.learner:
            return None
        calls = visit.learner.attempts.filter(run=self.run(ticket))
        return HandScore(**calls.aggregate(calls=Count("id"), correct=Count("id", filter=Q(right=True))))
