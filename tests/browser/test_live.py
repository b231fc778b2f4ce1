"""A live quiz in four browsers at once."""

from playwright.sync_api import expect

from tests.browser.driving import in_real_time, settled

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": False}


def opened(visit, query, **options):
    host = visit(f"/live/?{query}", **options)
    host.get_by_role("button", name="Open the room").click()
    return host, host.locator("[data-join]").get_attribute("data-join")


def joined(visit, door, name, **options):
    guest = visit(door, **options)
    guest.get_by_label("Your name").fill(name)
    guest.get_by_role("button", name="Join").click()
    guest.locator("#room").wait_for()
    return guest


def shows(text, *pages):
    for page in pages:
        expect(page.locator("#room")).to_contain_text(text)
        settled(page)


def tap_a_seat(page):
    page.locator("[data-seat]").first.tap()


def test_four_browsers_play_together_and_one_that_drops_out_catches_up(visit):
    host, door = opened(visit, "game=razz&drill=first&length=2", **LAPTOP)
    ann, bo, cy = guests = [joined(visit, door, name) for name in ("Ann", "Bo", "ann")]
    shows("ann (2)", host, ann)
    host.get_by_role("button", name="Start").click()
    shows("Question 1 of 2", host, *guests)
    assert len({page.locator(".seats").inner_text() for page in guests}) == 1
    cy.context.set_offline(True)
    expect(cy.locator("#offline")).to_be_visible()
    tap_a_seat(ann)
    shows("1 of 3 answered", host)
    ann.reload()
    shows("Your answer is in", ann)
    host.get_by_role("button", name="Reveal").click()
    shows("Who chose what", host, ann, bo)
    host.get_by_role("button", name="Next question").click()
    cy.context.set_offline(False)
    shows("Question 2 of 2", *guests)
    expect(cy.locator("#offline")).to_be_hidden()
    for guest in guests:
        tap_a_seat(guest)
    for page in (host, *guests):
        expect(page.locator("[data-score]")).to_have_count(3)
    host.get_by_role("button", name="Final scores").click()
    shows("Final scores", *guests)
    host.get_by_role("button", name="Again").click()
    shows("3 in the room", host, *guests)


def test_what_is_half_picked_stays_while_others_come_and_answer(visit):
    host, door = opened(visit, "game=eight-or-better&drill=winners&length=1")
    host.get_by_role("link", name="Play as well").tap()
    host.get_by_label("Your name").fill("Host")
    host.get_by_role("button", name="Join").tap()
    ann = joined(visit, door, "Ann")
    host.get_by_role("button", name="Start").tap()
    shows("Question 1 of 1", host, ann)
    for page in (host, ann):
        page.locator("[data-seat] input").first.tap()
    joined(visit, door, "Bo")
    shows("0 of 3 answered", host)
    ann.wait_for_event("response")
    for page in (host, ann):
        expect(page.locator("[data-seat] input:checked")).to_have_count(1)


@in_real_time
def test_a_double_tap_on_start_does_not_reveal(visit):
    host, _ = opened(visit, "game=razz&length=1", **LAPTOP)
    host.get_by_role("button", name="Start").click()
    host.get_by_role("button", name="Reveal").wait_for()
    host.mouse.down()
    host.mouse.up()
    host.wait_for_event("response", lambda response: response.status == 204)
    expect(host.locator("[data-verdict]")).to_have_count(0)


def test_an_answer_whose_reply_is_lost_is_found_to_be_in(visit):
    host, door = opened(visit, "game=razz&drill=first&length=1")
    ann, _ = joined(visit, door, "Ann"), joined(visit, door, "Bo")
    host.get_by_role("button", name="Start").tap()
    shows("Question 1 of 1", ann)
    ann.route("**/answer/*/", lambda route: (route.fetch(), route.abort()))
    tap_a_seat(ann)
    shows("Your answer is in", ann)
    expect(ann.locator("#room")).to_have_count(1)


def test_it_works_without_javascript_by_reloading(visit):
    host, door = opened(visit, "game=razz&drill=first&length=1", java_script_enabled=False)
    ann = joined(visit, door, "Ann", java_script_enabled=False)
    host.get_by_role("button", name="Start").press("Enter")
    host.get_by_role("button", name="Reveal").wait_for()
    ann.get_by_role("link", name="Reload to catch up").press("Enter")
    ann.locator("[data-seat] input").first.press("Space")
    ann.get_by_role("button", name="Check").press("Enter")
    expect(ann.locator("[data-score]")).to_have_count(1)
