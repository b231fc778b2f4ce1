"""One evening, from the planner to a settled pot."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.driving import in_real_time, settled
from tests.browser.test_judge import place
from tests.host.hosting import linked

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LIMITS = "5¢ to 25¢"
FRIDAY = linked("razz", "baseball", names=NAMES)


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def test_eight_plan_at_spread_limit_a_guest_sees_their_money_and_a_pot_is_settled_from_the_dealing_view(visit):
    host = visit("/tonight/")
    host.get_by_role("radio", name="Wild").tap()
    host.get_by_role("heading", name="Stakes").tap()
    host.get_by_role("radio", name="Spread limit").tap()
    for label, amount in (("Small bet", "5¢"), ("Big bet", "25¢"), ("Ante", "5¢")):
        host.get_by_label(label).fill(amount)
    host.get_by_label("Who is playing?").fill(", ".join(NAMES))
    host.get_by_role("button", name="Plan the night").tap()
    expect(host.locator("main")).to_contain_text(f"{LIMITS} spread limit")
    host.get_by_label("Add a game").select_option("chicago")
    host.get_by_role("button", name="Add").tap()
    expect(host.locator('[data-game="chicago"]')).to_contain_text("Dealer sits out")
    settled(host)

    guest = visit(host.url)
    guest.locator('[data-game="chicago"] h2 a').tap()
    expect(guest.locator("main")).to_contain_text(LIMITS)
    guest.goto(guest.locator('a[href^="/train/chicago/bet/"]').first.get_attribute("href"))
    expect(guest.locator("main")).to_contain_text("25¢")

    host.get_by_role("link", name="Start dealing").tap()
    host.get_by_role("button", name="Next hand").tap()
    heading(host).to_have_text("Bo deals")
    host.get_by_role("heading", name="Skip to another game").tap()
    host.locator('.offers [value="chicago"]').tap()
    expect(host.locator("main")).to_contain_text("Bo sits out.")
    host.reload()
    host.get_by_role("link", name="Judge it").tap()
    host.wait_for_url(re.compile("/judge/"))
    settled(host)
    place(host, "Kc Kd Kh 9c 9d Td 7h")
    place(host, "As 2d 3h 4c 6c Qd Jd")
    host.get_by_label("The pot", exact=True).fill("$8.25")
    host.get_by_role("button", name="Settle it").tap()
    heading(host).to_have_text("Cy takes $4.15 and Di takes $4.10.")  # 165 nickels, and the odd one goes high
    host.get_by_role("link", name="Back to the deal").tap()
    heading(host).to_have_text("Bo deals")
    expect(host.locator(".dealers-card h2")).to_have_text("Chicago")


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize("edit", ["Add", "Swap: Razz", "Remove: Razz"])
def test_a_typed_title_survives_another_edit(visit, edit, script):
    page = visit(FRIDAY, java_script_enabled=script)
    page.get_by_label("Title").fill("Hal’s birthday")
    page.wait_for_timeout(700)
    page.get_by_role("button", name=edit).tap()
    heading(page).to_have_text("Hal’s birthday")


@in_real_time
def test_a_double_tap_on_next_passes_the_deal_once(visit):
    page = visit(f"{FRIDAY}deal/")
    page.wait_for_timeout(700)
    box = page.get_by_role("button", name="Next hand").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(200)
    page.wait_for_load_state("networkidle")
    heading(page).to_have_text("Bo deals")


def test_a_dealer_finds_any_game_as_they_type(visit):
    page = visit(f"{FRIDAY}deal/?by=choice&hand=3", bypass_csp=True)
    check(page)
    page.get_by_role("searchbox").fill("follow the queen")
    page.get_by_role("button", name=re.compile("^Follow the Queen")).first.tap()
    heading(page).to_have_text("Cy deals")
    check(page)


def test_the_phones_back_and_an_older_tab_both_show_a_late_arrival(visit):
    page = visit(f"{FRIDAY}deal/?hand=7&game=razz")
    page.get_by_role("button", name="Next hand").tap()
    heading(page).to_have_text("Hal deals")
    older = page.context.new_page()
    older.goto(page.url)
    page.get_by_role("link", name="Friday").tap()
    page.get_by_label("Names, clockwise").fill(" ".join([*NAMES, "Ivy"]))
    page.get_by_role("button", name="Save").tap()
    expect(page.locator(".company")).to_contain_text("Ivy")
    page.go_back()
    expect(page.locator("main")).to_contain_text("9 players")
    page.get_by_role("button", name="Next hand").tap()
    heading(page).to_have_text("Ivy deals")
    older.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    heading(older).to_have_text("Ivy deals")


def test_a_night_is_ended_and_rated_and_its_table_remembers_it(visit):
    page = visit(f"{FRIDAY}deal/", bypass_csp=True)
    page.get_by_role("heading", name="End the night").tap()
    page.get_by_role("button", name="End, counting this hand").tap()
    thumb = page.get_by_role("button", name="Thumb up: Razz")
    thumb.tap()
    expect(thumb).to_have_attribute("aria-pressed", "true")
    check(page)
    page.get_by_role("link", name="Our table").tap()
    expect(page.locator("#nights").get_by_role("img", name="thumb up")).to_be_visible()
    check(page)
