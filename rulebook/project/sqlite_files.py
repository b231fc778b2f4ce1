"""Looks after SQLite's files: the database, and the log beside it that takes each write first."""

import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",  # takes the write lock before reading, so two answers at once queue up
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
}
_LOCK_FILE = "serving.lock"


def parts(database: Path) -> list[Path]:
    """The database and the files that SQLite may keep beside it, which make sense only together."""
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def connect(database: Path, timeout: float = 3) -> "closing[sqlite3.Connection]":
    """Never creates the file."""
    address = f"{database.absolute().as_uri()}?mode=rw"
    return closing(sqlite3.connect(address, timeout=timeout, uri=True, isolation_level=None))


def keep_private(database: Path) -> None:
    """Makes the file if need be, for its owner alone. SQLite gives the other parts the same permissions."""
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)
    for part in parts(database):
        with suppress(FileNotFoundError, PermissionError):
            part.chmod(part.stat().st_mode & 0o700)


def empty_log(connection: sqlite3.Connection) -> bool:
    """Moves everything from the log into the database, unless someone is using it."""
    busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


@cache
def announce_server(database: Path) -> sqlite3.Connection:
    """A server opens the database only during a request. So, for `in_use`, it keeps reading an empty one beside it."""
    lock = database.with_name(_LOCK_FILE)
    keep_private(lock)
    connection = sqlite3.connect(lock, isolation_level=None)
    connection.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    return connection  # the cache holds it open for as long as the process lasts


def in_use(database: Path) -> bool:
    """Whether a server is running on it, or any program has it open. A damaged or missing file is not in use."""
    for file in (database.with_name(_LOCK_FILE), database):
        try:
            with connect(file, timeout=1) as connection:
                connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if is_busy(error):
                return True
    return False


def is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")
