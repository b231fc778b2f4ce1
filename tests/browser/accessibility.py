"""Has axe look for WCAG 2.2 AA violations on a page, and checks that the page does not scroll sideways."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults

from tests.browser.driving import settled

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
RUN_AXE = "runOnly => axe.run({ runOnly, resultTypes: ['violations'] }).then(({ violations }) => ({ violations }))"

LOOKS = [
    pytest.param({}, id="phone"),
    pytest.param({"color_scheme": "dark", "viewport": {"width": 1280, "height": 800}, "has_touch": False}, id="desk"),
]


def check(page):
    """A light page is also checked in the dark, which changes nothing but its colours."""
    settled(page)
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    # A bar that sticks to the foot of the window covers whatever is scrolled under it, so show the whole page.
    page.set_viewport_size({"width": width, "height": page.evaluate("document.documentElement.scrollHeight")})
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    _expect_no_violation(page, WCAG, page.url)
    if page.evaluate("matchMedia('(prefers-color-scheme: light)').matches"):
        page.emulate_media(color_scheme="dark")
        _expect_no_violation(page, COLOUR_RULES, f"{page.url} in the dark")
        page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": width, "height": 640})


def _expect_no_violation(page, rules, where):
    results = AxeResults(page.evaluate(RUN_AXE, rules))
    assert results.violations_count == 0, f"{where}\n{results.generate_report()}"
