"""The course: lessons in Markdown, each ending in a few live questions."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.urls import reverse

from rulebook.catalogue.search import Document
from rulebook.engine.loading.front_matter import read_page
from rulebook.web.markup import plain
from trainer.models import Learner

from .exercises import Exercise

FOLDER = Path(__file__).parent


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
        return reverse("lesson", args=[self.slug])

    @property
    def numbers(self) -> range:
        """Of its questions."""
        return range(1, len(self.exercises) + 1)

    def run(self, question_number: int) -> str:
        """What an attempt at one of its questions is stored under."""
        return f"lesson:{self.slug}:{question_number}"

    def unanswered(self, answered: Collection[str]) -> list[int]:
        return [number for number in self.numbers if self.run(number) not in answered]

    @property
    def following(self) -> "Lesson | None":
        return _numbered(self.number + 1)

    @property
    def previous(self) -> "Lesson | None":
        return _numbered(self.number - 1)


def _numbered(number: int) -> Lesson | None:
    return next((lesson for lesson in lessons().values() if lesson.number == number), None)


@cache
def lessons() -> Mapping[str, Lesson]:
    """Files are named with their order and their slug, as in 01-hand-ranks.md."""
    found = {}
    for number, path in enumerate(sorted(FOLDER.glob("*.md")), 1):
        (front, text), slug = read_page(path), path.stem.partition("-")[2]
        exercises = tuple(Exercise(**exercise) for exercise in front["questions"])
        found[slug] = Lesson(slug, number, front["title"], front["summary"], text, exercises)
    return found


def answered_by(learner: Learner | None) -> set[str]:
    """The runs of the course's questions that a learner has answered."""
    if learner is None:
        return set()
    runs = [lesson.run(number) for lesson in lessons().values() for number in lesson.numbers]
    return set(learner.attempts.filter(run__in=runs).values_list("run", flat=True).distinct())


def place(answered: Collection[str], last_opened: str) -> Lesson | None:
    """Where to carry on: the lesson last opened or, once that is finished, the next that is not."""
    left = [lesson for lesson in lessons().values() if lesson.unanswered(answered)]
    start = lessons()[last_opened].number if last_opened in lessons() else 0
    return next((lesson for lesson in left if lesson.number >= start), left[0] if left else None)


def documents() -> Iterator[Document]:
    for lesson in lessons().values():
        yield Document("Lesson", lesson.url, lesson.title, (), lesson.summary, plain(lesson.text))
