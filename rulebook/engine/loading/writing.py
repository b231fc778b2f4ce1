"""Writes a variant out as a file that reads back the same."""

import tomli_w

from rulebook.engine.rules.variant import Variant


def written(variant: Variant) -> str:
    """The file stands alone: it names no parent, and has its spec's amounts, not any table's."""
    about = {"name": variant.name, "summary": variant.summary, "aliases": variant.aliases, "family": variant.family}
    return f"+++\n{tomli_w.dumps(about | variant.spec.written())}+++\n{variant.prose}\n"
