"""The course: lessons in Markdown, each ending in a few live questions."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.urls import reverse

from rulebook.engine.loading.split_front_matter import read_page
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.search.indexed_pages import Document
from rulebook.web.links_and_qr_codes import link
from rulebook.web.markdown_to_html import plain
from trainer.models.learners import Learner

from .deals_for_a_lesson import Exercise
from .stakes_in_lessons import amounts_in_words

FOLDER = Path(__file__).parent
PARTS = {1: "The rules", 2: "Playing well"}
COACHED = {"players": 4, "opponents": "easy", "coach": "on"}


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    number: int
    source: str  # Markdown, with names in braces for the amounts that follow a table's stakes
    exercises: tuple[Exercise, ...]
    title: str
    summary: str
    part: int = 1
    coached_game: str = ""  # of the coached hand that follows it, if one does

    @property
    def part_title(self) -> str:
        return PARTS[self.part]

    @property
    def text(self) -> str:
        return self.text_at(STANDARD)

    def text_at(self, house: House) -> str:
        return self.source.format_map(amounts_in_words(house))

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.slug])

    @property
    def coached_hand(self) -> str:
        """The link to it."""
        return link(reverse("play", args=[self.coached_game]), COACHED) if self.coached_game else ""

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
        return next((each for each in lessons().values() if each.number == self.number + 1), None)

    @property
    def previous(self) -> "Lesson | None":
        return next((each for each in lessons().values() if each.number == self.number - 1), None)


@cache
def lessons() -> Mapping[str, Lesson]:
    """Files are named with their order and their slug, as in 01-hand-ranks.md."""
    found = {}
    for place, path in enumerate(sorted(FOLDER.glob("*.md")), 1):
        (front, text), slug = read_page(path), path.stem.partition("-")[2]
        exercises = tuple(Exercise(**exercise) for exercise in front.pop("questions"))
        found[slug] = Lesson(slug, place, text, exercises, **front)
    return found


def answered_by(learner: Learner | None) -> set[str]:
    """The runs of the course's questions that a learner has answered."""
    if learner is None:
        return set()
    runs = [lesson.run(number) for lesson in lessons().values() for number in lesson.numbers]
    return set(learner.attempts.filter(run__in=runs).values_list("run", flat=True).distinct())


def unfinished(answered: Collection[str]) -> list[Lesson]:
    return [lesson for lesson in lessons().values() if lesson.unanswered(answered)]


def place(answered: Collection[str], last_opened: str) -> Lesson | None:
    """Where to carry on: the lesson last opened or, once that is finished, the next that is not."""
    left = unfinished(answered)
    start = lessons()[last_opened].number if last_opened in lessons() else 0
    return next((lesson for lesson in left if lesson.number >= start), left[0] if left else None)


def documents() -> Iterator[Document]:
    for lesson in lessons().values():
        yield Document("Lesson", lesson.url, lesson.title, (), lesson.summary, plain(lesson.text))
