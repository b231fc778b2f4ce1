import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check_phone_and_desk


def test_a_common_filter_is_one_tap_and_keeps_the_search_and_the_other_filters_in_step(visit):
    page = visit("/variants/")
    page.get_by_role("searchbox").fill("chicago")
    expect(page.locator("[data-result]").first).to_have_attribute("href", "/variants/chicago/")
    page.get_by_role("link", name="Wilds", exact=True).tap()
    expect(page).to_have_url(re.compile(r"\?q=chicago&wilds=yes$"))
    expect(page.locator("#wilds-yes")).to_be_checked()
    page.get_by_role("searchbox").fill("queen")
    expect(page).to_have_url(re.compile(r"\?q=queen&wilds=yes$"))
    page.get_by_role("link", name="Wilds", exact=True).tap()
    expect(page).to_have_url(re.compile(r"\?q=queen$"))


def test_back_from_a_result_returns_to_the_search(visit):
    page = visit("/variants/")
    page.get_by_role("searchbox").fill("boat")
    page.locator(".short-answer [data-result]").tap()
    expect(page.locator("#full-house")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".short-answer")).to_contain_text("Full house")
    expect(page.get_by_role("searchbox")).to_have_value("boat")


def test_a_short_answer_and_a_marked_house_rule_are_accessible(visit):
    page = visit("/", has_touch=False)
    for path in ("/variants/?q=flush+vs+straight", "/rules/?raises=4"):
        page.goto(path)
        check_phone_and_desk(page)


@pytest.mark.parametrize("width", [800, 1060, 1280])
@pytest.mark.parametrize("url", ["/variants/kings/", "/rules/", "/glossary/"])
def test_a_mouse_can_reach_every_link_of_a_section_menu(visit, url, width):
    page = visit(url, viewport={"width": width, "height": 800}, has_touch=False)
    for link in page.locator(".contents a").all():
        expect(link).to_be_in_viewport(ratio=0.99)


def test_on_a_desktop_no_game_is_parted_from_its_parent(visit):
    page = visit("/variants/", viewport={"width": 1280, "height": 800})
    pieces = page.locator(".games > li:has(ul)").evaluate_all("(all) => all.map((li) => li.getClientRects().length)")
    assert set(pieces) == {1}


def test_on_a_phone_a_comparison_gives_each_game_the_whole_width_under_its_name(visit):
    cells = visit("/compare/?game=razz&with=kings").locator(".sides").first.locator("td")
    named = "(all) => all.map((td) => [getComputedStyle(td, '::before').content, td.offsetWidth > 300])"
    assert cells.evaluate_all(named) == [['"Razz"', True], ['"Kings"', True]]


def test_the_catalogue_is_short_on_a_phone_until_a_filter_unfolds_it(visit):
    page = visit("/variants/")
    assert page.evaluate("document.documentElement.scrollHeight") < 3.2 * 640
    page.get_by_role("link", name="Easy", exact=True).tap()
    expect(page.locator("#toggles [aria-current]")).to_have_text("Easy")
    expect(page.locator("#results details:not([open])")).to_have_count(0)
