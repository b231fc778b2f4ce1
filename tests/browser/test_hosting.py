import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from rulebook.engine import variants
from tests.browser.driving import tap_answer
from tests.host.hosting import linked


def test_six_taps_from_home_to_a_shared_line_up_that_a_guest_plays_under_its_rules(visit):
    host = visit("/house-rules/", permissions=["clipboard-read", "clipboard-write"])
    host.get_by_role("button", name="Tournament rules").tap()
    expect(host.locator("main")).to_contain_text("Saved")
    host.goto("/")
    taps = [
        ("link", "Plan tonight"),
        ("radio", "6"),
        ("radio", "Seasoned"),
        ("radio", "Wild"),
        ("button", "Plan the night"),
    ]
    for role, name in taps:
        host.get_by_role(role, name=name).tap()
    host.wait_for_url(re.compile(r"/tonight/\w"))
    host.get_by_role("button", name="Copy as text").tap()
    expect(host.get_by_role("status")).to_have_text("Copied.")
    text = host.evaluate("navigator.clipboard.readText()")

    guest = visit(text.splitlines()[-1])
    expect(guest.locator(".lineup li")).to_have_count(5)
    expect(guest.get_by_role("button")).to_have_count(0)
    guest.get_by_role("link", name="Warm-up quiz").tap()
    guest.get_by_role("link", name="Start the quiz").tap()
    tap_answer(guest)
    assert "raises=4" in guest.url
    assert guest.locator(".drill-meta a").inner_text() in text


def test_filter_counts_update_live_and_the_url_holds_the_state(visit):
    page = visit("/variants/")
    page.get_by_text("Filter by players").tap()
    page.locator("#players-8").tap()
    expect(page.locator(".result-bar")).to_contain_text("21 games seat everyone")
    expect(page.locator("label:has(#wilds-yes)")).to_have_text("Yes (2)")
    expect(page).to_have_url(re.compile(r"\?players=8$"))


def test_what_a_dealer_says_and_the_hand_chart_each_fit_one_phone_screen(visit):
    page = visit("/hands/")
    assert page.evaluate("document.querySelector('.chart').getBoundingClientRect().bottom") <= 640
    for slug in variants():
        page.goto(f"/variants/{slug}/card/")
        assert (
            page.evaluate("document.querySelector('.dealers-card .picture').getBoundingClientRect().bottom") <= 640
        ), slug


def printed(page, paper):
    return [" ".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_cards_and_quiz_questions_are_never_split_between_printed_pages(visit, paper):
    page = visit("/tonight/?players=6&experience=seasoned&mood=wild")
    page.get_by_role("link", name="Dealer’s cards").tap()
    page.wait_for_url(re.compile("/cards/"))
    sheets = [sheet.upper().replace(" ", "") for sheet in printed(page, paper)]
    assert sum(sheet.count("SAYTHIS") for sheet in sheets) == 5
    assert all(sheet.count("SAYTHIS") == sheet.count("OFCHIPS.") for sheet in sheets)

    page.goto("/quiz/?game=razz&drill=winners&level=3")
    page.get_by_role("link", name="Question sheet").tap()
    page.wait_for_url(re.compile("/sheet/"))
    sheets = [sheet.replace(" ", "") for sheet in printed(page, paper)]
    assert sum(sheet.count("Whowinsthepot?") for sheet in sheets) == 10
    assert all(sheet.count("Whowinsthepot?") == sheet.count("Low:") for sheet in sheets)


def test_the_longest_dealers_cards_each_print_on_one_page(visit):
    page = visit()
    for slug in ("good-bad-ugly-high-low", "serial-regicide", "six-youre-out"):
        page.goto(f"/variants/{slug}/card/")
        assert len(printed(page, "Letter")) == 1, slug


def test_a_sheet_of_the_longest_cards_splits_none_and_has_no_buttons_or_blank_page(visit):
    slugs = ("serial-regicide", "good-bad-ugly-high-low", "kings", "six-youre-out")
    url = linked(*slugs)
    sheets = [sheet.upper().replace(" ", "") for sheet in printed(visit(f"{url}cards/"), "Letter")]
    assert sum(sheet.count("SAYTHIS") for sheet in sheets) == 4
    assert all(sheet.count("SAYTHIS") == sheet.count("OFCHIPS.") > 0 for sheet in sheets)
    assert "PRINTTHESE" not in sheets[0]


def test_no_control_is_printed_so_none_spills_onto_a_sheet_of_its_own(visit):
    page, night = visit(), linked("razz", "baseball")
    page.emulate_media(media="print")
    for url in (f"{night}deal/", f"{night}guests/", "/compare/?game=razz&with=baseball", "/variants/razz/"):
        page.goto(url)
        expect(page.locator("main :is(button, .button, select, summary):visible")).to_have_count(0)
