"""A pool of threads that reuses the one that worked last."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Job = tuple[Future[Any], Callable[[], Any]]


class Threads(Executor):
    """`ThreadPoolExecutor` takes its threads in turn. Each has its own database connection, whose cache is emptied
    whenever another writes, so a server with little to do is quicker if it keeps to one."""

    def __init__(self, most: int, name: str) -> None:
        self._name, self._unstarted, self._lock = name, most, Lock()
        self._idle: list[SimpleQueue[_Job]] = []  # each thread's inbox, the latest last
        self._waiting: deque[_Job] = deque()

    def submit(self, work: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        job: tuple[Future[_T], Callable[[], _T]] = Future(), partial(work, *args, **kwargs)
        with self._lock:
            if not self._idle and self._unstarted:
                inbox = SimpleQueue[_Job]()
                Thread(target=self._serve, args=[inbox], name=self._name, daemon=True).start()
                self._idle.append(inbox)
                self._unstarted -= 1
            if self._idle:
                self._idle.pop().put(job)
            else:
                self._waiting.append(job)
        return job[0]

    def _serve(self, inbox: SimpleQueue[_Job]) -> None:
        while True:
            self._do(inbox, *inbox.get())

    def _do(self, inbox: SimpleQueue[_Job], future: Future[Any], work: Callable[[], Any]) -> None:
        """The thread is free again before anyone hears the result, so the next job finds it."""
        report = None
        if future.set_running_or_notify_cancel():
            try:
                report = partial(future.set_result, work())
            except BaseException as error:
                report = partial(future.set_exception, error)
        with self._lock:
            if self._waiting:
                inbox.put(self._waiting.popleft())
            else:
                self._idle.append(inbox)
        if report:
            report()
