"""How few taps an answer takes."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import dealt, in_real_time, tap_answer, taps_for, type_answer


def winners(*counts):
    return lambda question: tuple(len(part.right) for part in question.parts) == counts


@pytest.mark.parametrize(
    ("slug", "drill", "such_that", "taps"),
    [
        ("razz", "first", winners(1), 1),
        ("razz", "low", winners(1), 1),
        ("seven-card-stud", "winners", winners(1), 1),
        ("seven-card-stud", "bet", winners(1), 1),
        ("eight-or-better", "low", winners(0), 1),
        ("eight-or-better", "winners", winners(1, 1), 2),
        ("eight-or-better", "winners", winners(1, 0), 2),
        ("seven-card-stud", "winners", winners(2), 4),
        ("eight-or-better", "winners", winners(1, 2), 5),
    ],
)
def test_one_answer_takes_one_tap_and_high_low_two_and_ties_can_still_be_given(visit, slug, drill, such_that, taps):
    url = dealt(slug, drill, such_that=such_that)
    page = visit(url)
    assert len(taps_for(page)) == taps
    tap_answer(page)
    type_answer(visit(url, has_touch=False))


def test_a_second_high_starts_a_tie_and_drops_neither_mark(visit):
    page = visit(dealt("eight-or-better", "winners"))
    for name in ("High, Seat 1", "High, Seat 2", "Low, Seat 3"):
        page.get_by_role("checkbox", name=name).tap()
    expect(page.locator("[name=high]:checked")).to_have_count(2)
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    page.get_by_label("Mark a tie").tap()
    expect(page.locator("[name=high]:checked")).to_have_count(0)


def test_taking_back_a_slip_ends_the_tie_that_it_started(visit):
    page = visit(dealt("eight-or-better", "winners"))
    for name in ("High, Seat 1", "High, Seat 2", "High, Seat 1", "Low, Seat 3"):
        page.get_by_role("checkbox", name=name).tap()
        page.wait_for_timeout(250)  # or the slip's two taps would be one double tap
    expect(page.locator("[data-verdict]")).to_be_visible()


@in_real_time
def test_a_double_tap_leaves_its_mark(visit):
    high = visit(dealt("eight-or-better", "winners")).get_by_role("checkbox", name="High, Seat 1")
    high.dblclick()
    expect(high).to_be_checked()


def test_arrow_keys_pass_over_seats_without_answering(visit):
    page = visit(dealt("razz", "first"), has_touch=False)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data))
    page.get_by_role("radio").first.focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-verdict]")).to_be_visible()
    assert [form.rpartition("&")[2] for form in sent] == ["first=2"]


@pytest.mark.moving
def test_flash_shows_the_cards_and_then_hides_them_until_the_verdict(visit):
    page = visit("/train/")
    page.clock.install()
    page.get_by_text("Options").click()
    page.get_by_role("switch", name="Flash").check()
    page.get_by_role("button", name="Practise these").click()
    expect(page.locator("#drill [data-card]").first).to_be_visible()
    page.clock.fast_forward(1000 * int(page.locator("[data-flash]").get_attribute("data-flash")))
    expect(page.locator("#drill [data-card]")).to_have_count(0)
    tap_answer(page)
    page.clock.fast_forward(60_000)
    expect(page.locator("#drill [data-card]").first).to_be_visible()
