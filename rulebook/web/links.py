"""Builds addresses."""

from collections.abc import Mapping
from urllib.parse import urlencode


def link(path: str, *queries: Mapping[str, object], anchor: str = "") -> str:
    fields = {name: value for each in queries for name, value in each.items()}
    if query := urlencode(fields, doseq=True, safe=",/"):
        path += f"?{query}"
    return f"{path}#{anchor}" if anchor else path
