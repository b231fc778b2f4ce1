"""Copies the SQLite database with SQLite's own backup, which is safe while the site is serving."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from rulebook.engine.errors import InputError

from .data import DATABASE_FILE, writable_data_dir


def back_up(file: Path) -> None:
    if file.exists():
        raise InputError(f"{file} already exists. Choose a new name for the backup.")
    _copy(_database(), file)
    print(f"Backed up to {file}.")


def restore(file: Path) -> None:
    """What is replaced is kept beside the database, so that restoring the wrong file loses nothing."""
    database = _database()
    _check(file)
    if database.exists():
        kept = next(path for n in range(1, 10**6) if not (path := database.with_suffix(f".replaced-{n}")).exists())
        try:
            _copy(database, kept)
        except InputError:  # too damaged to read, so move it aside as it is
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{database}{suffix}")).exists():
                    part.replace(f"{kept}{suffix}")
        print(f"The database as it was is kept in {kept}.")
    _copy(file, database)
    print(f"Restored from {file}.")


def _database() -> Path:
    if os.environ.get("DATABASE_URL"):
        raise InputError("DATABASE_URL is set, so use that database’s own tools, such as pg_dump and pg_restore.")
    return writable_data_dir() / DATABASE_FILE


def _open(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True))


def _check(path: Path) -> None:
    try:
        with _open(path) as database:
            database.execute("SELECT count(*) FROM trainer_attempt")
    except sqlite3.Error as error:
        raise InputError(f"{path} is not a Studbook database: {error}.") from None


def _copy(source: Path, target: Path) -> None:
    _check(source)
    try:
        with _open(source) as reader, closing(sqlite3.connect(target)) as writer:
            reader.backup(writer)
    except sqlite3.Error as error:
        raise InputError(f"Cannot copy {source} to {target}: {error}.") from None
