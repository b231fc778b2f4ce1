import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.judge.asking import KINGS_UP, SIX_LOW, TWO, judged
from tests.pages import HTMX, words

BOARDS = {"variant": "seven-card-stud", "up": ["Kc 9d", "Ks 9h"]}


def values(response, name):
    found = re.findall(rf'<input[^>]* name="{name}" value="([^"]*)"', response.text)
    return [unescape(value) for value in found if value]


def test_the_page_keeps_what_was_typed(client):
    response = client.get("/judge/", {"variant": "razz", "hand": [KINGS_UP, "Ac <b>"], "pot": "12"})
    assert response.status_code == 400
    assert all(kept in response.text for kept in (f'value="{KINGS_UP}"', 'value="Ac &lt;b&gt;"', 'value="12"'))


def test_the_form_asks_only_for_what_the_variant_needs(client):
    plain, declared = (client.get("/judge/", {"variant": slug}, headers=HTMX).text for slug in ("razz", "kings"))
    assert ('name="declare"' in plain, 'name="declare"' in declared, "<html" in plain) == (False, True, False)
    assert "Wild now" in client.get("/judge/?variant=follow-the-queen").text


def test_the_page_follows_saved_rules_and_puts_them_in_its_link_while_the_json_ignores_them(client, db):
    client.post("/house-rules/", {"preset": "tournament"})
    ask = {"variant": "seven-card-stud", "up": ["Kc 9d", "Ks 9h"]}
    response = client.get("/judge/", ask, follow=True)
    assert "Seat 2 acts first" in words(response)
    assert judged(client, **ask)["first"] == 0
    assert client.get(f"/judge.json?{urlsplit(response.context['share']).query}").json()["first"] == 1


def test_a_link_made_under_the_standard_rules_keeps_them_for_everyone(client, db):
    share = client.get("/judge/", {"variant": "seven-card-stud", "up": ["Kc 9d", "Ks 9h"]}).context["share"]
    client.post("/house-rules/", {"preset": "tournament"})
    assert "Seat 1 acts first" in words(client.get(share))


def test_names_stay_text(client):
    response = client.get("/judge/", {"variant": "razz", "hand": TWO, "name": ['<i>"Al"', "Zoë 🎉<b>"], "pot": 3})
    assert ('<i>"Al"' in response.text, "🎉<b>" in response.text) == (False, False)
    assert "Zoë 🎉<b> takes 3 chips." in words(response)


@pytest.mark.parametrize(
    ("was", "stale"),
    [
        ("follow-the-queen", {"wild": "8"}),
        ("kankakee-no-joker", {"shared": "5s"}),
        ("follow-the-queen", {"dealt": "Qs 8c"}),
    ],
)
@pytest.mark.parametrize("button", [{}, {"edit": 1}])
def test_what_belonged_to_the_last_game_is_cleared_and_the_rest_is_kept(client, was, stale, button):
    ask = {"was": was, "variant": "baseball", "hand": TWO, "name": ["Ann", "Bo"], "pot": "12"}
    response = client.get("/judge/", ask | stale | button)
    assert [values(response, name) for name in ("wild", "shared", "dealt")] == [[], [], []]
    assert [values(response, name) for name in ("hand", "name", "pot")] == [TWO, ["Ann", "Bo"], ["12"]]
    assert "have been cleared" in words(response)


def test_an_option_that_holds_anything_is_open(client):
    ask = {"variant": "chicago", "edit": 1, "wild": "8", "shared": "5s", "paid": [1, 2], "declare": ["high", "spade"]}
    ask["dead"] = "2c"
    assert re.findall(r'<details class="option"( open)?>', client.get("/judge/", ask).text) == [" open"] * 5


def test_hands_become_boards_and_hands_again_with_nothing_lost(client):
    ask = {"was": "chicago", "variant": "chicago", "edit": 1, "pot": "$8"}
    first = client.get("/judge/", ask | {"ask": "first", "hand": TWO})
    boards = values(first, "up")
    assert (boards[0], values(first, "pot")) == ("(Kc Kd) 9h 9s 4c 3d (Jh)", ["$8"])
    assert judged(client, variant="chicago", up=boards, pot="$8")["first"] == 0
    assert values(client.get("/judge/", ask | {"ask": "winners", "up": boards}), "hand") == boards


def test_up_cards_stay_up_when_the_question_turns_to_who_wins(client):
    response = client.get("/judge/", {"variant": "chicago", "edit": 1, "ask": "winners", "up": ["As 9d", "Kc 2d"]})
    assert values(response, "hand") == ["(x x) As 9d", "(x x) Kc 2d"]


def test_another_hand_keeps_the_names_and_nothing_else(client):
    ask = {"variant": "follow-the-queen", "hand": TWO, "wild": "8", "name": ["Ann", "Bo"], "pot": 5}
    fresh = client.get("/judge/", ask).context["fresh"]
    assert parse_qs(urlsplit(fresh).query) == {"variant": ["follow-the-queen"], "name": ["Ann", "Bo"]}


def test_another_hand_follows_house_rules_that_have_since_changed(client, db):
    client.post("/house-rules/", {"preset": "tournament"})
    address = client.get("/judge/", BOARDS | {"was": "seven-card-stud"}).url
    client.post("/house-rules/", {"preset": "standard"})
    old = client.get(address)
    assert "Seat 2 acts first" in words(old)
    assert values(client.get(old.context["fresh"]), "equal-boards") == []


