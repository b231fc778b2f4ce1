import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import in_real_time, settled
from tests.host.hosting import linked

GAMES = ("razz", "baseball", "kings", "chicago", "juneau")


@pytest.fixture
def url():
    return linked(*GAMES)


def listed(page):
    return [row.get_attribute("data-game") for row in page.locator(".lineup li:not(.removed)").all()]


def middle_of(control):
    control.tap(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(
    ("control", "after"),
    [
        ("Remove", ["razz", "kings", "chicago", "juneau"]),
        ("Earlier", ["baseball", "razz", "kings", "chicago", "juneau"]),
        ("Later", ["razz", "kings", "baseball", "chicago", "juneau"]),
    ],
)
@in_real_time
def test_a_double_tap_edits_once(visit, url, control, after, script):
    page = visit(f"{url}#games", java_script_enabled=script)
    page.wait_for_timeout(700)
    finger = middle_of(page.get_by_role("button", name=f"{control}: Baseball"))
    # Playwright can wait for ever on a bare touch that a page load interrupts, so these are clicks.
    page.mouse.click(*finger)
    page.wait_for_timeout(200)
    page.mouse.click(*finger)
    expect(page).to_have_url(re.compile("/tonight/[0-9a-f]+/"))  # the second tap may cut the first one’s load short
    page.wait_for_load_state("networkidle")
    page.reload()
    assert listed(page) == after


@in_real_time
def test_a_double_tap_on_swap_asks_once(visit, url):
    page, asked = visit(url), []
    page.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    finger = middle_of(page.get_by_role("button", name="Swap: Baseball"))
    page.touchscreen.tap(*finger)
    page.wait_for_timeout(200)
    page.touchscreen.tap(*finger)
    settled(page)
    assert (len(asked), "baseball" in listed(page)) == (1, False)


def test_no_edit_moves_the_controls_from_under_the_finger_and_a_removal_can_be_undone(visit, url):
    page = visit(url)
    controls = page.locator('[data-steady="4"]')
    for name in ("Earlier", "Later", "Swap", "Remove", "Put back"):
        control, step = controls.get_by_role("button", name=name), page.locator("#lineup").get_attribute("data-step")
        control.tap(trial=True)
        before = controls.bounding_box()["y"]
        control.tap()
        expect(page.locator("#lineup")).not_to_have_attribute("data-step", step)
        settled(page)
        assert controls.bounding_box()["y"] == pytest.approx(before, abs=1), name
    assert len(listed(page)) == 5


def test_a_line_up_is_renamed_and_added_to_in_place(visit, url):
    page = visit(url)
    page.get_by_label("Add a game").select_option("boston")
    page.get_by_role("button", name="Add").tap()
    expect(page.locator('[data-game="boston"]')).to_be_in_viewport()
    settled(page)
    page.get_by_label("Title").fill("Ann’s <b> 🎉")
    page.get_by_role("button", name="Save").tap()
    expect(page).to_have_title("Ann’s <b> 🎉 · Studbook")
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport()
    page.reload()
    assert (listed(page), page.get_by_role("heading", level=1).inner_text()) == ([*GAMES, "boston"], "Ann’s <b> 🎉")
