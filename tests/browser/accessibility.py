"""Has axe look for WCAG 2.2 AA violations on a page, and checks that the page does not scroll sideways."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.driving import settled

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# No WCAG rule needs the style sheets fetched again, and a fault is named by its HTML, which is cheaper than a selector.
OPTIONS = {"resultTypes": ["violations"], "preload": {"assets": ["media"]}, "selectors": False}
FIND_VIOLATIONS = Path(__file__).with_name("find_violations.js").read_text()
MEASURE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight, 'axe' in window]"
DESK = {"width": 1280, "height": 800}


def check(page):
    """The page is checked in the dark too, which changes nothing but its colours."""
    settled(page)
    window = page.viewport_size
    _expect_no_violation(page, window, "light", WCAG)
    _expect_no_violation(page, page.viewport_size, "dark", COLOUR_RULES)
    _restore(page, window)


def check_phone_and_desk(page):
    """For a page opened at a phone's width. Open it without touch, or it will not look as it does under a mouse."""
    check(page)
    window = page.viewport_size
    _expect_no_violation(page, DESK, "dark", WCAG)
    _restore(page, window)


def _expect_no_violation(page, window, scheme, rules):
    where = f"{page.url} at {window['width']} px, {scheme}"
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(window)
    width, height, has_axe = page.evaluate(MEASURE)
    assert width <= window["width"], where
    # A bar that sticks to the foot of the window covers whatever is scrolled under it, so show the whole page.
    page.set_viewport_size(window | {"height": height})
    if not has_axe:
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(FIND_VIOLATIONS, [rules, OPTIONS])
    assert not violations, "\n".join([where, *violations])


def _restore(page, window):
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(window)
