"""Wipes the last traces of deleted data from the SQLite file, at a moment when nobody will notice.

`secure_delete` blanks a deleted row, but not the copies left where SQLite had moved it from. Only rebuilding the file
removes those, and that locks out every writer. So a delete just leaves a marker beside the database. Each request that
opens the database touches the marker, which tells every worker how long the site has been idle.
"""

import sqlite3
import time
from contextlib import suppress
from os import utime
from pathlib import Path

from rulebook.library.error_log import log

from .sqlite_files import connect, empty_log, is_busy

IDLE_SECONDS = 2
BYTES_FOR_ANOTHER_SECOND = 10_000_000  # a longer rebuild waits for a longer silence


class Wiper:
    def __init__(self, database: Path) -> None:
        self.database, self.marker = database, database.with_name("wipe-due")

    def request(self, **signal: object) -> None:
        self.marker.touch(0o600)

    def postpone(self, **signal: object) -> None:
        with suppress(FileNotFoundError):
            utime(self.marker)

    def _last_use(self) -> float | None:
        """None if no wipe is due."""
        with suppress(FileNotFoundError):
            return self.marker.stat().st_mtime
        return None

    def watch(self) -> None:
        while True:
            time.sleep(1)
            if (used := self._last_use()) is None:
                continue
            if time.time() - used > IDLE_SECONDS + self.database.stat().st_size / BYTES_FOR_ANOTHER_SECOND:
                self.wipe()

    def wipe(self) -> None:
        """Does it now, if it is due. It gives way to any request that arrives, and then stays due."""
        if (used := self._last_use()) is None:
            return
        try:
            with connect(self.database, timeout=0) as connection:
                connection.set_progress_handler(lambda: self._last_use() != used, 1000)
                if empty_log(connection):  # or a long read would keep the old pages in any case
                    connection.execute("VACUUM")
                    if empty_log(connection) and self._last_use() == used:
                        self.marker.unlink(missing_ok=True)
        except sqlite3.Error as error:
            if not is_busy(error) and error.sqlite_errorname != "SQLITE_INTERRUPT":
                log.error("Could not wipe deleted data from %s: %s", self.database, error)
                self.postpone()
