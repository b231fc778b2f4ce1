"""How costs grow with a learner's history, and with the number of variants."""

import re
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import quote

from rulebook.engine.loading.library import BOOK
from tests.servers import Visitor, serving

from .client import CSRF, Client, data_folder
from .pages import SEARCHES, every_question


def history(server, attempts):
    """The cookie of a learner who has really given that many answers: on several devices, to keep within the limit."""
    questions, rng, cookies = every_question(), Random(1), []
    for _ in range(attempts // 1000):
        device = Client(server)
        cookies.append(device.learner)
        for _ in range(1000):
            device.request(rng.choice(questions))
            device.answer()
    owner, *others = (Visitor(server, {"learner": cookie, "csrftoken": CSRF}) for cookie in cookies)
    for other in others:
        owner.post("/progress/code/", {})
        code = re.search(r'class="code">([\w-]+)<', owner.get("/progress/").text)[1]
        assert other.post("/progress/join/", {"code": code}).status == 302
    return cookies[0]


def learner_rows():
    with data_folder() as data, serving(data) as server:
        learners = [Client(server, learner) for learner in [history(server, 1_000), history(server, 10_000)]]
        times = {"An answer": ([], []), "The progress page": ([], [])}
        for _ in range(150):
            for place, client in enumerate(learners):
                client.request("/train/razz/winners/")
                times["An answer"][place].append(client.answer())
                times["The progress page"][place].append(client.request("/progress/"))
    for work, (few, many) in times.items():
        ratio = median(many) / median(few)
        yield (
            f"{work}, after 10,000 attempts",
            f"{median(many) * 1e3:.2f} ms",
            f"{ratio:.2f}× after 1,000",
            "about 1×",
            ratio < 1.25,
        )


def with_copies(copies):
    """Seconds to start and answer a first search, and for a search once warm, with the book copied so many times."""
    with data_folder() as data:
        (data / "variants").mkdir(parents=True)
        for copy in range(copies):
            for path in BOOK.glob("*.md"):
                text = re.sub(r'^(name = ".*)"', rf'\1 {copy}"', path.read_text(encoding="utf-8"), flags=re.M)
                (data / "variants" / f"{path.stem}-{copy}.md").write_text(text, encoding="utf-8")
        start = perf_counter()
        with serving(data) as server:
            client = Client(server)
            client.request("/variants/?q=razz")
            started = perf_counter() - start
            return started, median(client.request(f"/variants/?q={quote(query)}") for query in SEARCHES * 30)


def rows():
    yield from learner_rows()
    for work, few, many in zip(("Start-up", "A search"), with_copies(0), with_copies(9), strict=True):
        yield (
            f"{work}, with ten times the games",
            f"{many * 1e3:,.1f} ms",
            f"{many / few:.1f}× with the book alone",
            "at most 10×",
            many <= 10 * few,
        )
