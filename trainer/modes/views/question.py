"""A question's own page: shows it, and takes its answer."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rulebook.catalogue.registry import variant_or_404
from rulebook.engine.errors import InputError
from rulebook.web.errors import DATABASE_ERRORS, log, problem
from rulebook.web.preferences import link
from rulebook.web.responses import from_htmx, page
from trainer.drills.question import Answer
from trainer.drills.registry import DRILLS, skills_of
from trainer.drills.tokens import NotAToken, Outdated, Ticket, read_ticket
from trainer.progress import learners, scoring

from ..frame import Frame
from ..mode import Address, Mode
from ..one_drill import OneDrill
from ..registry import named_mode
from ..visit import Visit
from .first_look import LOOKED, opening
from .panel import Panel, milliseconds_since


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def question(request: HttpRequest, slug: str, drill: str, token: str) -> HttpResponse:
    mode = named_mode(request.GET) or OneDrill.at(slug, drill, request.GET)
    visit = Visit(request, rules_from_url=True)
    if frame := mode.recall(Address(slug, drill, token), visit):
        return _unscored(request, frame)
    variant = variant_or_404(slug).under(visit.rules.house)
    if drill not in DRILLS:
        raise Http404("There is no such drill.")
    try:
        ticket = read_ticket(variant, drill, token)
    except NotAToken:
        raise Http404("That is not the address of a question. It may have been cut short when it was copied.") from None
    except Outdated:
        message = "This question is out of date: the rules or the dealing have changed since it was dealt."
        again = link(reverse("drill", args=(slug, drill)), visit.rules.carried)
        fresh = again if skills_of(variant, drill) else reverse("train")
        return problem(request, 410, "That hand has gone", message, (fresh, "Deal a new question"))
    if not mode.scores:
        return _unscored(request, mode.frame(ticket, visit))
    if request.method == "POST":
        return learners.remember(request, _answer(mode, ticket, visit))
    return learners.remember(request, _render(request, _as_it_stands(mode, ticket, visit)))


def _render(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    template = "modes/first_look.html" if "after_look" in context else "drills/question.html"
    return page(request, template, context, "drill", status=status)


def _refused(request: HttpRequest, frame: Frame, status: int, message: str) -> HttpResponse:
    """The answer stays in the form, ready to be sent again."""
    if from_htmx(request):
        return problem(request, status, "", message)
    return _render(request, Panel(frame).asking(dict(request.POST.lists()), message), status)


def _unscored(request: HttpRequest, frame: Frame) -> HttpResponse:
    if request.method != "POST":
        return _render(request, opening(frame, LOOKED in request.GET))
    try:
        answer = frame.question.read_answer(dict(request.POST.lists()))
    except InputError as error:
        return _refused(request, frame, 400, str(error))
    return _render(request, Panel(frame).verdict(answer))


def _so_far(mode: Mode, ticket: Ticket, visit: Visit) -> tuple[Frame, Answer | None]:
    """The question, with the answer that this learner has already given. It can be asked without the database."""
    with learners.if_reachable():
        return mode.frame(ticket, visit), scoring.first_answer(visit.learner, ticket) if visit.learner else None
    return mode.frame(ticket, visit.without_learner()), None


def _as_it_stands(mode: Mode, ticket: Ticket, visit: Visit) -> dict[str, Any]:
    frame, answer = _so_far(mode, ticket, visit)
    return Panel(frame).verdict(answer, repeated=True) if answer else opening(frame, LOOKED in visit.request.GET)


def _answer(mode: Mode, ticket: Ticket, visit: Visit) -> HttpResponse:
    request = visit.request
    try:
        answer = ticket.question.read_answer(dict(request.POST.lists()))
    except InputError as error:
        frame, earlier = _so_far(mode, ticket, visit)
        if earlier:
            return _render(request, Panel(frame).verdict(earlier, repeated=True))
        return _refused(request, frame, 400, str(error))
    attempt = scoring.attempt_at(ticket, answer, visit.now)
    attempt.milliseconds, attempt.run = milliseconds_since(request.POST.get("shown", "")), mode.run(ticket)
    try:
        with transaction.atomic():
            visit.learner = learner = learners.lock(learners.ensure_cookie(request))
            scoring.store(learner, attempt)
            mode.count(ticket, attempt.right, visit)
            frame = mode.frame(ticket, visit)
    except scoring.Repeated:
        return _render(request, _as_it_stands(mode, ticket, visit))
    except scoring.TooFast:
        status = 429
        message = f"That is over the limit of {scoring.ANSWERS_A_MINUTE:,} answers a minute, so it was not saved."
    except DATABASE_ERRORS as error:
        log.error("An answer was not saved: %s", error)
        status = 503
        message = "Your answer was not saved, because the database is busy or unavailable. Try again in a moment."
    else:
        return _render(request, Panel(frame).verdict(answer))
    return _refused(request, mode.frame(ticket, visit.without_learner()), status, message)
