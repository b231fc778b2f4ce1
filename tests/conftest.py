import gc
import json
from datetime import UTC, datetime
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.selection"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ENGINE_TESTS = Path(__file__).resolve().parent / "engine"
SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_collection_finish():
    """Dealing makes many short-lived objects and few cycles, so collect seldom, and never among what is loaded."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def seeded_views(request, monkeypatch):
    """The views deal at random. Here they deal the same sequence in every run."""
    if request.path.is_relative_to(ENGINE_TESTS):  # which run without Django
        return
    seeds, keys = count(), count(1)
    request.getfixturevalue("settings").SECRET_KEY = "the same in every run"  # a hand against bots is dealt from it
    monkeypatch.setattr("trainer.models.hands.Hand.new_key", lambda: f"{next(keys):020x}")
    for module in ("trainer.progress.current_learner", "rulebook.host.planner_page", "rulebook.host.lineup_editor"):
        monkeypatch.setattr(f"{module}.Random", lambda: Random(next(seeds)))


@pytest.fixture
def hasty_bots(monkeypatch):
    """Bots that think only briefly, for a test that is not about their strength."""
    monkeypatch.setattr("rulebook.engine.players.deciding.bots.EFFORT", 0.002)


@pytest.fixture
def shared():
    """Reads a file from the folder of rules sheets and recorded hands, which is kept outside the repository."""

    def read(name):
        if not (SHARED / name).exists():
            pytest.skip(f"../shared/{name} is absent")
        text = (SHARED / name).read_text(encoding="utf-8")
        return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else text

    return read


@pytest.fixture
def own_variants(settings, tmp_path, monkeypatch):
    """Puts files in a fresh data folder's variants/, and has the site read them."""
    from rulebook.library import book_and_folder_games

    def install(**files):
        settings.DATA_DIR = tmp_path
        (tmp_path / "variants").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "variants" / f"{name.replace('_', '-')}.md").write_bytes(text.encode())
        monkeypatch.setattr(book_and_folder_games, "_catalogue_in", cache(book_and_folder_games.Catalogue))
        return book_and_folder_games.catalogue()

    return install


@pytest.fixture
def clock(monkeypatch):
    """The site's time, which stands still until a test moves it."""
    clock = SimpleNamespace(now=datetime(2027, 3, 1, 12, tzinfo=UTC))
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    return clock
