import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import LOOKS, check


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


@pytest.mark.parametrize("look", LOOKS)
def test_a_short_answer_and_a_marked_house_rule_are_accessible(visit, look):
    page = visit("/", **look)
    for path in ("/variants/?q=flush+vs+straight", "/rules/?raises=4"):
        page.goto(path)
        check(page)
