"""The odds by touch, on a small phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.driving import settled
from tests.browser.test_judge import cards, place


def test_two_hands_and_the_dead_cards_are_tapped_in_and_back_keeps_them(visit):
    page = visit("/odds/")
    place(page, "As Ah 7d 4h 2s")
    page.get_by_role("button", name="Next seat").tap()
    place(page, "Kc Qc 9c 3c 6d")
    page.get_by_role("button", name="Add cards: Dead cards").tap()
    place(page, "2c 5c 8c")
    check(page)
    page.get_by_role("button", name="Settle it").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Seat 1 is the favourite")
    expect(page.get_by_text("64.5%")).to_be_in_viewport()
    page.go_back()
    expect(cards(page, 2)).to_have_value("Kc Qc 9c 3c 6d")
    page.get_by_label("Game").select_option("follow-the-queen")
    settled(page)
    expect(page.get_by_label("Wild now")).to_be_visible()
    expect(page.get_by_label("Dead cards", exact=True)).to_have_value("2c 5c 8c")


def test_five_cards_are_asked_about_and_one_tap_gets_the_odds(visit):
    page = visit("/judge/?edit=1&variant=razz&hand=A2345&hand=8764K")
    page.get_by_role("button", name="Settle it").tap()
    expect(page.get_by_role("link", name="More to come")).to_be_in_viewport()
    check(page)
    page.get_by_role("link", name="More to come").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Seat 1 cannot lose")


def test_a_range_is_one_tap_under_a_seat_with_unseen_cards(visit):
    page = visit("/judge/")
    place(page, "As Ad 7c")
    page.get_by_role("button", name="Next seat").tap()
    for _ in range(2):
        page.get_by_role("button", name="Unseen").tap()
    place(page, "9h")
    page.get_by_role("button", name="Three to a flush").tap()
    expect(cards(page, 2)).to_have_value("xh xh 9h")
    check(page)
    page.get_by_role("button", name="Settle it").tap()
    expect(page.get_by_text("66 holdings fit")).to_be_visible()


def test_the_choice_of_ranges_is_clear_of_the_keypad_when_the_form_reopens(visit):
    page = visit("/odds/?edit=1&hand=AsAd7c&hand=KsKd2c&hand=xx9h")
    choice = page.get_by_role("button", name="Three to a flush").bounding_box()
    assert 0 < choice["y"] < page.locator(".keypad").bounding_box()["y"] - choice["height"]
