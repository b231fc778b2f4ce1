"""Builds addresses."""

from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote_plus, urlencode

from django.urls import reverse

_quoted = lru_cache(maxsize=256)(quote_plus)  # most links are made of the same few words


@lru_cache(maxsize=512)
def path_to(name: str, *parts: str) -> str:
    """`reverse`, remembered, for an address that many pages link to."""
    return reverse(name, args=parts)


def link(path: str, *queries: Mapping[str, object], anchor: str = "") -> str:
    fields = {name: value for each in queries for name, value in each.items()}
    if query := fields and urlencode(fields, doseq=True, safe=",/", quote_via=_quoted):
        path += f"?{query}"
    return f"{path}#{anchor}" if anchor else path
