"""A miss that kept too little to be asked again. Reading it is the only way to put it right."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from rulebook.library import visitors
from rulebook.web.responses import page
from trainer.models.attempts import Attempt
from trainer.progress import save_answer
from trainer.progress.stored_miss import on_show

from ..current_learner import Visit
from ..mode_from_link import named_mode
from ..retry_misses import ReviewMode
from .go_to_next_question import whole_page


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
