"""The judge by touch, on a small phone."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.accessibility import check
from tests.browser.driving import settled

KINGS_UP = "Kc Kd 9h 9s 4c 3d Jh"
SIX_LOW = "Ac 2d 3h 4s 6c Qd Qh"


def place(page, cards):
    for rank, suit in cards.split():
        page.locator(f'[data-rank="{rank}"]').tap()
        page.locator(f'[data-suit="{suit}"]').tap()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def cards(page, seat):
    return page.get_by_label(f"Seat {seat}: cards")


def rule(page):
    page.get_by_role("button", name="Settle it").tap()
    return expect(page.get_by_role("heading", level=1))


def test_a_three_way_high_low_pot_is_settled_by_taps_with_each_seat_in_view(visit):
    page = visit("/judge/?variant=eight-or-better")
    for key in page.locator(".keypad button:visible").all():
        assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44
    place(page, "Kc Kd Kh 9s 9c Td 7s")
    page.get_by_role("button", name="Remove a card").tap()
    for hand in ("Jh", "Ac 2d 3h 4s 6c Qd Jd", "Ad 2h 3s 4c 6d Qs Jc"):
        place(page, hand)
        tray, pad = page.locator(".tray.active").bounding_box(), page.locator(".keypad").bounding_box()
        assert 0 <= tray["y"] <= pad["y"] - tray["height"]
    page.get_by_label("The pot", exact=True).fill("100")
    ruling = "Seat 1 takes 50 chips, Seat 2 takes 25 chips and Seat 3 takes 25 chips."
    rule(page).to_have_text(ruling)
    expect(visit(page.url).get_by_role("heading", level=1)).to_have_text(ruling)


def test_taps_start_at_the_first_seat_after_naming_everyone_and_a_wrong_card_can_be_mended(visit):
    page = visit("/judge/?variant=baseball")
    page.get_by_label("Seat 1: name").fill("Ann")
    page.get_by_label("Seat 2: name").fill("Bo")
    place(page, "As Kd 7c 8d 9h Js 2c 5d 5h")
    expect(cards(page, 2)).to_have_value("5d 5h")
    page.get_by_role("button", name="seven of clubs").tap()
    place(page, "7d")
    page.get_by_role("button", name="five of hearts").tap()
    page.get_by_role("button", name="Remove", exact=True).tap()
    expect(cards(page, 1)).to_have_value("As Kd 7d 8d 9h Js 2c")
    expect(cards(page, 2)).to_have_value("5d")


def test_a_change_of_game_keeps_the_cards_and_clears_the_wild_and_back_brings_all_back(visit):
    page = visit("/judge/?variant=follow-the-queen")
    expect(page.get_by_label("Wild now")).to_be_in_viewport()
    page.get_by_label("Wild now").select_option("2")
    page.get_by_label("Seat 1: name").fill("Ann")
    cards(page, 1).fill(KINGS_UP)
    place(page, SIX_LOW)
    page.get_by_label("Game").select_option("home-stud")
    expect(page.get_by_label("Wild now")).to_have_count(0)
    settled(page)
    rule(page).to_have_text("Ann wins the pot.")
    page.go_back()
    expect(page.get_by_label("Game")).to_have_value("home-stud")
    expect(cards(page, 2)).to_have_value(SIX_LOW)
    expect(page.locator(".placed [data-card]")).to_have_count(14)


def test_a_tap_turns_a_card_over(visit):
    page = visit("/judge/?variant=chicago")
    place(page, "2c 3d Ks Kd 9h 8c 4d 5s 6d Jh Qc 7c 2d Th")
    for name in ("king of spades", "two of clubs"):
        page.get_by_role("button", name=name).tap()
        page.get_by_role("button", name="Turn over").tap()
    rule(page).to_have_text("Seat 1 wins the pot.")


def test_door_cards_go_one_to_a_seat_once_the_first_seat_is_left(visit):
    page = visit("/judge/?variant=razz&ask=first")
    place(page, "Ac")
    page.get_by_role("button", name="Next seat").tap()
    place(page, "Kh Ks 4d")
    rule(page).to_have_text("Seat 3 brings it in.")


def test_the_up_cards_can_be_tapped_in_to_settle_what_is_wild(visit):
    page = visit("/judge/?variant=follow-the-queen")
    cards(page, 1).fill("8h 8s Qd 5c 2d Jh Js")
    cards(page, 2).fill("Ac Ad 8c 9d Kc 4s 9h")
    page.get_by_label("Wild now").select_option(label="Work it out: enter up cards")
    place(page, "Qd 8c Qh 9d")
    rule(page).to_have_text("Seat 2 wins the pot.")
    expect(page.locator(".steps")).to_contain_text("so nines are wild")


def test_a_wrong_count_is_shown_beside_its_seat_and_taps_go_there(visit):
    page = visit(f"/judge/?variant=razz&hand={KINGS_UP}&hand={SIX_LOW}&hand=5c 5d 5h 5s 7c 7d")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    place(page, "8c")
    rule(page).to_have_text("Seat 2 wins the pot.")


def test_the_form_is_accessible_with_every_option_open_and_a_card_picked(visit):
    page = visit("/judge/?variant=follow-the-queen&edit=1&dealt=Qd&wild=2h&shared=5s&paid=1&hand=Zh")
    page.get_by_role("button", name="Add cards: Seat 2").tap()
    place(page, "As Kd")
    page.get_by_role("button", name="ace of spades").tap()
    page.locator('[data-rank="K"]').tap()
    check(page)


def test_it_works_without_javascript(visit):
    page = visit("/judge/", java_script_enabled=False)
    page.get_by_label("Game").select_option("razz")
    cards(page, 1).fill(KINGS_UP)
    cards(page, 3).fill("A2345")
    rule(page).to_have_text("Seat 3 wins the pot.")
    page.go_back()
    expect(cards(page, 3)).to_have_value("A2345")


def test_cards_tapped_and_typed_while_another_game_loads_are_kept(visit):
    page, held = visit("/judge/"), []
    page.route("**/judge/?edit=1*", lambda route: held.append(route))
    page.get_by_label("Game").select_option("razz")
    page.get_by_label("Seat 1: name").fill("Ann")
    for rank, suit in f"{SIX_LOW} {KINGS_UP}".split():
        page.locator(f'[data-rank="{rank}"]').tap()
        page.locator(f'[data-suit="{suit}"]').tap()
    page.get_by_role("button", name="Settle it").tap()
    page.unroute("**/judge/?edit=1*")
    with suppress(Error):  # taking the route away may already have let it go
        held[0].continue_()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann wins the pot.")


def test_a_repeated_card_is_marked_in_both_seats_until_it_is_mended(visit):
    page = visit(f"/judge/?variant=razz&hand={KINGS_UP}&hand={SIX_LOW.replace('Ac', 'Kc')}")
    expect(page.locator(".repeated")).to_have_count(2)
    page.get_by_role("button", name="king of clubs").last.tap()
    place(page, "Ac")
    expect(page.locator(".repeated, [role=alert], [aria-invalid]")).to_have_count(0)


def test_a_baseball_hand_says_that_it_waits_for_an_extra_card_and_can_go_without(visit):
    page = visit("/judge/?variant=baseball")
    place(page, "As Kd 4c 8d 7h Ts 2c")
    page.get_by_role("button", name="go to the next player").tap()
    place(page, "Qc")
    expect(cards(page, 2)).to_have_value("Qc")


def test_neighbours_cards_are_level_when_one_caption_wraps(visit):
    hands = ("As 2s 3d 4c 8h Kd Kh", "Ah 2d 3c 4h 8s Qd Jc", "9s 9h 9d Tc Td 5s 6h")
    page = visit(f"/judge/?variant=eight-or-better&hand={'&hand='.join(hands)}")
    page.set_viewport_size({"width": 1280, "height": 800})
    left, right = (page.locator(f".seat.{place} .cards").bounding_box()["y"] for place in ("nw", "ne"))
    assert left == right
