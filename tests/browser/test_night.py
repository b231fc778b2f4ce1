"""One evening, from the planner to a settled pot."""

import re

import pytest
from playwright.sync_api import expect
from rulebook.host.lineup import Lineup

from tests.browser.driving import in_real_time, settled
from tests.browser.test_access import check
from tests.browser.test_judge import place

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LIMITS = "5¢ to 25¢"
FRIDAY = Lineup(
    title="Friday", players=8, experience="some", mood="wild", slugs=("razz", "baseball"), rules={}, names=NAMES
)


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def test_eight_plan_at_spread_limit_a_guest_sees_their_money_and_a_pot_is_settled_from_the_dealing_view(visit):
    host = visit("/tonight/")
    host.get_by_role("radio", name="8", exact=True).tap()
    host.get_by_role("radio", name="Wild").tap()
    host.get_by_role("heading", name="Stakes").tap()
    host.get_by_role("radio", name="Spread limit").tap()
    for label, amount in (("Small bet", "5¢"), ("Big bet", "25¢"), ("Ante", "5¢")):
        host.get_by_label(label).fill(amount)
    host.get_by_role("heading", name="Names and a title").tap()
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
    host.get_by_role("link", name="Next hand").tap()
    heading(host).to_have_text("Bo deals")
    host.get_by_role("heading", name="Skip to another game").tap()
    host.locator('.entries a[href*="game=chicago&"]').tap()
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
    page = visit(FRIDAY.url, java_script_enabled=script)
    page.get_by_label("Title").fill("Hal’s birthday")
    page.wait_for_timeout(700)
    page.get_by_role("button", name=edit).tap()
    heading(page).to_have_text("Hal’s birthday")


@in_real_time
def test_a_double_tap_on_next_passes_the_deal_once(visit):
    page = visit(f"{FRIDAY.url}deal/")
    page.wait_for_timeout(700)
    box = page.get_by_role("link", name="Next hand").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(200)
    page.wait_for_load_state("networkidle")
    heading(page).to_have_text("Bo deals")


def test_a_dealer_finds_any_game_as_they_type(visit):
    page = visit(f"{FRIDAY.url}deal/?by=choice&hand=3", bypass_csp=True)
    check(page)
    page.get_by_role("searchbox").fill("follow the queen")
    page.get_by_role("link", name=re.compile("^Follow the Queen")).first.tap()
    heading(page).to_have_text("Cy deals")
    check(page)
