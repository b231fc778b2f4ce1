"""A question fits a small phone, its verdict moves nothing, and a second tap does no harm."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import dealt, mark_answer, settled, tap_answer

DESK = {"viewport": {"width": 1280, "height": 720}, "has_touch": False}


def seats(count):
    return lambda question: sum(seat.live for seat in question.view.seats) == count


def cards(count):
    return lambda question: max(len(seat.cards) for seat in question.view.seats) >= count


FULL_TABLES = [
    ("seven-card-stud", "winners", seats(7)),
    ("razz", "winners", seats(8)),
    ("eight-or-better", "winners", seats(7)),
    ("eight-or-better", "winners", seats(8)),
    ("eight-or-better", "low", seats(7)),
    ("eight-or-better", "pot", seats(7)),
    ("high-low-split", "winners", seats(7)),
    ("follow-the-queen", "winners", seats(7)),
    ("follow-the-queen", "wild", seats(6)),
    ("baseball", "winners", cards(9)),
    ("pai-gow-split", "winners", seats(6)),
    ("kankakee", "winners", seats(8)),
    ("kankakee", "hand", seats(1)),
    ("good-bad-ugly-high-low", "winners", seats(5)),
    ("wall-street", "ruling", lambda question: question.view.centre),
    ("wall-street", "bet", lambda question: question.view.centre),
]


def boxes(page, selector):
    """Where things are in the window: left, top, right and bottom."""
    script = (
        "all => all.map(each => each.getBoundingClientRect()).map(box => [box.left, box.top, box.right, box.bottom])"
    )
    return [[round(edge) for edge in box] for box in page.locator(selector).evaluate_all(script)]


def off_screen(page, selector):
    width, height = page.viewport_size.values()
    found = boxes(page, selector)
    assert found, selector
    return [box for box in found if min(box) < 0 or box[2] > width or box[3] > height]


def centre_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_full_table_and_then_its_verdict_fit_a_small_phone(visit):
    page = visit()
    for slug, drill, such_that in FULL_TABLES:
        page.goto(dealt(slug, drill, such_that=such_that))
        print(page.url)  # shown if the check fails
        check_fit(page)


def check_fit(page):
    assert off_screen(page, ".masthead, #drill > header, .table .card, #drill form :is(button, label):visible") == []
    assert min(right - left for left, _, right, _ in boxes(page, ".table .card")) >= 22
    targets = boxes(page, "#drill form :is(button, label):visible")
    assert min(min(right - left, bottom - top) for left, top, right, bottom in targets) >= 38
    before = boxes(page, ".seat")
    tap_answer(page, right=False)
    assert (boxes(page, ".seat"), page.evaluate("scrollY")) == (before, 0)
    assert off_screen(page, ".outcome, #next") == []
    assert boxes(page, ".point")[0][1] < 600


def test_on_a_desktop_the_seats_stand_clockwise_round_the_middle_and_the_verdict_beside_them(visit):
    page = visit(dealt("eight-or-better", "winners", such_that=seats(8)), **DESK)
    x, y = centre_of(page.locator(".middle"))
    places = [centre_of(seat) for seat in page.locator("[data-seat]").all()]
    assert "".join("R" if across > x else "L" for across, _ in places) == "LRRRRLLL"
    assert "".join("B" if down > y else "T" for _, down in places) == "TTTBBBBT"
    before = boxes(page, ".seat")
    tap_answer(page, right=False)
    assert boxes(page, ".seat") == before
    assert off_screen(page, ".table, .point, #next") == []


@pytest.mark.parametrize("width", [768, 1024, 1280])
def test_round_the_oval_nothing_spills_out_of_its_seat(visit, width):
    window = {"width": width, "height": 900}
    page = visit(dealt("high-low-split", "winners", such_that=seats(7)), viewport=window)
    for answered in (False, True):
        if answered:
            tap_answer(page)
        for seat, (left, _, right, _) in enumerate(boxes(page, ".seat")):
            inside = boxes(page, f'[data-seat="{seat}"] :is(.card, .who, .toggle, .named)')
            assert [box for box in inside if box[0] < left or box[2] > right] == []


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize("window", [{}, DESK], ids=["phone", "desk"])
def test_nothing_that_can_be_tapped_takes_the_place_of_check_or_a_choice(visit, window, script):
    page = visit(java_script_enabled=script, **window)
    for slug, drill, level in (
        ("razz", "first", 1),
        ("eight-or-better", "winners", 3),
        ("chicago", "pot", 2),
        ("kings", "hand", 1),
        ("razz", "bet", 3),
        ("seven-card-stud", "mishap", 2),
    ):
        page.goto(dealt(slug, drill, level))
        buttons = boxes(page, "#drill button:visible, .senders .toggle, [data-seat] label")
        tap_answer(page, right=level == 1)
        for left, top, right, bottom in boxes(page, "a:visible, summary, button:visible"):
            covered = [box for box in buttons if left < box[2] and box[0] < right and top < box[3] and box[1] < bottom]
            assert covered == [], page.url


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize("drill", ["first", "bet"])
@pytest.mark.moving
def test_a_second_tap_leaves_the_verdict_showing(visit, drill, script):
    page = visit(dealt("razz", drill), java_script_enabled=script)
    address, spot = page.url, centre_of(mark_answer(page))
    page.touchscreen.tap(*spot)
    expect(page.locator("[data-verdict=right]")).to_be_visible()
    page.touchscreen.tap(*spot)
    settled(page)
    assert (page.url, page.locator("[data-verdict=right]").count(), page.locator(".why[open]").count()) == (
        address,
        1,
        0,
    )


def test_in_a_lesson_the_verdict_does_not_scroll_the_page(visit):
    page = visit("/learn/the-showdown/")
    button = mark_answer(page, right=False)
    button.evaluate("button => button.scrollIntoView({ block: 'center' })")
    before = boxes(page, ".seat")
    button.click()
    expect(page.locator("[data-verdict]")).to_be_focused()
    assert boxes(page, ".seat") == before


@pytest.mark.parametrize("script", [True, False])
def test_a_refused_answer_is_explained_under_check_and_keeps_its_ticks(visit, script):
    picking = dealt("seven-card-stud", "hand", such_that=lambda question: question.parts[0].kind == "cards")
    page = visit(picking, java_script_enabled=script)
    page.get_by_role("checkbox").first.check()
    before = boxes(page, ".bar")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#refusal")).to_have_text(re.compile("exactly 5 cards"))
    expect(page.get_by_role("checkbox").first).to_be_checked()
    assert (boxes(page, ".bar"), off_screen(page, "#refusal")) == (before, [])


def test_half_an_answer_to_a_split_pot_is_sent_back_with_its_tick(visit):
    page = visit(dealt("eight-or-better", "winners", such_that=seats(7)))
    page.get_by_label("Mark a tie").check()
    page.get_by_role("checkbox", name="High, Seat 2").check()
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#refusal")).to_contain_text(re.compile("low", re.I))
    expect(page.get_by_role("checkbox", name="High, Seat 2")).to_be_checked()
    assert off_screen(page, "#refusal") == []
    page.get_by_label("No low").check()
    expect(page.locator("#refusal")).to_be_hidden()


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "deal"), ("reduce", "none")])
def test_cards_are_dealt_in_unless_motion_is_reduced(visit, motion, animation):
    card = visit(dealt("razz", "first"), reduced_motion=motion).locator(".table .card").first
    expect(card).to_have_css("animation-name", animation)


def test_the_footers_hand_chart_follows_the_game_from_one_question_to_the_next(visit):
    page = visit("/train/next/?game=london-lowball&drill=first")
    page.locator("#chart-link").evaluate("link => link.href = '/'")
    tap_answer(page)
    expect(page.get_by_role("link", name="Hand chart")).to_have_attribute("href", "/hands/?low=ace-to-six")
