"""The sprint and the speed switch, where one question follows another."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driving import go_on, in_real_time, mark_answer, settled, speed_answer, tap_answer


def change_sprints(site, assignment):
    with closing(sqlite3.connect(site.log.parent / "data" / "studbook.sqlite3")) as database, database:
        database.execute(f"UPDATE trainer_sprint SET {assignment}")


def test_twenty_questions_with_the_clock_always_in_view_and_the_misses_at_the_end(visit, site):
    page = visit("/train/")
    page.get_by_text("Options").click()
    page.get_by_role("radio", name="Level 3").check()
    page.get_by_role("button", name="Sprint these").click()
    page.get_by_role("button", name="Start the clock").click()
    for number in range(20):
        change_sprints(site, "started_at = datetime('now')")  # however slow the machine, time does not run out
        expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
        speed_answer(page, right=number not in (4, 11))
        expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
        expect(page.locator("[data-last]")).to_contain_text("target")
        expect(page.locator("[data-verdict]")).to_have_count(0)
    page.set_viewport_size({"width": 360, "height": 300})
    page.evaluate("scrollTo(0, 1000)")
    expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
    change_sprints(site, "started_at = datetime('now', '-167 seconds')")
    page.reload()
    expect(page.locator("main")).to_contain_text("You got 18 right, out of 20. That is a personal best.")
    page.get_by_role("link", name="Go through your two misses").click()
    for _ in range(2):
        tap_answer(page)
        go_on(page)
    expect(page.get_by_text("Put right", exact=True)).to_have_count(2)


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.moving
def test_a_speed_set_runs_to_its_summary(visit, script):
    page = visit("/train/next/?speed=on&length=3", java_script_enabled=script)
    for right in (True, False, True):
        speed_answer(page, right)
    expect(page.get_by_role("heading", level=1)).to_have_text("2 right out of 3")


def test_back_leaves_a_speed_set_in_one_step(visit):
    page = visit("/train/")
    page.get_by_text("Options").click()
    page.get_by_role("switch", name="Speed").check()
    page.get_by_role("button", name="Practise these").click()
    for _ in range(3):
        speed_answer(page)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Train")


@in_real_time
def test_a_double_tap_does_not_answer_the_next_question(visit):
    page = visit("/train/razz/first/?speed=on&level=1")
    box = mark_answer(page).bounding_box()
    page.touchscreen.tap(spot := box["x"] + 100, row := box["y"] + 30)
    page.wait_for_timeout(200)
    page.touchscreen.tap(spot, row)
    expect(page.locator("[data-last]")).to_be_visible()
    settled(page)
    expect(page.locator(".drill-meta")).to_contain_text("2 of 10")
