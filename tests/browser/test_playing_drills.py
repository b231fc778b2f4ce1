import pytest
from playwright.sync_api import expect

from tests.browser.driving import dealt, go_on, settled, tap_answer
from tests.browser.test_table import DESK, boxes


def let_them_fold(page):
    page.get_by_role("link", name="Let them fold").click()
    expect(page.locator(".seat.out").first).to_be_visible()
    settled(page)
    # A new question ignores taps for a moment, and Playwright would scroll the page to try again.
    expect(page.locator("#drill .aside")).to_have_css("pointer-events", "auto")


@pytest.mark.parametrize("script", [True, False])
def test_door_cards_are_shown_then_folded_then_asked_about(visit, script):
    page = visit("/train/razz/dead/?level=1", java_script_enabled=script)
    for right in (True, False):
        expect(page.locator("[data-card]")).to_have_count(3 + 4)
        let_them_fold(page)
        expect(page.locator("[data-card]")).to_have_count(3 + 1)
        tap_answer(page, right)
        go_on(page)


@pytest.mark.parametrize("level", [1, 3])
@pytest.mark.parametrize("window", [{}, DESK], ids=["phone", "desk"])
def test_no_seat_moves_when_the_verdict_gives_the_folded_cards_back(visit, window, level):
    page = visit(dealt("razz", "dead", level), **window)
    let_them_fold(page)
    before = boxes(page, ".seat")
    tap_answer(page, right=False)
    assert boxes(page, ".seat") == before


def test_a_lesson_keeps_its_text_and_address_through_the_look(visit):
    page = visit("/learn/live-cards/")
    let_them_fold(page)
    tap_answer(page)
    go_on(page)
    expect(page.locator("#prompt")).to_have_text("Remember the face-up cards")
    expect(page.locator("h1")).to_have_text("Live cards")
    assert page.url.endswith("/learn/live-cards/")


@pytest.mark.parametrize("drill", ["favourite", "outs", "call", "board", "dead"])
def test_a_question_and_its_verdict_fit_a_phone(visit, drill):
    page = visit(dealt("eight-or-better", drill))
    page.set_viewport_size({"width": 360, "height": 640})
    if drill == "dead":
        expect(page.locator("#next")).to_be_in_viewport(ratio=1)
        let_them_fold(page)
    expect(page.locator("#drill form :is(button, label):visible").last).to_be_in_viewport(ratio=1)
    tap_answer(page, right=False)
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
