"""The Python that the manual shows."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize(
    ("page", "name"), [("architecture.md", "high_score"), ("bots.md", "Coach"), ("odds.md", "position_from")]
)
def test_the_example_runs_with_the_names_that_people_rely_on(page, name):
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)
    names = {}
    exec(example, names)
    assert name in names
