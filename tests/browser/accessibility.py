"""Has axe look for WCAG 2.2 AA violations on a page, and checks that the page does not scroll sideways."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.driving import settled

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# No WCAG rule needs the style sheets fetched again, and a fault is named by its HTML, which is cheaper than a selector.
OPTIONS = {"resultTypes": ["violations"], "preload": {"assets": ["media"]}, "selectors": False}
FIND_VIOLATIONS = """async (options) => (await axe.run(options)).violations.flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}\\n${node.failureSummary}`)
)"""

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
    violations = page.evaluate(FIND_VIOLATIONS, OPTIONS | {"runOnly": rules})
    assert not violations, "\n".join([where, *violations])
