"""Backs up and restores the data folder. Each works on a private draft, which is checked and then renamed.

A backup is a copy of the SQLite database with one more table, which holds the folder's other files.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook.engine.errors import InputError
from rulebook.engine.words import listed
from rulebook.library.figures.stored_figures import FILE_NAME as FIGURES_FILE

from .data_folder_and_secret_key import DATABASE_FILE, KEY_FILE, VARIANTS, data_dir, given_key, writable_data_dir
from .sqlite_files import connect, in_use, keep_private, parts

_BESIDES = (VARIANTS, FIGURES_FILE, KEY_FILE)  # what the data folder holds besides the database
_REPLACED = ".replaced-"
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
        files = _files_in(database.parent)
        if given_key():
            files.pop(KEY_FILE, None)
        with _draft_beside(file) as draft:
            _copy_in_use(database, draft)
            _check(draft, database)
            _pack(draft, files)
            draft.replace(file)
    own = sum(name.startswith(f"{VARIANTS}/") for name in files)
    print(f"Backed up the database, and {own} {'file' if own == 1 else 'files'} from {VARIANTS}/, to {file}.")
    if KEY_FILE in files:
        print("The backup holds the site’s secret key, so keep it private.")
    elif given_key():
        print("Set the same STUDBOOK_SECRET_KEY wherever you restore it.")


def restore(file: Path) -> None:
    """What is replaced is kept beside it, so that restoring the wrong file loses nothing."""
    _require_sqlite()
    folder = writable_data_dir()
    if in_use(folder / DATABASE_FILE):
        raise InputError("The database is in use. Stop the server, then restore. Nothing was changed.")
    database = (folder / DATABASE_FILE).resolve()
    with _explained(f"Cannot restore from {file}", file), _draft_beside(database) as draft:
        _copy_at_rest(file, draft)
        _check(draft, file)
        files = _unpack(draft, file)
        if files is None and file.suffix.startswith(_REPLACED):
            files = _files_in(file.parent, file.suffix) or None
        with TemporaryDirectory(prefix=".studbook-", dir=folder) as staging:
            drafts = {} if files is None else _staged(files, Path(staging), folder)
            kept = _swap(drafts | {database: draft}, database)
    if kept:
        print(f"What was replaced is kept in {listed(kept.values())}.")
    print(f"Restored from {file}.")
    if database in kept:
        print(f"To undo this, restore {kept[database]}")
    if files is None:
        print("It held only the database, so variants/ and the secret key are as they were.")


def _files_in(folder: Path, suffix: str = "") -> dict[str, bytes]:
    """What a data folder holds besides its database, by path. With a suffix, what one restore replaced."""
    files = {}
    for name in _BESIDES:
        top = folder / f"{name}{suffix}"
        for path in (top, *top.rglob("*")):
            if path.is_file():
                files[Path(name, path.relative_to(top)).as_posix()] = path.read_bytes()
    return files


def _pack(draft: Path, files: dict[str, bytes]) -> None:
    with connect(draft) as connection:
        connection.executescript("BEGIN; DROP TABLE IF EXISTS files; CREATE TABLE files (path TEXT, content BLOB)")
        connection.executemany("INSERT INTO files VALUES (?, ?)", files.items())
        connection.execute("COMMIT")


def _unpack(draft: Path, source: Path) -> dict[str, bytes] | None:
    """Takes the files out of the draft. None if it is only a database."""
    with connect(draft) as connection:
        if not connection.execute("PRAGMA table_info(files)").fetchall():
            return None
        files = dict(connection.execute("SELECT CAST(path AS TEXT), CAST(content AS BLOB) FROM files"))
        connection.executescript("PRAGMA secure_delete=ON; DROP TABLE files")
    for path in files:
        if path.partition("/")[0] not in _BESIDES or ".." in Path(path).parts:
            raise _malformed(source, f"it holds a file, {path}, that has no place in a data folder")
    return files


def _staged(files: dict[str, bytes], staging: Path, folder: Path) -> dict[Path, Path]:
    """Writes the files out, and gives the draft for each place in the data folder. The same files need none."""
    if files == _files_in(folder):
        return {}
    (staging / VARIANTS).mkdir(0o700)
    for name, content in files.items():
        (staging / name).parent.mkdir(parents=True, exist_ok=True)
        (staging / name).touch(0o600)
        (staging / name).write_bytes(content)
    return {folder / path.name: path for path in staging.iterdir()}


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


def _check(draft: Path, source: Path) -> None:
    """Also leaves the draft as one file that is safely on the disk."""
    with connect(draft) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise _malformed(source, "it fails SQLite’s integrity check")
        if not connection.execute("PRAGMA table_info(trainer_attempt)").fetchall():
            raise _malformed(source, "it has no table of answers")
        connection.execute("PRAGMA journal_mode=DELETE")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _swap(drafts: dict[Path, Path], database: Path) -> dict[Path, Path]:
    """Puts each draft in its place by renaming, which needs no room on the disk. Gives what each set aside."""
    suffix = next(f"{_REPLACED}{n}" for n in count(1) if not _is_taken(database, f"{_REPLACED}{n}"))
    aside = dict(zip(parts(database), parts(database.with_suffix(suffix)), strict=True))
    aside |= {place: Path(f"{place}{suffix}") for place in drafts if place != database}
    moves = [(place, kept) for place, kept in aside.items() if place.exists()]
    if database.exists():
        keep_private(database)
    _give_to_owner(drafts.values(), database if database.exists() else database.parent)
    with ExitStack() as undo:
        for source, target in [*moves, *((draft, place) for place, draft in drafts.items())]:
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()
    for _, kept in moves:
        with suppress(OSError):
            kept.rmdir()  # only an empty folder goes
    return {place: kept for place, kept in moves if place in drafts and kept.exists()}


def _is_taken(database: Path, suffix: str) -> bool:
    return any(part.exists() for part in parts(database.with_suffix(suffix))) or any(data_dir().glob(f"*{suffix}"))


def _give_to_owner(drafts: Iterable[Path], model: Path) -> None:
    """Under sudo, the server's own user must still be able to read them."""
    if os.name == "posix":
        owner = model.stat()
        for draft in drafts:
            for path in (draft, *draft.rglob("*")):
                with suppress(PermissionError):
                    os.chown(path, owner.st_uid, owner.st_gid)
