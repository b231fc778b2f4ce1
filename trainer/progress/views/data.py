"""Taking one's progress away, and deleting it."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.web.preferences import keep, link
from trainer.lessons.views import PLACE_COOKIE

from .. import learners
from ..export import pieces
from .devices import CODE_COOKIE


@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="studbook-progress.json"'}
    return StreamingHttpResponse(pieces(learners.find(request)), content_type="application/json", headers=headers)


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    if cookie := learners.cookie_of(request):
        with transaction.atomic():
            learners.lock(cookie).delete()
    response = HttpResponseRedirect(link(reverse("progress"), {"done": "deleted"}))
    for name in (learners.COOKIE, PLACE_COOKIE, CODE_COOKIE):
        keep(response, name, "")
    return response
