"""Marks tests by what they use, leaves the slow ones to --all, and ends a run by saying what did not run."""

from collections import Counter
from pathlib import Path

import pytest

from tests.servers import serving

BROWSER_TESTS = Path(__file__).resolve().parent / "browser"
DATABASE_FIXTURES = {"db", "transactional_db", "database"}
# The marks that keep a test out of the default run. A test with several is counted under the first.
SLOW = {
    "browser": "in a browser",
    "server": "on a real server",
    "budget": "of work budgets",
    "more_games": "of games outside the covering set",
    "slow": "marked slow",
}
LEFT_OUT = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run browser, real-server and other slow tests")


def slow_kind(item):
    return next((kind for kind in SLOW if item.get_closest_marker(kind)), None)


def mark(item):
    imported = vars(item.module)
    if item.path.is_relative_to(BROWSER_TESTS):
        item.add_marker("browser")
    elif imported.get("serving") is serving or "server" in item.fixturenames:
        item.add_marker("server")
    if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames) or "POSTGRES" in imported:
        item.add_marker("database")
    if slow_kind(item):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        mark(item)
    yield  # to -m and -k
    quick = [item for item in items if not slow_kind(item)]
    # Whoever asks only for slow tests means them to run.
    if quick and not config.getoption("--all"):
        config.stash[LEFT_OUT] = dict(Counter(filter(None, map(slow_kind, items))))
        items[:] = quick


def pytest_sessionfinish(session):
    """Under xdist only the workers collect, and each collects everything."""
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["left_out"] = session.config.stash.get(LEFT_OUT, {})


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    if left_out := getattr(node, "workeroutput", {}).get("left_out"):
        node.config.stash[LEFT_OUT] = left_out


def last_line(left_out, skipped):
    kinds = ", ".join(f"{left_out[kind]:,} {words}" for kind, words in SLOW.items() if kind in left_out)
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    skips = "; ".join(f"{count} ({reason})" for reason, count in reasons.items())
    return f"Left out: {f'{kinds} (--all runs them)' if kinds else 'nothing'}. Skipped: {skips or 'nothing'}."


def pytest_unconfigure(config):
    """This is the only hook that comes after pytest's own count."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and terminal.stats and not hasattr(config, "workeroutput"):
        terminal.write_line(last_line(config.stash.get(LEFT_OUT, {}), terminal.stats.get("skipped", [])))
