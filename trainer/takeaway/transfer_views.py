"""Getting a transfer code, and entering one. Both end in a redirect, so Back and reload repeat nothing.

A code must stay out of URLs, and so out of logs. It crosses the redirect in a cookie that lasts as long as it does.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from rulebook.engine.words import one_line
from rulebook.library import table_and_cookie, table_merging, visitors
from rulebook.web.links_and_qr_codes import link
from trainer.models.learners import Learner

from . import transfer_codes
from .transfer_codes import Outcome

CODE_COOKIE = "transfer-code"
TYPED_COOKIE = "typed-code"
LONGEST_TYPED = 100  # characters

_REFUSALS: dict[str, str] = {
    Outcome.OWN: "This device already has that progress. Enter the code on the other one.",
    Outcome.SPENT: "That code has been used, or is more than ten minutes old. Get a new one on the other device.",
    Outcome.UNKNOWN: "There is no such code. Check it against the other device, or get a new one there.",
}


def _back(**query: str) -> HttpResponse:
    return HttpResponseRedirect(link(reverse("progress"), query, anchor="devices"))


def _hand_over(response: HttpResponse, name: str, code: str) -> None:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_signed_cookie(
        name, code.encode().hex(), max_age=transfer_codes.LIFETIME, secure=secure, httponly=True, samesite="Lax"
    )


def _handed_over(request: HttpRequest, name: str) -> str:
    return bytes.fromhex(request.get_signed_cookie(name, "", max_age=transfer_codes.LIFETIME) or "").decode()


def context(request: HttpRequest, learner: Learner | None) -> dict[str, Any]:
    """What the progress page says about codes."""
    code, refusal = _handed_over(request, CODE_COOKIE), _REFUSALS.get(request.GET.get("refused", ""))
    expiry = transfer_codes.expiry(code, learner) if code else None
    live = bool(expiry and expiry > timezone.now())
    return {
        "code": code if live else "",
        "code_used": bool(expiry and not live and learner and learner.visitor.devices.count() > 1),
        "code_error": refusal,
        "typed": _handed_over(request, TYPED_COOKIE) if refusal else "",
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def get_code(request: HttpRequest) -> HttpResponse:
    response = _back()
    if request.method == "POST":
        with table_and_cookie.changing(request):  # which takes in what only this browser's cookies hold
            code = transfer_codes.new_code(visitors.ensure_cookie(request), timezone.now())
        _hand_over(response, CODE_COOKIE, code)
        table_and_cookie.expect_other_browsers(request)
    return visitors.remember(request, response)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def use_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _back()
    typed = one_line(request.POST.get("code", ""))[:LONGEST_TYPED]
    table_and_cookie.table_of(request)  # which takes in what only this browser's cookies hold
    outcome = transfer_codes.redeem(visitors.ensure_cookie(request), typed, timezone.now())
    if outcome in _REFUSALS:
        response = _back(refused=outcome)
        _hand_over(response, TYPED_COOKIE, typed)
    else:
        with table_and_cookie.changing(request) as table:
            asks = table_merging.differences(table)
        table_and_cookie.expect_other_browsers(request)
        joined = link(reverse("progress"), {"done": outcome})
        response = HttpResponseRedirect(link(reverse("table"), anchor="differences") if asks else joined)
    return visitors.remember(request, response)
