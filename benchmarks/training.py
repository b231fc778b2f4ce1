"""The trainer as people use it, for a learner with a short history and one with a long one."""

import re
from collections import defaultdict
from html import unescape
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.client import CSRF, Client, data_folder
from benchmarks.pages import BARE, BLOCK, every_question
from tests.pages import question_at, wrong_answer
from tests.servers import Visitor, serving

ROUNDS = 12
HTMX = "HX-Request: true\r\n"
TARGETS = {
    "The next question of a set": 10,
    "An answer in a set": 10,
    "A sprint’s answer, with the next question": 20,
    "The next question of a review": 20,
    "A set’s summary": 30,
    "The home page": 15,
    "The Train page": 30,
    "The progress page": 50,
}


def form_for(url, rng):
    """Four answers in five are right."""
    question = question_at(url)
    return question.as_form(question.right_answer if rng.random() < 0.8 else wrong_answer(question))


def history(server, attempts):
    """The cookie of a learner who has really given that many answers: on several devices, to keep within the limit."""
    questions, rng, cookies = every_question(), Random(1), []
    for start in range(0, attempts, 1000):
        device = Client(server)
        cookies.append(device.learner)
        for _ in range(min(attempts - start, 1000)):
            device.request(rng.choice(questions))
            device.request(device.url, form_for(device.url, rng))
    owner, *others = (Visitor(server, {"learner": cookie, "csrftoken": CSRF}) for cookie in cookies)
    for other in others:
        owner.post("/progress/code/", {})
        code = re.search(r'class="code">([\w-]+)<', owner.get("/progress/").text)[1]
        assert other.post("/progress/join/", {"code": code}).status == 302
    return cookies[0]


def found(client, pattern):
    return unescape(re.search(pattern, client.text)[1])


def one_round(client, rng, times):
    def answer():
        url = found(client, r'<form method="post" action="([^"]+)" hx-post')
        return client.request(url, form_for(url, rng), HTMX)

    onward = "/train/next/"
    for _ in range(10):
        times["The next question of a set"].append(client.request(onward, headers=HTMX))
        times["An answer in a set"].append(answer())
        onward = found(client, r'id="next"[^>]*href="([^"]+)"')
    times["A set’s summary"].append(client.request(onward))
    times["The next question of a review"].append(client.request("/train/next/?mode=review"))
    client.request("/sprint/", {"start": ""})
    times["A sprint’s answer, with the next question"] += [answer() for _ in range(10)]
    for work, url in (("The home page", "/"), ("The Train page", "/train/"), ("The progress page", "/progress/")):
        times[work] += [client.request(url) for _ in range(3)]


def rows():
    root, rng, units = str(Path(__file__).parents[2]), Random(1), []
    with data_folder() as data, serving(data) as server, serving(data, command=BARE, PYTHONPATH=root) as yardstick:
        cookies = [history(server, 100), history(server, 10_000)]
        learners, bare = [(Client(server, cookie), defaultdict(list)) for cookie in cookies], Client(yardstick)
        for _ in range(ROUNDS):
            units += [bare.request("/") for _ in range(3 * BLOCK)]
            for client, times in learners:
                one_round(client, rng, times)
    unit = median(units)
    for work, target in TARGETS.items():
        few, many = (median(times[work]) for _, times in learners)
        measured, result = f"{few * 1e3:.1f} ms; {many * 1e3:.1f} ms", f"{few / unit:.1f}×; {many / unit:.1f}×"
        yield work, measured, f"{result} the bare view", f"at most {target}×", max(few, many) <= target * unit
