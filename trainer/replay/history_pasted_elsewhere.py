"""Offers a replay to someone who pastes a history where cards or a search belong."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

from rulebook.engine.histories.split_file_into_hands import looks_like_history
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx

from .pages_and_downloads import form_page
from .upload_form import HistoryForm

_FIELDS = ("q", "hand", "up", "name", "text")  # of the search, the judge, the odds, and the judge's reader of cards


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """It stands before the Guard, since a history is often longer than any link may be."""

    def respond(request: HttpRequest) -> HttpResponse:
        typed = (text for field in _FIELDS for text in request.GET.getlist(field))
        if request.method != "GET" or not (history := next(filter(looks_like_history, typed), "")):
            return get_response(request)
        if request.path.endswith(".json"):
            return problem(request, 400, "", f"That is a hand history. Replay it at {reverse('replay')}.")
        if from_htmx(request):
            return HttpResponseClientRedirect(link(reverse("replay"), {"offered": 1}))
        whole = history if "\n" in history else ""  # a box of one line has run its lines together, or cut it short
        response = form_page(request, HistoryForm(initial={"history": whole}), offered=True)
        add_never_cache_headers(response)
        return response

    return respond
