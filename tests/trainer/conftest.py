from itertools import count
from random import Random

import pytest


@pytest.fixture(autouse=True)
def seeded_visits(monkeypatch):
    seeds = count()
    monkeypatch.setattr("trainer.modes.visit.Random", lambda: Random(next(seeds)))
