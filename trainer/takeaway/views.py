"""Taking one's progress away, and deleting it."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.library import visitors
from rulebook.library.cookies import keep
from rulebook.web.links import link
from trainer.practice.views.lessons import PLACE_COOKIE
from trainer.progress import learners

from .export import pieces
from .transfer_views import CODE_COOKIE


@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="studbook-progress.json"'}
    return StreamingHttpResponse(pieces(learners.find(request)), content_type="application/json", headers=headers)


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    visitors.erase(request)
    response = HttpResponseRedirect(link(reverse("progress"), {"done": "deleted"}))
    for name in (visitors.COOKIE, PLACE_COOKIE, CODE_COOKIE):
        keep(response, name, "")
    return response
