import pytest


@pytest.fixture(autouse=True)
def hasty(db, monkeypatch):
    """A coach that thinks only briefly."""
    monkeypatch.setattr("rulebook.engine.explain.coach.coach.EFFORT", 0.1)
