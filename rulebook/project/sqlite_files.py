"""Looks after SQLite's files: the database, and the log beside it that takes each write first."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

log = logging.getLogger("studbook")


def parts(database: Path) -> list[Path]:
    """The database and the files that SQLite may keep beside it, which make sense only together."""
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def connect(database: Path, timeout: float = 3) -> "closing[sqlite3.Connection]":
    """Never creates the file."""
    return closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=rw", timeout, uri=True, isolation_level=None))


def keep_private(database: Path) -> None:
    """Makes the file if need be, for its owner alone. SQLite gives the other parts the same permissions."""
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)
    for part in parts(database):
        with suppress(FileNotFoundError, PermissionError):
            part.chmod(part.stat().st_mode & 0o700)


def settle(database: Path) -> None:
    """Moves everything from the log into the database, so that a stopped server leaves one whole file."""
    try:
        with connect(database) as connection:
            _empty_log(connection)
            if connection.execute("PRAGMA freelist_count").fetchone()[0]:  # a delete that was never wiped
                _rebuild(connection)
                _empty_log(connection)
    except sqlite3.Error as error:
        log.error("Could not tidy %s (%s). Keep any -wal file beside it, which may hold answers.", database, error)


def wipe(database: Path) -> None:
    """Leaves no trace of deleted rows. If the database is busy, that finishes in the background."""
    wiping = threading.Thread(target=_wipe, args=[database], daemon=True)
    wiping.start()
    wiping.join(2)


def _wipe(database: Path) -> None:
    try:
        with connect(database, timeout=0.1) as connection:  # answers queue behind it while it waits
            for step in (_empty_log, _rebuild, _empty_log):
                while not step(connection):
                    time.sleep(0.5)
    except sqlite3.Error as error:
        log.error("Could not wipe deleted progress from %s: %s", database, error)


def _empty_log(connection: sqlite3.Connection) -> bool:
    busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def _rebuild(connection: sqlite3.Connection) -> bool:
    """secure_delete blanks a row, but not the copies left where SQLite had moved it from."""
    try:
        connection.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if not is_busy(error):
            raise
        return False
    return True


def is_busy(error: BaseException | None) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorname.startswith("SQLITE_BUSY")
