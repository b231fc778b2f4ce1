"""`studbook measure` fills in the figures that are missing or stale."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from tqdm import tqdm

from rulebook.engine.analysis.example_hand_search import example_seed
from rulebook.engine.analysis.play_measured_hands import HANDS, Counts, measure, rules_digest, sample_digest
from rulebook.engine.errors import InputError
from rulebook.engine.loading.slugs_parents_and_folders import Library
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import did_you_mean, quoted
from rulebook.library.figures.stored_figures import FILE_NAME, SHIPPED, Measurement, is_current, record_for, records_in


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
