"""Stores the measured figures: the book's in the package, and a table's own in its data folder."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import NotRequired, TypedDict

from tqdm import tqdm

from rulebook.engine.analysis.example_hand_search import example_seed
from rulebook.engine.analysis.play_measured_hands import HANDS, Counts, measure, rules_digest, sample_digest
from rulebook.engine.errors import InputError
from rulebook.engine.loading.slugs_parents_and_folders import Library
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import did_you_mean, quoted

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


def measure_command(folder: Path, slugs: Sequence[str], every: bool, book: bool) -> None:
    """Measures the games named, or else those whose figures are missing or stale."""
    library = Library(folder / "variants")
    for fault in library.faults:
        print(f"Skipped {fault}", file=sys.stderr)
    variants = {slug: variant for slug, variant in library.variants.items() if not (book and variant.own)}
    for slug in slugs:
        if slug not in variants:
            raise InputError(f"There is no variant {quoted(slug)}. {did_you_mean(slug, variants)}")
    path = SHIPPED if book else folder / FILE_NAME
    wanted = [variants[slug] for slug in dict.fromkeys(slugs)] or [
        variant
        for variant in sorted(variants.values(), key=lambda variant: not variant.own)
        if every or not is_current(variant, record_for(variant, path.parent))
    ]
    if wanted:
        measure_into(path, wanted, folder / "variants")
        print(f"Saved the figures in {path}.")
    else:
        print("All the figures are current. To measure them again anyway, add --all.")


def measure_into(path: Path, variants: Sequence[Variant], folder: Path) -> None:
    """Measures on every core. The file is saved after each variant, so an interrupted run keeps what it finished."""
    records = dict(records_in(path))
    sizes = {variant: range(2, variant.players + 1) for variant in variants}
    pool = ProcessPoolExecutor()
    try:
        jobs = {(v, players): pool.submit(_measure, folder, v.slug, players) for v in variants for players in sizes[v]}
        with tqdm(total=len(jobs) * HANDS, unit=" hands") as bar:
            for variant in variants:
                bar.set_description(variant.name)
                tables = {}
                for players in sizes[variant]:
                    tables[str(players)] = jobs[variant, players].result()
                    bar.update(HANDS)
                records[variant.slug] = Measurement(
                    rules=rules_digest(variant),
                    sample=sample_digest(variant),
                    example=example_seed(variant, 0),
                    tables=tables,
                )
                _save(path, records)
    finally:
        pool.shutdown(cancel_futures=True)


def _save(path: Path, records: dict[str, Measurement]) -> None:
    lines = (f"{json.dumps(slug)}:{json.dumps(records[slug], separators=(',', ':'))}" for slug in sorted(records))
    draft = path.with_suffix(".part")
    draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    draft.replace(path)


_library = cache(Library)


def _measure(folder: Path, slug: str, players: int) -> Counts:
    return measure(_library(folder).variants[slug], players)
