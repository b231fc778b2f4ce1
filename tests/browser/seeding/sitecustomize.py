"""Loaded by the browser tests' server. Its deals then follow from the name of the test that is running."""

import os
import random
import secrets
import sys
from collections import Counter
from pathlib import Path

DEALERS = (
    "trainer.progress.current_learner",
    "trainer.models.hands",
    "rulebook.host.planner_page",
    "rulebook.host.guests_and_summary",
)

_drawn, _init, _token_hex = Counter(), random.Random.__init__, secrets.token_hex


def _seed():
    """None for any caller but those that deal."""
    if (caller := sys._getframe(2).f_globals["__name__"]) not in DEALERS:
        return None
    key = Path(os.environ["RUNNING_TEST_FILE"]).read_text(), DEALERS.index(caller)
    _drawn[key] += 1
    return repr((key, _drawn[key]))


def _seeded_init(self, x=None):
    _init(self, _seed() if x is None else x)


def _seeded_token_hex(size=None):
    return random.Random(seed).randbytes(size).hex() if (seed := _seed()) else _token_hex(size)


random.Random.__init__, secrets.token_hex = _seeded_init, _seeded_token_hex
