"""The trainer as people use it: every kind of question, then sets and sprints with a short history and a long one."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from benchmarks.client import HEAVY, Client, Row, cost_row, site
from rulebook.engine import variants
from tests.pages import as_form, question_at, wrong_answer
from trainer.drills.drills_for_each_game import drills_of, skills_of

HISTORY = 200
ROUNDS = 3
WITH_ODDS = ("favourite", "call", "outs", "decide")
NEXT = r'id="next"[^>]*href="([^"]+)"'


def every_question() -> list[tuple[str, str]]:
    """The drill and address of each skill of each game, at each level in turn."""
    skills = [
        (game.slug, drill.name, skill.name)
        for game in variants().values()
        for drill in drills_of(game)
        for skill in skills_of(game, drill.name)
    ]
    return [
        (drill, f"/train/{slug}/{drill}/?skill={skill}&level={at % 3 + 1}")
        for at, (slug, drill, skill) in enumerate(skills)
    ]


def answer(client: Client, url: str, rng: Random, htmx: bool = False) -> float:
    """Four answers in five are right."""
    question = question_at(url)
    given = question.right_answer if rng.random() < 0.8 else wrong_answer(question)
    return client.request(url, as_form(question, given), htmx)


def one_sitting(client: Client, rng: Random) -> Iterator[tuple[str, float]]:
    def answer_here() -> float:
        if "data-looked" in client.text:  # a table to remember comes before its question
            client.request(client.found(NEXT), htmx=True)
        return answer(client, client.found(r'<form method="post" action="([^"]+)" hx-post'), rng, htmx=True)

    onward = "/train/next/"
    for _ in range(10):
        yield "A set’s next question", client.request(onward, htmx=True)
        answer_here()
        onward = client.found(NEXT)
    yield "A set’s summary", client.request(onward)
    yield "A review’s next question", client.request("/train/next/?mode=review")
    client.request("/sprint/", {"start": ""})
    for _ in range(10):
        yield "A sprint’s answer and next question", answer_here()
    yield "The Train page", client.request("/train/")
    yield "The progress page", client.request("/progress/")


def sittings(client: Client, rng: Random, who: str) -> Iterator[Row]:
    costs = defaultdict(list)
    for _ in range(ROUNDS):
        for work, seconds in one_sitting(client, rng):
            costs[work].append(seconds)
    return (cost_row(f"{work}, {who}", seconds) for work, seconds in costs.items())


def rows() -> Iterator[Row]:
    rng = Random(1)
    plain: list[float] = []
    with_odds: list[float] = []
    answers = []
    with site() as client:
        for drill, url in rng.sample(every_question(), HISTORY):
            (with_odds if drill in WITH_ODDS else plain).append(client.request(url))
            answers.append(answer(client, client.url, rng))
        yield cost_row("A new question", plain)
        yield cost_row("A new question that needs odds or the coach", with_odds, HEAVY)
        yield cost_row("Grading and storing an answer", answers)
        yield from sittings(client, rng, f"after {HISTORY:,} answers")
        yield from sittings(Client(client.server), rng, "for a beginner")
