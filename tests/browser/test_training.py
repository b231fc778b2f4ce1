import re

import pytest
from playwright.sync_api import expect

from rulebook.engine import variants
from tests.browser.driving import go_on, settled, tap_answer, type_answer
from trainer.drills.drills_for_each_game import DRILLS, drills_of, skills_of


def test_search_open_a_page_follow_its_links_and_answer_each_drill_rightly_and_wrongly(visit):
    page = visit("/variants/")
    page.get_by_role("searchbox").press_sequentially("kigns")
    expect(page.locator("main mark").first).to_have_text("Kings")
    expect(page).to_have_url(re.compile(r"/variants/\?q=kigns$"))
    page.locator('main a[href="/variants/kings/"]').click()
    for drill in drills_of(variants()["kings"]):
        link = page.locator(f'main a[href="/train/kings/{drill.name}/"]').first
        if not link.is_visible():
            page.get_by_text("Practise one kind of question").click()
        link.click()
        tap_answer(page, right=True)
        expect(page.locator("[data-verdict]")).to_be_focused()
        go_on(page)
        tap_answer(page, right=False)
        page.locator(".drill-meta a").click()


@pytest.mark.parametrize("drill", DRILLS)
def test_each_drill_can_be_answered_by_keyboard_alone(visit, drill):
    slug = next(slug for slug in ("kings", *variants()) if skills_of(variants()[slug], drill))
    page = visit(f"/train/{slug}/{drill}/", has_touch=False)
    for right in (True, False, True):
        type_answer(page, right)
        page.keyboard.press("Enter")
        expect(page.locator("#prompt")).to_be_focused()


@pytest.mark.parametrize("drill", ["winners", "first", "hand", "pot"])
def test_drills_work_without_javascript(visit, drill):
    page = visit(f"/train/eight-or-better/{drill}/", java_script_enabled=False)
    for right in (True, False):
        tap_answer(page, right)
        go_on(page)


@pytest.mark.moving
def test_reload_and_back_return_to_the_same_question_and_its_verdict(visit):
    page = visit("/train/razz/low/")
    first = page.url
    tap_answer(page, right=False)
    go_on(page)
    second, cards = page.url, page.locator(".seats").inner_text()
    page.reload()
    assert (page.url, page.locator(".seats").inner_text()) == (second, cards)
    tap_answer(page)
    go_on(page)
    page.go_back()
    expect(page.locator("[data-verdict=right]")).to_be_visible()
    page.go_back()
    expect(page.locator("[data-verdict=wrong]")).to_be_visible()
    assert page.url == first != second


def lose_next_post(page, arrives):
    """Drops the request, or else its reply. The server is then out of reach until `page.unroute_all()`."""

    def drop(route):
        if arrives and route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route("**/*", drop)


@pytest.mark.parametrize("arrives", [True, False], ids=["reply dropped", "request dropped"])
@pytest.mark.parametrize(
    ("url", "control"),
    [
        ("/train/razz/first/", "[data-seat]"),
        ("/learn/the-bring-in/", "#drill [data-seat]"),
        ("/play/razz/?opponents=easy", ".turn [value=auto]"),
    ],
)
def test_after_a_lost_reply_the_page_says_that_it_does_not_know_and_finds_out(visit, url, control, arrives):
    page = visit(url)
    sent = page.locator(f'form[action="{page.locator("form[hx-post]").get_attribute("action")}"]')
    lose_next_post(page, arrives)
    page.locator(control).first.click()
    expect(page.get_by_role("status")).to_contain_text("we do not know whether that was saved")
    page.unroute_all()
    expect(page.get_by_role("status")).to_contain_text("That was saved" if arrives else "has not been saved")
    if not arrives:
        page.locator(control).first.click()
    expect(sent).to_have_count(0)


def test_a_screen_reader_hears_each_seats_cards(visit):
    card = r"\w+ of (clubs|diamonds|hearts|spades)"
    expect(visit("/train/razz/first/").get_by_role("radio").first).to_have_accessible_name(
        re.compile(f"Seat \\d.*{card}")
    )
    toggle = visit("/train/eight-or-better/winners/").get_by_role("checkbox", name="Low, Seat 2")
    expect(toggle).to_have_accessible_description(re.compile(f"({card}.*){{7}}"))


def test_a_lesson_can_be_finished_and_the_course_remembers(visit):
    page = visit()
    page.get_by_role("link", name="Learn to play").click()
    page.get_by_role("link", name="Start with lesson 1").click()
    for number in (1, 2, 3):
        expect(page.locator("#drill")).to_contain_text(f"Question {number} of 3")
        tap_answer(page)
        go_on(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("The best five of seven")
    page.goto("/learn/")
    expect(page.locator("main")).to_contain_text("Continue with lesson 2")


def test_a_whole_hand_can_be_dealt(visit):
    page = visit("/train/baseball/deal/?level=1")
    calls = int(re.search(r"Step 1 of (\d+)", page.locator("#drill").inner_text())[1])
    for call in range(calls):
        if call:
            go_on(page)
        tap_answer(page, right=call != 1)
    expect(page.locator("[data-verdict]")).to_contain_text(f"You got {calls - 1} of {calls} right")


def test_an_example_hand_steps_by_keyboard(visit):
    page = visit("/variants/twister/")
    for link, step in (("Next", 3), ("Next", 4), ("Back", 3)):
        page.locator("#watch").get_by_role("link", name=link).press("Enter")
        expect(page.locator(".stepper")).to_contain_text(f"{step} of")
        settled(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".stepper")).to_contain_text("4 of")
    expect(page.get_by_role("status")).to_contain_text("street")


def test_without_javascript_the_arrow_keys_step_through_an_example_hand(visit):
    page = visit("/variants/twister/", java_script_enabled=False)
    page.locator("#watch").get_by_role("link", name="Next").press("Enter")
    for key, step in (("ArrowRight", 4), ("ArrowLeft", 3)):
        page.locator("#watch :checked").press(key)
        expect(page.locator(".stepper:visible")).to_contain_text(f"{step} of")


def test_the_hand_chart_opens_under_a_question_and_keeps_what_is_picked(visit):
    page = visit("/train/london-lowball/hand/?skill=best-five")
    address, card = page.url, page.locator(".pickable input").first
    card.check()
    page.locator("#drill summary", has_text="Hand chart").click()
    expect(page.locator("#chart h2")).to_have_text(["Low ace-to-six"])
    expect(card).to_be_checked()
    expect(page).to_have_url(address)
