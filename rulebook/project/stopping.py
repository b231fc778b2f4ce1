"""However the server is ended, it frees its port and leaves the database in one file."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from .data import sqlite_file
from .sqlite_files import settle


def hang_up_hook(stop: Callable[..., None]) -> Callable[[], None]:
    """Granian reloads when its terminal closes. The hook makes it stop instead, or under nohup carry on."""
    if sys.platform == "win32":
        return lambda: None
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def hook() -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN if ignored else stop)

    return hook


def follow_main_process() -> None:
    """For a worker, which stops when the main process says so, or is gone."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if main := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=[main], daemon=True).start()


def _exit_after(main: BaseProcess) -> None:
    main.join()
    try:
        settle_database()
    finally:
        os._exit(1)


def settle_database() -> None:
    if (file := sqlite_file()) and file.exists():
        settle(file)
