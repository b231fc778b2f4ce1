import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_taps_from_a_games_page_to_a_hand_and_back_steps_one_screen(visit, scripts):
    page = visit("/variants/follow-the-queen/", java_script_enabled=scripts)
    page.get_by_role("link", name="Teach me").tap()
    for title in ("What beats what", "The deal", "Betting", "After a queen"):
        expect(page.locator("h1")).to_have_text(title)
        assert page.locator("body").bounding_box()["width"] <= 360
        page.get_by_role("link", name="Next").tap()
    page.wait_for_url("**/teach/5/")
    page.go_back()
    expect(page.locator("h1")).to_have_text("After a queen")
    page.get_by_role("link", name="Next").tap()
    page.locator(".choices button").first.tap()
    expect(page.locator("[data-verdict]")).to_be_visible()
    expect(page.locator("#new-words")).to_have_count(1)
    page.locator("#next").tap()
    page.wait_for_url("**/teach/5/?question=2")
    page.locator('[data-seat="0"] label').tap()
    if not scripts:
        page.get_by_role("button", name="Check").tap()
    page.get_by_role("link", name="Play a hand").tap()
    page.wait_for_url("**/play/**")


def test_regulars_skip_both_charts(visit):
    page = visit("/variants/eight-or-better/teach/")
    page.get_by_role("link", name="I know this").tap()
    expect(page.locator("h1")).to_have_text("The deal")


def test_without_a_script_the_chart_opens_under_the_question_and_keeps_the_pick(visit):
    page = visit("/train/razz/winners/", java_script_enabled=False)
    page.locator('[data-seat="0"] label').tap()
    page.locator("summary", has_text="Hand chart").tap()
    expect(page.get_by_role("cell", name="5-4-3-2-A")).to_be_visible()
    expect(page.locator('[data-seat="0"] input')).to_be_checked()


def test_the_chart_comes_into_view_as_it_opens(visit):
    page = visit("/train/razzdeucey/winners/?level=1")
    page.locator("summary", has_text="Hand chart").tap()
    expect(page.locator("#chart table").first).to_be_in_viewport(ratio=1)


def test_no_card_covers_the_line_between_two_piles(visit):
    page = visit("/variants/cowpie/teach/5/")
    last, pile = (page.locator(each).first.bounding_box() for each in (".card:has(+ .pile)", ".pile"))
    assert last["x"] + last["width"] <= pile["x"] + 1


def test_the_tag_on_a_wrong_pick_is_clear_of_the_note_of_what_is_wild(visit):
    page = visit("/variants/baseball/teach/6/?question=2")
    page.locator('[data-seat="0"] label').tap()
    tag, note = page.get_by_text("Your pick").bounding_box(), page.locator(".table-notes strong").bounding_box()
    assert tag["y"] >= note["y"] + note["height"]
