"""What the default run covers, and what it says of the rest."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from rulebook.engine import variants
from tests.games import COVERING, sweep

ROOT = Path(__file__).parents[1]
SAMPLE = """
import pytest
def test_quick(): pass
def test_skipped(): pytest.skip("no cards")
@pytest.mark.more_games
def test_another_game(): pass
"""
WITH_A_SERVER = """
from tests.servers import serving
def test_served(): pass
"""


def rules(slugs):
    games = [variants()[slug] for slug in slugs]
    return [rule for game in games for rule in (*game.mechanics, *(planned.step for planned in game.plan))]


def kinds(slugs):
    return {type(rule) for rule in rules(slugs)}


def test_under_a_third_of_the_games_cover_every_kind_of_mechanic_in_the_book():
    assert kinds(COVERING) == kinds(variants())
    assert len(COVERING) < len(variants()) / 3


def test_a_sweep_of_some_games_has_them_all_and_covers_them_by_default():
    cases = sweep("slug", lambda variant: variant.wilds).args[1]
    wild = [slug for slug, variant in variants().items() if variant.wilds]
    assert [case.id for case in cases] == wild
    assert kinds([case.id for case in cases if not case.marks]) == kinds(wild)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "count", "last"),
    [
        (
            ["-n", "2"],
            "1 passed, 1 skipped",
            "Left out: 1 on a real server, 1 of games outside the covering set (--all runs them). "
            "Skipped: 1 (no cards).",
        ),
        (["--all"], "3 passed, 1 skipped", "Left out: nothing. Skipped: 1 (no cards)."),
        (["-m", "slow"], "2 passed, 2 deselected", "Left out: nothing. Skipped: nothing."),
        (["test_served.py"], "1 passed", "Left out: nothing. Skipped: nothing."),
    ],
)
def test_a_run_ends_with_its_count_and_then_what_did_not_run(tmp_path, arguments, count, last):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    (tmp_path / "test_served.py").write_text(WITH_A_SERVER)
    (tmp_path / "pytest.ini").write_text("[pytest]\nmarkers =\n slow\n server\n more_games")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.selection", "-p", "no:django", *arguments]
    output = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, text=True)
    assert output.splitlines()[-2].startswith(f"{count} in ")
    assert output.splitlines()[-1] == last
