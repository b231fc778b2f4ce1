"""Lets a view use the database without its own thread ever waiting on it.

Under `studbook serve`, `errand` stops the view, a database thread does the job, and the view runs again from the top
and finds the result ready. So a view must change nothing before its last errand, except through one. Under any other
server the job is simply done in place.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse

ENVIRON_KEY = "studbook.errands"

_T = TypeVar("_T")


class Errand(BaseException):
    """It is not an Exception, so that Django lets it through to the server."""

    def __init__(self, key: Hashable, job: Callable[[], Any], optional: bool) -> None:
        self.key, self.job, self.optional = key, job, optional


@dataclass(slots=True)
class Errands:
    """One request's."""

    handed_over: bool = False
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
        if errands.handed_over:
            raise Errand(key, job, optional)
        errands.done[key] = attempted(job)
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
