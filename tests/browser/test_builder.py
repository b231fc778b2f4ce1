"""A host builds their table's game on a phone, and never sees the file."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check_phone_and_desk
from tests.servers import until


def version_of(visit, slug, **options):
    page = visit(f"/variants/{slug}/", **options)
    page.get_by_role("link", name="Make our version").click()
    page.wait_for_load_state()
    return page


def add(page, label):
    """Gives the rule that it added, once a second tap would no longer be taken for a slip."""
    page.get_by_role("button", name=f"Add: {label}").click()
    added = page.locator("details.row:has(> summary:focus)")
    row = page.locator(f"#{added.get_attribute('id')}")
    until(lambda: page.evaluate("performance.now() - rebuiltAt > DOUBLE_TAP"))
    return row


def rule(page, section, words):
    row = page.locator(
        f"#{page.locator(f'#{section} .row', has=page.locator('summary', has_text=words)).get_attribute('id')}"
    )
    row.locator("> summary").click()
    return row


def says(page, words):
    expect(page.locator("#preview")).to_contain_text(re.compile(words))


def save(page):
    page.get_by_role("button", name="Save this game").click()
    page.wait_for_url("**/variants/saved-*/")
    return page.url.split("/")[-2]


def judged(page, slug, *hands, **more):
    query = "&".join([f"variant={slug}", *(f"hand={hand}" for hand in hands)])
    query += "".join(f"&{name}={value}" for name, values in more.items() for value in values)
    reply = page.request.get(f"/judge.json?{query}").json()
    return reply.get("winners", reply)


def test_low_hole_roll_your_own_high_low_with_a_paid_replacement(visit):
    page = version_of(visit, "roll-your-own")
    add(page, "Low hole card")
    add(page, "A low half")
    page.get_by_role("heading", name="The deal", exact=True).click()
    add(page, "A paid replacement").get_by_label("Fee").fill("3")
    says(page, "pay 3")
    slug = save(page)
    expect(page.locator("#rules")).to_contain_text(re.compile("pay 3"))
    # The first seat's fives are wild, for four kings. The second's two makes 6-4-3-2-A, or a straight with its five.
    hands = "(5c 5d Ks) Kd Qh 9c Jd", "(2c 9d Qs) Ah 3d 4s 6h", "(Tc Td Th) 8c 7s 5h 5s"
    # The third's fives are up and so not wild, but its three tens are, which makes five fives.
    assert judged(page, slug, *hands[:2]) == {"high": [0], "low": [1]}
    assert judged(page, slug, *hands)["high"] == [2]


def test_baseball_where_a_nine_costs_2_a_three_costs_5_and_a_four_may_buy_a_down_card(visit):
    page = version_of(visit, "baseball")
    rule(page, "trigger", "three").get_by_label("Flat fee").fill("5")
    four = rule(page, "trigger", "four")
    four.get_by_label("Down", exact=True).check()
    four.get_by_label("Price").fill("1")
    nine = add(page, "Pay or fold")
    nine.get_by_label("nines").check()
    nine.get_by_label("Flat fee").fill("2")
    says(page, "nine[^.]* pays? 2")
    slug = save(page)
    for words in ("nine[^.]* pays? 2", "three[^.]* pays? 5", "four[^.]* 1 [^.]*down"):
        expect(page.locator("#rules")).to_contain_text(re.compile(words))
    # The four bought an eighth card, a wild three, which makes five kings against four aces.
    assert judged(page, slug, "(Ac Ad 2h) As 9h 7d 6c", "(Kc Kd Ks 3d) 4c 9s Jd 8h") == {"high": [1]}
    # Had it not bought, its four kings would lose.
    assert judged(page, slug, "(Ac Ad 2h) As 9h 7d 6c", "(Kc Kd Ks) 4c 9s Jd 8h") == {"high": [0]}


def test_chicago_with_black_twos_wild_and_a_declare(visit):
    page = version_of(visit, "chicago")
    page.locator(".tapped").get_by_label("twos").check()
    page.get_by_text("One colour, a suit or single cards").click()
    page.locator(".tapped").get_by_label("Black").check()
    page.get_by_role("button", name="Add: A declare").click()
    says(page, "Black twos are wild.*declare")
    slug = save(page)
    # A black two makes three kings, and the red ones make only a second pair to go with the aces.
    hands = "(Kc Kd 2c) 9h 7d 5c Jh", "(Ac Ad 2h) 2d 8h 6d Qc", "(Qs 4d 6h) 9c Td 3h 8d"
    assert judged(page, slug, *hands, declare=["high", "high", "spade"]) == {"high": [0], "spade": [2]}
    # Going both ways, the kings lose the spade, and so win nothing.
    assert judged(page, slug, *hands, declare=["both", "high", "spade"]) == {"high": [1], "spade": [2]}


def test_typing_keeps_its_place_shows_faults_at_the_field_and_survives_back_and_reload(visit):
    page = version_of(visit, "baseball")
    page.get_by_label("Name", exact=True).fill("Friday ball")
    row = rule(page, "trigger", "three")
    fee = row.get_by_label("Flat fee")
    fee.fill("lots")
    top = fee.bounding_box()["y"]
    expect(row).to_contain_text("Write a whole number from 0 to 1,000.")
    expect(fee).to_be_focused()
    assert fee.bounding_box()["y"] == pytest.approx(top, abs=1)
    fee.fill("4")
    page.get_by_role("button", name="Add: A low half").dblclick()
    says(page, "low")
    save(page)
    for again in (page.go_back, page.reload):
        again()
        expect(page.get_by_label("Name", exact=True)).to_have_value("Friday ball")
        expect(page.locator("#share .row")).to_have_count(2)
        says(page, "pays? 4")


def test_a_save_waits_for_a_rule_that_is_still_being_added(visit):
    page, held = version_of(visit, "baseball"), []
    page.route("**/build/**", lambda route: route.continue_() if held else held.append(route))
    page.get_by_role("button", name="Add: A low half").click()
    page.get_by_role("button", name="Save this game").click()
    held[0].continue_()
    page.wait_for_url("**/variants/saved-*/")
    assert "share.low" in page.request.get(f"{page.url}file/").text()


def test_the_file_and_the_form_follow_each_other_and_a_faulty_file_is_not_overwritten(visit):
    page = version_of(visit, "deuces-wild")
    page.get_by_role("heading", name="The file").click()
    source = page.get_by_label("The game as Markdown")
    page.locator(".tapped").get_by_label("kings").check()
    expect(source).to_have_value(re.compile('ranks = "2 K"'))
    source.fill(source.input_value().replace("2 K", "7"))
    expect(page.locator(".tapped").get_by_label("sevens")).to_be_checked()
    source.fill(source.input_value().replace("ranks", "rnks"))
    expect(page.locator("#file-faults")).to_contain_text("Did you mean “ranks”?")
    page.locator(".tapped").get_by_label("aces").check()
    says(page, "aces are")
    expect(source).to_have_value(re.compile("rnks"))


def test_it_works_without_javascript(visit):
    page = version_of(visit, "home-stud", java_script_enabled=False)
    page.locator(".tapped").get_by_label("twos").check()
    page.get_by_role("button", name="Add: An extra card").click()
    page.locator("#trigger").get_by_label("fours").check()
    page.get_by_role("button", name="Update").click()
    says(page, "Twos are wild.*four")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".game .saying")).to_contain_text("Twos are wild")


def test_figures_are_measured_when_their_fold_is_opened(visit):
    page = version_of(visit, "home-stud")
    page.goto(f"/variants/{save(page)}/?players=2")
    page.locator("#figures").scroll_into_view_if_needed()
    expect(page.locator("#figures")).to_contain_text("Measured over", timeout=30_000)
    expect(page.locator("#figures")).to_contain_text("At two players, you usually need", timeout=90_000)


def test_axe_finds_nothing(visit):
    page = version_of(visit, "football-points")
    add(page, "Pay or fold")
    page.evaluate(
        "document.querySelectorAll('.fold, #trigger details, #share .row').forEach((d) => { d.open = true; })"
    )
    check_phone_and_desk(page)
    page.goto("/build/")
    save(page)
    page.goto("/build/yours/")
    check_phone_and_desk(page)


def test_a_save_with_no_connection_keeps_the_draft_through_back_and_forward(visit):
    page = version_of(visit, "baseball")
    page.get_by_label("Name", exact=True).fill("Friday")
    says(page, "Friday")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save this game").click()
    expect(page.get_by_text("No connection, so it may not be saved")).to_be_visible()
    page.context.set_offline(False)
    page.go_back()
    page.go_forward()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Friday")
    assert save(page).startswith("saved-friday-")


def test_a_rule_is_reworded_and_an_unfinished_game_is_not_saved(visit):
    page = version_of(visit, "dr-pepper")
    page.get_by_role("heading", name="Rules in words").click()
    page.get_by_label("A rule to put in your own words").select_option("share-high")
    page.get_by_role("button", name="Reword it").click()
    page.get_by_label("Our words").fill("The best blackjack total wins.")
    says(page, "are wild. The best blackjack total wins.")
    until(lambda: page.evaluate("performance.now() - rebuiltAt > DOUBLE_TAP"))
    page.get_by_text("Other kinds of wild").click()
    row = add(page, "Some cards are wild only in a hand that holds")
    page.get_by_role("button", name="Save this game").click()
    says(page, "It was not saved")
    row.get_by_role("group", name="Ranks").get_by_label("kings").check()
    row.get_by_role("group", name="Of these").get_by_label("queens").check()
    says(page, "only in a hand with a queen")
    assert "own words" in judged(page, save(page), "As Ks Qs Js 9s 2c 3c", "Ad Kd Qd Jd 9d 2h 3h")["error"]
