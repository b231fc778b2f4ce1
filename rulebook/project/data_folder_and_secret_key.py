"""The data folder: the SQLite database, the generated secret key, and a table's own variants."""

import os
import secrets
import tempfile
from pathlib import Path

import dj_database_url
from platformdirs import user_data_path

from rulebook.engine.errors import InputError

DATABASE_FILE = "studbook.sqlite3"
KEY_FILE = "secret-key"
VARIANTS = "variants"
KEY_LENGTH = 50


def data_dir() -> Path:
    chosen = os.environ.get("STUDBOOK_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("studbook", appauthor=False)


def writable_data_dir() -> Path:
    """Makes the folder if need be, readable by its owner alone. Raises OSError if it cannot be written to."""
    folder = data_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / VARIANTS).mkdir(exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder


def sqlite_file() -> Path | None:
    """The database, unless DATABASE_URL names one of another kind."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        return data_dir() / DATABASE_FILE
    return Path(dj_database_url.parse(url)["NAME"]) if url.startswith("sqlite:") else None


def given_key() -> str:
    """STUDBOOK_SECRET_KEY, if it is set. A key that could be guessed is refused."""
    key = os.environ.get("STUDBOOK_SECRET_KEY", "")
    if not key:
        return ""
    if len(key.strip()) < KEY_LENGTH:
        fault = "too short"
    elif _is_guessable(key):
        fault = "too easy to guess"
    else:
        return key
    raise InputError(
        f"STUDBOOK_SECRET_KEY is {fault}: it needs {KEY_LENGTH} or more random characters. Unset it, or make one with\n"
        'python3 -c "import secrets; print(secrets.token_urlsafe(48))"'
    )


def _is_guessable(key: str) -> bool:
    """Few characters, a short word repeated, or a key that Django marks as a placeholder."""
    runs = {key[at : at + 4] for at in range(len(key) - 3)}
    return len(set(key)) < 8 or len(runs) < 35 or key.startswith("django-insecure-")


def secret_key() -> str:
    if given := given_key():
        return given
    path = data_dir() / KEY_FILE
    if not path.exists() or not path.stat().st_size:
        handle, draft = tempfile.mkstemp(dir=writable_data_dir())
        with open(handle, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(48))
        os.replace(draft, path)
    return path.read_text(encoding="ascii").strip()
