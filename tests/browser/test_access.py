"""axe finds no WCAG 2.2 AA violation, and nothing scrolls sideways, on any kind of page, before or after a swap."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check, check_phone_and_desk
from tests.browser.driving import go_on, settled, speed_answer, tap_answer

HANDS = "hand=Ac2d3h4s5c6d7h&hand=Ad2h3s4c5dQsKc&pot=101"
PAGES = [
    "/", "/variants/", "/variants/?q=hi+lo", "/variants/?players=8&no-peek=yes", "/variants/?q=zzz", "/variants/kings/",
    "/variants/juneau/card/", "/compare/?game=razz&with=kings", "/rules/", "/hands/", "/glossary/", "/house-rules/",
    "/judge/?variant=good-bad-ugly-high-low", f"/judge/?variant=eight-or-better&{HANDS}", "/judge/?hand=x&hand=y",
    "/tonight/", "/tonight/?players=6", "/train/", "/learn/", "/learn/the-showdown/", "/sprint/", "/quiz/", "/nowhere/",
    "/daily/", "/live/", "/join/?code=AAAAAA",
]  # fmt: skip
QUESTIONS = [
    "seven-card-stud/winners/?level=3", "pai-gow-split/winners/", "baseball/first/", "eight-or-better/low/",
    "kankakee/hand/?level=3", "heritage-classic/wild/", "wall-street/ruling/", "razz/bet/", "chicago/pot/",
    "juneau/deal/",
]  # fmt: skip


def test_pages(visit):
    page = visit(has_touch=False)
    for url in PAGES:
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
        check_phone_and_desk(page)
    for url, link in (
        ("/quiz/", "Question sheet"),
        ("/quiz/", "Answer key"),
        ("/tonight/?players=6", "Dealer’s cards"),
    ):
        page.goto(url)
        page.goto(page.get_by_role("link", name=link).get_attribute("href"))
        check_phone_and_desk(page)


def test_questions_verdicts_and_progress(visit):
    page = visit(has_touch=False)
    for place, url in enumerate(QUESTIONS):
        page.goto(f"/train/{url}")
        check_phone_and_desk(page)
        tap_answer(page, right=bool(place % 2))
        check_phone_and_desk(page)
    go_on(page)
    check_phone_and_desk(page)
    assert page.evaluate("getComputedStyle(document.querySelector('.card')).transitionDuration") == "0s"
    page.goto("/daily/")
    tap_answer(page)
    check_phone_and_desk(page)
    page.goto("/train/next/?speed=on&flash=on&length=2")
    for right in (False, True):
        speed_answer(page, right)
        check_phone_and_desk(page)
    for url in ("/", "/train/", "/progress/scores/", "/progress/misses/", "/progress/"):
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
        check_phone_and_desk(page)
    page.get_by_role("button", name="Get a code").click()
    expect(page.locator(".code")).to_be_visible()
    check_phone_and_desk(page)


def test_swaps(visit):
    page = visit("/variants/", has_touch=False)
    page.get_by_role("searchbox").fill("queen")
    expect(page.locator("mark").first).to_be_visible()
    check_phone_and_desk(page)
    page.goto("/variants/wall-street/")
    page.locator("#step-forward").click()
    expect(page.locator("#watch .centre")).to_be_visible()
    page.locator("summary", has_text="By the numbers").click()
    page.locator("#figures-players").select_option("3")
    expect(page.locator("#figures")).to_contain_text("At three players")
    check_phone_and_desk(page)
    page.goto("/judge/")
    page.get_by_label("Who acts first?").click()
    expect(page.locator("[name=up]").first).to_be_visible()
    settled(page)
    page.locator('[data-rank="K"]').click()
    page.locator('[data-suit="h"]').click()
    check_phone_and_desk(page)


def test_a_live_quiz(visit):
    host = visit("/live/?game=razz&drill=first&length=1")
    check(host)
    for button in ("Open the room", "Start", "Reveal", "Final scores"):
        host.get_by_role("button", name=button).tap()
        host.get_by_role("button", name=button).wait_for(state="detached")
        host.locator("#room").wait_for()
        check(host)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_check_notices_faint_text_in_either_theme(visit, theme):
    page = visit("/nowhere/")
    rule = f"@media (prefers-color-scheme: {theme}) {{ h1 {{ color: var(--raised) }} }}"
    page.evaluate("rule => document.styleSheets[0].insertRule(rule, document.styleSheets[0].cssRules.length)", rule)
    with pytest.raises(AssertionError, match="color-contrast"):
        check(page)


@pytest.mark.parametrize("fault", ["color: var(--raised)", "background: var(--muted)", "opacity: .2"])
def test_the_check_notices_one_faint_row_among_many_alike(visit, fault):
    page = visit("/glossary/")
    rule = f"dd:last-of-type {{ {fault} }}"
    page.evaluate("rule => document.styleSheets[0].insertRule(rule, document.styleSheets[0].cssRules.length)", rule)
    with pytest.raises(AssertionError, match="color-contrast"):
        check(page)
