"""The application that `studbook serve` runs. Each kind of work has its own threads, so none can hold up another."""

from concurrent.futures import Executor, ThreadPoolExecutor

from django.conf import settings
from django.urls import Resolver404, resolve

from rulebook.web import heavy

from . import wsgi
from .bridge import Bridge
from .errand_runner import ErrandRunner
from .serving import THREADS

_PAGES = ThreadPoolExecutor(THREADS, "pages")
_DATABASE = ThreadPoolExecutor(THREADS, "database")
_HEAVY = ThreadPoolExecutor(heavy.RUNNING + heavy.WAITING + 1, "heavy")  # the spare one turns the rest away


def threads_for(path: str) -> Executor:
    try:
        view = resolve(path).func
    except Resolver404:
        return _PAGES
    if heavy.is_heavy(view):
        return _HEAVY
    return _DATABASE if view.__module__.startswith("trainer.") else _PAGES


application = Bridge(wsgi.application, threads_for, settings.DATA_UPLOAD_MAX_MEMORY_SIZE, ErrandRunner(_DATABASE))
