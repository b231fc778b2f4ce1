"""Joining two devices, with the Back and reload that people really use."""

from playwright.sync_api import expect


def enter(page, code):
    page.get_by_label("Or enter a code").fill(code)
    page.get_by_role("button", name="Join").click()


def test_the_transfer_pages_survive_back_and_reload(visit):
    laptop, phone = visit("/progress/"), visit("/progress/")
    laptop.get_by_role("button", name="Get a code").click()
    code = laptop.locator(".code").inner_text()
    laptop.reload()
    laptop.get_by_role("link", name="Start training").click()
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
