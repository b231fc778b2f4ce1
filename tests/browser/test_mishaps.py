"""Finding a ruling on a phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import check_phone_and_desk


def test_one_tap_brings_a_ruling_onto_the_screen_without_javascript(visit):
    page = visit("/mishaps/", java_script_enabled=False)
    page.get_by_role("link", name="A last card came face up, with three or more in").tap()
    expect(page.locator("#river-face-up .remedy")).to_be_in_viewport(ratio=1)


def test_the_page_is_accessible_and_does_not_scroll_sideways(visit):
    check_phone_and_desk(visit("/mishaps/", has_touch=False))
