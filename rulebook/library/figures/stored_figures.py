"""Stores the measured figures: the book's in the package, and a table's own in its data folder."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NotRequired, TypedDict

from rulebook.engine.analysis.play_measured_hands import Counts, rules_digest, sample_digest
from rulebook.engine.rules.variant import Variant

FILE_NAME = "measured.json"
SHIPPED = Path(__file__).with_name(FILE_NAME)


class Measurement(TypedDict):
    rules: str
    sample: str
    example: NotRequired[int]  # the seed of the first example hand, which can take many deals to find
    tables: dict[str, Counts]  # by the number of players


def records_in(path: Path) -> dict[str, Measurement]:
    """Figures can always be measured again, so a missing or damaged file simply holds none."""
    try:
        return _read(path, path.stat().st_mtime_ns)
    except (OSError, ValueError):
        return {}


@lru_cache(maxsize=4)
def _read(path: Path, version: int) -> dict[str, Measurement]:
    return dict(json.loads(path.read_bytes()))


def record_for(variant: Variant, data_dir: Path) -> Measurement | None:
    """The figures measured under exactly this variant's rules, if there are any."""
    paths = (data_dir / FILE_NAME,) if variant.own else (SHIPPED, data_dir / FILE_NAME)
    for path in paths:
        record = records_in(path).get(variant.moved_from or variant.slug if path == SHIPPED else variant.slug)
        if record and record["rules"] == variant.derived(rules_digest):
            return record
    return None


def is_current(variant: Variant, record: Measurement | None) -> bool:
    return record is not None and (record["rules"], record["sample"]) == (rules_digest(variant), sample_digest(variant))
