"""Ten questions, and then a summary. A whole hand has an end of its own, so its calls stand outside the ten."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from django import forms
from django.http import Http404, QueryDict
from django.urls import reverse

from rulebook.engine.words import listed
from rulebook.library.game_by_slug import variant_or_404
from rulebook.web.links_and_qr_codes import link
from trainer.drills.drills_for_each_game import DRILLS, declined_drill, drills_of, skills_of
from trainer.drills.link_tokens import QuestionRef
from trainer.progress.current_learner import Visit
from trainer.progress.skill_states import ENOUGH_ANSWERS, WHOLE_HAND
from trainer.progress.steps_up_and_down import HIGHEST_FIRST_LEVEL

from .choose_next_question import choose
from .mode_base_class import NUMBER, Mode, NewQuestion, Position
from .question_and_verdict_screen import Onward, Resumption, Screen, SpeedMode

SET_NAME = forms.RegexField(
    r"^[0-9a-f]{1,8}\Z", required=False, error_messages={"invalid": "That is not the name of a set."}
)

_SHOWDOWNS = ("winners", "low", "pot")  # in any other drill, what the game is might be the very answer


def run_of(set_id: str) -> str:
    return f"set:{set_id}"


@dataclass(frozen=True)
class SetMode(Mode):
    """A set is named after its first question, so any question's plain address begins one."""

    name = "mix"
    position: ClassVar[Position] = (("of", "set_id", SET_NAME), ("n", "number", NUMBER))

    set_id: str = ""
    number: int = 0  # of the question on show, from the second on

    def ref(self, visit: Visit) -> QuestionRef:
        return choose(self.scope, visit.tally, visit.rules.house, visit.rng)

    def answered(self, visit: Visit) -> int:
        """Counted from what is stored, so that Back, reload and a second tab can neither skip nor add a question."""
        return visit.attempts.count_in(run_of(self.set_id)) if self.set_id else 0

    def deal(self, visit: Visit) -> NewQuestion | str:
        answered = visit.without_database(lambda: self.answered(visit))
        if answered >= self.scope.length:
            return self._summary_url(self.set_id, visit)
        mode = replace(self, number=answered and answered + 1)
        return NewQuestion(mode, visit.without_database(lambda: self.ref(visit)))

    def following(self, ref: QuestionRef) -> Self:
        return replace(self, set_id=self._id(ref), number=0)

    def where(self, ref: QuestionRef) -> str:
        if ref.drill == WHOLE_HAND:
            return f"Step {ref.step + 1} of {ref.question.steps}"
        return f"{min(self.number or 1, self.scope.length)} of {self.scope.length}"

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        if call := ref.following:
            return Onward(self.url_of(call), "Carry on")
        if ref.drill == WHOLE_HAND:
            return super().onward(ref, visit)._replace(label="Deal again")
        if (self.number or 1) >= self.scope.length:
            return Onward(self._summary_url(self._id(ref), visit), "Your summary", swaps=False)
        return super().onward(ref, visit)

    def run(self, ref: QuestionRef) -> str:
        return f"deal:{ref.variant.slug}:{ref.seed}" if ref.drill == WHOLE_HAND else run_of(self._id(ref))

    def screen(self, ref: QuestionRef, visit: Visit) -> Screen:
        is_new = visit.tally.of_game(ref.variant.slug).answers < ENOUGH_ANSWERS
        screen = replace(super().screen(ref, visit), introduces=is_new and ref.drill in _SHOWDOWNS)
        run = visit.attempts.filter(run=self.run(ref))
        if ref.drill != WHOLE_HAND and self.scope.speed:
            return replace(screen, speed_mode=SpeedMode(run.last(), self._summary_url(self._id(ref), visit)))
        if ref.drill == WHOLE_HAND and ref.is_last_step and visit.learner:
            return replace(screen, hand_score={"calls": run.count(), "correct": run.filter(right=True).count()})
        return screen

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Resumption | None:
        chosen, answered = " · ".join(self.scope.described), self.answered(visit)
        if 0 < answered < self.scope.length:
            detail = f"You have answered {answered} of {self.scope.length}."
            return Resumption(chosen or "Where you left off", detail, self.next_url(rules_query))
        again = SetMode(self.scope).next_url(rules_query)
        return Resumption(chosen, "What you practised last.", again, "Go again") if chosen else None

    def _summary_url(self, set_id: str, visit: Visit) -> str:
        return link(reverse("set", args=[set_id]), self.scope.fields, visit.rules.query)

    def _id(self, ref: QuestionRef) -> str:
        return self.set_id or f"{ref.seed:x}"


class OneDrillMode(SetMode):
    """A set from one drill of one game."""

    @classmethod
    def at(cls, slug: str, drill: str, query: QueryDict) -> Self:
        mode = cls.read(query)
        return replace(mode, scope=replace(mode.scope, games=(slug,), drills=(drill,), every_game=False))

    @property
    def in_links(self) -> Mapping[str, object]:
        return {name: value for name, value in self.fields.items() if name not in ("mode", "game", "drill")}

    def next_url(self, rules_query: Mapping[str, str]) -> str:
        return link(reverse("drill", args=(*self.scope.games, *self.scope.drills)), self.in_links, rules_query)

    def ref(self, visit: Visit) -> QuestionRef:
        (slug,), (drill,), scope = self.scope.games, self.scope.drills, self.scope
        variant = variant_or_404(slug).under(visit.rules.house)
        if not (skills := skills_of(variant, drill)):
            if drill in DRILLS and (why := declined_drill(variant, drill)):
                raise Http404(why)
            offered = listed(each.name for each in drills_of(variant))
            raise Http404(f"{variant.name} has no such kind of question. It has {offered}.")
        if not any(skill.name == scope.skill for skill in skills):
            scope = replace(scope, skill="")
        return choose(scope, visit.tally, visit.rules.house, visit.rng, HIGHEST_FIRST_LEVEL)
