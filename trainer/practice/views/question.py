"""A question's own page: shows it, and takes its answer."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.library.database import DATABASE_ERRORS, log
from rulebook.library.games import variant_or_404
from rulebook.web.errors import problem
from rulebook.web.links import link
from rulebook.web.responses import from_htmx
from trainer.drills.question import Answer
from trainer.drills.registry import DRILLS, skills_of
from trainer.drills.tokens import NotAToken, Outdated, QuestionRef, read_ref
from trainer.models.attempts import Attempt
from trainer.progress import learners, scoring

from .. import bookmarks
from ..frame import Frame
from ..mode import Address, Mode
from ..one_drill import OneDrill
from ..registry import named_mode
from ..visit import Visit
from .dealing import deals
from .first_look import LOOKED, opening
from .panel import Panel, milliseconds_since
from .question_screen import as_it_stands, next_of, shown, so_far


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def question(request: HttpRequest, slug: str, drill: str, token: str) -> HttpResponse:
    mode = named_mode(request.GET) or OneDrill.at(slug, drill, request.GET)
    visit = Visit(request, rules_from_url=True)
    if frame := mode.recall(Address(slug, drill, token), visit):
        return _replayed(mode, frame, visit)
    variant = variant_or_404(slug).under(visit.rules.house)
    if drill not in DRILLS:
        raise Http404("There is no such drill.")
    try:
        ref = read_ref(variant, drill, token)
    except NotAToken:
        raise Http404("That is not the address of a question. It may have been cut short when it was copied.") from None
    except Outdated:
        message = "This question is out of date: the rules or the dealing have changed since it was dealt."
        again = link(reverse("drill", args=(slug, drill)), visit.rules.query)
        fresh = again if skills_of(variant, drill) else reverse("train")
        return problem(request, 410, "That hand has gone", message, (fresh, "Deal a new question"))
    if mode.replays:
        return _replayed(mode, mode.frame(ref, visit), visit)
    if request.method == "POST":
        return visitors.remember(request, _answer(mode, ref, visit))
    return visitors.remember(request, shown(request, as_it_stands(mode, ref, visit)))


def _refused(request: HttpRequest, frame: Frame, status: int, message: str) -> HttpResponse:
    """The answer stays in the form, ready to be sent again."""
    if from_htmx(request):
        return problem(request, status, "", message)
    return shown(request, Panel(frame).asking(dict(request.POST.lists()), message), status)


def _replayed(mode: Mode, frame: Frame, visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method != "POST":
        return shown(request, opening(frame, LOOKED in request.GET))
    try:
        answer = frame.question.read_answer(dict(request.POST.lists()))
    except InputError as error:
        return _refused(request, frame, 400, str(error))
    queued = Attempt.objects.filter(pk=mode.replays, learner=visit.learner).waiting().exists()
    if queued and frame.question.is_right(answer):
        scoring.put_right(visitors.cookie_of(request), mode.replays, visit.today)
    return shown(request, Panel(frame).verdict(answer) | {"queued": queued})


def _answer(mode: Mode, ref: QuestionRef, visit: Visit) -> HttpResponse:
    request = visit.request
    try:
        answer = ref.question.read_answer(dict(request.POST.lists()))
    except InputError as error:
        frame, earlier = so_far(mode, ref, visit)
        if earlier:
            return shown(request, Panel(frame).verdict(earlier, repeated=True))
        return _refused(request, frame, 400, str(error))
    try:
        frame_after = _stored(mode, ref, answer, visit)
    except scoring.Repeated:
        return shown(request, as_it_stands(mode, ref, Visit(request, rules_from_url=True)))
    except scoring.TooFast:
        status = 429
        message = f"That is over the limit of {scoring.ANSWERS_A_MINUTE:,} answers a minute, so it was not saved."
    except DATABASE_ERRORS as error:
        log.error("An answer was not saved: %s", error)
        status = 503
        message = "Your answer was not saved, because the database is busy or unavailable. Try again in a moment."
    else:
        if frame_after is None:
            return next_of(mode.following(ref), visit)
        return shown(request, Panel(frame_after).verdict(answer))
    return _refused(request, mode.frame(ref, visit.without_learner()), status, message)


def _stored(mode: Mode, ref: QuestionRef, answer: Answer, visit: Visit) -> Frame | None:
    """Gives the frame for its verdict, unless the mode is_in_speed_mode on without one."""
    attempt = scoring.attempt_at(ref, answer, visit.now, visit.utc_offset)
    attempt.milliseconds = milliseconds_since(visit.request.POST.get("shown", ""))
    with transaction.atomic():
        visit.learner = learner = learners.lock(visitors.ensure_cookie(visit.request))
        mode.enter(attempt, ref, visit)
        if mode.bookmarked:
            learner.bookmark = bookmarks.of(mode.following(ref), visit.rules.query)
        visit.tally = scoring.store(learner, attempt)
        return None if mode.is_in_speed_mode(ref) else mode.frame(ref, visit)
