"""Bringing a history in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check_phone_and_desk
from tests.histories import MUCK, SIDE_POTS


def test_a_file_is_listed_and_a_hand_is_stepped_through_and_kept(visit):
    page = visit(has_touch=False)
    page.goto("/replay/")
    check_phone_and_desk(page)
    text = MUCK + SIDE_POTS.replace("Al: folds", "WWWMaximilian99")
    page.set_input_files("[name=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")})
    page.get_by_role("button", name="Replay").click()
    check_phone_and_desk(page)
    page.get_by_role("link", name="Eight or Better").click()
    forward = page.locator("#step-forward")
    place = forward.bounding_box()
    for step in (2, 3, 4):
        forward.click()
        expect(page.locator(".stepper")).to_contain_text(f"{step} of")
        assert forward.bounding_box() == place
    page.reload()
    expect(page.locator(".stepper")).to_contain_text("4 of")
    check_phone_and_desk(page)
    page.get_by_role("button", name="Keep this hand").click()
    expect(page.locator("#share-link")).to_be_in_viewport()
    check_phone_and_desk(page)


@pytest.mark.parametrize(("path", "box"), [("/", "q"), ("/variants/", "q"), ("/judge/", "hand")])
def test_a_history_pasted_into_a_box_of_one_line_is_offered_a_replay(visit, path, box):
    page = visit()
    page.goto(path)
    page.locator(f"[name={box}]").first.focus()
    page.keyboard.insert_text(MUCK)
    page.keyboard.press("Enter")
    expect(page.get_by_text("That looks like a hand history")).to_be_visible()
