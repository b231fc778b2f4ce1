"""A gate for views that compute for long, so that a crowd of them never holds up the other pages."""

from collections.abc import Callable
from functools import wraps
from threading import BoundedSemaphore
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from .errors import failure

RUNNING = 2  # they share one interpreter, so more would finish no sooner
WAITING = 4
PATIENCE = 2  # seconds to wait for a turn

View = Callable[..., HttpResponse]

_places = BoundedSemaphore(RUNNING + WAITING)
_turns = BoundedSemaphore(RUNNING)


def heavy(view: View) -> View:
    """All of a worker's heavy views share one gate. A request that finds no room gets a 503, and runs nothing."""

    @wraps(view)
    def gated(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not _places.acquire(blocking=False):
            return _busy(request)
        try:
            if not _turns.acquire(timeout=PATIENCE):
                return _busy(request)
            try:
                return view(request, *args, **kwargs)
            finally:
                _turns.release()
        finally:
            _places.release()

    vars(gated)["heavy"] = True  # other decorators copy this mark to their own wrappers
    return gated


def is_heavy(view: Callable[..., Any]) -> bool:
    return hasattr(view, "heavy")


def _busy(request: HttpRequest) -> HttpResponse:
    message = "The server is working out other people’s hands, so it has not started on yours. Try again in a moment."
    response = failure(request, 503, "Busy for a moment", message)
    response["Retry-After"] = str(PATIENCE)
    add_never_cache_headers(response)
    return response
