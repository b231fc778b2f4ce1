"""Joining two devices, with the Back and reload that people really use, and the learner's own day."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.driving import tap_answer


def enter(page, code):
    page.get_by_label("Or enter a code").fill(code)
    page.get_by_role("button", name="Join").click()


def test_the_transfer_pages_survive_back_and_reload(visit):
    laptop, phone = visit("/progress/"), visit("/progress/")
    laptop.get_by_role("button", name="Get a code").click()
    code = laptop.locator(".code").inner_text()
    laptop.reload()
    laptop.get_by_role("link", name="Practise", exact=True).click()
    laptop.go_back()
    expect(laptop.locator(".code")).to_have_text(code)

    enter(phone, "WRONG")
    expect(phone.get_by_text("There is no such code")).to_be_in_viewport()
    enter(phone, code)
    expect(phone.get_by_text("now share their progress")).to_be_in_viewport()
    phone.go_back()
    expect(phone.get_by_role("heading", name="Your progress")).to_be_visible()
    enter(phone, code)
    expect(phone.get_by_text("already shares that progress")).to_be_in_viewport()

    laptop.reload()
    expect(laptop.get_by_text("Your code has been used")).to_be_visible()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_first_visit_gets_the_daily_hand_of_its_own_date_and_can_copy_the_result(visit, zone):
    """At any moment, one of these two clocks shows a date that UTC does not."""
    page = visit("/daily/", timezone_id=zone, permissions=["clipboard-read", "clipboard-write"])
    today = datetime.now(ZoneInfo(zone))
    expect(page.locator("#drill")).to_have_attribute("data-today", f"{today:%Y-%m-%d}")
    tap_answer(page)
    page.get_by_role("button", name="Copy result").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"Studbook daily hand, {today.day} {today:%B %Y}\n✅ Got it in ")
    page.goto("/")
    expect(page.locator(".welcome")).to_contain_text("1 day running")
