"""A mode is one way to practise. It travels in the URL from one question to the next, so tabs never interfere."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

from django.forms import Field, Form
from django.http import QueryDict
from django.urls import reverse

from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import spelt_out
from rulebook.web.url_parameter_fields import WholeNumber, cleaned
from trainer.drills.drills_for_each_game import DRILLS
from trainer.drills.link_tokens import Outdated, QuestionRef
from trainer.models.attempts import Attempt
from trainer.progress import timing_and_flash
from trainer.progress.current_learner import Visit

from .chosen_options import Scope, read_scope
from .question_and_verdict_screen import LOOKED, Onward, Resumption, Screen, opening, verdict

LARGEST_ID = 2**62
NUMBER = WholeNumber("The question’s number", 0, 0, LARGEST_ID)

# How far along a mode is: each parameter of its links, with the attribute that holds it and the field that reads it.
Position = tuple[tuple[str, str, Field], ...]


class NewQuestion(NamedTuple):
    """A question that nobody has seen, under the rules of the visit, and its mode as it then stands."""

    mode: "Mode"
    ref: QuestionRef


@dataclass(frozen=True)
class Mode(ABC):
    """A mode says what comes next. It overrides the rest only where it differs from plain practice."""

    name: ClassVar[str]  # as `mode` in a URL
    own_page: ClassVar[bool] = True
    own_rules: ClassVar[bool] = True  # False where it deals by the standard rules, whatever the learner's own
    bookmarked: ClassVar[bool] = True  # the home page leads back to it
    scope_in: ClassVar[Callable[[QueryDict], Scope]] = read_scope  # its games, drills and level, from a link
    position: ClassVar[Position] = ()

    scope: Scope = field(default_factory=Scope)

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        """Raises InputError for a query that this mode never made."""
        form = Form(query)
        form.fields = {name: reader for name, _, reader in cls.position}
        given = cleaned(form)
        return cls(cls.scope_in(query), **{attribute: given[name] for name, attribute, _ in cls.position})

    @abstractmethod
    def deal(self, visit: Visit) -> NewQuestion | str:
        """A new question, or the URL of an old one or of the page that ends them. May raise NoQuestion."""

    @property
    def fields(self) -> Mapping[str, object]:
        position = {name: getattr(self, attribute) for name, attribute, _ in self.position}
        given = {"mode": self.name, **self.scope.fields, **position}
        return {name: value for name, value in given.items() if value}

    @property
    def in_links(self) -> Mapping[str, object]:
        """Those of its fields that a link's path does not give."""
        return self.fields

    def url_of(self, ref: QuestionRef) -> str:
        """A question's own URL names its rules, and is read without regard to cookies."""
        path = reverse("question", args=(ref.variant.slug, ref.drill, ref.token))
        return link(path, ref.variant.house.changes, self.in_links)

    def next_url(self, rules_query: Mapping[str, str]) -> str:
        """The link that has this mode deal."""
        return link(reverse("next-question"), self.fields, rules_query)

    def check(self, ref: QuestionRef) -> None:  # noqa: B027 (most modes take any question)
        """Raises InputError for a question that cannot be one of its own."""

    def following(self, ref: QuestionRef) -> "Mode":
        """The mode that deals the question after this one."""
        return self

    def where(self, ref: QuestionRef) -> str:
        return ""

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        return Onward(self.following(ref).next_url(visit.rules.query))

    def run(self, ref: QuestionRef) -> str:
        """What ties this question's attempt to others."""
        return ""

    def enter(self, attempt: Attempt, ref: QuestionRef, visit: Visit) -> None:
        """Makes a first answer part of its run, in the transaction that is about to store it."""
        attempt.run = self.run(ref)

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Resumption | None:
        """For a learner who comes back, having last answered in this mode."""
        return None

    def screen(self, ref: QuestionRef, visit: Visit) -> Screen:
        return Screen(
            question=ref.question,
            game=ref.variant.name,
            title=DRILLS[ref.drill].title,
            action=self.url_of(ref),
            onward=self.onward(ref, visit),
            variant=ref.variant,
            skill=ref.skill,
            small_print=ref.small_print,
            rules_query=visit.rules.query if self.own_rules or visit.rules.house == STANDARD else spelt_out(STANDARD),
            where=self.where(ref),
            flash=timing_and_flash.flash(ref) if self.scope.flash else 0,
            streak=visit.tally.streak,
            first_look=DRILLS[ref.drill].first_look,
            own_page=self.own_page,
        )

    def as_it_stands(self, ref: QuestionRef, visit: Visit) -> dict[str, Any]:
        """The question, with any answer that this learner has already given. It can be asked without the database."""
        screen, first = visit.without_database(lambda: (self.screen(ref, visit), _first_attempt(ref, visit)))
        if not first:
            return opening(screen, LOOKED in visit.request.GET)
        if first.question.get("seats") != ref.question.snapshot()["seats"]:  # which an early token cannot show
            raise Outdated
        if not ref.question.could_be(first.given):  # it may have come from a file
            raise Outdated
        return verdict(screen, first.given, repeated=True)


def _first_attempt(ref: QuestionRef, visit: Visit) -> Attempt | None:
    return visit.attempts.filter(variant=ref.variant.slug, drill=ref.drill, token=ref.token).order_by("copy").first()
