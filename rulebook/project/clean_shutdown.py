"""However the server is ended, it frees its port and leaves the database in one file."""

import multiprocessing
import os
import signal
import sqlite3
import sys
import threading
from collections.abc import Callable

from rulebook.library.error_log import log

from .data_folder_and_secret_key import sqlite_file
from .sqlite_files import connect, empty_log
from .wipe_deleted_data import Wiper

SECONDS_TO_FINISH = 4  # for open requests: long enough for an answer that is waiting on the database


def hang_up_hook() -> Callable[[], None]:
    """Granian reloads when its terminal closes. The hook makes it stop instead, or under nohup carry on."""
    if sys.platform == "win32":
        return lambda: None
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def hook() -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN if ignored else lambda *_: signal.raise_signal(signal.SIGTERM))

    return hook


def follow_main_process() -> None:
    """For a worker, which stops when the main process says so, or is gone."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if main := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=[main.join], daemon=True).start()


def _exit_after(wait: Callable[[], None]) -> None:
    wait()
    try:
        settle_database()
    finally:
        os._exit(1)


def settle_database() -> None:
    if not ((file := sqlite_file()) and file.exists()):
        return
    Wiper(file).wipe()
    try:
        with connect(file) as connection:
            empty_log(connection)
    except sqlite3.Error as error:
        log.error("Could not tidy %s (%s). Keep any -wal file beside it, which may hold answers.", file, error)
