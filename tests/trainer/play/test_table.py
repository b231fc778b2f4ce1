"""What the table shows and says beyond the cards in play, and the ways back to a sitting."""

import re

import pytest
from django.template import RequestContext, Template

from rulebook.engine import variants
from rulebook.engine.explain.hand_move_by_move import moves
from rulebook.engine.running.runner import resume
from rulebook.engine.table.house_rule_switches import STANDARD, Setup
from rulebook.engine.table.you_or_name import YOU, does
from rulebook.web.rules_from_link_or_table import Rules
from tests.pages import links, words
from tests.playing import action, finish, sit, staying_in
from tests.stacking import stacked
from trainer.play.choice_form import Controls
from trainer.play.drawing_the_table import drawn_table
from trainer.play.hide_hand_name_and_folds import Aids
from trainer.play.position_in_a_hand import SeatPosition
from trainer.play.resume_and_run_bots import names_at
from trainer.play.review_and_try_another_line import review_context

from .facts import facts

NAMES = ("Ada", "Ben", YOU)
ACES, KINGS, NOTHING = "As Ah 9d 8c 4h 3s 2d", "Ks Kh Td 7c 5h 3c 2h", "Qs Jh 2c 8d 6h 4s 3d"


def folding(html):
    return {"choice": "fold" if 'value="fold"' in html else "auto"}


def tapped(client, *where):
    html = sit(client, *where)[1]
    return client.post(action(html), staying_in(html), follow=True).text


def test_folded_up_cards_are_named_and_stay_in_view_until_that_is_turned_off(client):
    url, html = sit(client, query="players=8&opponents=easy")
    finish(client, html, folding)
    page = client.get(url)
    told = re.findall(r"folds? ((?:\w+[♣♦♥♠] ?)+)", words(page))
    shown = re.findall(r'<span class="folded">(.*?)<span class="purse">', page.text, re.DOTALL)
    lying = [re.findall(r"\w+[♣♦♥♠]", re.sub(r"<[^>]+>", "", seat)) for seat in shown]
    assert len(told) > 1
    assert sorted(cards.split() for cards in told) == sorted(lying)
    hidden = client.post(f"{url}naming/", {"folded": "off"}, follow=True)
    assert ('class="folded"' in hidden.text, "You fold." in words(hidden)) == (False, True)


def test_each_pot_is_named_and_its_winner_is_marked():
    hand = stacked("seven-card-stud", ACES, KINGS, NOTHING, stacks=(2, 99, 99)).hand
    told = " ".join(move.text for move in moves(hand, NAMES, len(hand.events)))
    assert "Ada calls. Ada is all-in." in told
    assert "Ada wins the main pot with a pair of aces." in told
    assert "The side pot is 2, among Ben and you. It pays 2 to Ben. The side pot goes to a pair of kings." in told
    rows = drawn_table(SeatPosition(hand, 2, NAMES), len(hand.events), hand.table, Aids(), focus=None, fresh=()).rows
    assert [(row.note, row.hands[0].wins) for row in rows] == [("Main pot", True), ("Side pot", True), ("", False)]


def test_a_button_says_when_it_puts_the_player_all_in():
    paused = resume(variants()["razz"], [None, None], 0, (), Setup(stacks=(5, 5)))
    assert [button.label for button in Controls(paused, NAMES).buttons][-1].endswith("4, all-in")
    assert "all-in" not in Controls(paused, NAMES).buttons[0].label


def test_the_review_gives_your_high_hand_with_the_high_hands():
    hand = stacked("eight-or-better", ACES, KINGS, "Qs Jh 2c 9h 6h 4s Tc").hand
    context = review_context(SeatPosition(hand, 2, NAMES), [], [], Rules(STANDARD, from_link=False))
    said = [re.sub(r"<[^>]+>", "", reason.html) for reason in context["reasons"]]
    yours = next(place for place, text in enumerate(said) if text.startswith("You have queen"))
    assert yours < next(place for place, text in enumerate(said) if "low" in text)


def test_kings_warns_of_an_up_king_and_of_no_other_card():
    warned = set()
    for seed in range(60):
        paused = resume(variants()["kings"], [None, None], seed, ())
        while paused.choice.kind != "take":
            paused = resume(paused.variant, [None, None], seed, [*paused.answers, paused.choice.least])
        card, up = paused.choice.least.card, paused.table.seats[paused.choice.seat].up
        warns = card.code[0] == "K" and not any(each.code[0] == "K" for each in up)
        assert Controls(paused, NAMES).warning == (f"With {card} showing, you cannot win low." if warns else "")
        warned.add(warns)
    assert warned == {True, False}


def test_the_lobby_lists_sittings_by_when_they_were_last_played(client):
    second = client.post(action(finish(client, tapped(client, "razz"))))["Location"]
    tapped(client, "baseball")
    assert re.findall(r"(\w+), hand (\d) \d players", words(client.get("/play/"))) == [("Baseball", "1"), ("Razz", "2")]
    client.post(action(html := client.get(second).text), staying_in(html))
    assert "Continue Razz, hand 2" in words(client.get("/play/"))
    assert second in links(client.get("/play/"))


def test_continue_leads_to_the_games_latest_hand_and_costs_nothing_without_a_cookie(
    client, rf, django_assert_num_queries
):
    def shown(slug):
        context = RequestContext(request, {"game": variants()[slug]})
        return Template("{% continue_playing game %}").render(context).strip()

    request = rf.get("/")
    with django_assert_num_queries(0):
        assert shown("razz") == ""
    before = facts(tapped(client, "razz"))
    request.COOKIES["learner"] = client.cookies["learner"].value
    assert facts(client.get(re.search(r'href="([^"]+)"', shown("razz"))[1]).text) == before
    assert shown("baseball") == ""


def test_change_table_leads_to_the_visitors_present_stakes(client):
    url, _ = sit(client)
    client.cookies["rules"] = "stakes=1%2C2%2C4%2C8"
    lobby = client.get(next(link for link in links(client.get(url)) if link.startswith("/play/?")))
    assert "The stakes are 4/8 fixed limit" in words(lobby)
    assert any(link.endswith("#stakes") for link in links(lobby))


@pytest.mark.parametrize(
    ("deed", "said"),
    [
        ("raises to 10", "You raise to 10"),
        ("passes two cards", "You pass two cards"),
        ("has the bring-in", "You have the bring-in"),
        ("must match the pot", "You must match the pot"),
    ],
)
def test_only_the_reader_is_spoken_to(deed, said):
    assert (does(YOU, deed), does("you", deed)) == (said, f"you {deed}")


def test_everyone_keeps_their_neighbours_as_the_deal_moves():
    assert (names_at(2, 3), names_at(1, 3)) == (("Ada", "Ben", YOU), ("Ben", YOU, "Ada"))


def test_fold_stands_first_when_a_card_must_be_paid_for_too_and_keeps_its_value():
    hands = (resume(variants()["baseball"], [None] * 7, seed, ()) for seed in range(50))
    paused = next(each for each in hands if each.choice.kind == "accepts")
    buttons = Controls(paused, [f"P{seat}" for seat in range(7)]).buttons
    assert [(each.label.split()[0], each.value, each.key) for each in buttons] == [
        ("Fold", "option-2", "f"),
        ("Pay", "option-1", "c"),
    ]
