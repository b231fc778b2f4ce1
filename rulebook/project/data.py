"""The data folder: the SQLite database, the generated secret key, and a table's own variants."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

DATABASE_FILE = "studbook.sqlite3"


def data_dir() -> Path:
    chosen = os.environ.get("STUDBOOK_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("studbook", appauthor=False)


def writable_data_dir() -> Path:
    """Makes the folder if need be, readable by its owner alone. Raises OSError if it cannot be written to."""
    folder = data_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "variants").mkdir(exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder


def secret_key() -> str:
    if given := os.environ.get("STUDBOOK_SECRET_KEY"):
        return given
    path = data_dir() / "secret-key"
    if not path.exists() or not path.stat().st_size:
        handle, draft = tempfile.mkstemp(dir=writable_data_dir())
        with open(handle, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(48))
        os.replace(draft, path)
    return path.read_text(encoding="ascii").strip()


def is_stateless() -> bool:
    """Whether the server can do without writing to its data folder."""
    return bool(os.environ.get("DATABASE_URL") and os.environ.get("STUDBOOK_SECRET_KEY"))
