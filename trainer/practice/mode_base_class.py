"""A mode is one way to practise. It travels in the URL from one question to the next, so tabs never interfere."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from django.db.models import Count, Q
from django.forms import Form
from django.http import QueryDict
from django.urls import reverse

from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import spelt_out
from rulebook.web.url_parameter_fields import cleaned
from trainer.drills.drills_for_each_game import DRILLS
from trainer.drills.question_links import QuestionRef
from trainer.models.attempts import Attempt
from trainer.progress import target_times
from trainer.progress.skill_states import WHOLE_HAND

from .chosen_options import Scope, read_scope
from .current_learner import Visit
from .question_and_verdict_screen import Onward, Resumption, Screen, SpeedMode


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
    said_by_paths: ClassVar[tuple[str, ...]] = ()  # the fields that its links can leave out
    bookmarked: ClassVar[bool] = True  # the home page leads back to it
    takes_options: ClassVar[bool] = True  # its links say which games, drills and level
    form: ClassVar[type[Form]] = Form  # reads how far along it is
    position: ClassVar[tuple[tuple[str, str], ...]] = ()  # each field of that form, with the attribute that holds it

    scope: Scope = field(default_factory=Scope)

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        """Raises InputError for a query that this mode never made."""
        given, scope = cleaned(cls.form(query)), read_scope(query) if cls.takes_options else Scope()
        return cls(scope, **{attribute: given[name] for name, attribute in cls.position})

    @abstractmethod
    def deal(self, visit: Visit) -> NewQuestion | str:
        """A new question, or the URL of an old one or of the page that ends them. May raise NoQuestion."""

    @property
    def fields(self) -> Mapping[str, object]:
        position = {name: getattr(self, attribute) for name, attribute in self.position}
        given = {"mode": self.name, **self.scope.fields, **position}
        return {name: value for name, value in given.items() if value}

    @property
    def dealing_path(self) -> str:
        return reverse("next-question")

    @property
    def in_links(self) -> dict[str, object]:
        return {name: value for name, value in self.fields.items() if name not in self.said_by_paths}

    @property
    def replays(self) -> int:
        """The id of the miss that is being asked again, if one is. Such an answer is not scored."""
        return 0

    def url_of(self, ref: QuestionRef) -> str:
        """A question's own URL names its rules, and is read without regard to cookies."""
        path = reverse("question", args=(ref.variant.slug, ref.drill, ref.token))
        return link(path, ref.variant.house.changes, self.in_links)

    def next_url(self, rules_query: Mapping[str, str]) -> str:
        """The link that has this mode deal."""
        return link(self.dealing_path, self.in_links, rules_query)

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

    def is_in_speed_mode(self, ref: QuestionRef) -> bool:
        """Whether an answer leads straight to the next question."""
        return False

    def speed_mode(self, ref: QuestionRef, visit: Visit) -> SpeedMode | None:
        return None

    def last_answer(self, ref: QuestionRef, visit: Visit) -> Attempt | None:
        """In this question's run."""
        return visit.learner.attempts.filter(run=self.run(ref)).last() if visit.learner else None

    def introduces(self, ref: QuestionRef, visit: Visit) -> bool:
        """Whether to say, with the question, what its game is."""
        return False

    def stored_screen(self, token: str, visit: Visit) -> Screen | None:
        """The question with a token, where it is a miss that this learner is being asked again."""
        return None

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
            introduces=self.introduces(ref, visit),
            rules_query=visit.rules.query if self.own_rules or visit.rules.house == STANDARD else spelt_out(STANDARD),
            where=self.where(ref),
            speed_mode=self.speed_mode(ref, visit) if self.is_in_speed_mode(ref) else None,
            flash=target_times.flash(ref) if self.scope.flash else 0,
            streak=visit.tally.streak,
            hand_score=self._hand_score(ref, visit),
            first_look=DRILLS[ref.drill].first_look,
            scores=not self.replays,
            own_page=self.own_page,
        )

    def _hand_score(self, ref: QuestionRef, visit: Visit) -> Mapping[str, int] | None:
        if ref.drill != WHOLE_HAND or not ref.is_last_step or self.replays or not visit.learner:
            return None
        calls = visit.learner.attempts.filter(run=self.run(ref))
        return calls.aggregate(calls=Count("id"), correct=Count("id", filter=Q(right=True)))
