"""Backs up and restores the SQLite database. Each works on a private draft, which is checked and then renamed."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook.engine.errors import InputError

from .data import DATABASE_FILE, data_dir, writable_data_dir
from .sqlite_files import connect, is_busy, keep_private, parts

_MALFORMED = ("SQLITE_NOTADB", "SQLITE_CORRUPT")
_READ_ONLY = ("SQLITE_CANTOPEN", "SQLITE_READONLY")


def back_up(file: Path) -> None:
    _require_sqlite()
    database = data_dir() / DATABASE_FILE
    with _explained(f"Cannot back up to {file}", database):
        if file.exists():
            raise InputError(f"{file} already exists. Choose a new name for the backup.")
        if not database.exists():
            raise InputError(f"There is no database to back up in {database.parent}.")
        with _draft_beside(file) as draft:
            _copy_in_use(database, draft)
            _finish(draft, database)
            draft.replace(file)
    print(f"Backed up to {file}.")


def restore(file: Path) -> None:
    """What is replaced is kept beside the database, so that restoring the wrong file loses nothing."""
    _require_sqlite()
    database = (writable_data_dir() / DATABASE_FILE).resolve()
    with _explained(f"Cannot restore from {file}", file), _draft_beside(database) as draft:
        _copy_at_rest(file, draft)
        _finish(draft, file)
        kept = _swap(draft, database)
    if kept.exists():
        print(f"The database as it was is kept in {kept}.")
    print(f"Restored from {file}.")


def _require_sqlite() -> None:
    if os.environ.get("DATABASE_URL"):
        raise InputError("DATABASE_URL is set, so use that database’s own tools, such as pg_dump and pg_restore.")


@contextmanager
def _explained(failure: str, source: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{failure}: {(error.strerror or str(error)).lower()}. Nothing was changed.") from None
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(_MALFORMED):
            raise _malformed(source, str(error)) from None
        raise InputError(f"{failure}: {error}. Nothing was changed.") from None


def _malformed(source: Path, cause: str) -> InputError:
    return InputError(f"{source} is damaged, or is not a Studbook database: {cause}. Nothing was changed.")


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".studbook-", dir=target.parent) as folder:
        draft = Path(folder) / DATABASE_FILE
        keep_private(draft)
        yield draft


def _copy_in_use(source: Path, draft: Path) -> None:
    """SQLite's own backup sees one moment, even while the site is serving."""
    try:
        with connect(source) as reader, connect(draft) as writer:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master")  # gives up on a lock, where `backup` never would
            reader.backup(writer)
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(_READ_ONLY):
            raise
        _copy_at_rest(source, draft)  # SQLite has no -shm file and cannot make one, so nothing is serving from it


def _copy_at_rest(source: Path, draft: Path) -> None:
    """Writes nothing beside the source, and takes any log along, because the newest answers may be there."""
    shutil.copyfile(source, draft)
    for part, copy in zip(parts(source.resolve())[1:], parts(draft)[1:], strict=True):
        with suppress(FileNotFoundError):
            shutil.copyfile(part, copy)


def _finish(draft: Path, source: Path) -> None:
    """Checks the draft, and leaves it as one file that is safely on the disk."""
    with connect(draft) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise _malformed(source, "it fails SQLite’s integrity check")
        if not connection.execute("PRAGMA table_info(trainer_attempt)").fetchall():
            raise _malformed(source, "it has no table of answers")
        connection.execute("PRAGMA journal_mode=DELETE")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _swap(draft: Path, database: Path) -> Path:
    """Only renames, which needs no room on the disk. Gives the name under which an old database is kept."""
    names = (database.with_suffix(f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(part.exists() for part in parts(name)))
    if database.exists():
        _require_idle(database)
        keep_private(database)
    if os.name == "posix":  # under sudo, the server's own user must still be able to read it
        owner = (database if database.exists() else database.parent).stat()
        with suppress(PermissionError):
            os.chown(draft, owner.st_uid, owner.st_gid)
    with ExitStack() as undo:
        for part, aside in zip(parts(database), parts(kept), strict=True):
            if part.exists():
                part.replace(aside)
                undo.callback(aside.replace, part)
        draft.replace(database)
        undo.pop_all()
    return kept


def _require_idle(database: Path) -> None:
    """A server would go on writing to the old file. Any other fault is no reason to refuse: it is why one restores."""
    try:
        with connect(database, timeout=1) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if is_busy(error):
            raise InputError("The database is in use. Stop the server, then restore. Nothing was changed.") from None
