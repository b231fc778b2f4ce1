"""Adds the content security policy, which is the same for every page, and keeps crawlers from private pages."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from rulebook.library.saved_games import ADDRESS

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


class Headers(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response["Content-Security-Policy"] = POLICY
        if _is_private(request, response):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response


def _is_private(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether it is only for those who have its link: its address holds a token, or it names a saved game."""
    if request.resolver_match and "token" in request.resolver_match.kwargs:
        return True
    shown = "" if response.streaming else response.content.decode(errors="replace")
    return bool(ADDRESS.search(request.get_full_path() + shown))
