"""A miss met again. Its answer is not scored, but a right one takes it off the queue. The oldest are only shown."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.web.responses import page
from trainer.models.attempts import Attempt
from trainer.progress import save_answer
from trainer.progress.stored_miss import on_show

from ..current_learner import Visit
from ..mode_base_class import Mode
from ..mode_from_link import named_mode
from ..next_miss_to_review import ReviewMode
from ..question_and_verdict_screen import LOOKED, Screen, opening, verdict
from .go_to_next_question import refused, shown, whole_page


@require_http_methods(["GET", "HEAD", "POST"])
@whole_page
def miss(request: HttpRequest, number: int) -> HttpResponse:
    visit = Visit(request)
    attempt = Attempt.objects.filter(pk=number, learner=visit.learner, right=False).first()
    if attempt is None:
        raise Http404("There is no such miss of yours.")
    onward = (named_mode(request.GET) or ReviewMode(miss=number, number=1)).next_url({})
    if request.method == "POST":
        save_answer.put_right(visitors.cookie_of(request), number, visit.today)
        return HttpResponseRedirect(onward)
    return page(request, "progress/miss.html", {"miss": on_show(attempt), "onward": onward})


def miss_asked_again(mode: Mode, screen: Screen, visit: Visit) -> HttpResponse:
    request, miss = visit.request, Attempt.objects.filter(pk=mode.replays, learner=visit.learner, right=False)
    queued = miss.waiting().exists()
    if request.method != "POST":
        if miss.exists() and not queued:
            return shown(request, verdict(screen, screen.question.right_answer) | {"queued": True})
        return shown(request, opening(screen, LOOKED in request.GET))
    try:
        answer = screen.question.read_answer(dict(request.POST.lists()))
    except InputError as error:
        return refused(request, screen, 400, str(error))
    if queued and screen.question.is_right(answer):
        save_answer.put_right(visitors.cookie_of(request), mode.replays, visit.today)
    return shown(request, verdict(screen, answer) | {"queued": queued})
