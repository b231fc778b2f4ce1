"""Lets a view use the database without its own thread being held up by it.

Under `studbook serve`, a database thread does the job. Unless that takes only a moment, `errand` stops the view, which
later runs again from the top and finds the result ready. So a view must change nothing before its last errand, except
through one. Under any other server the job is simply done in place.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse

ENVIRON_KEY = "studbook.errands"

_T = TypeVar("_T")


class Errand(NamedTuple):
    key: Hashable
    job: Callable[[], Any]
    optional: bool


@dataclass(slots=True)
class Errands:
    """One request's."""

    hand_over: Callable[[Errand], Future[Any]] | None = None  # gives the outcome, or stops the view
    done: dict[Hashable, Future[Any]] = field(default_factory=dict)
    private: bool = False  # the reply shows something that crawlers should leave alone


_current = ContextVar[Errands | None]("errands", default=None)


def attempted(job: Callable[[], _T]) -> Future[_T]:
    outcome = Future[_T]()
    try:
        outcome.set_result(job())
    except Exception as error:
        outcome.set_exception(error)
    return outcome


def errand(key: Hashable, job: Callable[[], _T], optional: bool = False) -> _T:
    """Does the job once in a request. An optional one raises TimeoutError unless the database answers promptly."""
    if (errands := _current.get()) is None:
        return job()
    if key not in errands.done:
        errands.done[key] = errands.hand_over(Errand(key, job, optional)) if errands.hand_over else attempted(job)
    result: _T = errands.done[key].result()
    return result


def keep_from_crawlers() -> None:
    if errands := _current.get():
        errands.private = True


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        errands = request.META.get(ENVIRON_KEY) or Errands()
        token = _current.set(errands)
        try:
            response = get_response(request)
        finally:
            _current.reset(token)
        if errands.private:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return respond
