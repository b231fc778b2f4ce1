"""Turns whatever goes wrong into a page that says what happened and what to do."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from rulebook.engine.errors import InputError
from rulebook.library.database_busy_or_down import DATABASE_ERRORS
from rulebook.library.error_log import log, route_of
from rulebook.library.game_by_slug import NoSuchGame

from . import heavy_work_gate
from .responses import from_htmx, page, varied

LONGEST_ADDRESS = 4000


def problem(
    request: HttpRequest, status: int, title: str, message: str, onward: tuple[str, str] | None = None
) -> HttpResponse:
    """htmx does not swap an error, so it gets just the message, which the page shows in its live region."""
    if request.path.endswith(".json"):
        return JsonResponse({"error": message}, status=status, json_dumps_params={"ensure_ascii": False})
    if from_htmx(request):
        return varied(HttpResponse(message, "text/plain; charset=utf-8", status))
    return page(request, "web/error_page.html", {"title": title, "message": message, "onward": onward}, status=status)


def form_limit(path: str) -> int:
    return int(settings.UPLOAD_LIMITS.get(path, settings.FORM_LIMIT))


class Guard(MiddlewareMixin):
    """Refuses over-long links and forms, and answers for bad input, a full gate and a missing database."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if len(request.META.get("QUERY_STRING", "")) + len(request.path) > LONGEST_ADDRESS:
            return _refusal(request, f"That link is too long: the limit is {LONGEST_ADDRESS:,} characters.")
        length, limit = str(request.META.get("CONTENT_LENGTH", "")), form_limit(request.path)
        if length.isdecimal() and int(length) > limit:
            size = f"{limit // 1_000_000} MB" if limit > 1_000_000 else f"{limit // 1024} KB"
            return _refusal(request, f"That form is too large: the limit is {size}.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            return _refusal(request, str(error))
        if isinstance(error, heavy_work_gate.Busy):
            message = "The server is working out other people’s hands, so it has not started on yours."
            response = problem(request, 503, "Busy for a moment", f"{message} Try again in a moment.")
            response["Retry-After"] = str(heavy_work_gate.PATIENCE)
            add_never_cache_headers(response)
            return response
        if isinstance(error, DATABASE_ERRORS):
            log.error("The database failed during %s: %s", route_of(request), error)
            message = "The database is not answering, so nothing was changed. Try again in a moment."
            return problem(request, 503, "What is saved is out of reach", f"{message} The book’s own pages still work.")
        return None


def _refusal(request: HttpRequest, message: str) -> HttpResponse:
    return problem(request, 400, "That link doesn’t work" if request.method == "GET" else "That didn’t work", message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This server does not answer to that name. Its owner can add the name to STUDBOOK_HOSTS."
    else:
        message = "The request was too large, or could not be read."
    return problem(request, 400, "That didn’t work", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Nothing was saved, because the page was out of date or cookies are off. Reload it and try again."
    return problem(request, 403, "Please try that again", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "That is not yours to change", str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NoSuchGame) and not from_htmx(request):
        context = {"title": "Page not found", "message": str(exception), "meant": exception.meant}
        return page(request, "web/error_page.html", context, status=404)
    told = exception.args and isinstance(exception.args[0], str)
    return problem(request, 404, "Page not found", exception.args[0] if told else "There is no page at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    message = "That was our fault, and it has been logged. Please try again."
    return problem(request, 500, "Something went wrong", message)
