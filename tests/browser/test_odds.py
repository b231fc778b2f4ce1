"""The odds by touch, on a small phone."""

from playwright.sync_api import expect

from tests.browser.driving import settled
from tests.browser.test_access import check
from tests.browser.test_judge import cards, place

SIXTH = "hand=As+Ah+7d+5h+2c+Td&hand=Kc+Jc+9c+3c+3d+8s"


def test_two_hands_and_the_dead_cards_are_tapped_in_and_back_keeps_them(visit):
    page = visit("/odds/")
    place(page, "As Ah 7d 4h 2s")
    page.get_by_role("button", name="Next seat").tap()
    place(page, "Kc Qc 9c 3c 6d")
    page.get_by_role("button", name="Add cards: Dead cards").tap()
    place(page, "2c 5c 8c")
    check(page)
    page.get_by_role("button", name="Get the odds").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Seat 1 is the favourite")
    expect(page.get_by_text("64.5%")).to_be_in_viewport()
    page.go_back()
    expect(cards(page, 2)).to_have_value("Kc Qc 9c 3c 6d")
    page.get_by_label("Game").select_option("follow-the-queen")
    settled(page)
    expect(page.get_by_label("Wild now")).to_be_visible()
    expect(page.get_by_label("Dead cards", exact=True)).to_have_value("2c 5c 8c")


def test_the_judges_form_reaches_the_odds_in_one_tap_and_enter_still_asks_for_a_ruling(visit):
    page = visit(f"/judge/?edit=1&variant=eight-or-better&{SIXTH}")
    page.get_by_role("button", name="Get the odds").tap()
    expect(page.get_by_text("Seat 2 has 21 outs for the high")).to_be_visible()
    check(page)
    page.go_back()
    cards(page, 1).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That is 6 cards")
