"""The course: lessons in Markdown, each ending in a few live questions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulebook.catalogue.search import Document
from rulebook.engine.loading.front_matter import read_page
from rulebook.web.markup import plain

FOLDER = Path(__file__).parent


class Exercise(NamedTuple):
    variant: str
    drill: str
    skill: str
    level: int = 1


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    number: int
    title: str
    summary: str
    text: str
    exercises: tuple[Exercise, ...]

    @property
    def url(self) -> str:
        return f"/learn/{self.slug}/"

    @property
    def following(self) -> "Lesson | None":
        return next((lesson for lesson in lessons().values() if lesson.number == self.number + 1), None)


@cache
def lessons() -> Mapping[str, Lesson]:
    """Files are named with their order and their slug, as in 01-hand-ranks.md."""
    found = {}
    for number, path in enumerate(sorted(FOLDER.glob("*.md")), 1):
        (front, text), slug = read_page(path), path.stem.partition("-")[2]
        exercises = tuple(Exercise(**exercise) for exercise in front["questions"])
        found[slug] = Lesson(slug, number, front["title"], front["summary"], text, exercises)
    return found


def finished(answered: Mapping[str, int]) -> list[Lesson]:
    return [lesson for lesson in lessons().values() if answered.get(lesson.slug, 0) >= len(lesson.exercises)]


def place(answered: Mapping[str, int], last_opened: str) -> Lesson | None:
    """Where to carry on: the lesson last opened or, once that is finished, the next that is not."""
    left = [lesson for lesson in lessons().values() if lesson not in finished(answered)]
    start = lessons()[last_opened].number if last_opened in lessons() else 0
    return next((lesson for lesson in left if lesson.number >= start), left[0] if left else None)


def documents() -> Iterator[Document]:
    for lesson in lessons().values():
        yield Document("Lesson", lesson.url, lesson.title, (), lesson.summary, plain(lesson.text))
