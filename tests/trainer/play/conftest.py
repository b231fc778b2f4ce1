from itertools import count

import pytest


@pytest.fixture(autouse=True)
def seeded_and_hasty(db, monkeypatch, settings):
    """The same deals in every run, and a coach that thinks only briefly."""
    keys, settings.SECRET_KEY = count(1), "the same in every run"
    monkeypatch.setattr("trainer.play.sitting.new_key", lambda: f"{next(keys):020x}")
    monkeypatch.setattr("rulebook.engine.explain.coach.coach.EFFORT", 150)
