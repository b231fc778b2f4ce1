"""How costs grow with the number of variants."""

import re
from statistics import median
from time import perf_counter
from urllib.parse import quote

from benchmarks.client import Client, data_folder
from benchmarks.pages import SEARCHES
from rulebook.engine.loading.library import BOOK
from tests.servers import serving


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
    for work, few, many in zip(("Start-up", "A search"), with_copies(0), with_copies(9), strict=True):
        yield (
            f"{work}, with ten times the games",
            f"{many * 1e3:,.1f} ms",
            f"{many / few:.1f}× with the book alone",
            "at most 10×",
            many <= 10 * few,
        )
