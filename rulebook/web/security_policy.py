"""Adds the content security policy, which is the same for every page, and keeps crawlers from saved games."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from rulebook.library.saved import ADDRESS

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        shown = "" if response.streaming else response.content.decode(errors="replace")
        if ADDRESS.search(request.get_full_path() + shown):  # a saved game is only for those who have its link
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return respond