def test_a_guest_keeps_the_rules_of_the_link_that_they_came_by(client):
    ruled = client.get("/judge/", BOARDS | {"was": "seven-card-stud", "equal-boards": "suit"}, follow=True)
    assert values(client.get(ruled.context["fresh"]), "equal-boards") == ["suit"]


def test_a_wrong_count_links_to_the_mishap_and_marks_the_seat(client):
    text = client.get("/judge/", {"variant": "razz", "hand": [KINGS_UP, f"{SIX_LOW} 5c"]}).text
    assert 'href="/mishaps/?game=razz#too-many-cards"' in text
    assert re.findall(r'id="cards-(\d)"[^>]*aria-invalid', text) == ["1"]


def test_a_rank_alone_is_drawn_with_no_suit_and_leaves_real_cards_as_they_are(client):
    def drawn(*hands):
        return re.findall(r'data-card="(\w+)"', client.get("/judge/", {"variant": "razz", "hand": hands}).text)

    for suit in "cdhs":
        assert drawn("A2345", "23456")[:5] == list("A2345")
        assert drawn(" ".join(rank + suit for rank in "A2345"), "789TJ")[:5] == [rank + suit for rank in "A2345"]


def test_a_house_rule_that_the_game_does_not_use_is_not_cited(client):
    hands = {"hand": ["Ah 2d 3c 4s 5h", "Ad 2c 3s 4h 6d"], "home-low": "ace-to-six"}
    razz, lowball = (words(client.get("/judge/", hands | {"variant": slug})) for slug in ("razz", "lowball"))
    assert ("Seat 1 wins" in razz, "ace-to-six" in razz) == (True, False)
    assert ("Seat 2 wins" in lowball, "Lows are ace-to-six" in lowball) == (True, True)


def test_the_opening_paragraph_says_who_wins_each_half(client):
    hands = ["Ah 2d Kc 3d 4h 9s 9c", "Qs Qd 8c 3s 5h 6d Jc"]
    opening = words(client.get("/judge/", {"variant": "kings", "hand": hands, "pot": 20})).partition("Why")[0]
    assert ("wins the high with" in opening, "wins the low with" in opening) == (True, True)


def test_whole_dollars_say_what_the_smallest_chip_is_and_a_pot_may_repeat_what_was_paid(client):
    case = {"variant": "seven-card-stud", "hand": ["Ad Qd Qs 4c 4d", "As Qh Qc 4h 4s"]}
    assert "The smallest chip is $1." in words(client.get("/judge/", case | {"pot": "$6.00"}))
    assert client.get("/judge.json", case | {"pot": 20, "paid": [10, 10]}).json()["chips"] == [10, 10]
    assert "comes to 20" in client.get("/judge.json", case | {"pot": 25, "paid": [10, 10]}).json()["error"]


def lead_and_why(client, **ask):
    html = client.get("/judge/", ask).text
    parts = (re.search(pattern, html, re.DOTALL)[1] for pattern in (r'"crux.*?>(.*?)</p>', r'"reasons">(.*?)</ul>'))
    return [" ".join(unescape(re.sub(r"<[^>]+>|\ufe0e", "", part)).split()) for part in parts]


@pytest.mark.parametrize(
    "ask",
    [
        BOARDS,
        {"variant": "razz", "up": ["Kc", "Ks"]},
        {"variant": "seven-card-stud", "hand": TWO},
        {"variant": "eight-or-better", "hand": TWO, "pot": 21},
        {"variant": "chicago", "hand": TWO},
    ],
)
def test_why_adds_to_the_lead_and_repeats_none_of_it(client, ask):
    lead, why = lead_and_why(client, **ask)
    assert why
    assert [sentence for sentence in re.split(r"(?<=\.) ", lead) if sentence in why] == []
    assert all(reason in lead or reason in why for reason in judged(client, **ask)["reasons"][:3])


@pytest.mark.parametrize(
    ("ask", "lead"),
    [
        ({"up": ["9d", "3c", "Kh"]}, "Seat 2 has the lowest door card, 3♣."),
        ({"up": ["3d", "3c", "Kh"]}, "Seat 2 has the lowest door card, 3♣, with suit breaking the tie."),
        (
            {"up": ["9d", "3c", "Kh"], "all-in": 1},
            "Seat 2 has the lowest door card, 3♣. But Seat 2 is all-in, so the turn passes left to Seat 3, not to the "
            "next-best door card.",
        ),
    ],
)
def test_the_lead_of_a_bring_in_says_what_decided_it(client, ask, lead):
    assert lead_and_why(client, variant="seven-card-stud", **ask)[0] == lead


def test_a_seat_that_a_card_put_out_says_which_and_a_blank_one_does_not_guess(client):
    hands = ["2d / 9d 9c 3s 7h Jd", "2c / 6c 5d 8s Tc Qd", "", "2h / Kh Kd 3c 7s Js"]
    html = client.get("/judge/", {"variant": "six-youre-out", "hand": hands}).text
    assert re.findall(r"<small>(Out.*?|Folded)</small>", html) == ["Out on a six", "Out"]


@pytest.mark.parametrize("pot", [20, 21])
def test_an_odd_chip_is_explained_beside_the_payout(client, pot):
    level = ["Ac Kd 9h 7s 4c 3d 2h", "As Kh 9d 7c 4d 3h 2s"]
    lead, _ = lead_and_why(client, variant="seven-card-stud", hand=level, pot=pot)
    assert ("Seat 2 takes the odd chip: it goes to the highest card held, and A♠ decides it by suit." in lead) == (
        pot == 21
    )
