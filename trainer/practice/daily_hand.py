"""One hard hand a day, the same for everyone whose calendar shows that date. Its address gives nothing away."""

from dataclasses import dataclass, replace
from datetime import date
from random import Random

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.views.decorators.http import require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.cookies_and_clock import keep
from rulebook.library.markdown_pages import book
from rulebook.web.links_and_qr_codes import link, shareable
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.link_tokens import SEED_AND_SKILL, QuestionRef
from trainer.drills.pick_skill_and_seed import new_ref
from trainer.drills.toolkit.question_builder import LEVELS
from trainer.models.attempts import Attempt, day_of
from trainer.progress.current_learner import Visit

from .chosen_options import no_options
from .mode_base_class import Mode
from .question_and_verdict_screen import Onward, Screen, shown
from .set_of_ten import SetMode
from .view_decorators import deals

DRILL = "winners"
WIDEST_OFFSET = 14 * 60  # minutes from UTC
TRIES = 40  # for a deal in which the tempting answer really is wrong
FIRST_SEEN_COOKIE = "daily"
OTHER_DAYS_KEPT = 14  # the latest, so that today is always among them

_NOT_A_DAY = dict.fromkeys(("required", "invalid"), "That is not a day’s date.")
_TWO_DAYS = 2 * 24 * 60 * 60


def _has_begun(day: date) -> None:
    if day > day_of(timezone.now(), WIDEST_OFFSET):
        raise forms.ValidationError("That day has not begun anywhere yet, so its hand has not been dealt.")


_DAY = forms.DateField(input_formats=["%Y-%m-%d"], validators=[_has_begun], error_messages=_NOT_A_DAY)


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
        ref = new_ref(variant, DRILL, max(LEVELS), rng, trap, or_another=True)
        if ref.skill.trap and not ref.question.near_miss:
            break
    return ref


@dataclass(frozen=True)
class DailyMode(Mode):
    name = "daily"
    own_rules = False
    bookmarked = False
    scope_in = no_options
    position = (("day", "day", _DAY),)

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
        return f"Daily hand, {self.day.day} {self.day:%b}"

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        return Onward(SetMode().next_url({}), "Practise", swaps=False)

    def attempt(self, visit: Visit) -> Attempt | None:
        """Found by its token, so it counts wherever it was answered."""
        if not visit.learner:
            return None
        same = visit.attempts.filter(variant=self.ref.variant.slug, drill=DRILL)
        start = self.ref.token[:SEED_AND_SKILL]
        return same.filter(token__range=(start, start + "z" * len(self.ref.token))).order_by("copy").first()

    def check(self, ref: QuestionRef) -> None:
        if ref != self.ref:
            raise InputError("That is not the hand of that day.")

    def screen(self, ref: QuestionRef, visit: Visit) -> Screen:
        screen, is_today = super().screen(ref, visit), self.day == visit.today
        return replace(screen, introduces=True, day=self.day, is_today=is_today, result=self._result(visit))

    def _result(self, visit: Visit) -> str:
        """It names no seat, no card and no trap."""
        if not (attempt := self.attempt(visit)):
            return ""
        outcome = "✅ Got it" if attempt.right else "❌ Missed it"
        if attempt.milliseconds is not None:
            outcome += f" in {max(round(attempt.milliseconds / 1000), 1)} s"
        address, _ = shareable(visit.request, self.url)
        return f"Studbook daily hand, {self.day.day} {self.day:%B %Y}\n{outcome}\n{address}"


@require_safe
@deals
def daily(request: HttpRequest) -> HttpResponse:
    """Its time is shown to other people, so it runs from the first look, whatever is opened in between."""
    visit = Visit(request)
    mode = DailyMode.read(request.GET) if "day" in request.GET else DailyMode(day=visit.today)
    attempt = visit.without_database(lambda: mode.attempt(visit))
    ref = replace(mode.ref, early_token=attempt.token) if attempt and attempt.token != mode.ref.token else mode.ref
    context = mode.as_it_stands(ref, visit) | {"today": visit.today}
    if attempt:
        return shown(request, context)
    looks = sorted(filter(None, request.COOKIES.get(FIRST_SEEN_COOKIE, "").split("|")))
    for day, _, stamp in (look.partition("/") for look in looks):
        if day == str(mode.day):
            return shown(request, context | {"shown": stamp})
    response = shown(request, context)
    looks = [*looks[-OTHER_DAYS_KEPT:], f"{mode.day}/{context['shown']}"]
    keep(response, FIRST_SEEN_COOKIE, "|".join(looks), _TWO_DAYS)
    return response
