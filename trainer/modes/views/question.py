"""A question's own page: shows it, and takes its answer."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rulebook.catalogue.registry import variant_or_404
from rulebook.engine.errors import InputError
from rulebook.web.errors import DATABASE_ERRORS, log, problem
from rulebook.web.preferences import link, rules_for
from rulebook.web.responses import from_htmx, page
from trainer.drills.registry import DRILLS, skills_of
from trainer.drills.tokens import NotAToken, Outdated, read_ticket
from trainer.progress import learners, scoring

from ..practice import Practice
from .panel import Panel, milliseconds_since


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def question(request: HttpRequest, slug: str, drill: str, token: str) -> HttpResponse:
    rules, practice = rules_for(request, url_only=True), Practice.read(request.GET)
    variant = variant_or_404(slug).under(rules.house)
    if drill not in DRILLS:
        raise Http404("There is no such drill.")
    try:
        panel = Panel(read_ticket(variant, drill, token), practice, rules)
    except NotAToken:
        raise Http404("That is not the address of a question. It may have been cut short when it was copied.") from None
    except Outdated:
        message = "This question is out of date: the rules or the dealing have changed since it was dealt."
        fresh = link(f"/train/{slug}/{drill}/", rules.carried) if skills_of(variant, drill) else "/train/"
        return problem(request, 410, "That hand has gone", message, (fresh, "Deal a new question"))
    response = _answer(request, panel) if request.method == "POST" else _render(request, _as_it_stands(request, panel))
    return learners.remember(request, response)


def _render(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return page(request, "drills/question.html", context, "drill", status=status)


def _as_it_stands(request: HttpRequest, panel: Panel) -> dict[str, Any]:
    """The question or, if this learner has answered it, their verdict."""
    try:
        if learner := learners.find(request):
            panel = replace(panel, learner=learner, streak=learners.tally_of(learner).streak)
            if panel.practice.mode != "misses" and (answer := scoring.first_answer(learner, panel.ticket)):
                return panel.verdict(answer, repeated=True)
    except DATABASE_ERRORS as error:  # a question can be dealt without the database
        log.error("The database failed while showing a question: %s", error)
    return panel.asking()


def _refused(request: HttpRequest, panel: Panel, status: int, message: str) -> HttpResponse:
    """The answer stays in the form, ready to be sent again."""
    if from_htmx(request):
        return problem(request, status, "", message)
    return _render(request, panel.asking(dict(request.POST.lists()), message), status)


def _answer(request: HttpRequest, panel: Panel) -> HttpResponse:
    ticket, practice = panel.ticket, panel.practice
    try:
        answer = ticket.question.read_answer(dict(request.POST.lists()))
    except InputError as error:
        standing = _as_it_stands(request, panel)
        return _render(request, standing) if "verdict" in standing else _refused(request, panel, 400, str(error))
    cookie, taken = learners.ensure_cookie(request), milliseconds_since(request.POST.get("shown", ""))
    sprint = practice.n if practice.mode == "sprint" else 0
    try:
        scored = scoring.score(cookie, ticket, answer, timezone.now(), taken, practice.run(ticket), sprint)
    except scoring.TooFast:
        message = f"That is over the limit of {scoring.ANSWERS_A_MINUTE:,} answers a minute, so it was not saved."
        return _refused(request, panel, 429, message)
    except DATABASE_ERRORS as error:
        log.error("An answer was not saved: %s", error)
        message = "Your answer was not saved, because the database is busy or unavailable. Try again in a moment."
        return _refused(request, panel, 503, message)
    panel = replace(panel, learner=scored.learner, streak=learners.tally_of(scored.learner).streak)
    if practice.mode == "misses":  # it was scored long ago, so nothing was stored, and the new answer is marked
        return _render(request, panel.verdict(answer))
    return _render(request, panel.verdict(scored.answer, scored.repeated))
