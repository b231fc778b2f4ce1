"""A real browser, against a server installed from a freshly built wheel."""

import os
import string
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import program
from tests.servers import serving

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
RUNNING = "running-test"  # the file from which the server takes its seed
FLAGS = ["--disable-background-networking", "--js-flags=--min-semi-space-size=32"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Each of xdist's workers has its own, so tests that run side by side share nothing."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--target", folder / "lib"]
    subprocess.run([*pip, *folder.glob("*.whl")], check=True)
    env = {"PYTHONPATH": str(folder / "lib")}
    where = [sys.executable, "-c", "import rulebook; print(rulebook.__file__)"]
    assert subprocess.check_output(where, cwd=folder, env=os.environ | env, text=True).startswith(str(folder))
    env["PYTHONPATH"] += os.pathsep + str(Path(__file__).with_name("seeding"))
    env |= {"RUNNING_TEST_FILE": str(folder / RUNNING), "STUDBOOK_SECRET_KEY": string.ascii_letters}
    with serving(folder / "data", command=[folder / "lib" / "bin" / "studbook"], **env) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="package")
def browser():
    """The headless shell is Chromium without its windows, and does the same work in half the time."""
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def seeded_site(site, request):
    """The deck is seeded from the test's name, so that it always gets the same cards."""
    (site.log.parent / RUNNING).write_text(request.node.name)
    return site


@pytest.fixture
def visit(browser, seeded_site, request):
    """Opens a page as a new visitor, on a small phone unless told otherwise."""
    contexts, problems, home = [], [], seeded_site.url
    # Drawing the cards as they fly in is a third of the browser's work, so only some tests have it
    usual = PHONE | {"reduced_motion": "no-preference" if request.node.get_closest_marker("moving") else "reduce"}

    def open_page(url="/", **options):
        contexts.append(browser.new_context(base_url=home, **usual | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(home) or problems.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
