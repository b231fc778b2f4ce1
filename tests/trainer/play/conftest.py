import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def hasty(db, monkeypatch):
    """A coach that thinks only briefly, and remembers nothing of another test."""
    cache.clear()
    monkeypatch.setattr("rulebook.engine.explain.coach.advice.EFFORT", 0.1)
