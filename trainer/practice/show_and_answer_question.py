"""A question's own page, which shows it and takes its answer, and the links that lead to the next one."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import push_url, replace_url

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.library.database_busy_or_down import DATABASE_ERRORS
from rulebook.library.error_log import log
from rulebook.library.game_by_slug import variant_or_404
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx
from trainer.drills.drills_for_each_game import DRILLS, skills_of
from trainer.drills.link_tokens import NotAToken, Outdated, QuestionRef, read_ref
from trainer.drills.question import Answer
from trainer.progress import save_answer
from trainer.progress.current_learner import Visit, locked_learner

from ..progress.timing_and_flash import milliseconds_since
from .mix_review_into_set import MixMode
from .mode_base_class import Mode, NewQuestion
from .mode_from_link import named_mode
from .question_and_verdict_screen import opening, refused, shown, verdict
from .retry_misses import Replaying, miss_asked_again
from .set_of_ten import OneDrillMode
from .view_decorators import deals


@require_http_methods(["GET", "HEAD", "POST"])
@deals
def question(request: HttpRequest, slug: str, drill: str, token: str) -> HttpResponse:
    mode = named_mode(request.GET) or OneDrillMode.at(slug, drill, request.GET)
    visit = Visit(request, rules_from_url=True)
    retry = mode if isinstance(mode, Replaying) and mode.replays else None
    if retry and (screen := retry.own_miss(token, visit)):
        return miss_asked_again(retry, screen, visit)
    variant = variant_or_404(slug).under(visit.rules.house)
    if drill not in DRILLS:
        raise Http404("There is no such kind of question.")
    try:
        ref = read_ref(variant, drill, token)
        mode.check(ref)
        if retry:
            return miss_asked_again(retry, replace(mode.screen(ref, visit), scores=False), visit)
        if request.method == "POST":
            return visitors.remember(request, _answer(mode, ref, visit))
        return shown(request, mode.as_it_stands(ref, visit))
    except NotAToken:
        raise Http404("That is not the address of a question. It may have been cut short when it was copied.") from None
    except Outdated:
        message = "This question is out of date: the rules or the dealing have changed since it was dealt."
        again = link(reverse("drill", args=(slug, drill)), visit.rules.query)
        fresh = again if skills_of(variant, drill) else reverse("train")
        return problem(request, 410, "That hand has gone", message, (fresh, "Deal a new question"))


def _answer(mode: Mode, ref: QuestionRef, visit: Visit) -> HttpResponse:
    request = visit.request
    try:
        answer = ref.question.read_answer(dict(request.POST.lists()))
        _store(mode, ref, answer, visit)
    except InputError as error:
        context = mode.as_it_stands(ref, visit)
        if "verdict" in context:
            return shown(request, context)
        return refused(request, visit.without_database(lambda: mode.screen(ref, visit)), 400, str(error))
    except save_answer.Repeated:
        return shown(request, mode.as_it_stands(ref, Visit(request, rules_from_url=True)))
    except save_answer.TooFast:
        status = 429
        message = f"That is over the limit of {save_answer.ANSWERS_A_MINUTE:,} answers a minute, so it was not saved."
    except DATABASE_ERRORS as error:
        log.error("An answer was not saved: %s", error)
        status = 503
        message = "Your answer was not saved, because the database is busy or unavailable. Try again in a moment."
    else:
        screen = visit.without_database(lambda: mode.screen(ref, visit))
        if screen.speed_mode:
            return next_of(mode.following(ref), visit)
        # This answer may be the one that ends the introductions, and the table must not move under the verdict.
        introduces = screen.introduces or "introduced" in request.POST
        return shown(request, verdict(replace(screen, introduces=introduces), answer))
    return refused(request, mode.screen(ref, visit.without_learner()), status, message)


def _store(mode: Mode, ref: QuestionRef, answer: Answer, visit: Visit) -> None:
    """Nothing is dealt while the learner is locked, since dealing may have to wait at the gate."""
    attempt = save_answer.attempt_at(ref, answer, answered_at=visit.now, utc_offset=visit.utc_offset)
    attempt.milliseconds = milliseconds_since(visit.request.POST.get("shown", ""))
    with locked_learner(visitors.ensure_cookie(visit.request)) as learner:
        visit.learner = learner
        mode.enter(attempt, ref, visit)
        if mode.bookmarked:
            learner.bookmark = {"query": urlencode(mode.following(ref).fields), "rules": dict(visit.rules.query)}
        visit.tally = save_answer.store(learner, attempt)


def next_of(mode: Mode, visit: Visit) -> HttpResponse:
    """Has a mode deal. htmx gets a new question at once, with its address, and so saves the trip of a redirect."""
    dealt, request = mode.deal(visit), visit.request
    if not isinstance(dealt, NewQuestion):
        return HttpResponseRedirect(dealt)
    if not from_htmx(request):
        return HttpResponseRedirect(dealt.mode.url_of(dealt.ref))
    screen = visit.without_database(lambda: dealt.mode.screen(dealt.ref, visit))
    # Back should leave a sprint, and not step through it.
    return (replace_url if screen.speed_mode else push_url)(shown(request, opening(screen)), screen.action)


@require_safe
@deals
def new_question(request: HttpRequest, slug: str, drill: str) -> HttpResponse:
    return next_of(OneDrillMode.at(slug, drill, request.GET), Visit(request))


@require_safe
@deals
def next_question(request: HttpRequest) -> HttpResponse:
    return next_of(named_mode(request.GET) or MixMode.read(request.GET), Visit(request))
