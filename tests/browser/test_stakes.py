"""Stakes on a small phone: setting them, and betting at spread limit."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.test_play import at_rest, play_until

TABLE = "/play/razz/?players=7&opponents=easy"
BETS = "You (bet|raise to|bring it in for a full bet of)"


def test_a_table_sets_nickel_to_a_quarter_and_raises_by_an_amount_of_its_choice(visit):
    page = visit("/house-rules/")
    page.get_by_label("Spread limit").check()
    page.get_by_label("Ante", exact=True).fill("5")
    page.get_by_label("Small bet", exact=True).fill("5¢ to 25¢")
    page.get_by_label("Small bet", exact=True).press("Enter")
    fault = page.get_by_text("Is that 5¢ or $5?")
    expect(page.get_by_label("Ante", exact=True)).to_be_focused()
    assert fault.bounding_box()["y"] + fault.bounding_box()["height"] <= page.locator(".action-bar").bounding_box()["y"]
    check(page)
    page.get_by_label("Ante", exact=True).fill("5c")
    page.get_by_label("Ante", exact=True).press("Enter")
    expect(page.locator(".notice")).to_contain_text("5¢ to 25¢ spread limit")
    page.goto(TABLE)
    play_until(page, "select[name=total]")
    check(page)
    sizes = page.locator("select[name=total]")
    expect(sizes).to_be_in_viewport(ratio=1)
    most = sizes.locator("option").last.inner_text()
    sizes.select_option(label=most)
    page.locator(".sizing button").click()
    at_rest(page)
    expect(page.locator(".talk")).to_contain_text(re.compile(rf"{BETS} {re.escape(most)}\."))


def test_enter_in_a_typed_amount_bets_it(visit):
    page = visit(f"{TABLE}&betting=spread&stakes=1,1,1,500&chip=5c")
    play_until(page, "input[name=total]")
    most = page.locator(".turn h2 small").inner_text().removeprefix("Up to ")
    page.locator("[name=total]").fill(most)
    page.locator("[name=total]").press("Enter")
    at_rest(page)
    expect(page.locator(".talk")).to_contain_text(re.compile(rf"{BETS} {re.escape(most)}\."))
