"""A name that now lives in `outline`."""

from .outline import rules_by_key

__all__ = ["rules_by_key"]
