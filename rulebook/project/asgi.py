"""The application that `studbook serve` runs. Each kind of work has its own threads, so none can hold up another."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache
from typing import Any

from django.conf import settings
from django.urls import Resolver404, URLResolver, get_resolver

from rulebook.web import heavy

from . import wsgi
from .bridge import Bridge
from .errand_runner import ErrandRunner
from .serving import THREADS

_PAGES = ThreadPoolExecutor(THREADS, "pages")
_DATABASE = ThreadPoolExecutor(THREADS, "database")
_HEAVY = ThreadPoolExecutor(heavy.RUNNING + heavy.WAITING + 1, "heavy")  # the spare one turns the rest away


def threads_for(path: str) -> Executor:
    """Django will resolve the path again, so here its first part is enough wherever that settles the matter."""
    resolver = get_resolver()
    possible = _by_first_part(resolver).get(path[1:].partition("/")[0], {_PAGES})
    if len(possible) == 1:
        return next(iter(possible))
    try:
        return _threads_of(resolver.resolve(path).func)
    except Resolver404:
        return _PAGES


@cache
def _by_first_part(resolver: URLResolver) -> dict[str, set[Executor]]:
    found = defaultdict(set)
    for route, view in routes(resolver):
        found[route.partition("/")[0]].add(_threads_of(view))
    return dict(found)


def routes(resolver: URLResolver, prefix: str = "") -> Iterator[tuple[str, Callable[..., Any]]]:
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each, f"{prefix}{each.pattern}")
        else:
            yield f"{prefix}{each.pattern}", each.callback


def _threads_of(view: Callable[..., Any]) -> Executor:
    if heavy.is_heavy(view):
        return _HEAVY
    return _DATABASE if view.__module__.startswith("trainer.") else _PAGES


application = Bridge(wsgi.application, threads_for, settings.DATA_UPLOAD_MAX_MEMORY_SIZE, ErrandRunner(_DATABASE))
