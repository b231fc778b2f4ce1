import re

import pytest
from playwright.sync_api import expect

from rulebook.engine import variants
from tests.browser.driving import settled

EIGHT_SCREENS = 8 * 640
WAYS_IN = ("Teach me", "Practise", "Play a hand", "Dealer’s card")


def test_every_games_page_is_at_most_eight_phone_screens_and_leads_with_the_ways_in(visit):
    page, heights = visit(), {}
    for slug in variants():
        page.goto(f"/variants/{slug}/")
        heights[slug], width = page.evaluate("[document.documentElement.scrollHeight, document.body.scrollWidth]")
        assert width <= 360, slug
        links = page.locator("main").get_by_role("link", name=re.compile(f"^({'|'.join(WAYS_IN)})$"))
        found = links.evaluate_all("all => all.map(a => [a.innerText.trim(), a.getBoundingClientRect().bottom < 640])")
        assert sorted(found) == [[name, True] for name in sorted(WAYS_IN)], slug
    assert {slug: height for slug, height in heights.items() if height > EIGHT_SCREENS} == {}


@pytest.mark.parametrize("slug", ["baseball", "linoleum"])
@pytest.mark.moving
def test_stepping_through_the_example_adds_no_history_and_moves_nothing(visit, slug):
    page = visit(f"/variants/{slug}/#watch")
    forward = page.locator("#step-forward")
    state = "[history.length, scrollY, document.getElementById('step-forward').getBoundingClientRect().y]"
    before = page.evaluate(state)
    while not forward.get_attribute("aria-disabled"):
        count = page.locator(".stepper .muted").inner_text()
        forward.tap()
        expect(page.locator(".stepper .muted")).not_to_have_text(count)
        settled(page)
        assert page.evaluate(state) == before


def test_back_from_a_glossary_term_returns_to_the_same_step(visit):
    page = visit("/variants/baseball/")
    count = page.locator(".stepper .muted")
    page.locator("#step-forward").tap()
    page.wait_for_url("**step=3")
    reached = count.inner_text()
    page.locator("a.term").first.tap()
    page.wait_for_url("**/glossary/**")
    page.go_back()
    expect(count).to_have_text(reached)


def test_a_link_to_an_anchor_opens_its_fold(visit):
    page = visit("/variants/kings/#house")
    expect(page.get_by_role("button", name="Save amounts")).to_be_in_viewport()
    for anchor in ("figures", "advice", "rulings", "variations", "drills", "differences", "rule-street-fifth"):
        page.goto("about:blank")
        page.goto(f"/variants/kings/#{anchor}")
        expect(page.locator(f"#{anchor}")).to_be_in_viewport()


def test_the_section_menu_is_on_a_phone_and_opens_a_fold(visit):
    page = visit("/variants/kings/")
    page.get_by_role("navigation", name="On this page").get_by_role("link", name="Figures").tap()
    page.get_by_label("Players").select_option("4")
    expect(page.locator("#figures")).to_contain_text("At four players")


def test_a_mistyped_amount_comes_back_in_view_at_its_field(visit):
    page = visit("/variants/linoleum/#house")
    page.locator('[name="linoleum.market-prices"]').fill("3")
    page.get_by_role("button", name="Save amounts").tap()
    expect(page.locator(".errorlist")).to_be_in_viewport()
    expect(page.locator('[name="linoleum.market-prices"]')).to_have_value("3")


def test_without_scripts_the_whole_example_takes_one_history_entry(visit):
    page = visit("/variants/razz/#watch", java_script_enabled=False)
    before = page.evaluate("history.length")
    count, forward = page.locator(".stepper .muted:visible"), page.locator(".stepper .primary:visible")
    steps = int(count.inner_text().split()[-1])
    for step in range(3, steps + 1):
        forward.tap()
        expect(count).to_have_text(f"{step} of {steps}")
    expect(page.locator(".narration:visible")).to_contain_text("takes")
    assert page.evaluate("history.length") == before + 1
