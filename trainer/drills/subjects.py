"""The subjects under which a learner looks for a skill, with an example of each skill."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Subject(NamedTuple):
    slug: str
    title: str
    examples: Mapping[str, str]  # by the name of the skill, in teaching order


SUBJECTS: tuple[Subject, ...] = tuple(
    Subject(**subject) for subject in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["subjects"]
)
