"""Finds a browser, and answers the question on a page by touch or by keyboard."""

import os
import shutil
from random import Random

import pytest
from playwright.sync_api import expect

from rulebook.engine import variants
from tests.pages import question_at, wrong_answer
from trainer.drills.pick_skill_and_seed import new_ref


def in_real_time(test):
    """Two taps make a double tap only if the machine does not stall between them."""
    return pytest.mark.moving(pytest.mark.flaky(reruns=2)(test))


def program(*names):
    """The path of the first that is installed. With none the test skips, or in CI fails."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(f"there is no {names[0]} on PATH")
    return path


def settled(page):
    """Waits until htmx has finished with whatever it last swapped in."""
    expect(page.locator(".htmx-request, .htmx-settling, .htmx-added")).to_have_count(0)
    page.wait_for_load_state()


def _wanted(page, right):
    page.locator("#drill form[data-kind], [data-looked]").wait_for()
    if page.locator("[data-looked]").count():  # a table to remember comes before the question
        settled(page)
        page.locator("[data-looked]").press("Enter")
    form = page.locator("#drill form[data-kind]")
    form.wait_for()
    settled(page)
    question = question_at(form.get_attribute("action"))
    return question, question.right_answer if right else wrong_answer(question)


def _expect_verdict(page, right):
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "right" if right else "wrong")
    settled(page)


def dealt(slug, drill, level=3, such_that=lambda question: True):
    """The address of the first question, from seeded deals, that passes a test."""
    refs = (new_ref(variants()[slug], drill, level, Random(seed)) for seed in range(200))
    return next(f"/train/{slug}/{drill}/{ref.token}/" for ref in refs if such_that(ref.question))


def _ties(question, answer):
    return all(part.ties for part in question.parts) and any(len(given) > 1 for given in answer.values())


def _by_taps(question, answer):
    """Whether the last mark sends it, with no Check."""
    first = question.parts[0]
    if first.kind == "seats" and (not first.many or all(part.ties for part in question.parts)):
        return not _ties(question, answer)
    return first.kind == "choice" or not any(answer.values())


def taps_for(page, right=True):
    """Every control to tap, in order. Amounts are typed here."""
    question, answer = _wanted(page, right)
    script = page.evaluate("matchMedia('(scripting: enabled)').matches")
    taps = [page.locator("#tie")] if script and _ties(question, answer) else []
    for part in question.parts:
        if part.kind == "chips":
            for field, chips in zip(page.locator("[name=chips]").all(), answer["chips"], strict=True):
                field.fill(chips)
            continue
        for value in answer[part.field]:
            whole_seat = part.kind == "seats" and len(question.parts) == 1
            control = f'[data-seat="{value}"]' if whole_seat else f'[name="{part.field}"][value="{value}"]'
            taps.append(page.locator(control))
        if not answer[part.field]:
            taps.append(page.get_by_label(part.nobody))
    sent = question.parts[0].kind == "choice" or (script and _by_taps(question, answer))
    return taps if sent else [*taps, page.get_by_role("button", name="Check")]


def mark_answer(page, right=True):
    """Does all but the last tap, and returns what is left to tap."""
    *marks, last = taps_for(page, right)
    for mark in marks:
        mark.click()
    return last


def tap_answer(page, right=True):
    mark_answer(page, right).click()
    _expect_verdict(page, right)


def speed_answer(page, right=True):
    """Where the next question comes with no verdict between."""
    last, asked = mark_answer(page, right), page.url
    last.click()
    expect(page).not_to_have_url(asked)
    settled(page)


def type_answer(page, right=True):
    question, answer = _wanted(page, right)
    part, by_taps = question.parts[0], _by_taps(question, answer)
    if part.kind == "chips":
        page.keyboard.type(answer["chips"][0])
        for chips in answer["chips"][1:]:
            page.keyboard.press("Tab")
            page.keyboard.type(chips)
    elif part.kind == "seats" and by_taps:
        page.keyboard.type("".join(str(int(given[0]) + 1) if given else "n" for given in answer.values()))
    elif part.kind == "seats":
        page.keyboard.type("t" * _ties(question, answer))
        for seat in part.options:
            presses = sum((seat in answer[each.field]) << place for place, each in enumerate(question.parts))
            page.keyboard.type(str(int(seat) + 1) * presses)
        nobodies = [each for each in reversed(question.parts) if each.nobody]
        page.keyboard.type("n" * sum((not answer[each.field]) << place for place, each in enumerate(nobodies)))
    else:
        keys = (str((list(part.options).index(value) + 1) % 10) for value in answer[part.field])
        page.keyboard.type("".join(keys) or "n")
    if not by_taps:
        page.keyboard.press("Enter")
    _expect_verdict(page, right)


def go_on(page):
    page.locator("#next").click()
    expect(page.locator("[data-verdict]")).to_have_count(0)
    settled(page)
