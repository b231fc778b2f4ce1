"""Reads a Markdown file with TOML front matter."""

import re
import tomllib
from pathlib import Path
from typing import Any

from rulebook.engine.errors import InputError

from .file_limits import MAX_FILE_BYTES

_FRONT_MATTER = re.compile(
    r"(?P<before>\s*\+\+\+[^\S\n]*\n)(?P<toml>.*?)^[^\S\n]*\+\+\+[^\S\n]*$(?P<body>.*)", re.M | re.S
)


def read_page(path: Path) -> tuple[dict[str, Any], str]:
    """The front matter and the Markdown after it."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 1024} KB.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}.") from None
    return split_page(text)


def split_page(text: str) -> tuple[dict[str, Any], str]:
    parts = _FRONT_MATTER.match(text)
    if not parts:
        raise InputError("the file must start with a line of +++, then its settings, then another line of +++.")
    # Blank lines keep TOML's line numbers the file's own. A page copied from the web often has no-break spaces.
    toml = "\n" * parts["before"].count("\n") + parts["toml"].replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(toml), parts["body"].strip()
    except (ValueError, RecursionError) as error:
        curly = ' Use straight quotes ("), not curly ones.' if re.search(r"=\s*[“”‘’]", toml) else ""
        raise InputError(f"the settings are not valid TOML: {str(error)[:200]}.{curly}") from None
