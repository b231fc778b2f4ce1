"""A hand in a real browser: Back, two tabs, a double tap, the keyboard, and a small screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check, check_phone_and_desk
from tests.browser.driving import in_real_time, settled

STUD = "/play/seven-card-stud/?players=4&opponents=easy"
STAY_IN = "[name=choice]:is([value=check], [value=call], [value=bring-in])"


def taps(page):
    """How many the server has stored, as the page's form says."""
    return int(page.locator(".turn").get_attribute("action").split("/")[-2])


def at_rest(page):
    expect(page.locator(".turn.htmx-request")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("[data-reeling], [data-settling]")).to_have_count(0)
    settled(page)


def stay_in(page):
    page.locator(STAY_IN if page.locator(STAY_IN).count() else "[name=choice][value=auto]").click()
    at_rest(page)


def play_until(page, wanted):
    while not page.locator(wanted).count():
        if page.locator("[data-net]").count():
            page.get_by_role("button", name="Next hand").click()
            at_rest(page)
        else:
            stay_in(page)


def seated(visit, url=STUD, **options):
    """At a hand whose first choice is whether to call."""
    page = visit(url, **options)
    while not page.locator("[value=call]").count():
        page.goto(url)
    return page


def still_playing(visit, tap, **options):
    """Now and then a call ends the hand, as everyone else then folds. Another hand is dealt until one goes on."""
    page = seated(visit, **options)
    tap(page)
    return still_playing(visit, tap, **options) if page.locator("[data-net]").count() else page


@pytest.mark.parametrize("script", [True, False])
def test_back_never_reaches_an_earlier_choice(visit, script):
    def tap(page):
        url = page.url
        page.goto("/rules/")
        page.goto(url)
        page.locator(STAY_IN).click()
        expect(page.locator(".turn[action$='/0/']")).to_have_count(0)

    page = still_playing(visit, tap, java_script_enabled=script)
    page.go_back()
    if page.url.endswith("/rules/"):
        page.go_forward()
    assert taps(page) == 1


def test_a_second_tab_is_told_that_the_hand_has_moved_on_and_is_brought_up_to_date(visit):
    page = seated(visit)
    other = page.context.new_page()
    other.goto(page.url)
    stay_in(page)
    other.locator("[value=fold]").click()
    expect(other.locator("#refusal")).to_contain_text("already been made")
    assert other.locator(".talk").inner_text() == page.locator(".talk").inner_text()
    expect(other.locator("[data-you]")).not_to_contain_text("Folded")


@pytest.mark.parametrize("gap", [0, 120, 250])
@in_real_time
def test_a_double_tap_makes_one_choice(visit, gap):
    def tap(page):
        box = page.locator(STAY_IN).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(gap)
        expect(page.locator(".turn[action$='/0/']")).to_have_count(0)
        at_rest(page)
        page.reload()

    assert taps(still_playing(visit, tap)) == 1


@pytest.mark.moving
def test_the_others_act_in_order_and_can_be_skipped(visit):
    page = seated(visit, "/play/seven-card-stud/?players=8&opponents=easy")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.locator("[value=fold]").click()
    told = page.locator(".talk [data-end]:visible")
    expect(page.get_by_text("Skip ahead")).to_be_visible()
    expect(told.first).to_contain_text("You fold")
    before = told.count()
    page.clock.run_for(700)
    assert told.count() > before
    page.keyboard.press("Escape")
    expect(page.locator(".talk [hidden], [data-reeling]")).to_have_count(0)
    expect(page.get_by_role("button", name="Next hand")).to_be_visible()


@pytest.mark.moving
def test_a_hand_is_played_by_keyboard_and_back_from_the_next_one_shows_its_result(visit):
    page = seated(visit)
    page.keyboard.press("a")
    expect(page.locator(".advice")).to_contain_text("Coach:")
    at_rest(page)
    page.keyboard.press("f")
    expect(page.locator("[data-net]")).to_be_focused()
    at_rest(page)
    expect(page.locator("#review")).to_contain_text("The coach judges by what you could see")
    page.keyboard.press("n")
    expect(page.locator(".sitting > header")).to_contain_text("Hand 2")
    page.go_back()
    expect(page.locator(".sitting > header")).to_contain_text("Hand 1")
    page.get_by_role("button", name="Try another line").click()
    expect(page.locator(".sitting > header")).to_contain_text("not counted")


def test_ticked_cards_survive_a_refusal_and_asking_the_coach(visit):
    page = visit("/play/pai-gow-split/?players=3&opponents=easy")
    play_until(page, "[name=place]")
    page.locator("[name=place]").first.check()
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#refusal")).to_contain_text("Choose two cards")
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.locator(".advice")).to_be_visible()
    expect(page.locator("[name=place]").first).to_be_checked()
    check(page)


@pytest.mark.parametrize(
    "table", ["seven-card-stud/?players=8", "eight-or-better/?players=3", "kings/?players=7", "wall-street/?players=6"]
)
def test_the_table_the_talk_and_the_buttons_fit_a_small_phone(visit, table):
    page = visit(f"/play/{table}&opponents=easy")
    for _ in range(4):
        if page.locator("[data-net]").count():
            break
        assert page.evaluate("document.querySelector('.turn').getBoundingClientRect().bottom + scrollY") <= 640
        stay_in(page)


def test_with_eight_seats_and_the_coach_the_buttons_are_on_the_shortest_screen(visit):
    page = visit("/play/seven-card-stud/?players=8&opponents=easy&coach=on")
    for width, height in ((360, 640), (375, 553)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".moves")).to_be_in_viewport(ratio=1)
        expect(page.locator("[data-you] .cards")).to_be_in_viewport(ratio=1)
        advice, turn = (page.locator(part).bounding_box() for part in (".advice", ".turn"))
        assert advice["y"] + advice["height"] <= turn["y"] + 1


@in_real_time
def test_a_review_that_is_refused_is_quietly_asked_for_again(visit):
    page = seated(visit)
    page.route("**/review/", lambda route: route.fulfill(status=503, content_type="text/plain", body="Busy"), times=1)
    with page.expect_response(lambda response: response.status == 503):
        page.locator("[value=fold]").click()
    expect(page.locator("#live")).not_to_contain_text("Busy")
    expect(page.locator("#review")).to_contain_text("The coach judges by what you could see", timeout=20_000)


def test_axe_finds_nothing_from_the_lobby_to_the_review(visit):
    page = visit("/play/", has_touch=False)
    check_phone_and_desk(page)
    page.get_by_label("Before every choice").check()
    page.get_by_role("button", name="Deal me in").click()
    check_phone_and_desk(page)
    play_until(page, "[data-net]")
    expect(page.locator("#review h2")).to_be_visible()
    check_phone_and_desk(page)
