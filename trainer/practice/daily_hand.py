"""One hard hand a day, the same for everyone whose calendar shows that date."""

from dataclasses import dataclass, replace
from datetime import date
from random import Random

from django import forms
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as written
from django.utils.functional import cached_property

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.library.listed_games import catalogue
from rulebook.library.markdown_pages import book
from rulebook.web.links_and_qr_codes import link, shareable
from trainer.drills.deal_new_question import new_ref
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.question_builder import LEVELS
from trainer.drills.question_links import SEED_AND_SKILL, QuestionRef
from trainer.models.attempts import Attempt, day_of

from .current_learner import Visit
from .mode_base_class import Mode
from .question_and_verdict_screen import Onward, Screen
from .set_of_ten import SetMode

DRILL = "winners"
WIDEST_OFFSET = 14 * 60  # minutes from UTC
TRIES = 40  # for a deal in which the tempting answer really is wrong


class _DayForm(forms.Form):
    day = forms.DateField(
        input_formats=["%Y-%m-%d"], error_messages=dict.fromkeys(("required", "invalid"), "That is not a day’s date.")
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > day_of(timezone.now(), WIDEST_OFFSET):
            raise forms.ValidationError("That day has not begun anywhere yet, so its hand has not been dealt.")
        return day


def _traps(variant: Variant) -> list[str]:
    """Those dealt only by name are left out, so that a day keeps its hand, and its results, after an upgrade."""
    return [skill.name for skill in skills_of(variant, DRILL) if skill.trap and not skill.by_name]


def _hand_of(day: date) -> QuestionRef:
    """A full table, stacked to tempt a mistake. The best-known games take turns, if they have any traps."""
    rng, served = Random(f"daily {day}"), catalogue().variants
    games = [served[slug] for slug in book().best_known if _traps(served[slug])]
    variant = games[day.toordinal() % len(games)]
    trap = rng.choice(_traps(variant))
    for _ in range(TRIES):
        ref = new_ref(variant, DRILL, max(LEVELS), rng, trap)
        if ref.skill.trap and not ref.question.near_miss:
            break
    return ref


@dataclass(frozen=True)
class DailyMode(Mode):
    name = "daily"
    own_rules = False
    bookmarked = False
    takes_options = False
    form = _DayForm
    position = (("day", "day"),)

    day: date = date.min

    @cached_property
    def ref(self) -> QuestionRef:
        return _hand_of(self.day)

    @property
    def url(self) -> str:
        """It names the date, so that a friend in another time zone gets the same hand."""
        return link(reverse("daily"), {"day": self.day})

    def deal(self, visit: Visit) -> str:
        return self.url

    def where(self, ref: QuestionRef) -> str:
        return f"Daily hand, {written(self.day, 'j M')}"

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        return Onward(SetMode().next_url({}), "Practise", swaps=False)

    def attempt(self, visit: Visit) -> Attempt | None:
        """Found by its token, so it counts wherever it was answered."""
        if not visit.learner:
            return None
        same = visit.learner.attempts.filter(variant=self.ref.variant.slug, drill=DRILL)
        start = self.ref.token[:SEED_AND_SKILL]
        return same.filter(token__range=(start, start + "z" * len(self.ref.token))).order_by("copy").first()

    def check(self, ref: QuestionRef) -> None:
        if ref != self.ref:
            raise InputError("That is not the hand of that day.")

    def screen(self, ref: QuestionRef, visit: Visit) -> Screen:
        screen = super().screen(ref, visit)
        return replace(screen, day=self.day, is_today=self.day == visit.today, result=self._result(visit))

    def introduces(self, ref: QuestionRef, visit: Visit) -> bool:
        return True

    def _result(self, visit: Visit) -> str:
        """It names no seat, no card and no trap."""
        if not (attempt := self.attempt(visit)):
            return ""
        outcome = "✅ Got it" if attempt.right else "❌ Missed it"
        if attempt.milliseconds is not None:
            outcome += f" in {max(round(attempt.milliseconds / 1000), 1)} s"
        address, _ = shareable(visit.request, self.url)
        return f"Studbook daily hand, {written(self.day, 'j F Y')}\n{outcome}\n{address}"
