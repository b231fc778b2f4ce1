"""A warm server's pages, beside a bare Django view on the same server program."""

import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import quote

from benchmarks.client import Client, data_folder
from rulebook.engine import variants
from rulebook.project.serving import THREADS
from tests.pages import right_form
from tests.servers import serving
from trainer.drills.registry import drills_of, skills_of

BARE = [sys.executable, "-m", "granian", "--interface=wsgi", f"--blocking-threads={THREADS}", "benchmarks.bare"]
BLOCK = 60
SEARCHES = ["baseball", "7 card stud", "hi lo", "folow the quen", "heinz57", "spade", "wild", "no peek", "chi", "horse"]
HEAVIEST = [
    "/",
    "/variants/",
    "/variants/serial-regicide/",
    "/rules/",
    "/judge/",
    "/learn/hand-ranks/",
    "/train/kings/winners/?level=3",
    "/play/baseball/",
    "/odds/",
    "/build/?from=baseball",
    "/tonight/",
    "/train/",
    "/progress/",
    "/daily/",
]


def every_question():
    """Each skill of each drill of each variant, at each level in turn."""
    skills = [(v.slug, d.name, s.name) for v in variants().values() for d in drills_of(v) for s in skills_of(v, d.name)]
    return [
        f"/train/{slug}/{drill}/?skill={skill}&level={at % 3 + 1}" for at, (slug, drill, skill) in enumerate(skills)
    ]


def one_pass(site, bare, rng):
    """Each kind of request runs in blocks. Taking turns would slow the bare view, and flatter the rest."""
    times, slugs, questions = defaultdict(list), list(variants()), every_question()
    rng.shuffle(questions)
    for start in range(0, len(questions), BLOCK):
        times["bare"] += [bare.request("/") for _ in range(BLOCK)]
        times["page"] += [site.request(f"/variants/{slug}/") for slug in slugs]
        times["search"] += [site.request(f"/variants/?q={quote(query)}") for query in SEARCHES * 5]
        dealt = [(site.request(url), site.url) for url in questions[start : start + BLOCK]]
        times["question"] += [seconds for seconds, _ in dealt]
        answers = [(url, right_form(url)) for _, url in dealt]
        times["answer"] += [site.request(url, answer) for url, answer in answers]
    return times


def rows():
    root = str(Path(__file__).parents[2])
    with data_folder() as data, serving(data) as server, serving(data, command=BARE, PYTHONPATH=root) as yardstick:
        site, bare, rng = Client(server), Client(yardstick), Random(1)
        one_pass(site, bare, rng)
        site = Client(server)
        times = one_pass(site, bare, rng)
        weight = max(map(site.weight, HEAVIEST))
    unit = median(times["bare"])
    yield "The bare view", f"{unit * 1e3:.2f} ms", "1×", "none", True
    for work, seconds, target in (
        ("A variant’s page", median(times["page"]), 3),
        ("A search", median(times["search"]), 6),
        ("A new question, median", median(times["question"]), 10),
        ("A new question, p99", quantiles(times["question"], n=100)[98], 60),
        ("Grading and storing an answer", median(times["answer"]), 10),
    ):
        yield (
            work,
            f"{seconds * 1e3:.2f} ms",
            f"{seconds / unit:.1f}× the bare view",
            f"at most {target}×",
            seconds <= target * unit,
        )
    yield "First visit, heaviest page", f"{weight / 1000:.0f} KB", "compressed", "at most 80 KB", weight <= 80_000
