"""Chooses the next miss to ask again, and draws it from what it stored."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django import forms
from django.urls import reverse

from rulebook.engine.errors import InputError
from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.game_by_slug import variants
from rulebook.web.links_and_qr_codes import link
from rulebook.web.url_parameter_fields import OneOf, WholeNumber
from trainer.drills.deal_new_question import NoQuestion
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.drills.question_links import QuestionRef
from trainer.models.attempts import Attempt, Attempts
from trainer.progress import display_names, skill_states
from trainer.progress.stored_miss import read_miss

from .choose_game_drill_and_skill import choose
from .chosen_options import LARGEST_ID, SET_LENGTH, PositionForm, Scope, SetForm
from .current_learner import Visit
from .mode_base_class import Mode, NewQuestion
from .question_and_verdict_screen import Onward, Screen
from .set_of_ten import run_of, summary_url
from .sprint import SprintMode


def _waiting(visit: Visit) -> Attempts:
    return Attempt.objects.filter(learner=visit.learner).waiting()


def _game_of(miss: Attempt) -> Variant | None:
    """For links to its rules, if it is still there."""
    try:
        return variants()[miss.variant].under(read_house(miss.rules, variants()))
    except (KeyError, InputError):
        return None


@dataclass(frozen=True)
class Replaying(Mode):
    bookmarked = False

    miss: int = 0  # the id of the last one asked
    left: int = 0  # how many were waiting when this question was dealt, with itself

    @property
    def replays(self) -> int:
        return self.miss

    @property
    def heading(self) -> str:
        what = "Your earlier miss" if self.replays else "Due skill"
        return f"{what}, {self.left} waiting" if self.left > 1 else what

    def url_of_miss(self, miss: Attempt) -> str:
        """The question to answer again or, if too little was stored for that, the page that shows it."""
        if not read_miss(miss).question.parts:
            return link(reverse("miss", args=[miss.pk]), self.fields)
        path = reverse("question", args=(miss.variant, miss.drill, miss.token))
        return link(path, miss.rules if _game_of(miss) else {}, self.fields)

    def where(self, ref: QuestionRef) -> str:
        return self.heading

    def onward(self, ref: QuestionRef | None, visit: Visit) -> Onward:
        """Each miss has its own rules, so none are carried. A page that says it has borrowed some is loaded afresh."""
        return Onward(self.next_url({}), swaps=not visit.rules.from_link)

    def stored_screen(self, token: str, visit: Visit) -> Screen | None:
        miss = Attempt.objects.filter(pk=self.replays, learner=visit.learner, token=token, right=False).first()
        if not miss or not (stored := read_miss(miss)).question.parts:
            return None
        return Screen(
            question=stored.question,
            game=stored.game,
            title=display_names.of_drill(miss.drill),
            action=self.url_of_miss(miss),
            onward=self.onward(None, visit),
            variant=_game_of(miss),
            skill=SKILLS.get(miss.skill),
            small_print=stored.small_print,
            rules_query=visit.rules.query,
            where=self.heading,
            first_look=miss.drill in DRILLS and DRILLS[miss.drill].first_look,
            scores=False,
        )


class ReviewForm(SetForm):
    miss = WholeNumber("The miss", 0, 0, LARGEST_ID)
    left = WholeNumber("The number left", 0, 0, LARGEST_ID)
    again = OneOf("Again", {"yes": "Yes"})


@dataclass(frozen=True)
class ReviewMode(Replaying):
    """Ten from the queue: by turns, a miss to put right and new cards for a skill that is due.

    Misses come from the latest back. One that is missed again, or made here, waits for the next review.
    """

    name = "review"
    takes_options = False
    form = ReviewForm
    position = (("of", "set_id"), ("n", "number"), ("miss", "miss"), ("left", "left"), ("again", "again"))

    set_id: str = ""
    number: int = 0  # of the question on show
    again: str = ""  # "yes" if that question is a miss

    @property
    def replays(self) -> int:
        return self.miss if self.again else 0

    def deal(self, visit: Visit) -> NewQuestion | str:
        set_id = self.set_id or f"{visit.rng.getrandbits(32):x}"
        mode = replace(self, set_id=set_id, number=self.number + 1, left=len(visit.queue))
        # Ids only rise, so the first deal's cursor keeps out every miss that is made later.
        miss = _waiting(visit).filter(id__lt=self.miss if self.number else LARGEST_ID).last()
        due = skill_states.due(visit.tally, visit.today)
        if self.number >= SET_LENGTH or not (miss or due):
            return reverse("review", args=[set_id])
        if miss and not (self.again and due):
            return replace(mode, miss=miss.pk, again="yes").url_of_miss(miss)
        mode, scope = replace(mode, again=""), Scope(skill=visit.rng.choice(due[:SET_LENGTH]))
        with suppress(NoQuestion):
            return NewQuestion(mode, choose(scope, visit.tally, visit.rules.house, visit.rng))
        return mode.url_of(choose(scope, visit.tally, STANDARD, visit.rng))  # their own rules leave it in no game

    def run(self, ref: QuestionRef) -> str:
        return run_of(self.set_id)


class _MissesForm(PositionForm):
    of = forms.RegexField(
        r"^(set:[0-9a-f]{1,8}|sprint:[0-9]{1,18})\Z",
        required=False,
        error_messages={"invalid": "That link names no set or sprint."},
    )
    left = WholeNumber("The number left", 0, 0, LARGEST_ID)


@dataclass(frozen=True)
class MissesMode(Replaying):
    """The misses of one set or sprint, in the order in which they were made. They end back at its summary."""

    name = "misses"
    form = _MissesForm
    position = (("of", "of_run"), ("n", "miss"), ("left", "left"))

    of_run: str = ""

    def deal(self, visit: Visit) -> str:
        if not self.of_run:
            return ReviewMode().next_url({})
        misses = _waiting(visit).filter(run=self.of_run)
        if miss := misses.filter(id__gt=self.miss).first():
            return replace(self, miss=miss.pk, left=misses.count()).url_of_miss(miss)
        kind, _, name = self.of_run.partition(":")
        if kind == SprintMode.name:
            return SprintMode(self.scope, int(name)).result_url({})
        return summary_url(name, self.scope, {})
