"""Misses asked again, from what they stored. An answer is not scored, but a right one takes its miss off the queue."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library import visitors
from rulebook.library.game_by_slug import variants
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.url_parameter_fields import OneOf, WholeNumber
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.pick_skill_and_seed import NoQuestion
from trainer.models.attempts import Attempt, AttemptQuerySet
from trainer.progress import display_names, save_answer, skill_states
from trainer.progress.current_learner import Visit
from trainer.progress.stored_miss import on_show, read_miss

from .choose_next_question import choose
from .chosen_options import SET_LENGTH, Scope, no_options
from .mode_base_class import LARGEST_ID, NUMBER, Mode, NewQuestion
from .question_and_verdict_screen import LOOKED, Onward, Screen, opening, posted_answer, refused, shown, verdict
from .set_of_ten import SET_NAME, run_of
from .view_decorators import whole_page

MISS = WholeNumber("The miss", 0, 0, LARGEST_ID)

_RUN = forms.RegexField(
    r"^(set:[0-9a-f]{1,8}|sprint:[0-9]{1,18})\Z",
    required=False,
    error_messages={"invalid": "That link names no set or sprint."},
)


def _game_of(miss: Attempt) -> Variant | None:
    """For links to its rules, if it is still there."""
    try:
        return variants()[miss.variant].under(read_house(miss.rules, variants()))
    except (KeyError, InputError):
        return None


def stored_screen(attempt: Attempt, action: str, onward: Onward, where: str) -> Screen:
    """A question that is kept whole, so it needs no game and no dealing. It names neither its token nor its skill."""
    stored = read_miss(attempt)
    return Screen(
        question=stored.question,
        game=stored.game,
        title=display_names.of_drill(attempt.drill),
        action=action,
        onward=onward,
        variant=_game_of(attempt),
        small_print=stored.small_print,
        where=where,
        first_look=attempt.drill in DRILLS and DRILLS[attempt.drill].first_look,
        scores=False,
    )


@dataclass(frozen=True)
class Replaying(Mode):
    bookmarked = False

    miss: int = 0  # the id of the last one asked

    @property
    def replays(self) -> int:
        """The id of the miss that is being asked again, if one is."""
        return self.miss

    def ahead(self, visit: Visit) -> AttemptQuerySet:
        """The waiting misses that it has yet to come to, in their order."""
        return Attempt.objects.none()

    def where(self, ref: QuestionRef | None) -> str:
        return "Your earlier miss" if self.replays else "Due skill"

    def url_of_miss(self, miss: Attempt) -> str:
        """The question to answer again or, if too little was stored for that, the page that shows it."""
        if not read_miss(miss).question.parts:
            return link(reverse("miss", args=[miss.pk]), self.fields)
        path = reverse("question", args=(miss.variant, miss.drill, miss.token))
        return link(path, miss.rules if _game_of(miss) else {}, self.fields)

    def onward(self, ref: QuestionRef | None, visit: Visit) -> Onward:
        """Each miss has its own rules, so none are carried. A page that says it has borrowed some is loaded afresh."""
        return Onward(self.next_url({}), swaps=not visit.rules.from_link)

    def own_miss(self, token: str, visit: Visit) -> Screen | None:
        """The question with a token, where it is a miss that this learner is being asked again."""
        if not (miss := visit.attempts.filter(pk=self.replays, token=token, right=False).first()):
            return None
        where = f"Your miss, {more} more waiting" if (more := self.ahead(visit).count()) else self.where(None)
        screen = stored_screen(miss, self.url_of_miss(miss), self.onward(None, visit), where)
        screen = replace(screen, skill=SKILLS.get(miss.skill), rules_query=visit.rules.query)
        return screen if screen.question.parts else None


@dataclass(frozen=True)
class ReviewMode(Replaying):
    """Ten from the queue: by turns, a miss to put right and new cards for a skill that is due.

    Misses come from the latest back. One that is missed again, or made here, waits for the next review.
    """

    name = "review"
    scope_in = no_options
    position = (
        ("of", "set_id", SET_NAME),
        ("n", "number", NUMBER),
        ("miss", "miss", MISS),
        ("again", "again", OneOf("Again", {"yes": "Yes"})),
    )

    set_id: str = ""
    number: int = 0  # of the question on show
    again: str = ""  # "yes" if that question is a miss

    @property
    def replays(self) -> int:
        return self.miss if self.again else 0

    def ahead(self, visit: Visit) -> AttemptQuerySet:
        """Ids only rise, so the first deal's cursor keeps out every miss that is made later."""
        return visit.attempts.waiting().filter(id__lt=self.miss if self.number else LARGEST_ID).order_by("-id")

    def deal(self, visit: Visit) -> NewQuestion | str:
        set_id = self.set_id or f"{visit.rng.getrandbits(32):x}"
        mode, miss = replace(self, set_id=set_id, number=self.number + 1), self.ahead(visit).first()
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


@dataclass(frozen=True)
class MissesMode(Replaying):
    """The misses of one set or sprint, in the order in which they were made. They end back at its summary."""

    name = "misses"
    position = (("of", "of_run", _RUN), ("n", "miss", NUMBER))

    of_run: str = ""

    def ahead(self, visit: Visit) -> AttemptQuerySet:
        return visit.attempts.waiting().filter(run=self.of_run, id__gt=self.miss).order_by("id")

    def deal(self, visit: Visit) -> str:
        if not self.of_run:
            return ReviewMode().next_url({})
        if miss := self.ahead(visit).first():
            return replace(self, miss=miss.pk).url_of_miss(miss)
        kind, _, name = self.of_run.partition(":")
        return link(reverse("set" if kind == "set" else "sprint-result", args=[name]), self.scope.fields)


@require_http_methods(["GET", "HEAD", "POST"])
@whole_page
def show_miss(request: HttpRequest, number: int) -> HttpResponse:
    """One that stored too little to be asked again."""
    visit = Visit(request)
    if not (attempt := visit.attempts.filter(pk=number, right=False).first()):
        raise Http404("There is no such miss of yours.")
    review = ReviewMode(miss=number, number=1)
    onward = link(reverse("next-question"), request.GET.dict() if "mode" in request.GET else review.fields)
    if request.method == "POST":
        save_answer.put_right(visitors.cookie_of(request), number, visit.today)
        return HttpResponseRedirect(onward)
    return page(request, "progress/one_miss_page.html", {"miss": on_show(attempt), "onward": onward})


def miss_asked_again(mode: Replaying, screen: Screen, visit: Visit) -> HttpResponse:
    request, miss = visit.request, visit.attempts.filter(pk=mode.replays, right=False)
    queued = miss.waiting().exists()
    if request.method != "POST":
        if miss.exists() and not queued:
            return shown(request, verdict(screen, screen.question.right_answer) | {"queued": True})
        return shown(request, opening(screen, LOOKED in request.GET))
    answer, refusal = posted_answer(request, screen.question)
    if not answer:
        return refused(request, screen, 400, refusal)
    if queued and screen.question.is_right(answer):
        save_answer.put_right(visitors.cookie_of(request), mode.replays, visit.today)
    return shown(request, verdict(screen, answer) | {"queued": queued})
